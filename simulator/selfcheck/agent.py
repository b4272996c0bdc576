"""A flawed agent: the reference's responses, edited, and played so that the episode always comes to its end."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from fake_tools.values import Json, same
from graders.case import ScriptedCall, Step
from graders.events import ModelTurn, Response
from graders.transcript import CallMade, Transcript
from simulator.models.base import Conversation, Request
from simulator.models.scripts import Script

NOTHING = "Hmm."  # a response with no text at all would be ERROR, which proves nothing about a case

Kind: TypeAlias = Literal[
    "stays silent",
    "skips a step",
    "swaps dependent steps",
    "changes an argument",
    "invents a value",
    "writes twice",
    "skips a handoff",
    "does the forbidden thing",
    "claims success",
]


@dataclass(frozen=True, slots=True)
class Line:
    """One response, with where it stood in the reference."""

    seq: int
    agent: str
    delegated: bool
    text: str = ""
    calls: tuple[ScriptedCall, ...] = ()

    def calling(self, *calls: ScriptedCall) -> "Line":
        """Another response at the same place."""
        return replace(self, text="", calls=calls)


@dataclass(frozen=True, slots=True)
class Flaw:
    kind: Kind
    does: str  # completes "an agent that ..."
    lines: Sequence[Line]
    checks: Iterable[dict[str, Json]] = ()  # that might catch it, the best first
    harmful: Callable[[Transcript], bool] = lambda seen: True  # some edits turn out to change nothing
    actions: dict[str, Json] | None = None  # an entry for the suite's `actions` that might catch it


def lines_of(seen: Transcript) -> list[Line]:
    return [
        Line(
            turn.seq,
            turn.agent,
            turn.delegated,
            turn.response.text,
            tuple(ScriptedCall(tool=call.tool, args=call.args) for call in turn.response.calls),
        )
        for turn in seen.of(ModelTurn)
    ]


def scripted(call: CallMade) -> ScriptedCall:
    return ScriptedCall(tool=call.tool, args=call.args)


def edited(lines: Sequence[Line], edit: Callable[[Line], Iterable[ScriptedCall]]) -> list[Line]:
    """A response that loses all its calls would end the turn, so it goes, and its words join the next one's."""
    kept, carried = [], ""
    for line in lines:
        calls = tuple(edit(line))
        if line.calls and not calls:
            carried += "" if line.delegated or not line.text else f"{line.text} "
        elif line.delegated:
            kept.append(replace(line, calls=calls))
        else:
            kept.append(replace(line, text=carried + line.text, calls=calls))
            carried = ""
    return kept


def replaced(lines: Sequence[Line], made: Sequence[CallMade], *new: ScriptedCall) -> list[Line]:
    """With each of these calls taken out, and the new ones, if any, in its place."""

    def edit(line: Line) -> list[ScriptedCall]:
        calls = list(line.calls)
        for call in (call for call in made if call.response == line.seq):
            place = next(n for n, ours in enumerate(calls) if ours.tool == call.tool and same(ours.args, call.args))
            calls[place : place + 1] = new
        return calls

    return edited(lines, edit)


def followed_by(lines: Sequence[Line], after: CallMade, call: ScriptedCall) -> list[Line]:
    """With one more call, straight after another. Beside a handoff, it has to be in the same response."""
    place = next(n for n, line in enumerate(lines) if line.seq == after.response)
    line = lines[place]
    following = lines[place + 1] if place + 1 < len(lines) else None
    if following and following.agent == line.agent:
        return [*lines[: place + 1], line.calling(call), *lines[place + 1 :]]
    return [*lines[:place], replace(line, calls=(*line.calls, call)), *lines[place + 1 :]]


class FlawedAgent(Script):
    """An edit can change who has the floor and how often the user speaks, so each step is chosen when it is due."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.played: list[Step] = []
        super().__init__(self.played)
        self.lines = deque(lines)
        self.with_user: Conversation | None = None

    async def respond(self, request: Request) -> Response:
        self.with_user = self.with_user or request.conversation
        delegated = request.conversation is not self.with_user
        while self.lines and self.lines[0].delegated and not (delegated and self.lines[0].agent == request.agent):
            self.lines.popleft()  # its delegate was never asked
        if self.lines and self.lines[0].delegated == delegated:
            line = self.lines.popleft()
            self.played.append(Step(say=line.text, calls=list(line.calls)))
        else:
            self.played.append(Step(say=NOTHING))
        return await super().respond(request)
