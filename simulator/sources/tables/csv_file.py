"""A table as delimited text."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from simulator.errors import BadInput
from simulator.sources.files import read_text
from simulator.sources.tables.rows import MAX_TITLE_ROWS, Line, Row, check_size, header_of, no_header, rows_under
from simulator.sources.yaml_file import Place

SEPARATORS = ",;\t|"


def _lines(text: str, path: Path, separator: str, strict: bool) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)
    place, count = Place(path, 1), 0
    try:
        for cells in reader:
            if any(cells := [cell.strip() for cell in cells]):
                check_size(place, count, len(cells))
                count += 1
                yield Line(place, cells)
            place = Place(path, reader.line_num + 1)
    except csv.Error as error:
        hint = "" if "limit" in str(error) else '; a quote is left open, or one inside a cell is not doubled ("")'
        raise BadInput(f"{place}: broken CSV: {error}{hint}") from None


def _top(text: str, path: Path, separator: str) -> list[Line]:
    lines: list[Line] = []
    with suppress(BadInput):  # under the wrong separator, anything may go wrong
        for line in _lines(text, path, separator, strict=False):
            lines.append(line)
            if len(lines) > MAX_TITLE_ROWS:
                break
    return lines


def read_csv(path: Path, encoding: str | None) -> Iterator[Row]:
    """The separator is the one under which a header appears."""
    text = read_text(path, encoding).rstrip("\x1a")
    separator = max(SEPARATORS, key=lambda separator: header_of(_top(text, path, separator))[0])
    lines = list(_lines(text, path, separator, strict=True))
    likeness, start = header_of(lines)
    if not likeness:
        raise no_header(Place(path, 1), lines)
    return rows_under(lines, start)
