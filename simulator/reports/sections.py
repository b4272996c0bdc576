"""A part of a report that is written once and shown in the terminal, in SUMMARY.md and in report.html."""

import re
from typing import NamedTuple

from msgspec import Struct

from graders.events import Verdict
from simulator.runs.records import Key

_FIGURE = re.compile(r"[\d\s.,/%()<>+–-]*")


class Label(NamedTuple):
    """Our own words. The page offers both languages; the terminal and SUMMARY.md use English."""

    en: str
    ko: str


class Cell(Struct):
    text: str | Label
    verdict: Verdict | None = None  # colours it
    episode: Key | None = None  # links it to that transcript
    bar: dict[Verdict, int] | None = None  # on the page, these counts are drawn beside it


class Section(Struct):
    title: Label
    paragraphs: list[str | Label] = []
    columns: list[str | Label] = []
    rows: list[list[Cell]] = []  # a row of one cell is a heading across the table
    view: Label | None = None  # on the page, a printable view of this name in place of the overview
    in_terminal: bool = True
    as_list: bool = False  # in the terminal a row is a line and its last cell the lines below, so a log can be searched


def english(text: str | Label) -> str:
    return text.en if isinstance(text, Label) else text


def figure_columns(section: Section) -> set[int]:
    """The columns that hold only figures, and so line up on the right."""
    cells = [(place, english(cell.text)) for row in section.rows for place, cell in enumerate(row) if place]
    return {place for place, _ in cells} - {place for place, text in cells if not _FIGURE.fullmatch(text)}
