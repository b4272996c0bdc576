"""Whole runs, from the command line to a stub and back."""

import pytest

from simulator.sources.yaml_file import Places, read_yaml
from tests.conftest import ROOT
from tests.stubs import call, calls, fail, handoff, play, say

SUITE = """
    tools:
      level:
        description: How crowded a station is.
        parameters: {type: object, properties: {station: {type: string}}, required: [station]}
        returns: {station: "{{ args.station }}"}
      운영 알림: {description: Tell the operators., returns: {told: true}}
    slots: {station: [station]}
    agents:
      guide: {instructions: You guide., tools: [level], handoffs: [recovery]}
      recovery: {instructions: You recover., tools: [], delegates: [operator]}
      operator: {instructions: You operate., tools: [운영 알림]}
    cases:
      - id: long
        user: [How crowded is it?, Tell someone.]
        answers: {station: 서울 and 부산}
        expect:
          - calls: [{tool: level, args: {station: 서울}}, {tool: level, args: {station: 부산}}, 운영 알림]
          - handoffs: [guide, recovery]
      - id: no-call
        stage: decision_only
        user: Sing.
        expect: [{calls: []}]
"""


@pytest.fixture
def run(turnsim, monkeypatch):
    def run(server, *args, suite=None, env=None):
        for name, value in (env or server.env).items():
            monkeypatch.setenv(name, value)
        with server:
            return turnsim("run", suite or turnsim.write("suite.yaml", SUITE), *server.options, *args)

    return run


def files_holding(text, folder):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


def test_turns_parallel_calls_a_handoff_and_a_delegation_pass_and_are_recorded_exactly(run, stub, tmp_path):
    server = stub(
        say("Which station do you mean?"),
        fail("overloaded"),
        calls(call("level", station="서울"), call("level", station="부산")),
        say("Both are quiet."),
        handoff("recovery"),
        fail("minute_quota"),
        call("ask_operator", task="Tell the operators."),
        call("unyeong_alrim"),
        say("Told."),
        say("The operators know."),
    )
    outcome = run(server, "--case", "long")
    assert (outcome.status, outcome.verdicts, server.rejections) == (0, {"long": "PASS"}, []), outcome.output
    exchanges = outcome.run.files(outcome.result.key).exchanges()
    recorded = [(exchange.sent.encode(), exchange.status, exchange.received.encode()) for exchange in exchanges]
    assert recorded == [(asked.body, asked.status, asked.reply) for asked in server.requests]
    assert exchanges[-2].aliases == {"unyeong_alrim": "운영 알림"}
    delegate, last = server.requests[-2:]
    assert (delegate.user, delegate.system) == (["Tell the operators."], "You operate.")
    assert last.results[:2] == [("level", {"station": "서울"}), ("level", {"station": "부산"})]
    assert not files_holding(server.key, tmp_path)


@pytest.mark.parametrize("failure", ["empty_stop", "safety", "max_tokens", "malformed_call", "html", "disconnect"])
def test_a_failed_response_never_passes_as_no_call(run, stub, failure):
    outcome = run(stub(fail(failure)), "--case", "no-call", "--retries", "0")
    assert (outcome.status, outcome.verdicts) == (3, {"no-call": "ERROR"})


def test_a_bad_key_stops_the_run_and_reaches_no_file(run, stub, tmp_path):
    server, key = stub(), "a-wrong-key-9876543210"
    outcome = run(server, "--repeats", "5", "--concurrency", "1", env=dict.fromkeys(server.env, key))
    assert (outcome.status, server.count) == (2, 1)
    assert outcome.output.count("did not accept the key") == 1
    assert key not in outcome.output and not files_holding(key, tmp_path)


def test_a_password_in_the_address_reaches_no_file(run, stub, tmp_path):
    server = stub()
    outcome = run(server, "--base-url", server.url.replace("//", "//me:hunter2@"))
    assert (outcome.status, server.count, outcome.new_runs) == (2, 0, [])
    assert "hunter2" not in outcome.output


def test_a_daily_quota_stops_the_run_and_resume_goes_on_from_the_middle(run, turnsim, stub):
    server = stub(
        say("Which station do you mean?"),
        calls(call("level", station="서울"), call("level", station="부산")),
        fail("daily_quota"),
    )
    stopped = run(server, "--case", "long")
    assert (stopped.status, server.count) == (3, 3)
    with stub(answer=play([say("Quiet.")]), port=int(server.origin.rpartition(":")[2])) as later:
        turnsim("resume", stopped.run.path)
    assert (later.rejections, later.requests[0].body) == ([], server.requests[-1].body)


@pytest.mark.parametrize("suite", ["recovery", "school"])
def test_the_acceptance_cases_get_the_same_verdicts_over_the_wire(run, stub, suite):
    path = ROOT / "tests" / "acceptance" / f"{suite}.yaml"
    cases = [case for case in read_yaml(path, Places())["cases"] if "ERROR" not in case["tags"]]
    server = stub(*(step for case in cases for step in case["reference"]))
    outcome = run(server, "--concurrency", "1", *(f"--case={case['id']}" for case in cases), suite=path)
    assert server.rejections == []
    assert outcome.verdicts == {case["id"]: case["tags"][0] for case in cases}
