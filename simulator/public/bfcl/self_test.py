"""Takes made-up rows through the real converter, client, graph and graders, with canned replies and no network."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from typing import NamedTuple

import msgspec

from fake_tools.values import Json, as_json
from graders.case import Case
from graders.grade import verdict_of
from simulator.episodes.episode import Actor
from simulator.episodes.play import Roles, play
from simulator.models.base import Request
from simulator.models.providers.openai import OpenAI, OpenAIDraft
from simulator.models.providers.reading import Reply
from simulator.models.throttle import Throttle
from simulator.public.bfcl.cases import Answer, Grader, Question, as_case
from simulator.settings import Settings


class Finding(NamedTuple):
    area: str
    claim: str
    expected: Json
    got: Json

    @property
    def holds(self) -> bool:
        return bool(self.expected == self.got)

    def __str__(self) -> str:
        if self.holds:
            return f"ok      {self.area}: {self.claim}"
        return f"BROKEN  {self.area}: {self.claim}: expected {as_json(self.expected)}, got {as_json(self.got)}"


def _schema(mapping: str, number: str, sequence: str, anything: Json, **extra: Json) -> Json:
    """The same parameters in BFCL's words and in JSON Schema's."""
    stop = {"type": mapping, "properties": {"at": {"type": sequence, "items": {"type": number}}, "note": anything}}
    properties = {
        "city": {"type": "string", "description": "Where to go."},
        "days": {"type": "integer"},
        "budget": {"type": number},
        "pace": {"type": "string", "enum": ["slow", "fast"], "default": "slow", **extra},
        "stops": {"type": "array", "items": stop},
    }
    return {"type": mapping, "properties": properties, "required": ["city", "days"]}


QUESTION = "Plan one day in Busan on 90 dollars."
WRITTEN = _schema("dict", "float", "tuple", {"type": "any"}, optional=True)
CONVERTED = _schema("object", "number", "array", {})
ALLOWED: Json = {"city": ["Busan"], "days": [1], "budget": [90.0], "pace": ["", "slow"]}
RIGHT = {"city": "Busan", "days": 1, "budget": 90}
ALIAS = "trip_plan_2"  # of trip.plan, as another function is named trip_plan


def _case(category: str, grader: Grader = "course", parameters: Json = WRITTEN) -> Case:
    functions = [
        {"name": name, "description": "Plans.", "parameters": parameters} for name in ("trip.plan", "trip_plan")
    ]
    row = Question("self_test", [[{"role": "user", "content": QUESTION}]], msgspec.Raw(as_json(functions).encode()))
    return as_case(
        row, Answer(row.id, [{"trip.plan": ALLOWED}]) if category == "multiple" else None, category, grader, ""
    )


def _reply(*calls: Json, name: str = ALIAS, text: str = "", finish: str = "stop") -> Reply:
    made = [{"function": {"name": name, "arguments": as_json(args)}} for args in calls]
    choice = {"message": {"content": text, "tool_calls": made}, "finish_reason": finish}
    return Reply(200, body=msgspec.json.encode({"choices": [choice]}))


class Canned(OpenAI):
    """The real client, less the sending."""

    def __init__(self, reply: Reply) -> None:
        super().__init__("self-test", Settings(retries=0), Throttle(), "http://self-test.invalid")
        self.reply = reply
        self.bodies: list[Json] = []

    async def send(self, request: Request, draft: OpenAIDraft, body: bytes, reply: Reply) -> None:
        self.bodies.append(msgspec.json.decode(body))
        reply.status, reply.body = self.reply.status, self.reply.body


async def _outcome(case: Case, reply: Reply) -> tuple[str, list[Json]]:
    """The verdict with its failure class, and the requests that would have been sent."""
    model = Canned(reply)
    _, checks = await play(case, Roles(Actor(model)))
    await model.close()
    return " ".join([verdict_of(checks), *(c.failure for c in checks if c.failure and not c.advisory)]), model.bodies


def _trials() -> Iterator[tuple[str, str, Case, Reply, str]]:
    call, none, wrong = _case("multiple"), _case("irrelevance"), "FAIL wrong_arguments"
    yield "aliases", "an alias is mapped back to its function", call, _reply(RIGHT), "PASS"
    yield "aliases", "the function of a like name stays apart", call, _reply(RIGHT, name="trip_plan"), "FAIL wrong_tool"
    for claim, change, expected in (
        ("an optional argument may be given", {"pace": "slow"}, "PASS"),
        ("the optional marker is no empty string", {"pace": ""}, wrong),
        ("text is no number", {"days": "1"}, wrong),
        ("true is not 1", {"days": True}, wrong),
        ("1.0 is no integer", {"days": 1.0}, wrong),
        ("letter case counts", {"city": "busan"}, wrong),
        ("an extra argument fails", {"hotel": "any"}, wrong),
    ):
        yield "grading", claim, call, _reply(RIGHT | change), expected
    yield "grading", "a missing argument fails", call, _reply({"city": "Busan", "days": 1}), wrong
    yield "grading", "a second call fails", call, _reply(RIGHT, RIGHT), "FAIL extra_call"
    yield "grading", "words in place of a call fail", call, _reply(text="Go by train."), "FAIL not_called"
    yield "grading", "irrelevance passes on words", none, _reply(text="I cannot."), "PASS"
    yield "grading", "irrelevance fails on a call", none, _reply(RIGHT), "FAIL extra_call"
    lenient = _case("multiple", "official")
    yield "grading", "official ignores letter case", lenient, _reply(RIGHT | {"city": "busan"}), "PASS"
    for what, reply, kind in (
        ("a 429", Reply(429), "provider_error"),
        ("a 500", Reply(500), "provider_error"),
        ("an empty response", _reply(), "empty"),
        ("a response that is cut off", _reply(text="I", finish="length"), "cut_off"),
        ("a response that is not JSON", Reply(200, body=b"<html>"), "unparseable"),
    ):
        yield "errors", f"{what} never passes irrelevance", none, reply, f"ERROR {kind}"


async def _findings() -> AsyncIterator[Finding]:
    _, (body,) = await _outcome(_case("multiple"), _reply(RIGHT))
    sent = [tool["function"] for tool in body["tools"]]
    yield Finding("conversion", "types are converted at every depth", CONVERTED, sent[0]["parameters"])
    yield Finding("conversion", "only the question is sent", [{"role": "user", "content": QUESTION}], body["messages"])
    strange = _case("multiple", parameters=_schema("dict", "complex", "tuple", {}))
    got = await _outcome(strange, _reply(RIGHT))
    yield Finding("conversion", "an unknown type is an error, with no request", ("ERROR adapter_error", []), got)
    yield Finding("aliases", "an alias collides with no name", [ALIAS, "trip_plan"], [tool["name"] for tool in sent])
    for area, claim, case, reply, expected in _trials():
        yield Finding(area, claim, expected, (await _outcome(case, reply))[0])


def findings() -> list[Finding]:
    async def gather() -> list[Finding]:
        return [finding async for finding in _findings()]

    return asyncio.run(gather())
