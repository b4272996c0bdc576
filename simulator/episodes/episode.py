"""All that belongs to one episode. Episodes share nothing that can change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, Protocol

from msgspec.structs import replace

from fake_tools.clock import Clock
from fake_tools.toolbox import Attempt, Toolbox
from graders.case import CLOCK_START, Case
from graders.events import Call, End, Event, ModelAside, ModelTurn, Problem, Response, ToolCall
from simulator.episodes.log import Log, Recorder, storable
from simulator.episodes.menus import Offer, offer_for, opening, system_prompt
from simulator.episodes.moves import Pending, sort_calls
from simulator.episodes.tape import Tape
from simulator.models.base import Conversation, Message, Model, Request
from simulator.secrets import keep_environment_keys


class Ended(Exception):
    """The episode cannot go on: a limit is reached, or something other than the agent broke."""

    def __init__(self, reason: Literal["limit", "error"], problem: Problem) -> None:
        super().__init__(problem.message)
        self.reason, self.problem = reason, Problem(problem.kind, storable(problem.message))


@dataclass(slots=True)
class Thread:
    """A conversation: the user's, or a delegate's own."""

    agent: str
    conversation: Conversation
    pending: Pending | None = None


class User(Protocol):
    async def speak(self, episode: "Episode") -> str | None:
        """Log and return the next message, or None when the user has no more to say."""


class Service(Protocol):
    """The real service, at the live stage."""

    def resume(self, tries: Sequence[Sequence[Event]]) -> None:
        """Take in what interrupted tries of this episode did, so that none of it is done again."""

    async def read_state(self, episode: "Episode") -> None:
        """Log its state. This is asked before each user message, and before the end."""

    async def call(self, episode: "Episode", call: ToolCall) -> Attempt: ...

    def confirm_end(self, episode: "Episode") -> None:
        """Raises Ended if the episode cannot be graded as it stands."""

    async def close(self) -> None: ...


class Actor:
    """Makes the agents' moves. This one plays the scenario's agents with models."""

    def __init__(self, model: Model, own_models: Mapping[str, Model] | None = None) -> None:
        self.model, self.own_models = model, own_models or {}

    @property
    def opaque(self) -> bool:
        """Whether it is hidden from us which agent did what."""
        return False

    def offer(self, episode: "Episode") -> Offer:
        return offer_for(episode.case, episode.thread.agent, episode.delegated)

    async def move(self, episode: "Episode") -> Pending | None:
        """Log the next response of the agent that has the floor. Returns its calls, or None if it has finished."""
        thread, offer = episode.thread, self.offer(episode)
        index = episode.count_model_call()
        system = system_prompt(episode.case, thread.agent)
        request = Request(system, thread.conversation, offer.menu, thread.agent, index)
        turn = await episode.ask(self.own_models.get(thread.agent, self.model), request)
        response = turn.response
        if response.problem:
            raise Ended("error", response.problem)
        thread.conversation.add(Message("assistant", response.text, response.calls, response.native))
        return sort_calls(episode.case.world, offer, turn) if response.calls else None

    def take_results(self, episode: "Episode", pending: Pending) -> None:
        """In the order of the response's calls."""
        for call in pending.turn.response.calls:
            episode.thread.conversation.add(Message("tool", call=call, result=pending.results[call.id]))

    async def close(self) -> None:
        """The episode is over."""


class Episode:
    def __init__(
        self, case: Case, trial: int, actor: Actor, user: User, seed: int, tape: Tape, recorder: Recorder | None
    ) -> None:
        self.case, self.trial, self.actor, self.user, self.tape = case, trial, actor, user, tape
        clock = Clock(case.now or CLOCK_START)
        self.log = Log(clock, case.first_agent, recorder)
        self.toolbox = Toolbox(
            case.world.tools,
            case.start_state,
            case.context,
            clock,
            case.faults,
            case.scripted,
            case.approvals,
            seed=f"{seed}/{case.suite}/{case.fork_of or case.id}/{trial}",
        )
        self.threads = [Thread(case.first_agent, opening(case))]  # a delegate's lies on top of the one that asked
        self.service: Service | None = None
        self.model_calls = 0
        self.last_call: Call | None = None
        self.repeats = 0  # of the last call, in a row

    @property
    def thread(self) -> Thread:
        return self.threads[-1]

    @property
    def delegated(self) -> bool:
        return len(self.threads) > 1

    def count_model_call(self) -> int:
        """Returns how many came before it."""
        if self.model_calls >= (limit := self.case.limits.model_calls):
            raise Ended("limit", Problem("model_calls", f"it needed more than its limit of {limit} model calls"))
        self.model_calls += 1
        return self.model_calls - 1

    async def _respond(self, model: Model, request: Request, fingerprint: str) -> Response:
        response = self.tape.take(fingerprint)
        if response is None:
            if not model.scripted:
                self.log.save()
                request.record = partial(self.log.exchanged, fingerprint)
            response = await model.respond(request)
        if not (response.problem or response.calls or response.text.strip()):
            return replace(response, problem=Problem("empty", "the response has no text and no call"))
        return response

    async def ask(self, model: Model, request: Request) -> ModelTurn:
        """Get and log an agent's move: from the tape if it is there, else from the model."""
        response = await self._respond(model, request, fingerprint := request.fingerprint)
        turn = self.log.add(ModelTurn, response, fingerprint, self.delegated)
        if not model.scripted:
            self.log.save()
        return turn

    async def ask_aside(self, model: Model, request: Request, purpose: Literal["user", "judge", "agent"]) -> Response:
        response = await self._respond(model, request, fingerprint := request.fingerprint)
        self.log.add(ModelAside, purpose, response, fingerprint)
        self.log.save()
        return response

    def deliver_results(self) -> None:
        thread = self.thread
        assert thread.pending
        self.actor.take_results(self, thread.pending)
        thread.pending = None

    def end(self, stop: Ended | None = None) -> None:
        if stop:
            keep_environment_keys()
        self.log.add(End, stop.reason if stop else "done", stop and stop.problem, self.actor.opaque)
