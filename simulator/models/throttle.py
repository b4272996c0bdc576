"""Paces the requests of a whole run."""

import asyncio
import time

from simulator.errors import RunStopped


class Throttle:
    """Every attempt at a provider passes through here, so that all episodes slow down and stop together."""

    def __init__(self, rpm: float | None = None, max_requests: int | None = None) -> None:
        self.gap = 60 / rpm if rpm else 0.0
        self.max_requests = max_requests
        self.sent = 0
        self._opens = 0.0
        self._queue = asyncio.Lock()
        self._stop: Exception | None = None

    async def admit(self) -> None:
        """Wait until one more request may be sent."""
        async with self._queue:
            while True:
                if self._stop:
                    raise self._stop
                if self.sent == self.max_requests:
                    raise RunStopped(f"The cap of {self.max_requests} requests (--max-requests) is reached.")
                if (wait := self._opens - time.monotonic()) <= 0:
                    break
                await asyncio.sleep(min(wait, 0.2))  # short naps, so that a stop is noticed
            self._opens = time.monotonic() + self.gap
            self.sent += 1

    async def pause(self, seconds: float) -> None:
        """Hold back every request, as a server has asked."""
        self._opens = max(self._opens, time.monotonic() + seconds)

    def stop(self, reason: Exception) -> None:
        """Admit nothing more. Requests in flight are left to finish: they are paid for."""
        self._stop = self._stop or reason
