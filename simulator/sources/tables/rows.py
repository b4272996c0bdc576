"""Finds the header in a grid of cells, and gives each row under it by column name."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fake_tools.values import Json, shorten
from simulator.errors import BadInput
from simulator.sources.tables.headers import CALL_COLUMNS, column_named, read_headers, squashed
from simulator.sources.yaml_file import Place

MAX_ROWS = 50_000
MAX_COLUMNS = 500
MAX_TITLE_ROWS = 30  # filled rows above the header
# How people write a heading, a total or a footnote between rows.
_NO_QUESTION = re.compile(
    r"[※■□▶▷►◆◇●○◎★☆*].*|#+ .*|[-=_~]{2}.*|\[[^]]*\]|<[^>]*>|【[^】]*】|\([^)]*\)|[^?]*:"
    r"|(?:(?:grand |sub)?total|sum|end|합계|소계|총계|총|계|끝|이상|이하 ?여백)"
    r"[\W\d]*+(?:(?:cases?|questions?|rows?|tests?|건|개|문항)[\W\d]*+)?"
    r"|(?:part|section|group|category|page|파트|섹션) ?(?:\d+|[a-z])(?: ?[.:)/-][^?]*)?"
    r"|(?:notes?|source|author|(?:last )?updated|version|작성[자일]|출처|비고|참고|버전) ?:.*",
    re.IGNORECASE | re.DOTALL,
)


class Row(NamedTuple):
    place: Place
    cells: dict[str, Json]  # a column that the table lacks is absent; an empty cell is ""


class Line(NamedTuple):
    """A row of a sheet that is not empty."""

    place: Place
    cells: list[str]


class Unreadable(str):
    """Stands for a cell that has no value, and says why. It matters only in a column that is read."""


class Covered(str):
    """An empty text that stands for a cell under one merged across the row, as a heading between rows is."""


def check_size(place: Place, rows: int, columns: int = 0) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        limit = f"{MAX_ROWS:,} rows" if rows > MAX_ROWS else f"{MAX_COLUMNS} columns"
        raise BadInput(f"{place}: the table is larger than the limit of {limit}")


def header_of(lines: Sequence[Line]) -> tuple[int, int]:
    """How much the likeliest header looks like one (0: there is none), and where it is."""
    best = 0, 0
    for index, line in enumerate(lines[: MAX_TITLE_ROWS + 1]):
        names = {column_named(cell) for cell in line.cells} - {None, "note"}
        if "question" in names and names & set(CALL_COLUMNS):
            return MAX_COLUMNS + len(names), index
        if len(names) > best[0] and ("question" in names or names & set(CALL_COLUMNS)):
            best = len(names), index
    return best


def no_header(place: Place, lines: Sequence[Line]) -> BadInput:
    if not lines:
        return BadInput(f"{place.file}: the table is empty")
    first = shorten(" | ".join(lines[0].cells), 80)
    return BadInput(
        f"{lines[0].place}: no header row with a question and a tool column, such as `question,expected_tool` "
        f"or `질문,기대 도구`; the first row reads: {first}"
    )


def rows_under(lines: Sequence[Line], start: int) -> Iterator[Row]:
    header = lines[start]
    spelling = [squashed(cell) for cell in header.cells if cell]
    body = [line for line in lines[start + 1 :] if not _repeats(line, spelling)]
    for line in body:
        if any(line.cells[len(header.cells) :]):
            raise BadInput(
                f"{line.place}: this row has more cells than the header; put a cell that holds the separator in quotes"
            )
    contents = [[line.cells[i] for line in body if any(line.cells[i : i + 1])] for i in range(len(header.cells))]
    try:
        columns = read_headers(header.cells, contents)
    except ValueError as error:
        raise BadInput(f"{header.place}: {error}") from None
    # Where every other row has an id, a row with nothing but its question is not one of them.
    numbered = "id" in columns and 1 < len(contents[columns["id"]]) >= sum(not _is_lone(line) for line in body)
    for line in body:
        cells = {name: line.cells[index] if index < len(line.cells) else "" for name, index in columns.items()}
        for name, index in columns.items():
            if isinstance(cells[name], Unreadable):
                raise BadInput(f"{line.place}: {cells[name]}")
            if name in CALL_COLUMNS and isinstance(cells[name], Covered) and cells["question"]:
                raise BadInput(
                    f"{line.place}: the '{header.cells[index]}' cell is merged with the one on its left. "
                    "If this row is a case, unmerge it; otherwise remove the row"
                )
            if name in CALL_COLUMNS and index >= len(line.cells):
                raise BadInput(
                    f"{line.place}: the row '{shorten(line.cells[0], 40)}' ends before its '{header.cells[index]}' "
                    "cell. If it is a case that expects no call, add the empty cell; otherwise remove the row"
                )
        if (question := cells["question"]) and _is_lone(line) and (numbered or _NO_QUESTION.fullmatch(question)):
            raise BadInput(
                f"{line.place}: '{shorten(question, 40)}' reads like a heading or a footer. "
                "If it is a case that expects no call, write `none` as its tool; otherwise remove the row"
            )
        if any(cell for name, cell in cells.items() if name != "id"):  # rows are often numbered ahead of use
            yield Row(line.place, cells)


def _is_lone(line: Line) -> bool:
    return sum(map(bool, line.cells)) == 1


def _repeats(line: Line, header: list[str]) -> bool:
    """Joined exports repeat their header."""
    filled = [cell for cell in line.cells if cell]
    return len(filled) == len(header) and all(squashed(cell) == name for cell, name in zip(filled, header, strict=True))
