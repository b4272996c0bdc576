"""A run's JSON on disk. Its JSON Lines files are only ever added to, and survive being cut off in a line."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec

from simulator.errors import BadInput
from simulator.secrets import scrub

T = TypeVar("T")
_ENCODER = msgspec.json.Encoder()


def append(path: str | Path, records: Iterable[object]) -> None:
    """The file is opened each time, so that many episodes at once do not run out of file handles."""
    with open(path, "ab") as file:  # noqa: PTH123 - a Path costs more than the write
        file.write(scrub(_ENCODER.encode_lines(records)))


def write_json(path: str | Path, value: object) -> None:
    """A whole file, indented for people."""
    with open(path, "wb") as file:  # noqa: PTH123 - a BFCL run has ten thousand, and a Path costs more than the write
        file.write(scrub(msgspec.json.format(_ENCODER.encode(value))) + b"\n")


def with_offsets(path: Path, decode: Callable[[bytes], T]) -> Iterator[tuple[int, T]]:
    """A last line with no line end was being written when the run died, and is passed over."""
    if not path.exists():
        return
    with path.open("rb") as file:
        offset = 0
        for number, line in enumerate(file, 1):
            if line.endswith(b"\n") and not line.isspace():
                try:
                    record = decode(line)
                except (ValueError, RecursionError) as error:
                    raise BadInput(f"{path}:{number}: this record is damaged: {error}") from None
                yield offset, record
            offset += len(line)


def read(path: Path, decode: Callable[[bytes], T]) -> Iterator[T]:
    return (record for _, record in with_offsets(path, decode))


def drop_torn_line(path: Path) -> None:
    """Must come before adding to a file that a dead run left behind."""
    if path.exists():
        with path.open("rb") as file:
            whole = sum(len(line) for line in file if line.endswith(b"\n"))
        os.truncate(path, whole)
