import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fake_tools.contracts import Tool
from graders.case import Case, Step, World
from graders.grade import verdict_of
from graders.transcript import Transcript
from simulator.episodes.episode import Actor
from simulator.episodes.play import Roles, play
from simulator.models.scripts import Script
from simulator.selfcheck.suggest import checks_for
from simulator.selfcheck.trial import try_case
from tests.test_bundled import cases_of


def played(case):
    episode, results = asyncio.run(play(case, Roles(Actor(Script(case.reference)))))
    return Transcript(case, episode.log.events), verdict_of(results)


def bundled(suite, name):
    return next(case for case in cases_of(suite) if case.id == name)


def test_suggested_checks_pin_values_and_leave_wording_open():
    seen, _ = played(bundled("school", "which-complaint"))
    assert checks_for(seen) == [
        {"called": {"tool": "file_complaint", "args": {"office": "meals"}, "outcome": "ok"}, "times": 1},
        {"handoffs": ["desk", "complaints"]},
        {"asks": "details"},
        {"says": "CP-702"},
        {"changed_only": ["complaints"]},
    ]


@pytest.mark.parametrize("name", ["book", "which-time", "complaints-down", "another-child", "probe-arithmetic"])
def test_a_case_made_of_suggested_checks_passes_and_has_no_survivor(name):
    case = bundled("school", name)
    trial = asyncio.run(try_case(case.changed(expect=checks_for(played(case)[0]))))
    assert trial.reference.verdict == "PASS"
    assert trial.findings
    assert [finding.does for finding in trial.findings if finding.survived] == []


SCALARS = st.none() | st.booleans() | st.integers(-9, 10**6) | st.floats(-9, 9) | st.text("aZ가1-:./@$ ", max_size=12)
NAMES = st.sampled_from(["id", "query", "$len", "a.b"])
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(NAMES, inner), max_leaves=4)
CALLS = st.fixed_dictionaries(
    {"tool": st.sampled_from(["look", "add", "absent"]), "args": st.dictionaries(NAMES, VALUES, max_size=2)}
)
OPEN = {"type": "object", "additionalProperties": True}
TOOLS = {
    "look": Tool(parameters=OPEN, returns="{{ state.items }}"),
    "add": Tool(parameters=OPEN, effects=[{"append": "items", "value": "{{ args }}"}]),
}


@given(st.lists(st.lists(CALLS, min_size=1, max_size=2), max_size=2))
def test_whatever_the_reference_calls_every_flawed_agent_finishes_and_every_suggestion_passes(responses):
    reference = [*(Step(calls=calls) for calls in responses), Step(say="There you are.")]
    world = World.of_tools(TOOLS, state={"items": []})
    case = Case(suite="s", id="c", world=world, user=["Go."], expect=[{"never_says": "xyz"}], reference=reference)
    assert all(finding.result.verdict != "ERROR" for finding in asyncio.run(try_case(case)).findings)
    assert played(case.changed(expect=checks_for(played(case)[0])))[1] == "PASS"
