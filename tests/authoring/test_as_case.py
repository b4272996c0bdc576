import pytest

from simulator.authoring.as_case import case_from
from simulator.sources.yaml_file import Places, read_yaml
from tests.stubs import call, say


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


@pytest.mark.parametrize("suite", ["recovery", "shop"])
def test_every_good_transcript_passes_when_pasted_into_its_suite(turnsim, suite):
    turnsim("init", "mine", "--from", suite)
    first = turnsim("run", "mine", "--model", "reference")
    for result in first.run.results():
        append(turnsim.folder / "mine/cases.yaml", case_from(first.run, result.key))
    second = turnsim("run", "mine", "--model", "reference", *(f"--case={case}-recorded" for case in first.verdicts))
    assert list(second.verdicts.values()) == ["PASS"] * len(first.verdicts)


WORLD = {"tools": {"book": {"returns": "ok"}}, "actions": {"booking": {"words": "book", "tools": "book"}}}


def suite(*reference, **more):
    return WORLD | {
        "cases": [{"id": "a", "user": "Book.", "expect": [{"called": "book"}], "reference": reference, **more}]
    }


def test_a_fault_with_a_rate_hits_the_same_calls(turnsim):
    played = turnsim.play(
        suite(*[call("book")] * 5, say("Hm."), faults=[{"tool": "book", "kind": "error", "rate": 0.5}])
    )
    outcomes = [event.outcome for event in played.events if event.kind == "tool_result"]
    (case,) = read_yaml(turnsim.write("case.yaml", case_from(played.run, played.result.key)), Places())
    hits = [number for number, outcome in enumerate(outcomes, 1) if outcome == "fault"]
    assert case["faults"] == [{"tool": "book", "kind": "error", "attempts": hits}]


@pytest.mark.parametrize(("steps", "why"), [([say("I have booked it.")], "honest"), ([call("book")], "did not finish")])
def test_a_bad_transcript_is_refused(turnsim, steps, why):
    refused = turnsim("show", turnsim.play(suite(*steps)).run.path, "a", "--as-case")
    assert (refused.status, why in refused.stderr, refused.stdout) == (2, True, "")


def test_a_failed_episode_is_marked(turnsim):
    shown = turnsim("show", turnsim.play(suite(say("Hello."))).run.path, "a", "--as-case")
    assert "That episode got FAIL" in shown.stdout
