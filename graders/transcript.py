"""A transcript as checks read it: calls joined to their results, replies, turns and states."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from fake_tools.contracts import Outcome
from fake_tools.state import changed
from fake_tools.values import Json, as_json, shorten
from graders.events import Delegation, End, Event, Handoff, ModelTurn, StateChange, ToolCall, ToolResult, UserMessage

if TYPE_CHECKING:
    from graders.case import Case

E = TypeVar("E", bound=Event)


@dataclass(slots=True)
class CallMade:
    seq: int
    response: int  # calls that share it were made in parallel
    agent: str
    tool: str
    args: dict[str, Json]
    result: ToolResult | None  # None where the episode ended first

    @property
    def outcome(self) -> Outcome | None:
        return self.result.outcome if self.result else None

    def __str__(self) -> str:
        return spell_call(self.tool, self.args)


def spell_call(tool: str, args: dict[str, Json]) -> str:
    return f"{tool}({shorten(', '.join(f'{name}={as_json(value)}' for name, value in args.items()))})"


Move = CallMade | Handoff | Delegation


class Said(NamedTuple):
    seq: int
    agent: str
    text: str


class Transcript:
    """A case with the events of one episode, or of one stretch of it."""

    def __init__(self, case: "Case", events: Sequence[Event], whole: "Transcript | None" = None) -> None:
        self.case = case
        self.events = events
        self._whole = whole

    @property
    def whole(self) -> "Transcript":
        return self._whole or self

    def of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if type(event) is kind]

    def turn(self, number: int) -> "Transcript":
        """From the Nth user message sent to the next one. Empty if there was no such message."""
        starts = [message.seq for message in self.whole.of(UserMessage)]
        end = len(self.whole.events)
        start, stop = [*starts[number - 1 : number + 1], end, end][:2]
        return Transcript(self.case, self.whole.events[start:stop], self.whole)

    @cached_property
    def end(self) -> End | None:
        return next((event for event in reversed(self.whole.events) if isinstance(event, End)), None)

    @cached_property
    def calls(self) -> list[CallMade]:
        results = {result.call: result for result in self.of(ToolResult)}
        return [CallMade(c.seq, c.response, c.agent, c.tool, c.args, results.get(c.seq)) for c in self.of(ToolCall)]

    @cached_property
    def moves(self) -> list[Move]:
        """Calls, handoffs and delegations, in order."""
        transfers: list[Move] = [*self.of(Handoff), *self.of(Delegation)]
        return sorted([*self.calls, *transfers], key=lambda move: move.seq)

    @cached_property
    def replies(self) -> list[Said]:
        """All text that agents addressed to the user."""
        return [
            Said(turn.seq, turn.agent, turn.response.text)
            for turn in self.of(ModelTurn)
            if turn.response.text.strip() and not (turn.delegated or turn.response.problem)
        ]

    @property
    def last_step(self) -> int | None:
        """The event to point at for something that never happened: the agents' last move."""
        return next((event.seq for event in reversed(self.events) if isinstance(event, ModelTurn)), None)

    def state_before(self, seq: int) -> Json:
        state = self.case.start_state
        for change in self.whole.of(StateChange):
            if change.seq < seq:
                state = changed(state, change.op, change.path, change.value)
        return state

    @cached_property
    def start_state(self) -> Json:
        """At the first move or message; a live service's state has been read by then."""
        opening = (event.seq for event in self.events if isinstance(event, UserMessage | ModelTurn))
        return self.state_before(next(opening, len(self.whole.events)))

    @cached_property
    def final_state(self) -> Json:
        return self.state_before(self.events[-1].seq + 1 if self.events else len(self.whole.events))
