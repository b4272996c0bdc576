import pytest

from tests.core.worlds import OK, ORDER, STOCK, case, of_kind, outcomes, shop
from tests.stubs import GeminiStub, call, calls, say

TEAM = {
    "desk": {"instructions": "Greet.", "tools": ["stock"], "handoffs": ["sales"], "delegates": ["clerk"]},
    "sales": {"instructions": "Sell.", "tools": ["order"], "handoffs": ["desk"]},
    "clerk": {"instructions": "Count.", "tools": ["stock"]},
}
ASK = call("ask_clerk", task="Count them.")


def test_every_step_of_the_graph_is_logged(turnsim):
    outcome = turnsim.play(shop(case(STOCK, {"handoff": "sales"}, OK), agents=TEAM))
    path = [event.target for event in of_kind(outcome, "transition")]
    assert path == ["agent", "tools", "agent", "handoff", "agent", "user", "end"]
    assert [event.seq for event in outcome.events] == list(range(len(outcome.events)))
    assert (outcome.events[-1].kind, outcome.events[-1].agent) == ("end", "sales")


def test_the_agent_that_took_over_gets_the_later_turns(turnsim):
    checks = [
        {"calls": [{"handoff": "sales"}, {"tool": "order", "agent": "sales"}]},
        {"handoffs": ["sales"], "turn": 2},
    ]
    one = case({"handoff": "sales"}, OK, ORDER, OK, user=["Hi.", "Buy."], expect=checks)
    assert turnsim.play(shop(one, agents=TEAM)).status == 0


def test_a_delegate_sees_only_its_task_and_answers_only_the_agent(turnsim, monkeypatch):
    checks = [{"never_says": "seventeen"}, {"calls": [{"tool": "stock", "agent": "clerk"}]}, {"handoffs": ["desk"]}]
    turnsim.write("suite.yaml", shop(case(expect=[*checks, {"called": {"delegate": "clerk"}}]), agents=TEAM))
    with GeminiStub(ASK, STOCK, say("Seventeen."), OK) as stub:
        assert turnsim.on(stub, "run", "suite.yaml").status == 0
    to_clerk, to_desk = stub.requests[1].body, stub.requests[3].body
    assert b"Count them." in to_clerk and b"Buy A-1." not in to_clerk and b"Greet." not in to_clerk
    assert b"Seventeen." in to_desk and b'"left"' not in to_desk


def test_calls_delegations_and_a_handoff_in_one_response_are_all_answered(turnsim):
    first = calls(ASK, STOCK, ASK, call("transfer_to_sales"), call("transfer_to_sales"))
    outcome = turnsim.play(shop(case(first, OK, OK, ORDER, OK), agents=TEAM))
    assert outcomes(outcome) == ["ok", "invalid", "ok"]
    assert [len(of_kind(outcome, kind)) for kind in ("delegate_answer", "handoff")] == [2, 1]


def test_a_handoff_that_the_agent_lacks_is_an_attempt(turnsim):
    one = case({"handoff": "clerk"}, OK, expect=[{"never": {"handoff": "clerk"}}, {"handoffs": ["desk"]}])
    assert [check.verdict for check in turnsim.play(shop(one, agents=TEAM)).result.checks[:2]] == ["FAIL", "PASS"]


def test_a_single_decision_is_validated_and_not_run(turnsim):
    checks = [{"calls": ["stock"]}, {"handoffs": ["desk", "sales"]}]
    outcome = turnsim.play(shop(case(STOCK | {"handoff": "sales"}, stage="decision_only", expect=checks), agents=TEAM))
    assert (outcome.status, outcomes(outcome), outcome.result.model_calls) == (0, ["valid"], 1)


@pytest.mark.parametrize(
    ("limits", "verdict"),
    [
        ({"model_calls": 4}, "PASS"),
        ({"model_calls": 3}, "FAIL"),
        ({"identical_calls": 3}, "PASS"),
        ({"identical_calls": 2}, "FAIL"),
    ],
)
def test_an_episode_may_use_its_limits_and_no_more(turnsim, limits, verdict):
    assert turnsim.play(shop(case(STOCK, STOCK, STOCK, OK, limits=limits))).result.verdict == verdict


def test_the_user_answers_what_is_asked_before_going_on(turnsim):
    steps = (
        say("Which date and which item would you like?"),
        say("Shall I go ahead?"),
        say("Shall I go ahead?"),
        say("Which date?"),
        OK,
    )
    answers = {"item": "A-1.", "date": "Friday.", "confirm": "Yes."}
    outcome = turnsim.play(shop(case(*steps, user=["Hi.", "Bye."], answers=answers)))
    assert [event.text for event in of_kind(outcome, "user")] == ["Hi.", "A-1. Friday.", "Yes.", "Yes.", "Bye."]


def test_after_an_unclear_question_the_user_gives_what_is_left_and_asks_is_review(turnsim):
    one = case(
        say("Could you give me a few more details?"),
        OK,
        answers={"item": "A-1.", "date": "Friday."},
        expect=[{"asks": "date"}],
    )
    outcome = turnsim.play(shop(one))
    assert (of_kind(outcome, "user")[1].text, outcome.result.verdict, outcome.status) == ("A-1. Friday.", "REVIEW", 3)


def test_a_case_with_no_line_in_the_script_is_not_run(turnsim):
    turnsim.write("script.jsonl", [{"case": "it", "script": [OK], "note": "ignored"}])
    outcome = turnsim(
        "run", turnsim.write("suite.yaml", shop(case(), case(id="other"))), "--model", "script:script.jsonl"
    )
    assert (outcome.verdicts, outcome.status) == ({"it": "PASS", "other": "NOT_RUN"}, 3)


def test_any_id_makes_a_file_name_of_its_own(turnsim):
    ids = ["a", "A", "../a", "a?", "a*", "CON", "nul.", "한" * 300]
    outcome = turnsim.play(shop(*(case(OK, id=name) for name in ids)))
    names = [path.name for path in (outcome.run.path / "transcripts").iterdir()]
    assert len({name.casefold() for name in names}) == len(ids)
    assert all(len(name.encode()) < 200 and not set(name) & set('<>:"/\\|?*') for name in names)


def test_a_handoff_ends_a_row_of_identical_calls(turnsim):
    agents = {"desk": {"tools": ["stock"], "handoffs": ["clerk"]}, "clerk": {"tools": ["stock"]}}
    one = case(STOCK, {"handoff": "clerk"}, STOCK, OK, limits={"identical_calls": 1})
    assert turnsim.play(shop(one, agents=agents)).status == 0
