"""Forks each clean episode at every call with every fault, to find where an agent does not recover."""
