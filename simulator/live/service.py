"""An episode at the live stage. Its calls go through the same toolbox, and its state is only ever the service's."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

import msgspec

from fake_tools.clock import Moment
from fake_tools.contracts import Reply
from fake_tools.endpoints import Address, StateReader
from fake_tools.matchers import matches
from fake_tools.state import MISSING, freeze, read
from fake_tools.templates import TemplateFailed
from fake_tools.toolbox import Attempt, Change
from fake_tools.values import Json, as_text, brief, dotted, same
from graders.case import Case
from graders.checks.state import State, Unchanged
from graders.events import Event, Problem, StateChange, ToolCall
from graders.transcript import CallMade
from simulator.episodes.episode import Ended, Episode
from simulator.live.answers import ServiceBroke, Unreachable, value_of
from simulator.live.past import AFRESH, CannotRepeat, Past, reply_of
from simulator.live.wire import Wires


@contextmanager
def _as_error(what: str) -> Iterator[None]:
    try:
        yield
    except ServiceBroke as error:
        raise Ended("error", Problem(error.kind, f"{what}: {error}")) from error
    except TemplateFailed as error:
        raise Ended("error", Problem("scenario_error", f"{what}: {error}")) from error


class LiveService:
    """A replay is given its `record`, and sends nothing at all."""

    def __init__(self, case: Case, record: Sequence[Event] | None = None) -> None:
        self.case, self.reader = case, case.world.live_state
        self.past = Past(case, record or ())
        self.sealed = self.playing_back = record is not None
        self.wires = Wires()
        self.state: Json = MISSING

    def resume(self, tries: Sequence[Sequence[Event]]) -> None:
        if not self.sealed:
            self.past = Past.of_tries(self.case, tries)
            self.playing_back = bool(self.past.calls)

    async def read_state(self, episode: Episode) -> None:
        if not self.reader:
            return
        with _as_error("live_state"):
            first = self.state is MISSING
            if self.past.states:
                self.state = self.past.states.popleft()
            else:
                await self._go_live(episode)
                if first and self.reader.reset:
                    await self._fetch(episode, self.reader.reset, self.case.start_state, "POST")
                self.state = await self._read(episode, self.reader)
            if first:
                self._require_fair_start()
        episode.toolbox.state = freeze(self.state)
        episode.log.add(StateChange, "set", [], value=self.state)

    async def call(self, episode: Episode, call: ToolCall) -> Attempt:
        toolbox, endpoint = episode.toolbox, self.case.world.tools[call.tool].live
        with _as_error(call.tool):
            if endpoint is None:
                raise Unreachable("it names no real endpoint. Give it `live`, or `live: {fake: true}` to keep it fake")
            then = self.past.recall(episode.log.events, call)
            toolbox.real = None if endpoint.fake else partial(self._answer, episode, endpoint, then)
            attempt = await toolbox.call(call.tool, call.args)
        attempt.changes = []
        if self.reader:
            state = self.state
            if then:
                state = self.past.state_after.get(then.seq, state)
            elif not (endpoint.fake or endpoint.method == "GET" or self.playing_back):
                state = await self._read_after(episode, self.reader)
            if not same(state, self.state):
                attempt.changes, self.state = [Change("set", [], None, state)], state
            toolbox.state = freeze(state)
        return attempt

    async def _answer(
        self, episode: Episode, endpoint: Address, then: CallMade | None, tool: str, args: dict[str, Json]
    ) -> Reply:
        if then:
            return reply_of(then)
        await self._go_live(episode)
        return await self.wires.send(endpoint, tool, args, self._names(episode) | {"args": args}, "POST")

    async def _read_after(self, episode: Episode, reader: StateReader) -> Json:
        """The call has been made, so its result must be logged. If the reader is broken, the turn's end will say so."""
        try:
            return await self._read(episode, reader)
        except ServiceBroke:
            return self.state

    async def _go_live(self, episode: Episode) -> None:
        """An episode goes on from its record only if the service is still as the record left it."""
        if self.sealed:
            raise CannotRepeat("the record ends here, and a replay never calls the real service")
        if self.playing_back:
            self.playing_back = False
            self.past.states.clear()
            if self.reader and not same(await self._read(episode, self.reader), self.state):
                raise CannotRepeat(f"the service's state has changed since the episode was stopped. {AFRESH}")

    def _names(self, episode: Episode) -> dict[str, Json]:
        toolbox = episode.toolbox
        return {"args": {}, "state": toolbox.state, "context": toolbox.context, "now": Moment(toolbox.clock.now)}

    async def _fetch(self, episode: Episode, address: Address, payload: Json, method: str) -> Json:
        try:
            reply = await self.wires.send(address, "", payload, self._names(episode), method)
        except Unreachable as error:  # that kind would vouch for a tool's call
            raise ServiceBroke(str(error)) from None
        if reply.has("error"):
            raise ServiceBroke(as_text(reply.error))
        return reply.returns

    async def _read(self, episode: Episode, reader: StateReader) -> Json:
        if reader.python:
            try:
                found = reader.python.load()()
                state = msgspec.to_builtins(await found if inspect.isawaitable(found) else found, str_keys=True)
            except (Exception, SystemExit) as error:
                raise ServiceBroke(reader.python.blame(error)) from error
            state = value_of(state)
        else:
            state = await self._fetch(episode, reader, {}, "GET")
        if not isinstance(state, dict):
            raise ServiceBroke(f"the state must be a JSON object, and it gave {brief(state)}")
        return state

    def _require_fair_start(self) -> None:
        """No check may hold merely because of what the reader hides, or of what an earlier episode left behind."""
        written = self.case.start_state
        for _, check in (inner for outer in self.case.checks for inner in outer.nested()):
            for path in check.unchanged if isinstance(check, Unchanged) else ():
                expected = path if read(written, path) is not MISSING else path[:1]
                if read(self.state, expected) is MISSING:
                    raise ServiceBroke(f"the service's state has no {dotted(expected)}, which `unchanged` is about")
            if isinstance(check, State) and matches(check.state, self.state) and not matches(check.state, written):
                raise ServiceBroke(
                    "a `state` check holds before the agent has acted, though not of the case's own `state`; "
                    "clear the service, or give live_state a `reset`"
                )

    def confirm_end(self, episode: Episode) -> None:
        """A transcript must not leave out a write that the record has."""
        with _as_error("the record"):
            self.past.require_all(episode.log.events)

    async def close(self) -> None:
        await self.wires.close()
