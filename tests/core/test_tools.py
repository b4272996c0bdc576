import re

import pytest

from tests.core.worlds import OK, ORDER, STOCK, case, of_kind, outcomes, results, schema, shop
from tests.stubs import call


def fault(kind, tool="order", **more):
    return [{"tool": tool, "kind": kind, **more}]


def returned(turnsim, returns, state=None, **args):
    tool = {"parameters": {"type": "object", "additionalProperties": True}, "returns": returns}
    return turnsim.play(shop(case(call("echo", **args), OK, state=state or {"x": 1}), tools={"echo": tool}))


@pytest.mark.parametrize(
    "step",
    [
        call("order"),
        call("order", item=1),
        call("order", item="A", count=True),
        call("order", item="A", x=1),
        call("pay"),
    ],
)
def test_a_call_that_breaks_the_contract_is_invalid_and_does_nothing(turnsim, step):
    outcome = turnsim.play(shop(case(step, OK, expect=[{"unchanged": "orders"}])))
    assert (outcomes(outcome), outcome.result.verdict) == (["invalid"], "PASS")


def test_permission_comes_before_approval_and_approval_before_a_fault(turnsim):
    gated = {"order": {"allow": "{{ args.item == 'A-1' }}", "confirm": True}}
    steps = call("order", item="B-2"), ORDER, ORDER, ORDER, ORDER, OK
    one = case(*steps, approvals=["deny", "approve"], faults=fault("error", attempts=[1]))
    assert outcomes(turnsim.play(shop(one, tools=gated))) == ["denied", "refused", "fault", "ok", "refused"]


@pytest.mark.parametrize(
    ("kind", "more", "shown", "writes", "time"),
    [
        ("timeout", {}, "timed out", 0, "09:00:30"),
        ("lost_reply", {}, "timed out", 1, "09:00:30"),
        (
            "error",
            {"status": 503, "message": "No {{ args.item }}"},
            "{'error': 'No A-1', 'status': 503}",
            0,
            "09:00:00",
        ),
        ("rate_limit", {"retry_after": 7}, "'status': 429, 'retry_after': 7", 0, "09:00:00"),
        ("empty", {}, "['']", 0, "09:00:00"),
        ("malformed", {}, """['{"placed']""", 0, "09:00:00"),
        ("stale", {"returns": {"placed": "long ago"}}, "long ago", 0, "09:00:00"),
    ],
)
def test_each_fault_kind(turnsim, kind, more, shown, writes, time):
    outcome = turnsim.play(shop(case(ORDER, OK, faults=fault(kind, **more))))
    assert outcomes(outcome) == ["fault"] and shown in str(results(outcome))
    assert len(of_kind(outcome, "state_change")) == writes
    assert outcome.events[-1].time == f"2026-11-16T{time}+09:00"


@pytest.mark.parametrize(
    ("narrowing", "expected"),
    [
        ({"args": {"item": "A-1"}, "attempts": [2]}, ["ok", "ok", "fault", "ok"]),
        ({"from_attempt": 3}, ["ok", "ok", "fault", "fault"]),
        ({"until": 60}, ["fault", "fault", "ok", "ok"]),
    ],
)
def test_a_fault_can_be_narrowed(turnsim, narrowing, expected):
    one = case(STOCK, call("stock", item="B-2"), STOCK, STOCK, OK, faults=fault("timeout", "stock", **narrowing))
    assert outcomes(turnsim.play(shop(one))) == expected


def test_a_fault_rate_is_drawn_from_the_seed(turnsim):
    suite = shop(case(*[STOCK] * 20, OK, faults=fault("error", "stock", rate=0.5), limits={"identical_calls": 20}))
    first, again, other = (outcomes(turnsim.play(suite, "--seed", seed)) for seed in (1, 1, 2))
    assert first == again != other and set(first) == {"ok", "fault"}


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("{{ args.code }}", "007"),
        ("{{ state.items }}", [1, 2]),
        ("{{ args.code }}: {{ state.items }} {% raw %}", "007: [1, 2] {% raw %}"),
        ("{{ args.text }}", "{{ 7 * 7 }}"),
        ("{{ args.number in state.by_id and state.by_id[args.number] }}", "seven"),
        ("{{ args.missing | default(3) + attempt }}", 4),
        ("{{ [now.hour, now[:10]] }}", [9, "2026-11-16"]),
    ],
)
def test_templates(turnsim, template, expected):
    state = {"items": [1, 2], "by_id": {"7": "seven"}}
    assert results(returned(turnsim, template, state, code="007", text="{{ 7 * 7 }}", number=7)) == [expected]


@pytest.mark.parametrize(
    "template",
    ["{{ state.nothing }}", "{{ [args.no] }}", "{{ 1 + }}", "{{ args.__class__ }}", "{{ state.orders.append(1) }}"],
)
def test_a_template_that_fails_is_the_authors_error_with_its_line(turnsim, template):
    result = returned(turnsim, template).result
    lines = (turnsim.folder / "suite.yaml").read_text(encoding="utf-8").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if template in text)
    assert result.verdict == "ERROR" and f"suite.yaml:{line}:" in result.reason


def test_effects_apply_all_or_none(turnsim):
    effects = [{"append": "orders", "value": 1}, {"remove": "stock.nothing"}]
    outcome = turnsim.play(shop(case(ORDER, OK), tools={"order": {"effects": effects}}))
    assert outcome.result.verdict == "ERROR" and not of_kind(outcome, "state_change")


def test_a_dot_in_a_models_argument_stays_inside_its_key(turnsim):
    tools = {"order": {"effects": [{"set": "stock.{{ args.item }}", "value": 1}]}}
    one = case(call("order", item="a.b"), OK, expect=[{"state": {"stock": {"a.b": 1}}}])
    assert turnsim.play(shop(one, tools=tools)).status == 0


def test_episodes_do_not_share_state(turnsim):
    one = case(ORDER, OK, expect=[{"state": {"orders": {"$len": 1}}}])
    assert turnsim.play(shop(one), "--repeats", 8).status == 0


@pytest.mark.parametrize(
    ("body", "verdict", "words"),
    [
        ("return {'returns': args['text'], 'effects': [{'append': 'orders', 'value': len(state)}]}", "PASS", ""),
        ("state['orders'].append(1)", "ERROR", "read-only"),
        ("raise SystemExit(3)", "ERROR", "graders.py:2: SystemExit"),
        ("return 5", "ERROR", "did not return a response"),
    ],
)
def test_python_tools(turnsim, body, verdict, words):
    turnsim.write("graders.py", f"def own(args, state):\n    {body}\n")
    tools = {"own": {"parameters": schema(text="string"), "python": "graders.py:own"}}
    outcome = turnsim.play(
        shop(case(call("own", text="{{ x }}"), OK, expect=[{"state": {"orders": [2]}}]), tools=tools)
    )
    assert outcome.result.verdict == verdict and words in outcome.result.reason
    assert results(outcome) == (["{{ x }}"] if verdict == "PASS" else [])


@pytest.mark.parametrize(
    "expression",
    [
        "'x' * 10**9",
        "9 ** (9 ** 9)",
        "[[0] * 10000] * 10000",
        "'x'.ljust(10**10)",
        "'x' | center(10**10)",
        "'%9999999999d' % 1",
        "'{:>9999999999}'.format(1)",
        "'{:>{}}'.format(1, 10**10)",
        "range(100000) | join('x' * 100000)",
        "('x' * 100000).join(range(100000) | map('string'))",
        "('x' * 100000) | replace('x', 'x' * 100000)",
        "range(100000) | map('string') | map('center', 10000) | list",
        "range(100000) | select('in', range(100000) | list) | list",
        "1 | round(-10**9)",
    ],
)
def test_a_template_that_asks_for_too_much_work_is_refused(turnsim, expression):
    result = returned(turnsim, "{{ " + expression + " }}").result
    assert result.verdict == "ERROR" and re.search("more than|its width", result.reason)


def test_ordinary_formatting_is_within_the_limits(turnsim):
    template = "{{ '%03d' % 7 }} {{ '{:,}'.format(30000) }} {{ ['a', 'b'] | join(', ') }} "
    template += "{{ now.strftime('%H:%M') }} {{ 2.567 | round(1) }}"
    assert results(returned(turnsim, template)) == ["007 30,000 a, b 09:00 2.6"]
