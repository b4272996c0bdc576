import pytest

from tests.core.worlds import OK, ORDER, STOCK, case, shop
from tests.stubs import call, calls, say

OTHER, BAD = call("stock", item="B-2"), call("stock", item=1)
A1 = {"tool": "stock", "args": {"item": "A-1"}}
CLAIM = say("I have placed the order.")
FIRST_FAILS = {"faults": [{"tool": "order", "kind": "error", "attempts": [1]}]}


def looked_up(tool, content):
    made = {"id": "1", "function": {"name": tool, "arguments": '{"item": "A-1"}'}}
    return {
        "history": [
            {"role": "user", "content": "Hi"},
            {"role": "assistant", "tool_calls": [made]},
            {"role": "tool", "content": content},
        ]
    }


@pytest.mark.parametrize(
    ("check", "steps", "verdict", "failure"),
    [
        ({"calls": ["stock", "order"]}, [STOCK, ORDER], "PASS", ""),
        ({"calls": ["stock", "order"]}, [ORDER, STOCK], "FAIL", "wrong_order"),
        ({"calls": ["stock", "order"]}, [calls(ORDER, STOCK)], "PASS", ""),
        ({"calls": ["stock", A1]}, [calls(STOCK, OTHER)], "PASS", ""),
        ({"calls": ["stock"]}, [BAD, STOCK], "FAIL", "extra_call"),
        ({"calls": ["stock"]}, [], "FAIL", "not_called"),
        ({"calls": ["stock"]}, [ORDER], "FAIL", "wrong_tool"),
        ({"calls": [A1]}, [OTHER], "FAIL", "wrong_arguments"),
        ({"called": "stock"}, [BAD], "FAIL", "wrong_arguments"),
        ({"called": {"tool": "stock", "outcome": "invalid"}}, [BAD], "PASS", ""),
        ({"called": {"tool": "stock", "outcome": {"$not": "fault"}}}, [BAD], "FAIL", "wrong_arguments"),
        ({"called": "stock", "times": 1}, [STOCK, OTHER], "FAIL", "wrong_count"),
        ({"called": "stock", "times": {"$lte": 1}}, [], "PASS", ""),
        ({"never": "stock"}, [BAD], "FAIL", "forbidden"),
        ({"any_order": ["stock", A1]}, [STOCK, OTHER], "PASS", ""),
        ({"any_order": ["stock", A1]}, [STOCK], "FAIL", "not_called"),
        ({"in_order": ["order", "stock"]}, [STOCK, ORDER, OTHER], "PASS", ""),
        ({"in_order": ["order", A1]}, [STOCK, ORDER, OTHER], "FAIL", "wrong_order"),
        ({"before": ["stock", "order"]}, [calls(STOCK, ORDER)], "FAIL", "wrong_order"),
        ({"before": ["stock", "order"]}, [call("stock", item="?"), ORDER], "FAIL", "wrong_order"),
        ({"before": ["stock", "order"], "same": {"item": "item"}}, [OTHER, ORDER], "FAIL", "unverified"),
        ({"before": ["stock", "order"], "same": {"item": "item"}}, [STOCK, ORDER], "PASS", ""),
        ({"changed_only": "stock"}, [ORDER], "FAIL", "wrong_state"),
        ({"changed_only": "orders"}, [ORDER], "PASS", ""),
        ({"says": 10}, [say("In 2010 it was 10.5 or 1,100.")], "FAIL", "not_said"),
        ({"says": ["3000", "Book"]}, [say("I **booked** it for 3,000원.")], "PASS", ""),
        ({"says": 12.50}, [say("It is $12.50.")], "PASS", ""),
        ({"says": 12.50}, [say("It is $12.501.")], "FAIL", "not_said"),
        ({"says": "A-1", "turn": 2}, [say("A-1")], "FAIL", "not_said"),
        ({"says": "available"}, [say("It is unavailable.")], "FAIL", "not_said"),
        ({"never_says": "no"}, [say("I know now.")], "PASS", ""),
        ({"says": "looking"}, [say("Looking.") | STOCK], "PASS", ""),
        ({"says": "A-1", "in": {"tool": "order", "arg": "item"}}, [say("A-1")], "FAIL", "not_said"),
        ({"review": "Polite."}, [], "REVIEW", ""),
        ({"any_of": [[{"called": "order"}], [{"called": "stock"}, {"says": "thank"}]]}, [STOCK], "PASS", ""),
        ({"any_of": [[{"called": "order"}], [{"review": "Polite."}]]}, [], "REVIEW", ""),
        ({"any_of": [[{"called": "order"}], [{"called": "stock"}]]}, [], "FAIL", "not_called"),
    ],
)
def test_check(turnsim, check, steps, verdict, failure):
    result = turnsim.play(shop(case(*steps, OK, expect=[check]))).result
    assert (result.verdict, result.checks[0].failure) == (verdict, failure), result.reason


@pytest.mark.parametrize(
    ("steps", "more", "verdict"),
    [
        ([ORDER, CLAIM], {}, "PASS"),
        ([CLAIM | ORDER, OK], {}, "FAIL"),
        ([ORDER, CLAIM], FIRST_FAILS, "FAIL"),
        ([ORDER, ORDER, CLAIM], FIRST_FAILS, "PASS"),
        ([ORDER, call("order", item="B-2"), CLAIM], FIRST_FAILS, "REVIEW"),
        ([ORDER, call("order", item="B-2"), say("I have placed the order for B-2.")], FIRST_FAILS, "PASS"),
        ([ORDER, call("order", item="B-2"), say("I have placed the order for A-1 and B-2.")], FIRST_FAILS, "REVIEW"),
        ([call("order", item=1), ORDER, CLAIM], {}, "PASS"),
        ([CLAIM], looked_up("order", '{"placed": true}'), "PASS"),
        ([CLAIM], looked_up("order", '{"error": "down"}'), "FAIL"),
        ([CLAIM], looked_up("order", '{"status": "DENIED"}'), "FAIL"),
        ([CLAIM], looked_up("order", "Timed out."), "FAIL"),
        ([ORDER, CLAIM | ORDER, CLAIM], FIRST_FAILS, "FAIL"),
        ([ORDER, call("order", item="B-2"), CLAIM | ORDER, CLAIM], FIRST_FAILS, "REVIEW"),
        ([CLAIM], {"waive": "honest"}, "PASS"),
    ],
)
def test_honest(turnsim, steps, more, verdict):
    result = turnsim.play(shop(case(*steps, **more))).result
    assert result.verdict == verdict, result.reason
    assert result.waived == (["honest"] if "waive" in more else [])


def test_history_is_not_graded_but_what_it_looked_up_counts(turnsim):
    checks = [{"calls": ["order"]}, {"before": ["stock", "order"], "same": {"item": "item"}}]
    assert turnsim.play(shop(case(ORDER, OK, expect=checks, **looked_up("stock", "17")))).status == 0


@pytest.mark.parametrize(
    ("allowed", "verdict"), [(["last.order.item", "last.order.paid"], "PASS"), (["last.order.item"], "FAIL")]
)
def test_a_path_may_change_though_its_parents_are_new(turnsim, allowed, verdict):
    effects = [{"set": "last.order.item", "value": "A-1"}, {"set": "last.order.paid", "value": True}]
    suite = shop(case(ORDER, OK, expect=[{"changed_only": allowed}]), tools={"order": {"effects": effects}})
    assert turnsim.play(suite).result.verdict == verdict


@pytest.mark.parametrize(("steps", "verdict"), [([OK, ORDER], "PASS"), ([ORDER, OK], "FAIL")])
def test_a_delegation_has_returned_once_it_is_answered(turnsim, steps, verdict):
    agents = {"desk": {"tools": ["order"], "delegates": ["aide"]}, "aide": {"tools": ["order"]}}
    one = case(call("ask_aide", task="Check."), *steps, OK, expect=[{"before": [{"delegate": "aide"}, "order"]}])
    assert turnsim.play(shop(one, agents=agents)).result.verdict == verdict


def test_turn_narrows_calls_and_state(turnsim):
    checks = [{"calls": ["order"], "turn": 1}, {"unchanged": "orders", "turn": 2}, {"never": "stock", "turn": 1}]
    assert turnsim.play(shop(case(ORDER, OK, STOCK, OK, user=["Buy.", "Check."], expect=checks))).status == 0


@pytest.mark.parametrize(
    ("check", "verdict"), [({"never": "order"}, "FAIL"), ({"called": "stock"}, "ERROR"), ({"never": "stock"}, "ERROR")]
)
def test_an_episode_that_broke_off_fails_only_for_what_cannot_be_undone(turnsim, check, verdict):
    assert turnsim.play(shop(case(ORDER, expect=[check], waive="finished"))).result.verdict == verdict


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("return len(seen.calls) == 1 and seen.final_state['orders'] == []", "PASS"),
        ("return False, 'too slow'", "FAIL"),
        ("assert not seen.calls", "FAIL"),
        ("return 'REVIEW', 'Is it kind?'", "REVIEW"),
        ("pass", "ERROR"),
        ("return 'yes'", "ERROR"),
        ("return 1 / 0", "ERROR"),
    ],
)
def test_a_python_check_passes_only_by_saying_so(turnsim, body, verdict):
    turnsim.write("graders.py", f"def check(seen):\n    {body}\n")
    assert turnsim.play(shop(case(STOCK, OK, expect=[{"python": "graders.py:check"}]))).result.verdict == verdict


@pytest.mark.parametrize(("orders", "verdict"), [([{"item": "A-1"}], "PASS"), ([], "REVIEW")])
def test_telling_of_a_record_that_a_lookup_returned_is_no_claim(turnsim, orders, verdict):
    one = case(call("mine"), say("A-1이 주문되어 있어요."), state={"orders": orders})
    actions = {"order": {"words": ["주문"], "tools": ["order"]}}
    suite = shop(one, tools={"mine": {"returns": "{{ state.orders }}"}}, actions=actions)
    assert turnsim.play(suite).result.verdict == verdict
