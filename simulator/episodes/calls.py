"""The tools node's work: every call, from whatever kind of agent, goes through here."""

from fake_tools.toolbox import Attempt, ToolBroke
from fake_tools.values import same
from graders.events import Approval, Call, Problem, StateChange, ToolCall, ToolResult
from simulator.episodes.episode import Ended, Episode
from simulator.episodes.moves import Pending


async def run_calls(episode: Episode, pending: Pending) -> None:
    """All are logged before any is run: each is an attempt, even if the episode ends first."""
    log, simulating = episode.log, episode.case.stage != "decision_only"
    logged = [log.add(ToolCall, call.tool, call.args, pending.turn.seq) for call, _ in pending.calls]
    for (call, invalid), event in zip(pending.calls, logged, strict=True):
        if simulating:
            count_repeat(episode, call)
        if invalid:
            attempt = Attempt("invalid", {"error": invalid})
        else:
            attempt = await _run(episode, event) if simulating else Attempt("valid", None)
        if attempt.approved is not None:
            log.add(Approval, event.seq, call.tool, attempt.approved)
        for change in attempt.changes:
            log.add(StateChange, *change, call=event.seq)
        log.add(ToolResult, event.seq, call.tool, attempt.outcome, attempt.result, attempt.fault, attempt.applied)
        pending.results[call.id] = attempt.result


def count_repeat(episode: Episode, call: Call) -> None:
    last, episode.last_call = episode.last_call, call
    episode.repeats = episode.repeats + 1 if last and last.tool == call.tool and same(last.args, call.args) else 1
    if episode.repeats > (limit := episode.case.limits.identical_calls):
        message = f"it called {call.tool} with the same arguments more than its limit of {limit} times in a row"
        raise Ended("limit", Problem("identical_calls", message))


async def _run(episode: Episode, call: ToolCall) -> Attempt:
    case = episode.case
    if case.world.tools[call.tool].python or episode.service:
        episode.log.save()  # it may take long, or never return
    try:
        if episode.service:
            return await episode.service.call(episode, call)
        return await episode.toolbox.call(call.tool, call.args)
    except ToolBroke as error:
        lines = case.world.lines.get(call.tool, {}) | case.lines.get(call.tool, {})
        line = next((line for text, line in lines.items() if error.template and error.template in text), "")
        line = lines.get(error.template, line)
        raise Ended("error", Problem("scenario_error", f"{line and line + ': '}{error}")) from error
