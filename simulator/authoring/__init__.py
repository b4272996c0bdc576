"""Writes scenario files: a copy of a bundled suite, a world from a team's tools, a case from a transcript."""
