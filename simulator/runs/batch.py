"""What a worker does: play a batch of episodes, at a pace that it shares with the others through the run folder."""

import asyncio
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from filelock import FileLock

from simulator.errors import BadInput, RunStopped
from simulator.models.throttle import NAP, Pace, Throttle
from simulator.runs.cast import Cast
from simulator.runs.create import code_hash
from simulator.runs.folder import Run
from simulator.runs.playing import play_episodes
from simulator.runs.records import Key, Result
from simulator.settings import Settings


class Batch(NamedTuple):
    run: Path
    settings: Settings
    session: str
    keys: list[Key]


class Played(NamedTuple):
    results: list[Result]
    stop: Exception | None


class _SharedPace(Pace):
    session: str = ""  # a batch of any other session has been called off
    code: str = ""
    stopping: bool = False


class SharedThrottle(Throttle):
    clock = staticmethod(time.time)  # the one clock that several machines have in common

    def __init__(self, run: Path, session: str, rpm: float | None, max_requests: int | None) -> None:
        super().__init__(rpm, max_requests)
        self.session = session
        self._file, self._lock = run / ".pace", FileLock(run / ".pace.lock")

    @classmethod
    @contextmanager
    def lent_by(cls, throttle: Throttle, run: Path) -> Iterator[Self]:
        """Carry a run's count and schedule over to its workers, and back."""
        shared = cls(run, uuid.uuid4().hex, None, None)
        with throttle.pace() as own:
            offset = shared.clock() - throttle.clock()
            start = _SharedPace(own.sent, own.opens + offset, shared.session, code_hash())
            with shared._lock:
                shared._file.write_bytes(msgspec.json.encode(start))
            try:
                yield shared
            finally:
                with shared.pace() as pace:
                    own.sent, own.opens, pace.session = pace.sent, pace.opens - offset, ""

    @contextmanager
    def pace(self) -> Iterator[_SharedPace]:
        with self._lock.acquire(poll_interval=0.001), self._file.open("r+b") as file:
            pace = msgspec.json.decode(file.read(), type=_SharedPace)
            yield pace
            file.seek(0)
            file.write(msgspec.json.encode(pace).ljust(256))  # in place, so that a killed worker leaves it whole

    def call_off(self) -> None:
        with self.pace() as pace:
            pace.session = ""

    async def watch(self, playing: asyncio.Future[None]) -> None:
        """Pass a stop on to the other workers, and obey theirs."""
        while not playing.done():
            await asyncio.wait([playing], timeout=NAP)
            with self.pace() as pace:
                if pace.session != self.session:
                    playing.cancel()
                elif self.stopped:
                    pace.stopping = True
                elif pace.stopping:
                    self.stop(_StoppedElsewhere())


class _StoppedElsewhere(RunStopped):
    """The worker that met the cause reports it."""


@lru_cache(maxsize=1)
def _open(path: Path, session: str) -> Run:
    """The cases are read once a session, not once a batch."""
    try:
        return Run(path)
    except BadInput:
        raise BadInput(f"a worker cannot see {path}; put --out on storage that all workers share") from None


def play_batch(batch: Batch) -> Played:
    try:
        return asyncio.run(_play(_open(batch.run, batch.session), batch))
    except BadInput as stop:
        return Played([], stop)


async def _play(run: Run, batch: Batch) -> Played:
    throttle = SharedThrottle(run.path, batch.session, batch.settings.rpm, batch.settings.max_requests)
    with throttle.pace() as pace:
        if pace.code != code_hash():
            raise BadInput("a worker has another version of turnsim, so its verdicts might differ")
    cast = Cast(batch.settings, map(run.case, batch.keys), throttle)
    results: list[Result] = []
    try:
        playing = asyncio.ensure_future(play_episodes(run, cast, batch.keys, results.append))
        await throttle.watch(playing)
    finally:
        await cast.close()
    if not playing.cancelled():
        playing.result()
    return Played(results, None if isinstance(throttle.stopped, _StoppedElsewhere) else throttle.stopped)
