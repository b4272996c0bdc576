"""Tests for the tests: plays each case's reference, then flawed agents derived from it."""
