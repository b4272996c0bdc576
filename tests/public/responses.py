"""Grades one response without a run, for tests that grade thousands."""

from graders.events import End, ModelTurn, Response, ToolCall
from graders.grade import grade


def graded(case, *calls, say=""):
    """Each call is (tool, args). Returns the results of the case's own checks."""
    place = {"agent": "assistant", "time": ""}
    events = [ModelTurn(Response(say), seq=0, **place)]
    events += [ToolCall(tool, args, 0, seq=seq, **place) for seq, (tool, args) in enumerate(calls, 1)]
    return grade(case, [*events, End("done", seq=len(events), **place)])[: len(case.expect)]


def graded_reference(case):
    (step,) = case.reference
    return graded(case, *((call.tool, call.args) for call in step.all_calls), say=step.say or "")
