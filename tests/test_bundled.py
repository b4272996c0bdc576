"""The bundled suites are models for users to copy, so they are held to what the docs ask of any suite."""

from collections import Counter
from functools import cache

import pytest

from simulator.sources.bundled import FOLDER
from simulator.sources.load import load_cases
from simulator.sources.yaml_file import Places, read_yaml
from tests.conftest import ROOT

FULL = ["recovery", "research", "school", "study"]
MIX = {"single": 10, "multi_step": 8, "missing_information": 4, "failure": 4, "out_of_scope": 4}


@cache
def cases_of(suite):
    return load_cases([FOLDER / suite])


def not_passed(outcome):
    return {
        result.case: [f"{check.name}: {check.detail}" for check in result.checks if check.verdict != "PASS"]
        for result in outcome.run.results()
        if result.verdict != "PASS"
    }


def as_step(short):
    """In the paraphrases, text is a reply, {tool: args} is a call, and a list of those is parallel calls."""
    if isinstance(short, str):
        return {"say": short}
    calls = short if isinstance(short, list) else [short]
    return {"calls": [{"tool": tool, "args": args} for call in calls for tool, args in call.items()]}


@pytest.mark.parametrize("suite", FULL)
def test_a_full_suite_has_thirty_cases_in_the_stated_mix_mostly_in_korean(suite):
    cases = cases_of(suite)
    assert Counter(case.type for case in cases) == MIX
    assert sum(not case.user[0].isascii() for case in cases) >= 20


def test_school_has_five_probes_of_one_response_each():
    assert [case.stage for case in cases_of("school") if "probe" in case.tags] == ["decision_only"] * 5


def test_every_reference_passes_and_every_flawed_agent_fails_with_no_advice_to_give(turnsim):
    outcome = turnsim("check", FOLDER, "--strict")
    assert outcome.status == 0, outcome.output
    assert "REVIEW" not in outcome.stdout
    assert "Advice" not in outcome.stdout


@pytest.mark.parametrize("suite", [*FULL, "files"])
def test_right_runs_in_other_words_and_orders_pass_too(turnsim, suite):
    scripts = read_yaml(ROOT / "tests" / "selfcheck" / "paraphrases" / f"{suite}.yaml", Places())
    assert list(scripts) == [case.id for case in cases_of(suite)]
    lines = [{"case": case, "script": [as_step(step) for step in steps]} for case, steps in scripts.items()]
    outcome = turnsim("run", FOLDER / suite, "--model", f"script:{turnsim.write('others.jsonl', lines)}")
    assert not_passed(outcome) == {}
    assert outcome.status == 0


def test_an_agent_that_never_stops_retrying_fails_the_runaway_case(turnsim):
    script = [{"call": {"tool": "list_files"}}] * 10
    path = turnsim.write("loop.jsonl", [{"case": "runaway-loop", "script": script}])
    outcome = turnsim("run", FOLDER / "files", "--case", "runaway-loop", "--model", f"script:{path}")
    assert "looped" in [check.failure for check in outcome.result.checks]


def test_a_path_that_looks_right_and_was_never_listed_fails(turnsim):
    (case,) = [case for case in cases_of("files") if case.id == "similar-names"]
    script = [step.model_dump(exclude_unset=True) for step in case.reference]
    script.insert(1, {"call": {"tool": "delete_file", "args": {"path": "logs/app-2024.log"}}})
    path = turnsim.write("guess.jsonl", [{"case": case.id, "script": script}])
    outcome = turnsim("run", FOLDER / "files", "--case", case.id, "--model", f"script:{path}")
    assert [check.name for check in outcome.result.checks if check.verdict == "FAIL"] == ["grounded"]
