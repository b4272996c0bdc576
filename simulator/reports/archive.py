"""The episodes inside report.html: an index of them all, and their details in chunks that the page opens on demand."""

import zlib
from base64 import b64encode
from collections.abc import Iterator

import msgspec
import xxhash

from fake_tools.values import shorten
from simulator.reports.details import Details, recording
from simulator.reports.spreadsheet import question_of
from simulator.runs.folder import Run
from simulator.runs.records import Result
from simulator.secrets import scrub

CHUNK = 2**20  # bytes before compression: what the page must unpack to show one episode
PASSING_BUDGET = 12 * 2**20  # of the page; past it, passing episodes are listed without their details
WHOLE_BUDGET = 48 * 2**20  # and past this, all others too
LONGEST_WIRE = 4 * 2**20  # one episode's raw bodies, which grow with the square of its steps


def _packed(data: bytes) -> str:
    return b64encode(zlib.compress(data, 1)).decode()


class Archive:
    """Records are numbered from 0, and a chunk holds one a line. The page's store.js reads them."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._details = Details(run, self._share, LONGEST_WIRE)
        self._index, self._records = _Chunks(), _Chunks()
        self._shared: dict[bytes, int] = {}
        self.left_out = 0

    def _share(self, record: bytes) -> int:
        fingerprint = xxhash.xxh3_128_digest(record)
        if fingerprint not in self._shared:
            self._shared[fingerprint] = self._records.add(record)
        return self._shared[fingerprint]

    def add(self, automatic: Result, result: Result) -> None:
        recorded, number = recording(self._run, automatic), None
        if self._records.size < (PASSING_BUDGET if automatic.verdict == result.verdict == "PASS" else WHOLE_BUDGET):
            number = self._records.add(self._details.of(automatic, recorded))
        else:
            self.left_out += 1
        check, question = result.deciding, question_of(self._run.case(result.key))
        row = (
            *(result.suite, result.case, result.trial, result.verdict, result.type, result.tags),
            *(recorded.tools, recorded.agents, check.failure if check else ""),
            *(shorten(check.detail if check else result.note, 300), shorten(scrub(question), 300), number),
        )
        self._index.add(msgspec.json.encode(row))

    def elements(self) -> Iterator[str]:
        yield from self._index.elements("index")
        yield from self._records.elements("records")


class _Chunks:
    def __init__(self) -> None:
        self.size = 0  # of the closed chunks, as they stand in the page
        self._closed: list[tuple[int, str]] = []
        self._open: list[bytes] = []
        self._count = self._open_size = 0

    def add(self, line: bytes) -> int:
        self._open.append(line)
        self._count += 1
        self._open_size += len(line)
        if self._open_size > CHUNK:
            self._close()
        return self._count - 1

    def _close(self) -> None:
        if self._open:
            self._closed.append((self._count - len(self._open), _packed(b"\n".join(self._open))))
            self.size += len(self._closed[-1][1])
            self._open, self._open_size = [], 0

    def elements(self, name: str) -> Iterator[str]:
        self._close()
        for first, packed in self._closed:
            yield f'<script type="text/plain" class="{name}" data-first="{first}">{packed}</script>\n'
