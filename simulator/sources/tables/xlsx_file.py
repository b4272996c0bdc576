"""A table as an Excel workbook. Every visible sheet that has a header is read."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime, time
from functools import cache
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from simulator.errors import BadInput
from simulator.sources.files import read_bytes
from simulator.sources.tables.rows import Covered, Line, Row, Unreadable, check_size, header_of, no_header, rows_under
from simulator.sources.yaml_file import Place

MAX_UNPACKED = 64 * 2**20
LAST_ROW = 2**20  # Excel's own
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell\s+ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")
_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")


def read_xlsx(path: Path) -> Iterator[Row]:
    data = read_bytes(path)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            sheets = list(_sheets(path, data))
    except BadInput:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise BadInput(
            f"{path}: this is not a readable XLSX workbook ({error}); save it again as .xlsx, with no password"
        ) from None
    tables = [(lines, found[1]) for lines in sheets if (found := header_of(lines))[0]]
    if not tables:
        raise no_header(Place(path, 1), next(filter(None, sheets), []))
    for lines, start in tables:
        try:
            yield from rows_under(lines, start)
        except BadInput as error:
            raise BadInput(f"{error}{'. If this sheet holds no cases, hide it' * (len(tables) > 1)}") from None


def _sheets(path: Path, data: bytes) -> Iterator[list[Line]]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise BadInput(f"{path}: the workbook unpacks to more than the limit of {MAX_UNPACKED // 2**20} MB")

    @cache
    def book(values: bool) -> Any:
        return openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)

    sheets = [sheet for sheet in book(values=True).worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        # Reading row by row bounds the memory, but leaves out merged ranges and tells no formula from an empty cell.
        markup = archive.read(sheet._worksheet_path)
        name = Path(f"{path}[{sheet.title}]") if len(sheets) > 1 else path
        formulas = _rows(book(values=False)[sheet.title], name) if _FORMULA.search(markup) else None
        lines: list[Line] = []
        for place, cells in _rows(sheet, name):
            written = next(formulas)[1] if formulas else cells
            if any(texts := list(map(_text, cells, written))):
                check_size(place, len(lines))
                lines.append(Line(place, texts))
        width = max((len(line.cells) for line in lines), default=0)
        for line in lines:
            line.cells.extend([""] * (width - len(line.cells)))
        _fill_merged(lines, markup)
        yield lines


def _rows(sheet: Any, name: Path) -> Iterator[tuple[Place, Any]]:
    sheet.reset_dimensions()  # the size that a sheet states is often wrong
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > LAST_ROW:
            raise ValueError("it has a row past Excel's last")
        if cells:
            check_size(Place(name, number), 0, len(cells))
            yield Place(name, number), cells


def _text(cell: Any, written: Any) -> str:
    value = cell.value
    if value is None:
        if written.data_type == "f" and cell.data_type not in ("s", "str"):  # those are formulas that gave ""
            return Unreadable(
                f"the formula in {written.coordinate} has no saved value; open the workbook in Excel and save it"
            )
        return ""
    if cell.data_type == "e":
        return Unreadable(f"{cell.coordinate} holds the error {value}")
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, int) and re.fullmatch("0+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return str(value).strip()


def _fill_merged(lines: list[Line], markup: bytes) -> None:
    """A cell merged down over several rows holds for each. Left empty, a tool cell would mean no call."""
    numbers = [line.place.line for line in lines]
    room = sum(len(line.cells) for line in lines)
    for merged in _MERGED.findall(markup):
        left, top, right, bottom = (edge or 1 for edge in range_boundaries(merged.decode()))
        first = bisect_left(numbers, top)
        if numbers[first : first + 1] == [top] and left <= len(lines[first].cells):
            across = [lines[first].cells[left - 1], *(Covered() for _ in lines[first].cells[left:right])]
            for line in lines[first : bisect_left(numbers, bottom + 1)]:
                line.cells[left - 1 : left - 1 + len(across)] = across
                if (room := room - len(across)) < 0:
                    raise ValueError("its merged cells overlap")
