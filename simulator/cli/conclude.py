"""What every command that makes or changes a run does last."""

from simulator.cli.options import Gates
from simulator.reports.screen import new_console
from simulator.reports.terminal import print_summary
from simulator.reports.write import write_reports
from simulator.runs.folder import Run
from simulator.runs.records import exit_status


def conclude(run: Run, gates: Gates) -> int:
    """Write the reports, print the summary, and return the exit status."""
    write_reports(run)
    return exit_status(print_summary(run, new_console()))
