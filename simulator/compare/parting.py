"""Finds the first step at which two transcripts part."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from fake_tools.values import Json, brief, same
from graders.events import Delegation, End, Event, Handoff, ModelTurn, ToolCall, ToolResult, UserMessage
from graders.transcript import spell_call


class _Step(NamedTuple):
    seq: int
    what: list[Json]  # what it is compared by
    told: str
    words: str = ""  # free wording, which differs on nearly every run of a real model


def _steps(events: Sequence[Event]) -> Iterator[_Step]:
    for event in events:
        who = event.agent
        match event:
            case UserMessage(text=text):
                yield _Step(event.seq, ["user", text], f"user says {brief(text)}")
            case ModelTurn(response=response) if not (response.calls or response.problem):
                yield _Step(event.seq, ["says", who], f"{who} says {brief(response.text)}", response.text)
            case ToolCall(tool=tool, args=args):
                yield _Step(event.seq, ["calls", who, tool, args], f"{who} calls {spell_call(tool, args)}")
            case ToolResult(tool=tool, outcome=outcome, result=result):
                yield _Step(event.seq, [outcome, result], f"{tool} gives {outcome}: {brief(result)}")
            case Handoff(to=to) | Delegation(to=to):
                yield _Step(event.seq, [event.kind, to], f"{event.kind} from {who} to {to}")
            case End(problem=problem):
                yield _Step(event.seq, [event.reason], f"the episode ends{f': {problem.message}' if problem else ''}")


def first_parting(before: Sequence[Event], after: Sequence[Event]) -> tuple[str, str] | None:
    """The first difference in what was done; failing that, the first in wording."""
    pairs = list(zip_longest(_steps(before), _steps(after)))
    deeds = ((a, b) for a, b in pairs if not (a and b and same(a.what, b.what)))
    words = ((a, b) for a, b in pairs if a.words != b.words)
    if found := next(deeds, None) or next(words, None):
        old, new = (f"#{step.seq} {step.told}" if step else "nothing" for step in found)
        return old, new
    return None
