"""A table as JSON: one case, a list of them, `{"cases": [...]}`, or a case a line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from fake_tools.values import Json, as_text, brief
from simulator.errors import BadInput
from simulator.sources.files import parse_json, read_text
from simulator.sources.tables.headers import column_named, read_headers, squashed
from simulator.sources.tables.rows import Row, check_size
from simulator.sources.yaml_file import Place

_LISTS = ("cases", "testcases", "tests", "rows", "records", "items", "data", "케이스")
_SHARED = ("evaluation", "stage", "type", "context", "available_tools")  # may stand beside the list, for all its cases
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\n]')


class _Record(dict[str, Json]):
    place: Place


def _object_lines(text: str, line: int) -> Iterator[int]:
    """The line on which each object opens, in the order in which they close: the order in which they are built."""
    opened = []
    for token in _TOKEN.finditer(text):
        if token[0] == "\n":
            line += 1
        elif token[0] == "{":
            opened.append(line)
        elif token[0] == "}":
            yield opened.pop()


def _parse(text: str, start: Place) -> Json:
    lines = _object_lines(text, start.line)

    def record(pairs: list[tuple[str, Json]]) -> _Record:
        made = _Record(pairs)
        made.place = Place(start.file, next(lines))
        if len(made) < len(pairs):
            raise BadInput(f"{made.place}: duplicate key '{Counter(key for key, _ in pairs).most_common(1)[0][0]}'")
        return made

    try:
        value = json.loads(text, object_pairs_hook=record)
    except json.JSONDecodeError as error:
        raise BadInput(f"{start.file}:{start.line + error.lineno - 1}: broken JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        value = None
    parse_json(text, start)  # holds the limits, and refuses what Python's reader lets through
    return value


def _values(path: Path, encoding: str | None) -> Iterator[tuple[Place, Json]]:
    text = read_text(path, encoding).replace("\r\n", "\n").replace("\r", "\n")
    # Whatever the file is called: only in JSON Lines does one object start a line straight after another has ended.
    a_case_a_line = re.match(r"\s*+\{[^\n]*\}[ \t]*+\n\s*+\{", text)
    for number, piece in enumerate(text.split("\n") if a_case_a_line else [text], 1):
        if piece.strip():
            yield Place(path, number), _parse(piece, Place(path, number))


def _records(place: Place, value: Json) -> Iterator[tuple[Place, dict[str, Json]]]:
    shared: dict[str, Json] = {}
    if isinstance(value, dict) and "question" not in map(column_named, value):
        held = next((key for key in value if squashed(key) in _LISTS and isinstance(value[key], list)), None)
        for key in value.keys() - {held} if held else ():
            if column_named(key) in _SHARED:
                shared[key] = value[key]
            elif column_named(key) not in ("note", "number", "id"):
                raise BadInput(f"{place}: '{key}' cannot stand beside '{held}'; give it in each case, or in the world")
        value = value[held] if held else value
    for item in value if isinstance(value, list) else [value]:
        if not isinstance(item, _Record):
            raise BadInput(f'{place}: a case is an object, such as {{"question": …}}; got {brief(item)}')
        own = set(map(column_named, item))
        yield item.place, {key: cell for key, cell in shared.items() if column_named(key) not in own} | item


def read_json(path: Path, encoding: str | None) -> Iterator[Row]:
    records = (record for place, value in _values(path, encoding) for record in _records(place, value))
    for count, (place, record) in enumerate(records, 1):
        check_size(place, count, len(record))
        cells = ["" if cell is None else cell.strip() if isinstance(cell, str) else cell for cell in record.values()]
        try:
            columns = read_headers(list(record), [[] if cell in ("", [], {}) else [as_text(cell)] for cell in cells])
        except ValueError as error:
            raise BadInput(f"{place}: {str(error).replace('column', 'key')}") from None
        yield Row(place, {name: cells[index] for name, index in columns.items()})
