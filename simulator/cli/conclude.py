"""What every command that makes or changes a run does last."""

from pathlib import Path

from simulator.cli.options import Gates
from simulator.errors import BadInput
from simulator.reports.screen import say
from simulator.reports.summary import Summary
from simulator.reports.terminal import print_summary
from simulator.reports.write import write_reports
from simulator.runs.folder import Run
from simulator.runs.records import exit_status


def conclude(run: Run, gates: Gates) -> int:
    """Write the reports, print the summary, and return the exit status."""
    summary = write_reports(run)
    print_summary(summary)
    if gates.junit:
        _save_junit(gates.junit, summary)
    return exit_status(summary.tally.verdicts) if gates.min_pass is None else _gate(summary, gates.min_pass)


def _save_junit(path: Path, summary: Summary) -> None:
    from simulator.reports.junit import write_junit

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8") as file:
            write_junit(file, summary)
    except OSError as error:
        raise BadInput(
            f"cannot write {path}: {error.strerror}. The run is saved; `turnsim report RUN --junit FILE` writes it."
        ) from None


def _gate(summary: Summary, least: float) -> int:
    """Only PASS counts, and every selected episode is in the denominator."""
    status = 0
    for scope, table in summary.tally.tables.items():
        whole = table.whole
        met = whole.rate >= least
        status |= not met
        passed = f"{whole.verdicts['PASS']}/{whole.verdicts.total()}"
        line = f"--min-pass {least:g} is {'met' if met else 'NOT met'} by {scope}: {passed}"
        say(line, "green" if met else "red")
    return status
