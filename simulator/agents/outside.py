"""An agent that runs by itself, and whose doings are handed to the graph's agent node one move at a time."""

import asyncio
import itertools
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol, cast

import msgspec

from fake_tools.values import Json
from graders.case import Case
from graders.events import Call, ModelTurn, Problem, Response
from simulator.episodes.episode import Actor, Ended, Episode
from simulator.episodes.menus import Offer, offer_for
from simulator.episodes.moves import Pending, why_invalid
from simulator.models.base import Message, Model
from simulator.models.providers.reading import Unreadable, decode

NAMELESS = ""  # an agent that we cannot tell from the others has every tool, and no instructions of the world's
REPLY_NAMES = ("reply", "output", "response", "answer", "final_output", "content", "text", "structured_response")
LONGEST_BURST = 1  # seconds; an agent that fires calls without end must still come up against its limits
NO_REPLY = Problem("empty", "the agent ended its turn without a reply")


class EpisodeOver(BaseException):
    """Raised inside an agent that is still at work. It is no Exception, so that a retry loop does not swallow it."""


class TeamAgent(Protocol):
    """A team's agent, for the length of a run."""

    def actor(self, model: Model) -> Actor: ...
    async def close(self) -> None: ...


@dataclass(eq=False)
class Wanted:
    """A call that waits for its result."""

    tool: str
    args: dict[str, Json]
    invalid: str = ""  # why, where the schema cannot tell
    answer: Future[Json] = field(default_factory=Future)

    @classmethod
    def of(cls, tool: str, args: object) -> "Wanted":
        """From JSON as bytes, or from Python's values. What cannot be read is still an attempt at the tool."""
        try:
            written = args if isinstance(args, bytes) else msgspec.json.encode(args)
            return cls(tool, decode(written, dict[str, Json], "their JSON"))
        except (Unreadable, TypeError, ValueError, RecursionError) as error:
            return cls(tool, {}, f"Invalid arguments: {error}. Send one JSON object.")


@dataclass
class Finished:
    """The agent's turn is over."""

    text: str
    paused: bool = False  # it will go on from where it is, once the user has answered


def is_failure(result: Json) -> bool:
    return isinstance(result, dict) and bool(result.get("error"))


def crash(message: str) -> Problem:
    return Problem("agent_error", message)


def settle(future: Future[Any], result: Json = None, error: BaseException | None = None) -> None:
    with suppress(InvalidStateError):  # the agent may have stopped waiting
        future.set_exception(error) if error else future.set_result(result)


class OutsideActor(Actor):
    """Whatever the agent does is posted here, from any thread, and is taken in that order."""

    # Where we do not see the model's response, calls that come within so many seconds of each other are parallel.
    together = 0.1

    def __init__(self, model: Model, timeout: float | None) -> None:
        super().__init__(model)
        self.timeout = timeout
        self.working = self.over = False
        self.news: deque[object] = deque()
        self.replies: list[str] = []  # of this turn, other than text beside calls
        self._loop = asyncio.get_running_loop()
        self._posted = asyncio.Event()
        self._awaited: set[Future[Any]] = set()
        self._running: dict[str, Wanted] = {}
        self._numbers = itertools.count(1)

    @property
    def opaque(self) -> bool:
        return True

    def __deepcopy__(self, memo: object) -> "OutsideActor":
        """A framework may copy the tools and the model, which must still lead here."""
        return self

    async def begin_turn(self, episode: Episode) -> None:
        """Set the agent to work on the conversation as it stands, and return."""
        raise NotImplementedError

    def post(self, item: object, answer: Future[Any] | None = None) -> None:
        """`answer` is what the agent now waits for."""
        if answer:
            self._awaited.add(answer)
            answer.add_done_callback(self._awaited.discard)
        if not self.over:
            with suppress(RuntimeError):  # the run's loop has just closed
                self._loop.call_soon_threadsafe(self._receive, item)
        elif answer:
            settle(answer, error=EpisodeOver())

    def _receive(self, item: object) -> None:
        self.news.append(item)
        self._posted.set()

    async def wait_until(self, condition: Callable[[], object], seconds: float | None) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self._posted.clear()
                    await self._posted.wait()
        return bool(condition())

    async def move(self, episode: Episode) -> Pending | None:
        if not self.working:
            self.working, self.replies = True, []
            await self.begin_turn(episode)
        # Only a move or a model's response is progress: an agent that is busy with anything else has hung as well.
        counted, since = episode.model_calls, self._loop.time()
        while self.working:
            if not self.news:
                episode.log.save()
            if episode.model_calls > counted:
                counted, since = episode.model_calls, self._loop.time()
            left = self.timeout and since + self.timeout - self._loop.time()
            if (left is not None and left < 0) or not await self.wait_until(lambda: self.news, left):
                message = f"the agent made no move for {self.timeout:g} s; --agent-timeout allows more"
                raise Ended("error", Problem("agent_timeout", message))
            if pending := await self.take(episode, self.news.popleft()):
                return pending
        episode.thread.conversation.add(Message("assistant", "\n\n".join(self.replies)))
        return None

    async def take(self, episode: Episode, item: object) -> Pending | None:
        """Log one thing that the agent did. Returns whatever it gives the graph to do."""
        match item:
            case Wanted():
                batch = await self.with_companions(item)
                turn = self.log_turn(episode, Response(calls=[Call("", one.tool, one.args) for one in batch]))
                return self.pending(episode.case, turn, batch)
            case Finished():
                if not item.text.strip():
                    raise Ended("error", NO_REPLY)
                self.replies.append(self.log_turn(episode, Response(item.text)).response.text)
                self.working = False
            case Problem():
                raise Ended("error", item)
        return None

    def is_call(self, item: object) -> bool:
        return isinstance(item, Wanted)

    async def with_companions(self, first: Wanted) -> list[Wanted]:
        batch, until = [first], self._loop.time() + LONGEST_BURST
        while await self.wait_until(lambda: self.news, self.together) and self.is_call(self.news[0]):
            batch.append(cast(Wanted, self.news.popleft()))
            if self._loop.time() > until:
                break
        return batch

    def log_turn(self, episode: Episode, response: Response) -> ModelTurn:
        """A move that stands for a model's response which we did not see."""
        episode.count_model_call()
        return episode.log.add(ModelTurn, self.numbered(response))

    def numbered(self, response: Response) -> Response:
        return Response(response.text, [Call(f"call_{next(self._numbers)}", c.tool, c.args) for c in response.calls])

    def pending(self, case: Case, turn: ModelTurn, batch: Sequence[Wanted], agent: str = NAMELESS) -> Pending:
        pending, offer = Pending(turn), tools_of(case, agent)
        for index, wanted in enumerate(batch):
            call = Call(str(index), wanted.tool, wanted.args)
            self._running[call.id] = wanted
            why = why_invalid(case.world, offer, call)
            pending.calls.append((call, wanted.invalid or why if call.tool in offer.tools else why))
        return pending

    def take_results(self, episode: Episode, pending: Pending) -> None:
        for call, _ in pending.calls:
            # A copy, as a result may be a part of the state.
            settle(
                self._running.pop(call.id).answer, msgspec.json.decode(msgspec.json.encode(pending.results[call.id]))
            )

    async def close(self) -> None:
        self.over = True
        for answer in self._awaited.copy():
            settle(answer, error=EpisodeOver())


def tools_of(case: Case, agent: str = NAMELESS) -> Offer:
    return offer_for(case, agent, delegated=False)
