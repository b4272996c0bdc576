"""Reads a user's file into text or JSON, within stated limits."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec

from fake_tools.values import MAX_DEPTH, Json, brief, levels
from simulator.errors import BadInput

MAX_BYTES = 64 * 2**20


def read_bytes(path: Path) -> bytes:
    if not path.is_file():
        raise BadInput(f"{path}: {'this is not a file' if path.exists() else 'there is no such file'}")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput(f"{path}: the file is larger than the limit of {MAX_BYTES // 2**20} MB")
        return path.read_bytes()
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def read_text(path: Path, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a BOM, unless another encoding is named."""
    data = read_bytes(path)
    try:
        return data.decode(encoding or json.detect_encoding(data)).removeprefix("\ufeff")
    except LookupError:
        raise BadInput(f"unknown encoding '{encoding}'; Korean Excel's is cp949") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadInput(
            f"{path}:{line}: this is not {encoding or 'UTF-8'} text. Save the file as UTF-8; "
            "a table from Korean Excel can also be read with --encoding cp949"
        ) from None


def parse_json(text: str, where: object) -> Json:
    try:
        value = msgspec.json.decode(text)
        if all(depth < MAX_DEPTH for depth, _ in enumerate(levels(value))):
            return value
    except RecursionError:
        pass
    except msgspec.DecodeError as error:
        raise _broken(text, where, error) from None
    raise BadInput(f"{where}: nested deeper than the limit of {MAX_DEPTH} levels")


def _broken(text: str, where: object, error: msgspec.DecodeError) -> BadInput:
    """The decoder counts bytes, and people count lines."""
    if not (found := re.fullmatch(r"(.*) \(byte (\d+)\)", str(error))):
        cause = "the JSON stops before its end" if text.strip() else "there is no JSON in it"
        return BadInput(f"{where}: {cause if 'truncated' in str(error) else error}")
    data, at = text.encode(), int(found[2])
    number, rest = data.count(b"\n", 0, at) + 1, data[at : at + 30].decode(errors="ignore").partition("\n")[0]
    line = f":{number}" if isinstance(where, Path) else ""
    return BadInput(f"{where}{line}: {found[1]}, at {brief(rest.rstrip())}")


def read_json(path: Path) -> Json:
    """A file that people edit, so a key that is given twice must not silently lose one of its values."""

    def refuse_repeats(pairs: list[tuple[str, Json]]) -> None:
        if len(dict(pairs)) < len(pairs):
            raise BadInput(f"{path}: duplicate key '{Counter(key for key, _ in pairs).most_common(1)[0][0]}'")

    value = parse_json(text := read_text(path), path)
    json.loads(text, object_pairs_hook=refuse_repeats)
    return value


def read_json_lines(path: Path, encoding: str | None = None) -> Iterator[tuple[int, Json]]:
    """Each value with its line number. Empty lines are passed over."""
    for number, line in enumerate(read_text(path, encoding).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line.strip():
            if line.strip() in ("[", "{"):
                raise BadInput(
                    f"{path}:{number}: this JSON goes on over several lines; JSON Lines has one value a line"
                )
            yield number, parse_json(line, f"{path}:{number}")
