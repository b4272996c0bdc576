"""A run's summary in the terminal."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from msgspec.structs import replace
from rich import box
from rich.console import Console
from rich.segment import Segments
from rich.table import Table
from rich.text import Text

from simulator.reports.screen import VERDICT_STYLES, new_console, plain, say
from simulator.reports.sections import Cell, Section, english, figure_columns
from simulator.reports.summary import Summary


def _cell(cell: Cell) -> Text:
    return plain(english(cell.text), VERDICT_STYLES[cell.verdict] if cell.verdict else "")


def _print_table(section: Section, console: Console) -> None:
    """Rich cannot span columns, so a table with headings is laid out whole, and they go between its lines."""
    body = replace(section, rows=[row for row in section.rows if len(row) > 1])
    table = _table(body, console)
    if len(body.rows) == len(section.rows):
        console.print(table)
        return
    for column in table.columns:
        column.no_wrap = True  # one line a row
    lines = console.render_lines(table, pad=False, new_lines=True)
    rows = iter(lines[-len(body.rows) :])
    console.print(Segments(chain.from_iterable(lines[: -len(body.rows)])), end="")
    for row in section.rows:
        if len(row) > 1:
            console.print(Segments(next(rows)), end="")
        else:
            console.print(_cell(row[0]), soft_wrap=True)


def _table(section: Section, console: Console) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_header=bool(section.columns), show_edge=False, padding=(0, 1, 0, 0))
    figures = figure_columns(section)
    for place in range(max(len(section.columns), *map(len, section.rows))):
        name = english(section.columns[place]) if place < len(section.columns) else ""
        table.add_column(plain(name), justify="right" if place in figures else "left", overflow="fold")
    for row in section.rows:
        table.add_row(*map(_cell, row))
    if console.measure(table, options=console.options.update_width(10_000)).maximum > console.width:
        table.padding = 0  # give up the gaps before breaking any word
    return table


def print_sections(sections: Iterable[Section], console: Console) -> None:
    for section in sections:
        if not section.in_terminal:
            continue
        console.print()
        console.print(plain(section.title.en, "bold"), soft_wrap=True)
        for paragraph in section.paragraphs:
            console.print(plain(english(paragraph)), soft_wrap=not console.is_terminal)
        if section.as_list:
            for *heading, body in section.rows:
                console.print(Text(" ").join(map(_cell, heading)), soft_wrap=True)
                console.print(plain("    " + english(body.text).replace("\n", "\n    ")), soft_wrap=True)
        elif section.rows:
            _print_table(section, console)


def as_argument(path: Path) -> str:
    """A path in a command that the user may copy."""
    return f'"{path}"' if " " in str(path) else str(path)


def print_summary(summary: Summary) -> None:
    print_sections(summary.sections, new_console())
    say("\n" + "   ".join(f"{name.en}: {english(value)}" for name, value in summary.headline[:2]))
    for notice in summary.notices:
        say(notice.en, "yellow")
    folder, verdicts = summary.run.path, summary.tally.verdicts
    say(f"Run: {folder}\nReport: {folder / 'report.html'}")
    if verdicts["FAIL"] or verdicts["ERROR"]:
        say(f"To read a transcript: turnsim show {as_argument(folder)} CASE")
    if verdicts["REVIEW"]:
        say(f"To decide what is open: turnsim review {as_argument(folder)}")
