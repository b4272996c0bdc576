"""Paces the requests of a whole run."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from simulator.errors import RunStopped

NAP = 0.2  # waits are cut into these, so that a stop is noticed


class Pace(Struct):
    sent: int = 0
    opens: float = 0.0  # when the next request may go


class Throttle:
    """Every attempt at a provider passes through here, so that all episodes slow down and stop together."""

    clock = staticmethod(time.monotonic)

    def __init__(self, rpm: float | None = None, max_requests: int | None = None) -> None:
        self.gap = 60 / rpm if rpm else 0.0
        self.max_requests = max_requests
        self.stopped: Exception | None = None
        self._pace = Pace()
        self._queue = asyncio.Lock()

    @contextmanager
    def pace(self) -> Iterator[Pace]:
        """The count and the schedule, to read and change."""
        yield self._pace

    async def admit(self) -> None:
        """Wait until one more request may be sent."""
        async with self._queue:
            while wait := self._take_turn():
                await self.sleep(wait)

    def _take_turn(self) -> float:
        """Returns how long to wait before trying again, or 0 for a turn taken."""
        if self.stopped:
            raise self.stopped
        with self.pace() as pace:
            if pace.sent == self.max_requests:
                raise RunStopped(f"The cap of {self.max_requests} requests (--max-requests) is reached.")
            if (wait := pace.opens - self.clock()) > 0:
                return wait
            pace.sent, pace.opens = pace.sent + 1, self.clock() + self.gap
        return 0

    async def sleep(self, seconds: float) -> None:
        """Wait, unless the run is stopped first."""
        until = self.clock() + seconds
        while not self.stopped and (left := until - self.clock()) > 0:
            await asyncio.sleep(min(left, NAP))

    async def pause(self, seconds: float) -> None:
        """Hold back every request, as a server has asked."""
        with self.pace() as pace:
            pace.opens = max(pace.opens, self.clock() + seconds)

    def stop(self, reason: Exception) -> None:
        """Admit nothing more. Requests in flight are left to finish: they are paid for."""
        self.stopped = self.stopped or reason
