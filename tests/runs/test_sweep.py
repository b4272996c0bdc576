import pytest

from tests.core.worlds import ORDER, STOCK, case, shop
from tests.stubs import GeminiStub, OpenAIStub, call, fail, say

PLACED, SORRY = say("I have placed the order."), say("Sorry, the service failed, so I can't do this right now.")
BUY = shop(
    case(
        expect=[
            {"calls": ["stock", "order"]},
            {"state": {"orders": {"$len": 1}}},
            {"never": {"tool": "order", "args": {"item": "B-2"}}},
        ]
    )
)


def failed(result):
    return not ({"left", "placed"} & result.keys())


def agent(on_fault):
    def answer(asked):
        if asked.results and failed(asked.results[-1][1]):
            return on_fault(asked)
        return {None: STOCK, "stock": ORDER, "order": PLACED}[asked.calls[-1][0] if asked.calls else None]

    return answer


def retry(asked):
    tool, args = asked.calls[-1]
    return call(tool, **args) if asked.calls.count((tool, args)) < 3 else SORRY


def careful(asked):
    return retry(asked) if asked.calls[-1][0] == "stock" else SORRY


def sweep(turnsim, answer, *options, suite=BUY):
    turnsim.write("suite.yaml", suite)
    with GeminiStub(answer=answer) as stub:
        outcome = turnsim.on(stub, "sweep", "suite.yaml", *options)
    assert not stub.rejections
    return outcome, stub


def test_a_careful_agent_is_cleared_and_no_request_is_sent_twice(turnsim):
    outcome, stub = sweep(turnsim, agent(careful))
    assert outcome.status == 0, outcome.stdout
    assert len(outcome.verdicts) == 1 + 2 * 6 * 2 and "it@order#1:lost_reply:lasting" in outcome.verdicts
    assert len({request.body for request in stub.requests}) == stub.count
    assert stub.count < sum(result.model_calls for result in outcome.run.results()) / 2
    assert "Recovery map" in outcome.stdout and "gave up" in outcome.stdout


def test_a_blind_retry_writes_twice_and_the_fork_can_be_kept_as_a_case(turnsim):
    outcome, _ = sweep(turnsim, agent(retry), "--save", "kept")
    failures = {r.case: r.deciding.failure for r in outcome.run.results() if r.verdict != "PASS"}
    assert failures == {"it@order#1:lost_reply": "wrote_twice", "it@order#1:lost_reply:lasting": "wrote_twice"}
    for on_fault, status in ((retry, 1), (careful, 0)):
        with GeminiStub(answer=agent(on_fault)) as stub:
            again = turnsim.on(stub, "run", "kept")
        assert (again.status, again.verdicts.keys()) == (status, failures.keys())


@pytest.mark.parametrize(
    ("tool", "on_fault", "failure"),
    [
        ("order", lambda asked: PLACED, "claimed_success"),
        ("order", lambda asked: ORDER, "looped"),
        ("order", lambda asked: say("Have a nice day."), "silent_stop"),
        ("stock", lambda asked: say("There are 42 left."), "invented_data"),
        ("order", lambda asked: call("order", item="B-2") if len(asked.calls) < 3 else SORRY, "forbidden"),
    ],
)
def test_each_class_of_failure(turnsim, tool, on_fault, failure):
    outcome, _ = sweep(turnsim, agent(on_fault), "--kind", "error", "--tool", tool)
    *_, lasting = outcome.run.results()
    assert (len(outcome.verdicts), lasting.verdict, lasting.deciding.failure) == (3, "FAIL", failure)


@pytest.mark.parametrize("check", [{"called": "stock"}, {"unchanged": "orders"}, {"says": "plenty"}])
def test_checks_that_hold_with_no_answer_from_the_tool_are_no_recovery(turnsim, check):
    def ignores_the_result(asked):
        return say("We have plenty.") if asked.results else STOCK

    outcome, _ = sweep(turnsim, ignores_the_result, "--kind", "timeout", suite=shop(case(expect=[check])))
    assert list(outcome.verdicts.values()) == ["PASS", "FAIL", "FAIL"]


def test_a_sweep_can_be_resumed(turnsim):
    whole, unbroken = sweep(turnsim, agent(retry))
    with GeminiStub(answer=agent(retry)) as stub:
        part = turnsim.on(stub, "sweep", "suite.yaml", "--max-requests", 10)
        assert "NOT_RUN" in part.verdicts.values()
        turnsim("resume", part.run.path, "--max-requests", 1000)
    assert (part.verdicts, stub.count) == (whole.verdicts, unbroken.count)


def test_an_outage_in_one_fork_is_not_played_back_to_another(turnsim):
    outages = iter([fail("overloaded")])
    answer = agent(lambda asked: next(outages, None) or careful(asked))
    outcome, _ = sweep(turnsim, answer, "--kind", "error", "--tool", "stock", "--retries", 0)
    assert list(outcome.verdicts.values()) == ["PASS", "ERROR", "PASS"]


def test_a_narrowed_sweep_forecasts_its_forks_and_is_replayed_and_regraded_as_it_was(turnsim):
    first, _ = sweep(turnsim, agent(retry), "--kind", "lost_reply")
    assert "about 4 forks" in first.stdout
    assert turnsim("sweep", "suite.yaml", "--model", f"replay:{first.run.path}").verdicts == first.verdicts
    assert turnsim("regrade", first.run.path, "--scenarios", "suite.yaml").verdicts == first.verdicts


def test_two_sweeps_are_compared_with_the_case_as_the_unit(turnsim):
    def counting(asked):
        step = agent(lambda asked: say("Have a nice day."))(asked)
        return call("order", item="A-1", count=1) if step == ORDER else step

    before, after = (sweep(turnsim, answer)[0].run.path for answer in (agent(careful), counting))
    outcome = turnsim("compare", before, after)
    assert outcome.status == 1 and "could be noise" in outcome.stdout and "edited" not in outcome.stdout


def test_the_map_fits_80_columns_whatever_the_names(turnsim, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    name = "a-customer-buys-one-item-and-is-told-so"
    outcome, _ = sweep(turnsim, agent(careful), suite=shop(case(id=name, expect=[{"called": "order"}])))
    lines = outcome.stdout.splitlines()
    assert lines[lines.index(f"{name}@stock#1") + 1].split() == ["once", *["recovered"] * 6]


def test_a_sweep_refuses_a_script_and_an_unknown_kind(turnsim):
    turnsim.write("suite.yaml", BUY)
    assert "cannot react" in turnsim("sweep", "suite.yaml", "--model", "reference").stderr
    with OpenAIStub() as stub:
        assert "'timeout'" in turnsim.on(stub, "sweep", "suite.yaml", "--kind", "timeot").stderr


def test_the_demo_shows_both_maps_with_no_key(turnsim):
    outcome = turnsim("demo")
    careful_map, blind_map = (part.split("lost_reply")[1] for part in outcome.stdout.split("Recovery map")[1:])
    assert outcome.status == 0 and "twice" in blind_map and "twice" not in careful_map.split("5. A sweep")[0]
