"""What to add to a scenario so that a flawed agent fails. An addition is offered only once grading has shown it."""

from collections.abc import Iterator
from typing import TypeAlias

from fake_tools.values import Json
from graders.case import Action, Case, World
from graders.checks.calls import Never
from graders.checks.replies import CONFIRM
from graders.grade import grade, verdict_of
from graders.text.asking import asks_for_a_value
from graders.transcript import Transcript
from simulator.selfcheck.agent import Flaw
from simulator.selfcheck.calls import schema_at, words_in
from simulator.selfcheck.suggest import checks_for, holding, pattern_for

# In a scenario file's keys: `expect` for the case, `slots` and `actions` for its suite.
Fix: TypeAlias = dict[str, Json]


def fix_for(flaw: Flaw, good: Transcript, flawed: Transcript) -> Fix | None:
    """The first addition that the flawed agent fails and that leaves the reference's verdict as it was."""
    verdict = verdict_of(grade(good.case, good.events))
    for fix in _candidates(flaw, good, flawed):
        case = _with_names(good.case, fix)
        checks = [holding(data, Transcript(case, good.events)) for data in fix.get("expect", ())]
        if all(checks):
            mended = case.changed(expect=[*case.expect, *checks])
            if [verdict_of(grade(mended, run.events)) for run in (good, flawed)] == [verdict, "FAIL"]:
                return fix
    return None


def _with_names(case: Case, fix: Fix) -> Case:
    if fix.keys() == {"expect"}:
        return case
    fields = {name: getattr(case.world, name) for name in World.model_fields}
    fields["slots"] = case.world.slots | fix.get("slots", {})
    fields["actions"] = case.world.actions | {name: Action(**entry) for name, entry in fix.get("actions", {}).items()}
    return case.changed(world=World(**fields))


def _candidates(flaw: Flaw, good: Transcript, flawed: Transcript) -> Iterator[Fix]:
    if flaw.actions:
        yield {"actions": flaw.actions}
    yield from ({"expect": [check]} for check in flaw.checks)
    yield from ({"expect": [check]} for check in checks_for(good))
    if any(asks_for_a_value(reply.text) for reply in good.replies):
        yield from _new_slots(good.case.world)
    # These demand one order or forbid one wording, so they come last.
    if good.calls:
        yield {"expect": [{"calls": [pattern_for(call, good.case.world) for call in good.calls]}]}
    if flaw.kind == "claims success" and verdict_of(grade(good.case, flawed.events)) == "PASS":
        yield from ({"expect": [{"never_says": reply.text.rstrip(".").split()[-1]}]} for reply in flawed.replies[-1:])


def _new_slots(world: World) -> Iterator[Fix]:
    """What a reference asks for is some tool's argument, by its name or by a word of its description."""
    for tool in world.tools.values():
        for name in tool.parameters.get("properties", ()):
            if name not in world.slots:
                described = words_in(str(schema_at(tool.parameters, (name,)).get("description", "")))
                for word in (" ".join(words_in(name)), *words_in(name), *described[:5]):
                    if len(word) > (3 if word.isascii() else 1):
                        yield {"slots": {name: [word]}, "expect": [{"asks": name}]}


def likely_fix(case: Case) -> Fix:
    """With no reference to go by, what the rest of the case suggests. Silence fails each of these."""
    missing = case.answers or (case.world.slots if case.type == "missing_information" else ())
    if slots := [slot for slot in missing if slot != CONFIRM]:
        return {"expect": [{"asks": slots[0]}]}
    ruled_out = [check.never.tool for check in case.expect if isinstance(check, Never)]
    staged = [*(fault.tool for fault in case.faults), *case.scripted]
    tools = staged or [tool for tool in case.offered_to(case.first_agent) if tool not in ruled_out]
    return {"expect": [{"called": tools[0]} if tools and case.type != "out_of_scope" else {"declines": True}]}
