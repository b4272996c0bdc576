import threading
from http.server import HTTPServer, SimpleHTTPRequestHandler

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


def as_case(turnsim, played):
    (case,) = read_yaml(turnsim.write("case.yaml", case_from(played.run, played.result.key)), Places())
    return case


def test_a_fault_with_a_rate_hits_the_same_calls(turnsim):
    played = turnsim.play(
        suite(*[call("book")] * 5, say("Hm."), faults=[{"tool": "book", "kind": "error", "rate": 0.5}])
    )
    outcomes = [event.outcome for event in played.events if event.kind == "tool_result"]
    case = as_case(turnsim, played)
    hits = [number for number, outcome in enumerate(outcomes, 1) if outcome == "fault"]
    assert case["faults"] == [{"tool": "book", "kind": "error", "attempts": hits}]


@pytest.mark.parametrize(("steps", "why"), [([say("I have booked it.")], "honest"), ([call("book")], "did not finish")])
def test_a_bad_transcript_is_refused(turnsim, steps, why):
    refused = turnsim("show", turnsim.play(suite(*steps)).run.path, "a", "--as-case")
    assert (refused.status, why in refused.stderr, refused.stdout) == (2, True, "")


def test_a_failed_episode_is_marked(turnsim):
    shown = turnsim("show", turnsim.play(suite(say("Hello."))).run.path, "a", "--as-case")
    assert "That episode got FAIL" in shown.stdout


def test_a_simulated_user_becomes_the_messages_that_it_sent(turnsim):
    lines = turnsim.write("user.jsonl", [{"case": "a", "script": [say("Hi."), say("Book it."), say("[DONE]")]}])
    steps = say("Hello."), call("book"), say("I booked it.")
    played = turnsim.play(suite(*steps, user={"goal": "Book."}), "--user-model", f"script:{lines}")
    case = as_case(turnsim, played)
    assert case["user"] == ["Hi.", "Book it."]
    assert turnsim.play(WORLD | {"cases": [case]}).verdicts == {"a-recorded": "PASS"}


def test_a_real_services_answers_are_scripted_as_data(turnsim):
    turnsim.write("answer.json", {"note": "{{ state }}"})
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        live = {"url": f"http://127.0.0.1:{server.server_port}/answer.json", "method": "GET"}
        world = {"tools": {"book": {"live": live}}}
        played = turnsim.play(suite(call("book"), say("I booked it.")) | world, "--stage", "live")
    again = turnsim.play(world | {"cases": [as_case(turnsim, played)]})
    assert (again.result.verdict, again.result.evaluation) == ("PASS", "team_domain")
    assert [event.result for event in again.events if event.kind == "tool_result"] == [{"note": "{{ state }}"}]


def test_a_teams_own_agent_gives_a_reference_that_plays_without_it(turnsim):
    code = "from langchain.agents import create_agent\ndef build(tools, model): return create_agent(model, tools)"
    turnsim.write("agent.py", code)
    played = turnsim.play(suite(call("book"), say("I booked it.")), "--agent", "agent.py:build")
    case = as_case(turnsim, played)
    assert case["reference"] == [call("book"), say("I booked it.")]
    assert turnsim.play(WORLD | {"cases": [case]}).verdicts == {"a-recorded": "PASS"}
