"""Turns a good transcript into a case, with the transcript as its reference."""

import asyncio
import itertools
import textwrap
from collections.abc import Iterator

from fake_tools.contracts import ToolResponse
from fake_tools.faults import Fault
from fake_tools.matchers import matches
from fake_tools.values import Json
from graders.case import Case, Step
from graders.checks.base import worst
from graders.events import DELEGATION_PREFIX, Delegation, Handoff, ModelTurn, UserMessage
from graders.transcript import CallMade, Transcript
from simulator.authoring.as_data import case_as_data
from simulator.authoring.yaml_text import to_yaml
from simulator.episodes.episode import Actor
from simulator.episodes.play import Roles, play
from simulator.errors import BadInput
from simulator.models.scripts import Script
from simulator.reports.screen import printable
from simulator.review.decisions import final_results
from simulator.runs.folder import Run
from simulator.runs.records import Key
from simulator.selfcheck.suggest import checks_for
from simulator.sources.format import CaseSpec


def case_from(run: Run, key: Key) -> str:
    """A list item to paste under the suite's `cases`. It has been played, so it is known to pass."""
    seen = run.transcript(key)
    result = next(result for result in final_results(run) if result.key == key)
    refusal = f"'{key.case}' cannot become a case"
    if seen.end is None or seen.end.reason != "done":
        raise BadInput(f"{refusal}: its episode did not finish ({result.reason})")
    case = _replaying(seen, run)
    episode, checks = asyncio.run(play(case, Roles(Actor(Script(case.reference or ())))))
    if checks and (open_check := worst(checks)).verdict != "PASS":
        raise BadInput(f"{refusal}: it would get {open_check.verdict} from {open_check.name}: {open_check.detail}")
    data = case_as_data(case) | {"expect": checks_for(Transcript(case, episode.log.events))}
    if not data["expect"]:
        raise BadInput(f"{refusal}: it did nothing that a check could hold on to")
    notes = [f"From run {run.info.id}. The checks are suggestions: keep what any right answer must do."]
    if result.verdict != "PASS":
        notes.append(f"Read it first. That episode got {result.verdict}: {result.reason}")
    comments = "".join(f"# {printable(' '.join(note.split()))}\n" for note in notes)
    listed = to_yaml([{name: data[name] for name in CaseSpec.model_fields if name in data}])
    return textwrap.indent(comments + listed, "  ")


def _replaying(seen: Transcript, run: Run) -> Case:
    """The same setting, in which nothing is left to chance, to a user's model or to a real service."""
    case = seen.case
    names = (f"{case.id}-recorded{f'-{n}' if n > 1 else ''}" for n in itertools.count(1))
    changes: dict[str, Json] = {
        "id": next(name for name in names if (case.suite, name) not in run.cases),
        "tags": [],
        "faults": [fault for each in case.faults for fault in _certain(each, seen)],
        "expect": [],
        "reference": list(_steps(seen)),
    }
    if not isinstance(case.user, list):
        changes |= {"user": [message.text for message in seen.of(UserMessage)], "answers": {}}
    if case.stage == "live":
        changes |= {"stage": "simulated", "scripted": case.scripted | _real_answers(seen)}
    return case.changed(**changes)


def _certain(fault: Fault, seen: Transcript) -> Iterator[Fault]:
    """A rate is drawn by the case's id, so it becomes the attempts that it hit."""
    if fault.rate is None:
        yield fault
        return
    reached = [
        call.result
        for call in seen.calls
        if call.tool == fault.tool
        and call.outcome in ("ok", "error", "fault")
        and (fault.args is None or matches(fault.args, call.args))
    ]
    if hits := [number for number, result in enumerate(reached, 1) if result and result.fault == fault.kind]:
        yield Fault.model_validate(fault.model_dump(exclude_unset=True, exclude={"rate"}) | {"attempts": hits})


def _real_answers(seen: Transcript) -> dict[str, list[ToolResponse]]:
    real = {name for name, tool in seen.case.world.tools.items() if tool.live and not tool.live.fake}
    answers: dict[str, list[ToolResponse]] = {}
    for call in seen.calls:
        if call.result and call.outcome in ("ok", "error") and call.tool in real:
            shown = _as_data(call.result.result)
            answer = ToolResponse(returns=shown) if call.outcome == "ok" else ToolResponse(error=shown["error"])
            answers.setdefault(call.tool, []).append(answer)
    return answers


def _as_data(value: Json) -> Json:
    """A scripted response is a template, and what a service said must not be read as one."""
    if isinstance(value, dict):
        return {_as_data(key): _as_data(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_as_data, value))
    return value.replace("{{", "{{ '{{' }}") if isinstance(value, str) else value


def _steps(seen: Transcript) -> Iterator[Step]:
    """From what was done. The parts of a team's own agent that the scenario does not name fold into one another."""
    turns = [event for event in seen.events if isinstance(event, ModelTurn | UserMessage)]
    said: list[str] = []
    for turn, following in itertools.zip_longest(turns, turns[1:]):
        if not isinstance(turn, ModelTurn):
            continue
        step, calls = dict[str, Json](), []
        for move in (move for move in seen.moves if move.response == turn.seq):
            if isinstance(move, CallMade):
                calls.append({"tool": move.tool, "args": move.args})
            elif isinstance(move, Delegation):
                calls.append({"tool": f"{DELEGATION_PREFIX}{move.to}", "args": {"task": move.task}})
            elif isinstance(move, Handoff) and move.to in seen.case.world.agents:
                step["handoff"] = move.to
        if calls:
            step |= {"calls": calls} if calls[1:] else {"call": calls[0]}
        said += filter(str.strip, [turn.response.text])
        if step or (said and (turn.delegated or not isinstance(following, ModelTurn))):
            yield Step.model_validate(step | ({"say": "\n\n".join(said)} if said else {}))
            said = []
