"""What is particular to Gemini, and the private names that we take from its libraries."""

import json

import httpx2
import msgspec
import pytest

from graders.events import Call
from simulator.models.base import Conversation, Message
from simulator.models.providers import connect
from simulator.models.providers.gemini_wire import BYPASS
from simulator.models.throttle import Throttle
from simulator.settings import Settings
from tests.providers.conftest import menu
from tests.stubs import GeminiStub, call, calls, fail, play, say
from tests.stubs.gemini import PER_MINUTE, candidate, quota

OLD = Call("old", "math.add", {"a": 1})
PAST = [Message("user", "Add."), Message("assistant", calls=[OLD]), Message("tool", call=OLD, result=2)]


def test_the_library_supplies_the_address_headers_and_http_client(start):
    client = start(GeminiStub(say("Hi.")))
    client.step()
    assert client.sent.path == "/v1beta/models/gemini-3.5-flash:generateContent"
    assert "google-genai-sdk" in client.sent.headers["x-goog-api-client"]
    assert "ChatGoogleGenerativeAI" in client.sent.headers["user-agent"]
    http = client.model._chat.client._api_client._async_httpx_client
    assert isinstance(http, httpx2.AsyncClient) and http is client.model._endpoint._client
    client.run(client.model.close())
    assert http.is_closed


@pytest.mark.parametrize("name", ["gemini:gemini-3.5-flash", "google_genai:models/gemini-3.5-flash"])
def test_without_a_base_url_the_address_is_googles(monkeypatch, closed_url, name):
    monkeypatch.setenv("GEMINI_API_KEY", GeminiStub.key)
    monkeypatch.setenv("LANGSMITH_GATEWAY", closed_url)
    url = connect(name, Settings(), Throttle(), None).url
    assert url == "https://generativelanguage.googleapis.com/v1beta/models/gemini-3.5-flash:generateContent"


def test_no_sampling_setting_is_sent_unasked(start):
    client = start(GeminiStub(say("Hi.")), model="gemini:gemini-flash-latest")
    client.step()
    assert "generationConfig" not in client.sent.json


def test_a_temperature_that_the_model_ignores_is_left_out_and_the_user_is_told(start, caplog):
    client = start(GeminiStub(say("Hi.")), model="gemini:gemini-3.8-flash", temperature=0)
    client.step()
    assert "generationConfig" not in client.sent.json
    assert "temperature will be ignored" in caplog.text


def test_ids_and_signatures_go_back_intact_even_from_a_stored_transcript(start):
    client = start(GeminiStub(calls(call("tool", n=5.0), call("tool", n=2)), say("Done.")))
    client.step({}, {})
    issued = json.loads(client.sent.reply)["candidates"][0]["content"]
    stored = msgspec.json.encode(client.conversation.messages)
    client.conversation = Conversation(msgspec.json.decode(stored, type=list[Message]))
    client.step()
    assert repr(client.sent.json["contents"][1]) == repr(issued)
    assert BYPASS.encode() not in client.sent.body


def test_signed_words_go_back_and_empty_parts_do_not(start):
    signed = [{"text": "Hm.", "thought": True}, {"text": "Hi."}, {"text": "", "thoughtSignature": "c2ln"}]
    client = start(GeminiStub(candidate(*signed, {"text": ""}), say("Bye.")))
    assert client.step().text == "Hi."
    client.conversation.add(Message("user", "Bye."))
    client.step()
    assert client.sent.json["contents"][1]["parts"] == signed


@pytest.mark.parametrize("model", ["gemini-3.5-flash", "gemini-flash-latest"])
def test_a_call_that_gemini_never_made_has_the_bypass_only_while_it_is_checked(start, model):
    client = start(GeminiStub(answer=play([say("Two.")])), model=f"gemini:{model}")
    client.conversation = Conversation(PAST)
    client.step()
    assert client.sent.json["contents"][1]["parts"][0]["thoughtSignature"] == BYPASS
    assert (client.sent.results, client.exchanges[0].aliases) == ([("math.add", {"output": 2})], {})
    client.conversation.add(Message("user", "Thanks."))
    client.step()
    assert BYPASS.encode() not in client.sent.body


def test_model_turns_in_a_row_are_joined_and_empty_ones_left_out(start):
    client = start(GeminiStub(say("Two.")))
    client.conversation = Conversation([PAST[0], Message("assistant", "Wait."), Message("assistant"), *PAST[1:]])
    client.step()
    assert [len(content["parts"]) for content in client.sent.json["contents"]] == [1, 2, 1]


@pytest.mark.parametrize("messages", [[], [PAST[0], Message("assistant", "Hi.")], PAST[1:], [Message("user")]])
def test_a_conversation_that_gemini_would_refuse_is_not_sent(start, messages):
    client = start(GeminiStub())
    client.conversation = Conversation(messages)
    assert (client.ask().problem.kind, client.stub.count) == ("adapter_error", 0)


def test_a_required_name_that_is_not_defined_is_not_sent(start):
    client = start(GeminiStub())
    client.menu = menu("tool", schema={"type": "object", "required": ["day"]})
    assert 'tool requires "day"' in client.ask().problem.message
    assert client.stub.count == 0


def test_the_reason_for_a_malformed_call_is_kept(start):
    assert "print(x" in start(GeminiStub(fail("malformed_call"))).ask().problem.message


def test_a_small_limit_is_not_taken_for_none(start):
    assert start(GeminiStub(quota(PER_MINUTE, limit=0.5, delay="0s"), say("Hi."))).ask().text == "Hi."
