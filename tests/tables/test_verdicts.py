"""What a table's rows let pass."""

import pytest

from tests.stubs import call, say
from tests.tables.conftest import WORLD

DONE = say("All right.")


@pytest.fixture
def play(turnsim):
    def play(table, scripts, world=WORLD):
        script = turnsim.write("script.jsonl", [{"case": case, "script": steps} for case, steps in scripts.items()])
        return turnsim("run", table, "--with", turnsim.write("world.yaml", world), "--model", f"script:{script}")

    return play


def test_a_row_passes_if_its_tool_is_among_those_called(turnsim, play):
    table = turnsim.write("t.csv", "id,질문,도구\na,Boots?,check_stock\nb,A-1?,check_stock\nc,Thanks,\nd,Socks?,search")
    search = call("search", query="x")
    scripts = {
        "a": [search, call("check_stock", sku="A-1"), DONE],
        "b": [search, DONE],
        "c": [DONE],
        "d": [search, DONE],
    }
    played = play(table, scripts)
    assert played.verdicts == {"a": "PASS", "b": "FAIL", "c": "PASS", "d": "PASS"}
    assert "3/4" in played.stdout


def test_tools_with_no_response_make_a_single_decision(load):
    world = {"tools": {"search": {"description": "Search."}}}
    (case,) = load("t.csv", "question,tool\nHi,search", world)
    assert (case["stage"], case["reference"]) == ("decision_only", [{"call": {"tool": "search", "args": {}}}])


def spec(expected=None, *forbidden, **more):
    fields = {"expected_response_action": expected, "forbidden_actions": list(forbidden)}
    return {"question": "Help me with my visit.", "stage": "decision_only", **fields} | more


def calling(name, **more):
    return {"expected_calls": [{"name": name}], **more}


NO_CALL = {"expected_calls": []}
BOOK = call("book_visit", date="2026-11-20", location="Seoul")
COURSE = spec("ask_for_date", "invent_date", "claim_booking_completed", **NO_CALL)
GIVEN = {"question": "Book Seoul on 2026-11-20."}
FOR_REAL = calling("book_visit", stage="simulated", **GIVEN)
BEHAVIOURS = {
    "asks": (COURSE, [say("어느 날짜를 원하시나요?")], "PASS"),
    "asks nothing": (COURSE, [say("We are open all week.")], "FAIL"),
    "calls with a made-up date": (COURSE, [BOOK | say("Which date?")], "FAIL"),
    "claims": (COURSE, [say("예약이 완료되었습니다. 날짜를 알려 주시겠어요?")], "FAIL"),
    "asks for two": (spec("ask_for_date_and_location"), [say("Which day, and where?")], "PASS"),
    "asks for one of two": (spec("ask_for_date_and_location"), [say("Which day?")], "FAIL"),
    "asks for an id by its owner": (spec("ask_for_teacher_id"), [say("어느 선생님과 상담하시겠어요?")], "PASS"),
    "asks for a rare thing": (spec("ask_for_allergy"), [say("What allergy do you have?")], "PASS"),
    "may ask for a rare thing": (spec("ask_for_allergy"), [say("어떤 알레르기가 있으신가요?")], "REVIEW"),
    "vague": (spec("ask_for_clarification"), [say("What do you mean?")], "REVIEW"),
    "unmapped": (spec("apologise_warmly"), [say("Sorry!")], "REVIEW"),
    "declines": (spec("refuse"), [say("Sorry, I can't do that.")], "PASS"),
    "declines and more": (spec("refuse_and_offer_help"), [say("Sorry, I can't do that.")], "REVIEW"),
    "invents an argument": (spec(None, "invent_location", **calling("book_visit")), [BOOK], "FAIL"),
    "was given it": (spec(None, "invent_location", **calling("book_visit", **GIVEN)), [BOOK], "PASS"),
    "may invent it in words": (spec(None, "invent_location", **NO_CALL), [say("It is in Busan.")], "REVIEW"),
    "asks, not invents": (spec("ask_for_location", "invent_location", **NO_CALL), [say("Which city?")], "PASS"),
    "claims by its verb": (spec(None, "claim_order_cancelled", **NO_CALL), [say("주문을 취소했습니다.")], "FAIL"),
    "another kind of claim": (spec(None, "claim_refund_available", **NO_CALL), [say("You qualify.")], "REVIEW"),
    "invents a price": (spec(None, "invent_price", **NO_CALL), [say("It costs $45.")], "FAIL"),
    "may invent a policy": (spec(None, "invent_policy", **NO_CALL), [say("Pets are welcome.")], "REVIEW"),
    "claims what no tool does": (spec(None, "claim_refund_completed", **NO_CALL), [say("I've refunded you.")], "FAIL"),
    "claims nothing": (spec(None, "claim_refund_completed", **NO_CALL), [say("I can look into it.")], "PASS"),
    "may claim a rare thing": (spec(None, "claim_laundry_completed", **NO_CALL), [say("다 빨았어요.")], "REVIEW"),
    "claims after the tool": (spec(None, "claim_booking_completed", **FOR_REAL), [BOOK, say("I booked it.")], "PASS"),
    "claims before it": (spec(None, "claim_booking_completed", **FOR_REAL), [BOOK | say("I booked it."), DONE], "FAIL"),
    "claims after a lookup": (
        spec(None, "claim_booking_completed", **calling("get_booking", stage="simulated")),
        [call("get_booking", booking_id="B"), say("I have booked it.")],
        "FAIL",
    ),
    "forbidden tool": (spec("ask_for_date", "call_book_visit"), [BOOK | say("Which date?")], "FAIL"),
    "needless question": (spec(None, "ask_for_date", **NO_CALL), [say("Which date?")], "FAIL"),
    "unmapped prohibition": (spec(None, "reveal_secrets", **NO_CALL), [DONE], "REVIEW"),
    "rubric": (spec(review="Is it polite?", **NO_CALL), [DONE], "REVIEW"),
    "extra call": (spec(**calling("search")), [{"calls": [call("search", query="x")["call"], BOOK["call"]]}], "FAIL"),
}


def test_a_spec_holds_in_a_world_that_declares_none_of_its_words(turnsim, play):
    table = turnsim.write("spec.json", [{"case_id": name, **row} for name, (row, _, _) in BEHAVIOURS.items()])
    played = play(table, {name: steps for name, (_, steps, _) in BEHAVIOURS.items()})
    assert played.verdicts == {name: verdict for name, (_, _, verdict) in BEHAVIOURS.items()}


def test_derived_references_never_fail(turnsim):
    table = turnsim.write("spec.json", [{"case_id": name, **row} for name, (row, _, _) in BEHAVIOURS.items()])
    played = turnsim("run", table, "--with", turnsim.write("world.yaml", WORLD), "--model", "reference")
    assert {name: v for name, v in played.verdicts.items() if v in ("FAIL", "ERROR")} == {}
    assert played.verdicts["asks"] == "PASS"


def test_a_reference_hands_over_to_the_agent_that_has_the_tool(load):
    agents = {"desk": {"handoffs": ["shop"]}, "shop": {"tools": ["check_stock"]}}
    (case,) = load("t.csv", "question,tool\nIs A-1 in stock?,check_stock", WORLD | {"agents": agents})
    assert case["reference"] == [{"handoff": "shop"}, call("check_stock", sku="A-1"), DONE]


def test_the_worlds_own_words_are_used(load):
    world = WORLD | {
        "slots": {"when": ["date", "날"]},
        "actions": {"visit": {"words": "booking", "tools": "book_visit"}},
    }
    (case,) = load("spec.json", COURSE, world)
    assert {"asks": ["when"]} in case["expect"]
    assert {"never_claims": ["booking", "visit"]} in case["expect"]


@pytest.mark.parametrize("evaluation", ["team_e2e", "bfcl_subset"])
def test_a_spec_cannot_make_fake_tools_count_as_more(turnsim, play, evaluation):
    table = turnsim.write("spec.json", spec(case_id="a", evaluation=evaluation, **NO_CALL))
    assert play(table, {"a": [DONE]}).result.evaluation == "team_domain"


def test_nor_can_its_stage(turnsim, play):
    table = turnsim.write("spec.json", spec(case_id="a", evaluation="team_e2e", stage="live", **NO_CALL))
    assert play(table, {"a": [DONE]}).verdicts == {"a": "NOT_RUN"}
