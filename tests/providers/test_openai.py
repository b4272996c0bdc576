"""What is particular to OpenAI-compatible servers."""

import json

import pytest

from simulator.errors import BadInput
from simulator.models.providers import connect
from simulator.models.providers.openai import OpenAIDraft
from simulator.models.throttle import Throttle
from simulator.settings import Settings
from tests.providers.conftest import menu
from tests.stubs import OpenAIStub, Raw, call, say
from tests.stubs.openai import choice, error, tool_call


def calling(arguments):
    return choice(None, "tool_calls", tool_calls=[tool_call(arguments)])


@pytest.mark.parametrize(
    "reply",
    [
        *map(calling, ["", "null", "[1]", '"{}"', [1], None]),
        choice("Calling.", "tool_calls"),
        choice("Calling.", function_call={"name": "tool", "arguments": "{}"}),
        choice('<tool_call>{"name": "tool"}</tool_call>'),
    ],
)
def test_a_botched_call_is_neither_a_call_nor_a_decision_not_to_call(start, reply):
    assert start(OpenAIStub(reply)).ask().problem.kind == "unparseable"


def test_arguments_are_read_as_local_servers_write_them(start):
    client = start(OpenAIStub(calling({"n": 5.0}), calling("")))
    assert repr(client.ask().calls[0].args) == "{'n': 5.0}"
    client.menu = menu("tool", schema={"type": "object"})
    assert client.ask().calls[0].args == {}


def test_thoughts_are_not_words(start):
    pieces = [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "Hi."}]
    client = start(OpenAIStub(choice("<think>Hm.</think>\nHi."), choice(pieces), choice("<think>Hm.")))
    assert [client.ask().text, client.ask().text, client.ask().problem.kind] == ["Hi.", "Hi.", "empty"]


def test_reasoning_and_signatures_go_back_with_their_calls(start):
    signed = tool_call("{}") | {"extra_content": {"google": {"thought_signature": "c2ln"}}}
    client = start(OpenAIStub(choice(None, "tool_calls", tool_calls=[signed], reasoning_content="Hm."), say("Done.")))
    client.step("plain text")
    client.step()
    _, assistant, result = client.sent.json["messages"]
    assert (assistant["tool_calls"], assistant["reasoning_content"], result["content"]) == (
        [signed],
        "Hm.",
        "plain text",
    )


def test_dotted_names_get_aliases(start):
    client = start(OpenAIStub(call("math_add")))
    client.menu = menu("math.add")
    assert client.ask().calls[0].tool == "math.add"
    assert client.exchanges[0].aliases == {"math_add": "math.add"}


def test_an_error_sent_with_status_200_is_an_error(start):
    problem = start(OpenAIStub(Raw({"error": {"message": "Upstream failed.", "code": 502}}))).ask().problem
    assert (problem.kind, problem.message) == ("provider_error", "HTTP 200: Upstream failed.")


def test_a_server_started_without_tool_support_stops_the_run(start):
    with pytest.raises(BadInput, match="--jinja"):
        start(OpenAIStub(error(500, "tools param requires --jinja flag"))).ask()


def test_openai_itself_gets_its_own_name_for_the_token_limit(start, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", OpenAIStub.key)
    model = connect("openai:codex", Settings(max_tokens=9), Throttle(), None)
    request = start(OpenAIStub()).request()
    body = json.loads(model.write(request, OpenAIDraft.of(request, model.origin)))
    assert (model.url, body["max_completion_tokens"]) == ("https://api.openai.com/v1/chat/completions", 9)
    assert "temperature" not in body
