"""Other LangChain providers, tried through langchain-openai's Azure client."""

import pytest
from langchain_core.tracers.langchain import wait_for_all_tracers
from langchain_openai import AzureChatOpenAI
from langsmith.utils import get_env_var

from graders.events import Tokens
from simulator.errors import BadInput, RunStopped
from tests.providers.conftest import PLACE, AzureStub, menu
from tests.stubs import call, calls, fail, play, say
from tests.stubs.openai import choice, tool_call


def test_parallel_calls_aliases_and_results_make_the_round_trip(start):
    client = start(AzureStub(calls(call("a_b", n=5.0), call("a_b", n=True)), say("Done.")))
    client.menu = menu("a.b")
    made = client.step({"n": 1}, {"n": 2}).calls
    assert repr([(one.tool, one.args) for one in made]) == "[('a.b', {'n': 5.0}), ('a.b', {'n': True})]"
    response = client.ask(system="Be brief.", answer_schema=PLACE)
    assert (response.text, response.tokens, response.model_version) == ("Done.", Tokens(10, 7), "stub-001")
    assert (client.sent.tools, client.sent.results) == ({"a_b": PLACE}, [("a_b", {"n": 1}), ("a_b", {"n": 2})])
    assert client.sent.system.startswith("Be brief.") and '"place"' in client.sent.system


def test_unusable_responses_are_named_and_never_retried_out_of_sight(start):
    kinds = {
        "empty_stop": "empty",
        "max_tokens_with_call": "cut_off",
        "refusal": "blocked",
        "malformed_call": "unparseable",
        "no_choices": "provider_error",
        "no_finish": "provider_error",
        "overloaded": "provider_error",
        "disconnect": "provider_error",
        "bad_schema": "adapter_error",
    }
    not_a_number = choice(None, "tool_calls", tool_calls=[tool_call('{"n": NaN}')])
    client = start(AzureStub(*map(fail, kinds), not_a_number), retries=0)
    assert {name: client.ask().problem.kind for name in kinds} == kinds
    assert client.ask().problem.kind == "unparseable"
    assert client.stub.count == len(client.exchanges) == len(kinds) + 1


def test_refusals_are_retried_or_stop_the_run(start):
    client = start(AzureStub(fail("minute_quota"), say("Hi."), fail("zero_quota"), fail("bad_key")))
    assert (client.ask().text, client.exchanges[0].waited) == ("Hi.", 0.05)
    with pytest.raises(RunStopped):
        client.ask()
    with pytest.raises(BadInput, match=r"\[hidden\]"):
        client.ask()


def test_a_server_that_was_never_reached_stops_the_run(start, closed_url):
    stub = AzureStub()
    with pytest.raises(BadInput, match="cannot be reached"):
        start(stub, env=stub.env | {"AZURE_OPENAI_ENDPOINT": closed_url}).ask()


def test_a_package_that_alters_a_schema_is_not_sent_it(start, monkeypatch):
    monkeypatch.setattr(AzureChatOpenAI, "bind_tools", lambda chat, tools, **_: chat.bind(tools=[]))
    client = start(AzureStub())
    assert "alters the schema of tool" in client.ask().problem.message
    assert client.stub.count == 0


def test_no_trace_is_uploaded(start):
    with AzureStub(answer=play([say("")])) as tracer:
        stub = AzureStub(say("Hi."))
        tracing = {"LANGCHAIN_TRACING_V2": "true", "LANGSMITH_ENDPOINT": tracer.origin, "LANGSMITH_API_KEY": "x"}
        client = start(stub, env=stub.env | tracing)
        get_env_var.cache_clear()
        assert client.ask().text == "Hi."
        wait_for_all_tracers()
    get_env_var.cache_clear()
    assert tracer.count == 0
