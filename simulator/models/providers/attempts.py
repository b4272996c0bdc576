"""Sends a request: paces it, records each attempt, and decides what a refusal leads to."""

import asyncio
import random
import time
from abc import abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

import tenacity

from graders.events import Response
from simulator.errors import BadInput, RunStopped
from simulator.models.base import Exchange, Model, Request
from simulator.models.providers.reading import Refusal, Reply, Unreadable, failed
from simulator.models.providers.writing import Draft, Unsendable
from simulator.models.throttle import Throttle
from simulator.secrets import scrub
from simulator.settings import Settings

LONGEST_WAIT = 120
# Doubled at each attempt, where the server names no wait. Four waits for a rate limit outlast a minute's window.
FIRST_WAIT = {"rate": 4.0, "busy": 1.0, "unreachable": 1.0}

D = TypeVar("D", bound=Draft)


@dataclass(slots=True)
class Attempt:
    response: Response
    again: bool = False
    wait: float = 0  # for this request alone
    pause: float = 0  # for every request, in the throttle
    stop: Exception | None = None


class Provider(Model, Generic[D]):
    """A provider says how to write a request, send it and read the reply. The rest is the same for all."""

    drafts: type[D]
    origin: str  # tags what only this provider may be sent back
    url: str
    key_advice: str

    def __init__(self, name: str, settings: Settings, throttle: Throttle) -> None:
        self.name = name
        self.settings = settings
        self.throttle = throttle
        self._reached = False
        self._has_answered = False

    @abstractmethod
    def write(self, request: Request, draft: D) -> bytes:
        """The request's body. Raises Unsendable."""

    @abstractmethod
    async def send(self, request: Request, draft: D, body: bytes, reply: Reply) -> None:
        """Send exactly once. Raises Refusal if the connection fails, Unreadable if the reply is too large."""

    @abstractmethod
    def read(self, reply: Reply, draft: D) -> Response:
        """Classify a reply from its raw body. Raises Refusal or Unreadable."""

    async def respond(self, request: Request) -> Response:
        try:
            draft = self.drafts.of(request, self.origin)
            body = self.write(request, draft)
        except (Unsendable, UnicodeError) as error:
            return failed(Response(), "adapter_error", scrub(f"not sent to {self.name}: {error}"))
        numbers = iter(range(1, self.settings.retries + 2))
        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_result(lambda attempt: attempt.again),
            wait=lambda state: state.outcome.result().wait if state.outcome else 0,
            sleep=self.throttle.sleep,
        )

        async def once() -> Attempt:
            return await self._attempt(next(numbers), request, draft, body)

        last: Attempt = await retrying(once)
        return last.response

    async def _attempt(self, number: int, request: Request, draft: D, body: bytes) -> Attempt:
        await self.throttle.admit()
        reply, began = Reply(), time.perf_counter()
        # This stands if the task is cancelled: the request was sent all the same, so it is recorded.
        attempt = Attempt(failed(Response(), "provider_error", "interrupted before the answer came"))
        try:
            attempt = Attempt(await self._ask(request, draft, body, reply))
        except Unreadable as error:
            attempt = Attempt(failed(Response(), "unparseable", str(error)))
        except Refusal as refusal:
            attempt = await self._after(refusal, number)
        finally:
            response = attempt.response
            response.latency_ms = round((time.perf_counter() - began) * 1000, 1)
            if response.problem:
                response.problem.message = scrub(response.problem.message)
            request.record(
                Exchange(
                    attempt=number,
                    url=self.url,
                    sent=scrub(body).decode(),
                    status=reply.status,
                    received=scrub(reply.body).decode(errors="backslashreplace"),
                    latency_ms=response.latency_ms,
                    error=response.problem.message if response.problem else "",
                    waited=round(attempt.wait or attempt.pause, 3),
                    aliases=dict(draft.names.aliases),
                    request=request.fingerprint,
                )
            )
        if attempt.stop:
            raise attempt.stop
        return attempt

    async def _ask(self, request: Request, draft: D, body: bytes, reply: Reply) -> Response:
        try:
            async with asyncio.timeout(self.settings.timeout):
                await self.send(request, draft, body, reply)
        except TimeoutError:
            raise Refusal("busy", f"no whole answer came within {self.settings.timeout:g} s (--timeout)") from None
        self._reached = True
        reply.body = scrub(reply.body)  # before it is read, so that nothing made from it can hold a key
        response = self.read(reply, draft)
        self._has_answered = True
        return response

    async def _after(self, refusal: Refusal, number: int) -> Attempt:
        kind = "adapter_error" if refusal.reason == "schema" else "provider_error"
        attempt = Attempt(failed(Response(), kind, refusal.message), stop=self._reason_to_stop(refusal, number))
        if attempt.stop or refusal.reason not in FIRST_WAIT:
            return attempt
        wait = refusal.delay
        if wait is None:
            # The jitter keeps episodes that failed together from coming back together.
            wait = min(FIRST_WAIT[refusal.reason] * 2 ** min(number - 1, 7) * random.uniform(1, 1.25), LONGEST_WAIT)
        attempt.again = number <= self.settings.retries and wait <= LONGEST_WAIT
        if refusal.reason == "rate":
            attempt.pause = wait
            await self.throttle.pause(wait)
        elif attempt.again:
            attempt.wait = wait
        return attempt

    def _reason_to_stop(self, refusal: Refusal, number: int) -> Exception | None:
        said = scrub(refusal.message)
        match refusal.reason:
            case "key":
                return BadInput(f"{self.name} did not accept the key. {self.key_advice} ({said})")
            # Once the model has answered, its name and address are right, and the fault is this one request's.
            case "setup" if not self._has_answered:
                return BadInput(f"{self.name} cannot be used. Check the model's name and {self.url} ({said})")
            case "unreachable" if not self._reached and number > min(self.settings.retries, 1):
                return BadInput(f"{self.url} cannot be reached. Check the address, and that the server is up. ({said})")
            case "quota":
                return RunStopped(f"The quota for {self.name} is spent, or this key has none. ({said})")
            case "rate" if refusal.delay and refusal.delay > LONGEST_WAIT:
                return RunStopped(f"{self.name} asks for a wait of {refusal.delay:.0f} s. ({said})")
        return None
