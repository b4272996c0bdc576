"""A benchmark's pinned files: fetched once into the user's cache, and verified every time they are read."""

import hashlib
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from platformdirs import user_cache_path

from simulator.errors import BadInput
from simulator.replacing import replacing
from simulator.sources.files import read_bytes

Row = TypeVar("Row")
TIMEOUT = 30
BY_HAND = "Try again, or fetch the files yourself and name their folder with --data-dir."


class DataFile(Struct, frozen=True):
    path: str  # within the data folder
    address: str
    revision: str
    size: int
    rows: int
    sha256: str
    licence: str = "Apache-2.0"

    def mismatch(self, data: bytes) -> str:
        """How the data differs from the pinned file; empty if it does not."""
        rows, sha256 = sum(1 for line in data.splitlines() if line.strip()), hashlib.sha256(data).hexdigest()
        if (sha256, rows) == (self.sha256, self.rows):
            return ""
        crlf = "; its line ends were changed to CRLF, as Git does on Windows" if b"\r\n" in data else ""
        return f"expected SHA-256 {self.sha256} and {self.rows} rows, got {sha256} and {rows} rows{crlf}"


class DataFolder:
    """The user's own folder, which is only read, or else the cache, which fetches what it lacks."""

    def __init__(self, name: str, given: Path | None) -> None:
        self.path = given or user_cache_path("turnsim", appauthor=False) / name
        self.is_cache = given is None

    def read(self, file: DataFile) -> bytes:
        path = self.path / file.path
        if self.is_cache and not path.exists():
            _save(_fetch(file), path)
        if not path.exists():
            raise BadInput(f"{path}: there is no such file. Copy it from {file.address}, or leave out --data-dir.")
        data = read_bytes(path)
        if mismatch := file.mismatch(data):
            remedy = "Delete it, and it is downloaded again." if self.is_cache else f"Copy it from {file.address}"
            raise BadInput(f"{path}: this is not the file of revision {file.revision}: {mismatch}. {remedy}")
        return data

    def rows(self, file: DataFile, shape: type[Row]) -> list[Row]:
        return msgspec.json.Decoder(shape).decode_lines(self.read(file))

    def verified(self, files: Iterable[DataFile]) -> str:
        """What `prepare` tells the user."""
        lines = [f"  {file.path}: {file.rows} row(s), SHA-256 {file.sha256}" for file in files]
        return "\n".join([f"Verified in {self.path}:", *lines])


def _fetch(file: DataFile) -> bytes:
    import httpx2

    print(f"Downloading {file.address}", file=sys.stderr)
    data = bytearray()
    try:
        with httpx2.stream("GET", file.address, follow_redirects=True, timeout=TIMEOUT) as response:
            if response.status_code != 200:
                raise BadInput(f"Cannot download {file.address}: HTTP {response.status_code}. {BY_HAND}")
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > file.size:
                    raise BadInput(f"{file.address} sent more than the pinned file's {file.size} bytes. {BY_HAND}")
    except (httpx2.HTTPError, httpx2.InvalidURL, ImportError, ValueError) as error:  # the last three: a bad proxy
        raise BadInput(f"Cannot download {file.address}: {str(error) or type(error).__name__}. {BY_HAND}") from None
    if mismatch := file.mismatch(bytes(data)):
        raise BadInput(f"{file.address} did not send the pinned file: {mismatch}. Nothing was kept. {BY_HAND}")
    return bytes(data)


def _save(data: bytes, path: Path) -> None:
    """The file gets its name only once it is whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. {BY_HAND}") from None
