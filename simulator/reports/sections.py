"""A part of a report that is written once and shown in the terminal, in SUMMARY.md and in report.html."""

from typing import NamedTuple

from msgspec import Struct

from graders.events import Verdict
from simulator.runs.records import Key


class Label(NamedTuple):
    """Our own words. The page offers both languages; the terminal and SUMMARY.md use English."""

    en: str
    ko: str


class Cell(Struct):
    text: str | Label
    verdict: Verdict | None = None  # colours it
    episode: Key | None = None  # links it to that transcript


class Section(Struct):
    title: Label
    paragraphs: list[str | Label] = []
    columns: list[str | Label] = []
    rows: list[list[Cell]] = []
    view: Label | None = None  # on the page, a printable view of this name in place of the overview
    in_terminal: bool = True
