"""Hands a run's episodes out in batches, to local processes or a Dask cluster. Both are just executors."""

import asyncio
import math
import multiprocessing
import os
import signal
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager

from msgspec.structs import replace

from graders.checks.base import CheckResult
from simulator.errors import BadInput
from simulator.runs.batch import Batch, Played, SharedThrottle, play_batch
from simulator.runs.cast import Cast
from simulator.runs.folder import Run
from simulator.runs.playing import calm_collector
from simulator.runs.records import Key, Result
from simulator.settings import Settings

MOST_IN_BATCH = 1000
MOST_WORKERS = 61  # what Windows allows in one pool
SECONDS_TO_STOP = 5


def _serve_parent() -> None:
    """The parent decides what Ctrl-C means, and a worker must not outlive it and go on writing."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    calm_collector()
    threading.Thread(target=follow, daemon=True).start()


@contextmanager
def _executor(settings: Settings) -> Iterator[tuple[Executor, int]]:
    """With the number of batches that it can play at once."""
    if not settings.cluster:
        size = min(settings.workers, MOST_WORKERS)
        with ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _serve_parent) as pool:
            yield pool, size
        return
    try:
        from distributed import Client

        client = Client(settings.cluster, set_as_default=False, timeout=10)
    except ImportError:
        raise BadInput('--cluster needs Dask: install turnsim with its "cluster" extra') from None
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot reach a Dask scheduler at {settings.cluster}: {error}") from None
    with client:
        if not (size := len(client.nthreads())):
            raise BadInput(f"the cluster at {settings.cluster} has no workers")
        yield client.get_executor(pure=False), size


async def play_on_workers(run: Run, cast: Cast, keys: Sequence[Key], on_result: Callable[[Result], None]) -> None:
    """Workers write transcripts as they go, so the episodes of one that is lost are played back, not paid for again."""
    losses: Counter[Key] = Counter()
    with SharedThrottle.lent_by(cast.throttle, run.path) as shared:
        while keys and not cast.throttle.stopped:
            # An episode that keeps being lost may be what kills the workers, so it is played alone to find out.
            suspects = [key for key in keys if losses[key] >= 2]
            dealer = _Dealer(run, cast, shared, on_result, alone=bool(suspects))
            lost = await dealer.deal(suspects or keys)
            losses.update(lost)
            for key in lost if suspects else ():
                dealer.record(_killed_its_worker(run, key))
            keys = [key for key in keys if key not in dealer.done]


def _killed_its_worker(run: Run, key: Key) -> Result:
    check = CheckResult("finished", "ERROR", "worker_lost: its worker died each time", None, "worker_lost")
    return Result.of(run.case(key), key.trial, "ERROR", checks=[check], transcript=run.files(key).name)


class _Dealer:
    """Keeps each worker supplied until the episodes run out, the run stops or a worker is lost."""

    def __init__(
        self, run: Run, cast: Cast, shared: SharedThrottle, on_result: Callable[[Result], None], alone: bool
    ) -> None:
        self.run, self.cast, self.shared, self.on_result, self.alone = run, cast, shared, on_result, alone
        self.done: set[Key] = set()
        self.lost: list[Key] = []
        self.out: dict[Future[Played], Batch] = {}

    def record(self, result: Result) -> None:
        self.done.add(result.key)
        self.on_result(result)

    async def deal(self, keys: Sequence[Key]) -> list[Key]:
        """Returns the episodes that were lost."""
        settings, queue = self.cast.settings, deque(keys)
        with _executor(settings) as (executor, size):
            lanes = 1 if self.alone else min(size, settings.concurrency)
            share = replace(settings, concurrency=settings.concurrency // lanes)
            try:
                while True:
                    while queue and len(self.out) < lanes and not (self.lost or self.cast.throttle.stopped):
                        # Batches shrink towards the end, so that the workers finish together.
                        rounds = math.ceil(min(len(queue) / lanes / 2, MOST_IN_BATCH) / share.concurrency)
                        count = 1 if self.alone else min(rounds * share.concurrency, len(queue))
                        batch = Batch(
                            self.run.path.resolve(), share, self.shared.session, [queue.popleft() for _ in range(count)]
                        )
                        self._submit(executor, batch)
                    if not self.out:
                        return self.lost
                    self._collect((await asyncio.to_thread(wait, list(self.out), 0.2, "FIRST_COMPLETED")).done)
            finally:
                if self.out:  # interrupted: take what the workers have finished
                    self.shared.call_off()
                    self._collect(wait(list(self.out), SECONDS_TO_STOP).done)

    def _submit(self, executor: Executor, batch: Batch) -> None:
        try:
            self.out[executor.submit(play_batch, batch)] = batch
        except BrokenExecutor:
            self.lost += batch.keys

    def _collect(self, finished: set[Future[Played]]) -> None:
        for future in finished:
            batch = self.out.pop(future)
            if future.cancelled() or future.exception():
                if isinstance(error := future.cancelled() or future.exception(), ImportError):
                    raise BadInput(f"a worker cannot import turnsim; install it there too ({error})")
                self.lost += batch.keys
                continue
            results, stop = future.result()
            for result in results:
                self.record(result)
            if stop:
                self.cast.throttle.stop(stop)
