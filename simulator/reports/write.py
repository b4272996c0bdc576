"""Rebuilds the files that are for people, in one pass over the results."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from simulator.errors import BadInput
from simulator.replacing import replacing
from simulator.reports.markdown import summary_markdown
from simulator.reports.page import report_page
from simulator.reports.spreadsheet import Spreadsheet
from simulator.reports.summary import Summary, summarise
from simulator.runs.folder import Run
from simulator.secrets import scrub


@contextmanager
def _rewriting(path: Path) -> Iterator[TextIO]:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        yield file


@contextmanager
def explaining_write_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        hint = " If it is open in another program, such as Excel, close it." * isinstance(error, PermissionError)
        raise BadInput(f"cannot write {error.filename2 or error.filename}: {error.strerror}.{hint}") from None


def write_reports(run: Run) -> Summary:
    """RESULTS.csv, SUMMARY.md and report.html."""
    # The table takes its place last: Excel may be holding the old one open, which must not hold up the others.
    with _rewriting(run.path / "RESULTS.csv") as table:
        summary = summarise(run, Spreadsheet(table, run).add)
        with _rewriting(run.path / "SUMMARY.md") as file:
            file.write(scrub(summary_markdown(summary)))
        with _rewriting(run.path / "report.html") as file:
            file.writelines(report_page(summary))
        if run.info.about.get("benchmark") == "bfcl":
            from simulator.reports.bfcl_files import write_files

            write_files(run)
    return summary
