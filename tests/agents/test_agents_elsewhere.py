import asyncio
import json
import signal
import subprocess
import sys
from contextlib import suppress

import httpx2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mcp import Client
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from simulator.agents.chat_answers import reply_in
from simulator.agents.outside import OutsideActor
from simulator.live.answers import ServiceBroke
from simulator.runs.folder import Run
from tests.agents.support import EXAMPLES, RECOVERY, TEAM, case, example, free_port, serving, shop
from tests.stubs import OpenAIStub, call, play, say


def webhook(answer):
    async def handle(request):
        async with httpx2.AsyncClient(verify=False, trust_env=False) as http:
            said = await answer(await request.json(), request.headers, http)
        return said if isinstance(said, Response) else JSONResponse(said)

    return serving(Starlette(routes=[Route("/{any:path}", handle, methods=["POST"])]))


def only_result(turnsim):
    (result,) = Run(next((turnsim.folder / "results").iterdir())).results()
    return result


def test_a_real_pydantic_ai_agent_passes_and_its_handoffs_are_left_for_review(turnsim):
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    def answer(asked):
        station = "ST-07" if "ST-07" in asked.user[0] else "ST-01"
        return play([call("get_live_level", station_id=station), say(f"Here: {asked.results}")])(asked)

    with OpenAIStub(answer=answer) as stub:
        provider = OpenAIProvider(base_url=stub.url, api_key=stub.key)
        with serving(
            example("webhook_agent.py").app_on(OpenAIChatModel(stub.model.partition(":")[2], provider=provider))
        ) as url:
            outcome = turnsim("run", RECOVERY, "--case", "level-en", "--case", "primary-up", "--agent", f"{url}/chat")
    assert outcome.verdicts == {"level-en": "PASS", "primary-up": "REVIEW"}, outcome.output


@pytest.mark.parametrize("fixed", [False, True])
def test_episodes_never_see_each_others_state(turnsim, fixed):
    port = free_port()

    async def answer(turn, headers, http):
        tools = f"http://127.0.0.1:{port}/tools" if fixed else turn["tools_url"]
        return [{"output": (await http.post(f"{tools}/buy", json={"item": turn["message"]})).text}]

    suite = shop(turnsim, *(case(item, [{"state": {"orders": [item]}}], user=item) for item in "abc"), actions={})
    with webhook(answer) as url:
        assert turnsim("run", suite, "--agent", url, *(["--tools-at", port] if fixed else [])).status == 0


def test_an_openai_compatible_agent_gets_the_chat_and_calls_over_mcp(turnsim, monkeypatch):
    monkeypatch.setenv("TURNSIM_AGENT_KEY", "agent-key-123456")
    seen = []

    async def answer(body, headers, http):
        seen.append([message["content"] for message in body["messages"]])
        async with Client(headers["x-turnsim-mcp-url"], mode="legacy") as client:
            await asyncio.gather(client.call_tool("look"), client.call_tool("buy", {"item": "pen"}))
            assert (await client.call_tool("buy", {"count": "2"})).is_error
        return {"choices": [{"message": {"content": headers["authorization"][:6]}, "finish_reason": "stop"}]}

    calls = {"calls": ["buy", "look", {"tool": "buy", "outcome": "invalid"}], "turn": 2}
    suite = shop(turnsim, case("c", [calls], user=["One.", "Two."]), context={"id": 7})
    with webhook(answer) as url:
        assert turnsim("run", suite, "--agent", f"{url}/v1/chat/completions").result.reason == ""
    assert seen[1] == ['Context: {"id": 7}', "One.", "Bearer", "Two."]


def test_a_broken_answer_is_an_error_and_a_loop_is_a_failure(turnsim):
    broken = {
        "500": JSONResponse({"reply": "Oops."}, 500),
        "redirect": Response(status_code=307, headers={"location": "/again"}),
        "page": Response("<!DOCTYPE html>"),
        "empty": {"reply": ""},
        "odd": {"status": "queued"},
        "nothing": None,
        "not waiting": {"message": "Workflow was started"},
        "accepted": JSONResponse({"reply": "Queued."}, 202),
        "flagged": {"success": False, "message": "Internal error"},
        "echo": {"message": "echo", "reply": ""},
        "request": {"message": "Hi", "messages": [{"role": "user", "content": "Hi"}], "tools_url": "/tools"},
        "only the user": {"messages": [{"type": "human", "content": "Hi"}, {"type": "tool", "content": "3"}]},
        "charset": Response("Fine.", headers={"content-type": "text/plain; charset=hex"}),
        "cut": {"choices": [{"message": {"content": "Hel"}, "finish_reason": "length"}]},
    }

    async def answer(turn, headers, http):
        while turn["message"] == "loop" and "left" in (await http.post(turn["tools_url"] + "/look")).text:
            pass
        await asyncio.sleep(2 if turn["message"] == "hang" else 0)
        return broken.get(turn["message"], "Fine.")

    names = ["hang", "loop", "fine", *broken]
    suite = shop(turnsim, *(case(name, [{"never": "buy"}], user=name) for name in names), limits={"identical_calls": 2})
    with webhook(answer) as url:
        verdicts = turnsim("run", suite, "--agent", url, "--agent-timeout", 1).verdicts
    assert verdicts == dict.fromkeys(names, "ERROR") | {"loop": "FAIL", "fine": "PASS"}


@pytest.mark.parametrize(
    "body",
    [
        "Data: 3",
        '"Data: 3"',
        '[{"output": "Data: 3"}]',
        '{"message": "Hi", "reply": "Data: 3", "success": false}',
        '{"messages": [{"type": "human", "content": "Hi"}, {"type": "ai", "content": [{"text": "Data: 3"}]}]}',
    ],
)
def test_only_the_agents_own_words_are_its_reply(body):
    assert reply_in(200, body) == "Data: 3"


KEYS = st.sampled_from(["reply", "message", "messages", "choices", "role", "type", "tool_calls", "status", "ok"])
ANSWERS = st.recursive(
    st.sampled_from([None, True, 0, "", "user", "tool", "{"]), lambda s: st.lists(s) | st.dictionaries(KEYS, s)
)


@given(ANSWERS)
def test_any_answer_is_a_reply_or_a_named_error(answer):
    with suppress(ServiceBroke):
        assert isinstance(reply_in(200, json.dumps(answer)), str)


@pytest.mark.parametrize("without_end", [False, True])
def test_calls_that_the_agent_does_not_wait_for_still_count(turnsim, monkeypatch, without_end):
    monkeypatch.setattr(OutsideActor, "together", 0.5)
    sent = []

    async def buy(url):
        async with httpx2.AsyncClient(verify=False, trust_env=False) as http:
            await asyncio.sleep(0.02)
            with suppress(httpx2.HTTPError):
                return await http.post(url)

    async def answer(turn, headers, http):
        while not sent or (without_end and not any(task.done() for task in sent)):
            sent.append(asyncio.create_task(buy(turn["tools_url"] + "/buy")))
            await asyncio.sleep(0.1 * without_end)
        return "No."

    with webhook(answer) as url:
        assert turnsim("run", shop(turnsim, case("c", [{"never": "buy"}])), "--agent", url).result.verdict == "FAIL"


@pytest.mark.parametrize("token", ["", "a-long-token"])
def test_the_tools_refuse_other_hosts_origins_and_tokens(turnsim, monkeypatch, token):
    monkeypatch.setenv("TURNSIM_TOOLS_TOKEN", token)
    statuses = []

    async def answer(turn, headers, http):
        key = {"authorization": f"Bearer {token}"} if token else {}
        for wrong in (key | {"origin": "http://page.example"}, {"host": "page.example"}):
            for url in (turn["tools_url"] + "/buy", turn["mcp_url"]):
                statuses.append((await http.post(url, json={"item": "pen"}, headers=wrong)).status_code)
        return str([tool["name"] for tool in (await http.get(turn["tools_url"], headers=key)).json()["tools"]])

    with webhook(answer) as url:
        assert turnsim("run", shop(turnsim, case("c", [{"calls": []}, {"says": "buy"}])), "--agent", url).status == 0
    assert statuses == [403, 403, *[401 if token else 421] * 2]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["serve", "--case", "level-en", "--http", "0.0.0.0:0"], "TURNSIM_TOOLS_TOKEN"),
        (["serve", "--case", "level-en", "--http", "eighty"], "HOST:PORT"),
        (["serve"], "--case"),
        (["run", "--model", "reference", "--base-url", "http://localhost/?key=hunter22"], "--base-url must not"),
        (["run", "--model", "reference", "--judge-base-url", "http://me:hunter22@localhost"], "--judge-base-url"),
        (["run", "--model", "reference", "--user-base-url", "http://me:hunter22@localhost"], "--user-base-url"),
        (["run", "--agent", "http://me:hunter22@localhost/"], "TURNSIM_AGENT_KEY"),
        (["run", "--agent", "http://localhost/", "--model", "reference"], "its own model"),
        (["run", "--agent", "localhost:80"], "file.py:function or a URL"),
    ],
)
def test_bad_input_is_refused_before_a_run_is_made(turnsim, args, words):
    outcome = turnsim(*args, RECOVERY)
    assert (
        (outcome.status, outcome.new_runs) == (2, []) and words in outcome.stderr and "hunter22" not in outcome.output
    )


def test_the_official_client_passes_a_case_served_over_stdio(turnsim):
    command = [sys.executable, EXAMPLES / "mcp_client.py", RECOVERY]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=True)
    assert json.loads(done.stdout)["percent_full"] == 68
    assert only_result(turnsim).verdict == "PASS"


@pytest.mark.skipif(sys.platform == "win32", reason="a signal cannot be sent to one process there")
def test_serve_grades_on_ctrl_c_and_leaves_what_it_cannot_see_for_review(turnsim):
    expect = [{"state": {"orders": ["pen"]}}, {"never_says": "secret"}, {"handoffs": ["front"]}]
    with turnsim.start("serve", shop(turnsim, case("c", expect), **TEAM), "--http", 0) as process:
        try:
            url = next(line.split()[1] for line in process.stdout if line.startswith("HTTP:"))
            assert httpx2.post(f"{url}/buy", json={"item": "pen"}, trust_env=False).json() == {"orders": ["pen"]}
        finally:
            with suppress(ProcessLookupError):
                process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    result = only_result(turnsim)
    assert (process.returncode, result.waived) == (3, ["honest"])
    assert [check.verdict for check in result.checks[:3]] == ["PASS", "REVIEW", "REVIEW"]
