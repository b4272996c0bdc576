"""What is sent, whichever the provider."""

import asyncio
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders.events import Call
from simulator.models.base import Conversation, Declaration, Menu, Message, Request
from simulator.models.providers.openai import OpenAIDraft
from tests.conftest import SHARED, needs_shared
from tests.providers.conftest import PLACE, menu
from tests.stubs import GeminiStub, OpenAIStub, call, calls, play, say

AWKWARD = {
    "type": "object",
    "properties": {
        "title": {"type": "string", "default": "", "format": "date"},
        "type": {"type": "integer", "enum": [1, 2], "maximum": 2},
        "items": {"type": "array", "items": {"type": "object", "properties": {"a": {}}}, "minItems": 1},
        "año_vehiculo": {"description": "연식"},
        "extra": {"type": "object"},
        "ratio": {"type": ["number", "null"], "default": 5.0},
    },
    "anyOf": [{"required": ["title"]}, {"required": ["type"]}],
}


def test_a_schema_arrives_unaltered(start, stub):
    client = start(stub(say("Hi.")))
    client.menu = menu("tool", schema=AWKWARD)
    client.step()
    assert repr(client.sent.tools) == repr({"tool": AWKWARD})


def test_only_defaults_that_providers_demand_are_spelt_out(start, stub):
    schema = {"properties": {"list": {"type": "array"}}}
    client = start(stub(say("Hi.")))
    client.menu = menu("tool", schema=schema)
    client.step()
    assert client.sent.tools["tool"] == {"type": "object", "properties": {"list": {"type": "array", "items": {}}}}
    assert schema == {"properties": {"list": {"type": "array"}}}


@pytest.mark.parametrize(
    ("tools", "cause"),
    [
        (menu("tool", schema={"type": "string"}), "not an object"),
        (menu("tool", schema={"type": "object", "properties": {"a": {"type": "dict"}}}), 'tool.a has the type "dict"'),
        (menu("tool", "tool"), "two tools are named tool"),
        (menu("tool", schema={"description": "\ud800"}), "surrogate"),
    ],
)
def test_tools_that_cannot_be_sent_whole_are_not_sent(start, stub, tools, cause):
    client = start(stub())
    client.menu = tools
    problem = client.ask().problem
    assert (problem.kind, client.stub.count, client.admitted) == ("adapter_error", 0, 0)
    assert cause in problem.message


MADE = Call("old", "old.tool", {"place": "Seoul"})


@pytest.mark.parametrize(
    "messages",
    [[Message("assistant", calls=[MADE])], [Message("tool", call=MADE)]],
    ids=["no result", "no call"],
)
def test_a_broken_conversation_is_not_sent(start, stub, messages):
    client = start(stub())
    for message in messages:
        client.conversation.add(message)
    assert [client.ask().problem.kind for _ in range(2)] == ["adapter_error"] * 2
    assert client.stub.count == 0


def test_calls_and_results_go_back_in_order_over_several_turns(start, stub):
    client = start(
        stub(calls(call("tool", place="a"), call("tool", place="b")), say("Both."), call("tool"), say("No."))
    )
    client.step({"level": 1.0}, {"error": "down"})
    client.step()
    client.conversation.add(Message("user", "다시요"))
    client.step({})
    assert client.ask(system="Be brief.").text == "No."
    assert (client.sent.system, client.sent.user) == ("Be brief.", ["Hello.", "다시요"])
    assert client.sent.calls == [("tool", {"place": "a"}), ("tool", {"place": "b"}), ("tool", {})]
    assert repr(client.sent.results) == repr([("tool", {"level": 1.0}), ("tool", {"error": "down"}), ("tool", {})])


@pytest.mark.parametrize("after", [menu("other"), Menu()], ids=["other tools", "no tools"])
def test_after_a_handoff_the_history_holds_calls_that_are_off_the_menu(start, stub, after):
    client = start(stub(call("tool", place="a"), say("Mine now.")))
    client.step({"level": 1})
    client.menu = after
    assert client.step().text == "Mine now."
    assert (list(client.sent.tools), client.sent.calls) == ([t.name for t in after.tools], [("tool", {"place": "a"})])


@pytest.mark.parametrize(("first", "second"), [(GeminiStub, OpenAIStub), (OpenAIStub, GeminiStub)])
def test_a_conversation_can_move_to_another_provider(start, first, second):
    earlier, later = start(first(call("tool", place="a"))), start(second(say("Taken over.")))
    earlier.step({"level": 1})
    later.conversation = earlier.conversation
    if first is GeminiStub:
        assert earlier.conversation.messages[1].native["origin"] == "gemini"
    assert later.step().text == "Taken over."
    assert later.sent.results == [("tool", {"level": 1})]
    assert b"+//+" not in later.sent.body


def test_rejected_names_get_aliases_that_are_mapped_back_and_recorded(start, stub):
    names = ["a b", "a_b", "날씨 조회", "x" * 70, "x" * 71, "☃"]
    client = start(stub(answer=lambda asked: say("Done.") if asked.step else calls(*map(call, asked.tools))))
    client.menu = menu(*names)
    assert [made.tool for made in client.step(*[{}] * len(names)).calls] == names
    assert client.step().text == "Done."
    on_wire = dict(zip(client.sent.tools, names, strict=True))
    assert on_wire.pop("a_b") == "a_b"
    assert client.exchanges[-1].aliases == on_wire
    assert on_wire["nalssi_johoe"] == "날씨 조회"


NAMES = st.lists(st.text("a_.2 가", min_size=1, max_size=4), unique=True, max_size=8)


@given(NAMES, NAMES)
def test_no_two_tools_share_a_name_on_the_wire(offered, called):
    made = [Call(str(index), name, {}) for index, name in enumerate(called)]
    history = [Message("assistant", calls=made), *(Message("tool", call=one) for one in made)]
    wire = OpenAIDraft.of(Request("", Conversation(history), menu(*offered)), "here").names.wire
    assert len(set(wire.values())) == len({*offered, *called})
    assert all(re.fullmatch(r"[a-z0-9_]+", name) for name in wire.values())


def test_settings_and_an_answer_schema_reach_the_server(start, stub):
    client = start(stub(answer=play([say("{}")])), temperature=0, max_tokens=50)
    client.menu = Menu()
    client.ask(answer_schema=PLACE)
    body = client.sent.json
    if stub is GeminiStub:
        assert body["generationConfig"] == {
            "temperature": 0,
            "maxOutputTokens": 50,
            "responseMimeType": "application/json",
            "responseJsonSchema": PLACE,
        }
    else:
        assert (body["temperature"], body["max_tokens"]) == (0, 50)
        assert body["response_format"]["json_schema"]["schema"] == PLACE


def test_each_message_and_menu_is_converted_once(start, stub, monkeypatch):
    client = start(stub(answer=play([call("tool")])))
    done = []
    for name in ("declare", "add_user", "add_assistant", "add_result"):
        real = getattr(client.model.drafts, name)
        monkeypatch.setattr(client.model.drafts, name, lambda *args, real=real: (done.append(real), real(*args))[1])
    for _ in range(10):
        client.step({})
    client.conversation = Conversation([Message("user", "Another episode.")])
    client.ask()
    assert len(done) == 1 + 2 + 2 * 9


def test_requests_past_the_usual_pool_size_run_at_once_and_reuse_their_connections(start, stub):
    client = start(stub(answer=lambda asked: say(asked.user[0])))

    async def episode(number):
        request = Request("", Conversation([Message("user", str(number))]), client.menu)
        return [(await client.model.respond(request)).text for _ in range(2)]

    async def everything():
        return await asyncio.gather(*map(episode, range(110)))

    assert client.run(everything()) == [[str(number)] * 2 for number in range(110)]
    assert (client.stub.count, client.stub.connections) == (220, 110)


def json_schema(node):
    """BFCL's type names, mapped as its source maps them."""
    if not isinstance(node, dict):
        return node
    node = {key: value for key, value in node.items() if (key, value) != ("type", "any")}
    if "type" in node:
        node["type"] = {"dict": "object", "float": "number", "tuple": "array"}.get(node["type"], node["type"])
    if "properties" in node:
        node["properties"] = {name: json_schema(item) for name, item in node["properties"].items()}
    return node | ({"items": json_schema(node["items"])} if "items" in node else {})


@needs_shared
def test_every_bfcl_schema_reaches_gemini_whole_or_is_a_named_adapter_error(start):
    client = start(GeminiStub(answer=play([say("Hi.")])))
    rows = [json.loads(line) for path in SHARED.glob("data/bfcl-v3/*.json") for line in path.read_bytes().splitlines()]
    refused = {}

    async def send_all():
        for row in rows:
            tools = [Declaration(f["name"], f["description"], json_schema(f["parameters"])) for f in row["function"]]
            response = await client.model.respond(Request("", Conversation([Message("user", "Hi.")]), Menu(tools)))
            if response.problem:
                refused[row["id"]] = response.problem
            else:
                assert repr(client.stub.requests.pop().tools) == repr({tool.name: tool.parameters for tool in tools})

    client.run(send_all())
    assert (len(rows), client.stub.rejections) == (3491, [])
    assert {id: problem.kind for id, problem in refused.items()} == {"parallel_29": "adapter_error"}
    assert 'population requires "adults"' in refused["parallel_29"].message
