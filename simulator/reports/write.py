"""Rebuilds the files that are for people."""

from simulator.runs.folder import Run


def write_reports(run: Run) -> None:
    """RESULTS.csv, SUMMARY.md and report.html."""
