import asyncio
import shlex
import sys
from pathlib import Path

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from simulator.errors import BadInput
from simulator.live.mcp_client import command_words, list_tools
from simulator.live.wire import Unsendable, _filled, _in_url
from tests.agents.support import EXAMPLES, ITEM, RECOVERY, case, example, of_kind, serving, shop
from tests.stubs import OpenAIStub, call, play, say

SUITE, TOKEN, LIVE = EXAMPLES / "live" / "alerts.yaml", "s3cret-of-the-alerts", ("--stage", "live")
CREATE, OK = call("create_alert", station_id="ST-01", below_percent=50), say("AL-12")


@pytest.fixture
def alerts(turnsim, monkeypatch):
    service = example("live/service.py")
    alerts = service.Alerts(turnsim.folder / "alerts.db")
    with serving(service.app_on(alerts, TOKEN)) as url:
        monkeypatch.setenv("ALERTS_URL", url)
        monkeypatch.setenv("ALERTS_TOKEN", TOKEN)
        yield alerts


@pytest.fixture
def echo(monkeypatch):
    """A service that keeps what it is sent, and answers with the status that the path ends in."""
    seen = []

    async def handle(request):
        seen.append(request)
        request.state.body = await request.body()
        last = request.url.path.rpartition("/")[2]
        return JSONResponse(dict(request.headers), int(last) if last.isdigit() else 200, {"location": "/moved"})

    with serving(Starlette(routes=[Route("/{any:path}", handle, methods=["GET", "POST"])])) as url:
        monkeypatch.setenv("ECHO", url)
        monkeypatch.setenv("ECHO_KEY", TOKEN)
        yield seen


def count(alerts):
    return len(alerts.list_alerts()["alerts"])


def live_shop(turnsim, live, *cases, **world):
    tools = {"look": {"parameters": ITEM, "returns": 3}, "buy": {"parameters": ITEM, "returns": 1, "live": live}}
    return turnsim("run", shop(turnsim, *cases, tools=tools, **world), "--model", "reference", *LIVE)


def test_bundled_cases_pass_on_the_real_service_and_only_with_the_flag(turnsim, alerts):
    command = "run", SUITE, "--case", "alert", "--case", "alert-reply-lost", "--model", "reference"
    assert turnsim(*command).status == 0 and count(alerts) == 0
    outcome = turnsim(*command, *LIVE)
    assert [(r.verdict, r.evaluation, r.stage) for r in outcome.run.results()] == [("PASS", "team_e2e", "live")] * 2
    assert count(alerts) == 2 and outcome.run.info.settings.concurrency == 1


def test_state_is_the_services_at_each_turn(turnsim, alerts):
    expect = [{"changed_only": [], "turn": 1}, {"unchanged": "alerts", "turn": 2}]
    cases = [case("c", expect, say("Hi."), CREATE, OK, user=["Hi.", "ST-01, 50."])]
    suite = turnsim.write("s.yaml", {"suite": "s", "include": str(SUITE), "cases": cases})
    checks = turnsim("run", suite, "--case", "c", "--model", "reference", *LIVE).result.checks
    assert [check.verdict for check in checks[:2]] == ["PASS", "FAIL"]


@pytest.mark.parametrize("transport", ["stdio", "http"])
def test_a_tool_and_the_state_may_be_on_an_mcp_server(turnsim, transport):
    service, file = example("live/service.py"), turnsim.folder / "alerts.db"
    with serving(service.mcp_on(service.Alerts(file)).streamable_http_app()) as url:
        command = shlex.join(Path(word).as_posix() for word in (sys.executable, service.__file__, file))
        server = {"mcp": command if transport == "stdio" else f"{url}/mcp"}
        state = server | {"tool": "list_alerts", "reset": server | {"tool": "reset", "body": {}}}
        world = {
            "include": str(RECOVERY / "cases.yaml"),
            "tools": {"create_alert": {"live": server}},
            "live_state": state,
        }
        outcome = turnsim("run", turnsim.write("s.yaml", world), "--case", "alert", "--model", "reference", *LIVE)
        assert "create_alert" in [tool.name for tool in asyncio.run(list_tools(f"{url}/mcp"))]
    assert outcome.result.reason == "" and count(service.Alerts(file)) == 2


def test_an_mcp_server_that_does_not_start_is_bad_input():
    with pytest.raises(BadInput, match="it said: no licence"):
        asyncio.run(list_tools(shlex.join([Path(sys.executable).as_posix(), "-c", "exit('no licence')"])))


@pytest.mark.parametrize("meddled", [False, True])
def test_resume_and_replay_never_repeat_a_write(turnsim, alerts, meddled):
    with OpenAIStub(answer=play([CREATE, OK])) as stub:
        first = turnsim.on(stub, "run", SUITE, "--case", "alert", *LIVE, "--max-requests", 1)
        alerts.sql("UPDATE alerts SET active = ? WHERE number = 11", not meddled)
        turnsim("resume", first.run.path)
    assert (first.result.verdict, count(alerts)) == ("ERROR" if meddled else "PASS", 2)
    alerts.sql("DELETE FROM alerts")
    replay = turnsim("run", SUITE, "--case", "alert", "--model", f"replay:{first.run.path}", *LIVE)
    assert (replay.result.verdict, count(alerts)) == (first.result.verdict, 0)


def test_a_write_with_no_answer_is_not_retried(turnsim, echo):
    first = live_shop(turnsim, {"url": "${ECHO}/307"}, case("c", [{"called": "buy"}], call("buy"), OK))
    assert "redirect" in first.result.reason
    assert "may have gone through" in turnsim("resume", first.run.path, "--retry-errors").result.reason
    assert len(echo) == 1


def test_arguments_stay_values_and_secrets_are_never_stored(turnsim, echo):
    live = {"url": "${ECHO}/items/{{ args.item }}?shop=1", "method": "get", "headers": {"X-Key": "${ECHO_KEY}"}}
    items = ["..", "../admin", "%2e%2e", "a\\b", "", "a?shop=2#${ECHO_KEY}{{ 1 }}", "404"]
    steps = [call("buy", item=item, count=2) for item in items]
    outcome = live_shop(turnsim, live, case("c", [{"called": "buy"}], *steps, OK))
    assert [result.outcome for result in of_kind(outcome.events, "tool_result")] == [*["error"] * 5, "ok", "error"]
    assert [(r.path_params["any"], r.scope["query_string"], r.headers["x-key"]) for r in echo] == [
        (f"items/{item}", b"shop=1&count=2", TOKEN) for item in items[5:]
    ]
    assert not any(TOKEN.encode() in file.read_bytes() for file in outcome.run.path.rglob("*.*") if file.is_file())


@given(st.text(st.sampled_from("./\\%2eEfF?#@:;&= \n{}$a역")))
def test_any_argument_is_one_path_segment_and_one_query_value_or_is_refused(value):
    try:
        url = httpx2.URL(_filled("http://localhost/a/{{ args.x }}/b?q={{ args.x }}", {"args": {"x": value}}, _in_url))
    except Unsendable:
        return
    assert (url.host, url.path.split("/"), dict(url.params)) == ("localhost", ["", "a", value, "b"], {"q": value})


def test_a_replay_that_leaves_out_a_recorded_write_is_not_credited_with_it(turnsim, alerts):
    def agent(body):
        return "--agent", f"{turnsim.write('agent.py', f'def build(tools): return lambda: {body}')}:build"

    create = "next(t for t in tools if t.name == 'create_alert').invoke(dict(station_id='ST-01', below_percent=50))"
    first = turnsim("run", SUITE, "--case", "alert", *LIVE, *agent(f"{create} and 'AL-12'"))
    replay = turnsim("run", SUITE, "--case", "alert", "--model", f"replay:{first.run.path}", *agent("'AL-12'"))
    assert (first.result.verdict, replay.result.verdict) == ("PASS", "ERROR")


def test_an_argument_cannot_add_a_header(turnsim, echo):
    live = {"url": "${ECHO}/buy", "headers": {"X-Item": "{{ args.item }}"}}
    steps = call("buy", item="a\r\nX-Admin: 1"), call("buy", item="pen"), OK
    live_shop(turnsim, live, case("c", [{"called": "buy"}], *steps))
    assert [(request.headers["x-item"], request.state.body) for request in echo] == [("pen", b'{"item":"pen"}')]


def test_nothing_fake_passes_as_live(turnsim, echo):
    buy, called = call("buy"), [{"called": "buy"}]
    cases = [
        case("real", called, buy, OK, stage="live"),
        case("no endpoint", [{"called": "look"}], call("look"), OK),
        case("no reader", [{"any_of": [{"changed_only": []}]}], buy, OK),
        case("scripted", called, buy, OK, scripted={"buy": {"returns": 1}}),
    ]
    verdicts = live_shop(turnsim, {"url": "${ECHO}/buy"}, *cases).verdicts
    assert verdicts == {"real": "PASS", "no endpoint": "ERROR", "no reader": "NOT_RUN", "scripted": "NOT_RUN"}
    unflagged = turnsim("run", "shop.yaml", "--case", "real", "--model", "reference").result
    assert (unflagged.verdict, len(echo)) == ("NOT_RUN", 1) and "--stage live" in unflagged.reason


def test_no_state_check_holds_by_a_fake_effect_an_unread_path_or_a_leftover(turnsim, echo):
    turnsim.write("reader.py", "def state(): return {'orders': []}")
    tools = {
        "look": {"returns": 1, "live": {"url": "${ECHO}/look"}},
        "buy": {"effects": [{"append": "orders", "value": 1}], "live": {"fake": True}},
    }
    cases = case("fake", [{"state": {"orders": [1]}}], call("buy"), OK), case("unread", [{"unchanged": "stock"}], OK)
    left_over = case("left over", [{"state": {"orders": []}}], OK, state={"orders": [1]})
    suite = shop(turnsim, *cases, left_over, tools=tools, live_state={"python": "reader.py:state"})
    assert turnsim("run", suite, "--model", "reference", *LIVE).verdicts == {
        "fake": "FAIL",
        "unread": "ERROR",
        "left over": "ERROR",
    }


@pytest.mark.parametrize(
    ("live", "words"),
    [
        ({"url": "http://{{ args.item }}/buy"}, "its host"),
        ({"url": "${ECHO}{{ args.item }}"}, "its host"),
        ({"url": "http://me:pw@localhost/"}, "password"),
        ({"url": "http://localhost/", "headers": {"Authorization": "Bearer abc"}}, "environment"),
        ({"url": "http://localhost/?api_key=abc"}, "environment"),
        ({"url": "http://localhost/", "headers": {"Host": "{{ args.item }}"}}, "not a header"),
        ({"url": "${NOT_SET_ANYWHERE}/buy"}, "NOT_SET_ANYWHERE"),
        ({"mcp": "server {{ args.item }}"}, "holds no"),
        ({}, "exactly one"),
        ({"fake": True}, "real endpoint"),
    ],
)
def test_an_unsafe_or_unusable_endpoint_is_refused(turnsim, live, words):
    outcome = live_shop(turnsim, live, case("c", [{"called": "buy"}], call("buy"), OK))
    assert (outcome.status, outcome.new_runs) == (2, []) and words in outcome.stderr


@pytest.mark.parametrize(("secret", "hidden"), [("31415926", "99999999"), ('pa"ss\\word', "[hidden]")])
def test_hiding_a_secret_leaves_the_record_readable(turnsim, echo, monkeypatch, secret, hidden):
    monkeypatch.setenv("PIN", secret)
    turnsim.write("reader.py", "def state(): return {'orders': [31415926]}")
    live, reader = {"url": "${ECHO}/buy", "headers": {"X-Pin": "${PIN}"}}, {"python": "reader.py:state"}
    outcome = live_shop(turnsim, live, case("c", [{"called": "buy"}], call("buy"), OK), live_state=reader)
    assert (outcome.result.verdict, of_kind(outcome.events, "tool_result")[0].result["x-pin"]) == ("PASS", hidden)


def test_a_windows_command_keeps_its_backslashes_and_apostrophes():
    words = command_words(r""""C:\Program Files\py.exe" C:\O'Neil\a#1.py""", windows=True)
    assert words == [r"C:\Program Files\py.exe", r"C:\O'Neil\a#1.py"]
