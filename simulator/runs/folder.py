"""A run's folder. Nothing recorded in it is ever overwritten."""

import itertools
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import msgspec

from fake_tools.values import digest, nfc
from graders.case import Case
from graders.events import EVENT_DECODER, Event
from graders.transcript import Transcript
from simulator.errors import BadInput
from simulator.models.base import Exchange
from simulator.runs import lines, stored_cases
from simulator.runs.records import FORMAT, Key, Result, RunInfo
from simulator.sources.files import parse_json, read_text

INFO, RESULTS = "run.json", "results.jsonl"
TRANSCRIPTS, EXCHANGES, INTERRUPTED = "transcripts", "exchanges", "interrupted"
_RESULT = msgspec.json.Decoder(Result)
_EXCHANGE = msgspec.json.Decoder(Exchange)


def file_stem(suite: str, case: str) -> str:
    """Safe on every system. The hash keeps apart ids that differ only in letter case or in what was replaced."""
    readable = re.sub(r"[^\w-]+", "_", nfc(f"{suite[:20]}-{case}"))[:50]
    if not readable.isascii() and sys.getfilesystemencoding() != "utf-8":
        raise BadInput(f"case '{case}' needs a file name in UTF-8, which this system's locale is not; set PYTHONUTF8=1")
    return f"{readable}-{digest([suite, case])[:12]}"


class EpisodeFiles:
    """The files of one episode."""

    def __init__(self, run: Path, key: Key) -> None:
        self.run = run
        self.stem = f"{file_stem(key.suite, key.case)}-{key.trial}"
        self.name = f"{TRANSCRIPTS}/{self.stem}.jsonl"
        self.transcript = f"{run}/{self.name}"  # text, as making a Path for every episode is slow
        self.wire = f"{run}/{EXCHANGES}/{self.stem}.jsonl"

    def save_events(self, events: list[Event]) -> None:
        lines.append(self.transcript, events)

    def save_exchange(self, exchange: Exchange) -> None:
        lines.append(self.wire, [exchange])

    def copy_exchanges(self, source: "EpisodeFiles") -> None:
        if os.access(source.wire, os.F_OK):
            shutil.copyfile(source.wire, self.wire)
            lines.drop_torn_line(Path(self.wire))

    def whole_events(self) -> list[Event]:
        """For grading, which would take a lost line for something that the agent never did."""
        if not (events := self.events()):
            raise BadInput(f"{self.transcript}: this transcript is missing")
        if lost := [number for number, event in enumerate(events, 1) if event.seq != number - 1]:
            raise BadInput(f"{self.transcript}:{lost[0]}: this transcript is damaged: a line is missing or repeated")
        return events

    def events(self) -> list[Event]:
        return list(lines.read(Path(self.transcript), EVENT_DECODER.decode))

    def exchanges(self) -> list[Exchange]:
        return list(lines.read(Path(self.wire), _EXCHANGE.decode))

    def earlier_try(self, number: int) -> str:
        return f"{self.run}/{INTERRUPTED}/{self.stem}.{number}.jsonl"

    def earlier_tries(self) -> list[list[Event]]:
        paths = itertools.takewhile(os.path.exists, map(self.earlier_try, itertools.count(1)))
        return [list(lines.read(Path(path), EVENT_DECODER.decode)) for path in paths]

    def start_afresh(self) -> list[list[Event]]:
        """Set aside what an interrupted try left, and return the events of every such try."""
        tries = self.earlier_tries()
        if os.access(self.transcript, os.F_OK):
            tries.append(self.events())
            (self.run / INTERRUPTED).mkdir(exist_ok=True)
            Path(self.transcript).rename(self.earlier_try(len(tries)))
            lines.drop_torn_line(Path(self.wire))
        return tries


class Run:
    """A run folder, finished or not."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        if not (self.path / INFO).is_file():
            inside = sorted(self.path.glob(f"*/{INFO}"))
            hint = f"; the newest one in it is {inside[-1].parent}" if inside else ""
            raise BadInput(f"{self.path}: this is not a run folder, as it has no {INFO}{hint}")
        record = parse_json(read_text(self.path / INFO), self.path / INFO)
        if isinstance(record, dict) and record.get("format", FORMAT) != FORMAT:
            raise BadInput(f"{self.path}: this run has format {record['format']}; upgrade turnsim to open it")
        try:
            self.info = msgspec.convert(record, RunInfo)
        except msgspec.ValidationError as error:
            raise BadInput(f"{self.path / INFO}: this file is damaged: {error}") from None

    @property
    def beside(self) -> Path:
        """The folder that holds this run."""
        return self.path.parent if self.path.name not in ("", "..") else self.path.resolve().parent

    @cached_property
    def cases(self) -> dict[tuple[str, str], Case]:
        """By suite and id, in the order in which they were selected."""
        cases = {(case.suite, case.id): case for case in stored_cases.load_cases(self.path)}
        for suite in self.info.suites:
            if lost := [name for name in suite.selected if (suite.name, name) not in cases]:
                raise BadInput(f"{self.path / stored_cases.CASES}: this file is damaged: it lacks the case '{lost[0]}'")
        return cases

    def case(self, key: Key) -> Case:
        return self.cases[key.suite, key.case]

    def add_cases(self, cases: Sequence[Case]) -> None:
        stored_cases.save_cases(self.path, cases, self.cases.values())
        self.cases.update({(case.suite, case.id): case for case in cases})

    def planned(self) -> Iterator[Key]:
        trials = range(1, self.info.settings.repeats + 1)
        return (Key(suite, case, trial) for suite, case in self.cases for trial in trials)

    def files(self, key: Key) -> EpisodeFiles:
        return EpisodeFiles(self.path, key)

    def transcript(self, key: Key) -> Transcript:
        return Transcript(self.case(key), self.files(key).events())

    def save_result(self, result: Result) -> None:
        lines.append(self.path / RESULTS, [result])

    def recorded(self) -> Iterator[Result]:
        """The results on disk, in the order in which their episodes ended."""
        return lines.read(self.path / RESULTS, _RESULT.decode)

    def offsets(self) -> dict[Key, int]:
        """Where each recorded result starts in results.jsonl."""
        return {result.key: at for at, result in lines.with_offsets(self.path / RESULTS, _RESULT.decode)}

    def results(self, keys: Iterable[Key] | None = None, offsets: dict[Key, int] | None = None) -> Iterator[Result]:
        """One result for every selected episode, or for these, in order; NOT_RUN for those not reached."""
        offsets = self.offsets() if offsets is None else offsets
        if not (self.path / RESULTS).exists():
            raise BadInput(f"{self.path}: it has no {RESULTS}; `turnsim resume` rebuilds that from the transcripts")
        with (self.path / RESULTS).open("rb") as file:
            for key in self.planned() if keys is None else keys:
                if key in offsets:
                    file.seek(offsets[key])
                    yield _RESULT.decode(file.readline())
                else:
                    yield Result.of(self.case(key), key.trial, "NOT_RUN", note="the run stopped before it")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the run against other processes. The system lets go of the lock however this one dies."""
        from filelock import FileLock, Timeout

        try:
            held = FileLock(self.path / ".lock", blocking=False).acquire()
        except Timeout:
            raise BadInput(f"{self.path}: another turnsim process is writing this run") from None
        with held:
            (self.path / RESULTS).touch()
            for name in (RESULTS, stored_cases.WORLDS, stored_cases.CASES):
                lines.drop_torn_line(self.path / name)
            for name in (TRANSCRIPTS, EXCHANGES):
                (self.path / name).mkdir(exist_ok=True)  # an archive may have left out an empty folder
            yield
