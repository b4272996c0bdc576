"""What is read from a reply, whichever the provider."""

import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders.events import Tokens
from simulator.models.base import Conversation, Message, Request
from simulator.models.providers import gemini_wire, openai
from simulator.models.providers.reading import MOST_BYTES, Refusal, Reply, Unreadable
from tests.providers.conftest import menu
from tests.stubs import Asked, GeminiStub, OpenAIStub, Raw, call, calls, fail, say

KINDS = {
    "empty": "zero_bytes empty_object empty_stop blank_text thought_only no_choices",
    "blocked": "blocked_prompt safety refusal",
    "cut_off": "max_tokens max_tokens_with_call continuation",
    "unparseable": "not_json html_ok malformed_call nameless_call string_args",
    "provider_error": "unknown_finish no_finish",
    "adapter_error": "bad_schema",
}
UNUSABLE = [
    (stub, name, kind)
    for kind, names in KINDS.items()
    for name in names.split()
    for stub in (GeminiStub, OpenAIStub)
    if name in stub.failures
]


@pytest.mark.parametrize(("kind_of_stub", "failure", "kind"), UNUSABLE)
def test_an_unusable_response_is_a_named_problem_and_is_not_asked_for_again(start, kind_of_stub, failure, kind):
    client = start(kind_of_stub(fail(failure), say("Never asked for.")))
    problem = client.ask().problem
    assert problem.kind == kind
    assert [exchange.error for exchange in client.exchanges] == [problem.message]
    assert client.stub.count == 1


def test_words_tokens_and_the_serving_model_are_read(start, stub):
    response = start(stub(say("안녕하세요"))).ask()
    assert (response.text, response.calls, response.problem, response.native) == ("안녕하세요", [], None, None)
    assert (response.finish.lower(), response.tokens) == ("stop", Tokens(10, 7))
    assert response.model_version.endswith("stub-001")


def test_arguments_keep_their_json_types(start, stub):
    args = {"float": 5.0, "int": 5, "bool": True, "text": "5", "deep": [{"x": 1.0, "y": None}], "long": 10**25}
    assert repr(start(stub(call("tool", **args))).ask().calls[0].args) == repr(args)


def with_argument(client, written):
    """A call whose one argument is this JSON text."""
    body = json.dumps(client.stub.write(call("tool", x=123456), Asked("", "", {}, b"")).body)
    escaped = json.dumps(written)[1:-1] if isinstance(client.stub, OpenAIStub) else written
    return Raw(body.replace("123456", escaped).encode())


@pytest.mark.parametrize(
    "written",
    ["NaN", "-Infinity", "1e999", '"\\ud800"', "[" * 70 + "]" * 70, "[" * 10**5 + "]" * 10**5, "9" * 101, "9" * 10**5],
    ids=lambda written: f"{written[:9]}-{len(written)}",
)
def test_values_that_would_break_a_grader_are_refused(start, stub, written):
    client = start(stub())
    client.stub.queue += [with_argument(client, "[[1]]"), with_argument(client, written)]
    assert client.ask().calls[0].args == {"x": [[1]]}
    assert client.ask().problem.kind == "unparseable"


@pytest.mark.parametrize("packed", [False, True])
def test_an_oversize_response_is_refused_and_the_client_goes_on(start, stub, packed):
    body = b" " * (MOST_BYTES + 1)
    reply = Raw(gzip.compress(body, 1), headers={"content-encoding": "gzip"}) if packed else Raw(body)
    client = start(stub(reply, say("Fine.")))
    assert "larger than 8 MB" in client.ask().problem.message
    assert len(client.exchanges[0].received) <= 2000
    assert client.ask().text == "Fine."


@pytest.mark.parametrize("given_id", [None, "same", "call00002"])
def test_missing_and_repeated_ids_become_unique_and_results_stay_with_their_calls(start, stub, given_id):
    pair = {"calls": [{"tool": "tool", "args": {"place": place}, "id": given_id} for place in "ab"]}
    client = start(stub(pair, pair, say("Done.")))
    made = client.step({"n": 1}, {"n": 2}).calls + client.step({"n": 3}, {"n": 4}).calls
    assert client.step().text == "Done."
    assert len({call.id for call in made} - {""}) == 4
    assert [result["n"] for _, result in client.sent.results] == [1, 2, 3, 4]


def test_words_beside_parallel_calls_are_kept(start, stub):
    response = start(stub(say("Looking.") | calls(call("tool", place="a"), call("other")))).ask()
    assert response.text == "Looking."
    assert [(made.tool, made.args) for made in response.calls] == [("tool", {"place": "a"}), ("other", {})]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3) | st.sampled_from(["STOP", "stop", "{}"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["text", "name", "type"]), inner),
    max_leaves=4,
)


def damaged(value, data):
    """The value with one part of it replaced."""
    if not (isinstance(value, dict | list) and value) or data.draw(st.integers(0, 7)) == 7:
        return data.draw(JSON)
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    value[key] = damaged(value[key], data)
    return value


@pytest.mark.parametrize(
    ("kind_of_stub", "read", "drafts"),
    [
        (GeminiStub, gemini_wire.read_reply, gemini_wire.GeminiDraft),
        (OpenAIStub, openai.read_reply, openai.OpenAIDraft),
    ],
)
@given(data=st.data())
def test_a_damaged_reply_is_refused_or_can_be_sent_back(kind_of_stub, read, drafts, data):
    sound = kind_of_stub.write(None, say("Hi.") | call("tool", x=1), Asked("", "", {}, b""))
    raw = data.draw(st.sampled_from([sound, sound, kind_of_stub.failures["zero_quota"]]))
    body = json.dumps(damaged(json.loads(json.dumps(raw.body)), data)).encode()
    request = Request("", Conversation([Message("user", "Hello.")]), menu("tool"))
    try:
        response = read(Reply(raw.status, {}, body), drafts.of(request, "here"))
    except (Refusal, Unreadable):
        return
    if not response.problem:
        assert response.calls or response.text.strip()
        request.conversation.add(Message("assistant", response.text, response.calls, response.native))
        for made in response.calls:
            request.conversation.add(Message("tool", call=made))
        assert drafts.of(request, "here").ids == {made.id for made in response.calls}
