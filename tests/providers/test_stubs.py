"""The strict stub refuses what it claims to. Otherwise a client that passes it would have shown nothing."""

import json
import subprocess
import sys

import httpx2
import pytest

from tests.conftest import ROOT
from tests.stubs import GeminiStub, call, calls, play, say
from tests.stubs.gemini_rules import BYPASS

ROUTE = "/v1beta/models/gemini-3.5-flash:generateContent"
USER = {"role": "user", "parts": [{"text": "Hi."}]}
AUTO = {"tool_config": {"function_calling_config": {"mode": "AUTO"}}}


@pytest.fixture(scope="module")
def post():
    """Sends a body, and gives back the rule that it broke, if any, and the reply."""
    steps = [calls(call("a"), call("b")), say("Done.")]
    with GeminiStub(answer=play(steps)) as stub, httpx2.Client(trust_env=False) as http:

        def post(body, route=ROUTE, **headers):
            stub.rejections.clear()
            reply = http.post(stub.url + route, json=body, headers={"x-goog-api-key": stub.key, **headers})
            return "".join(stub.rejections), reply

        yield post


def declaring(*tools):
    return {"contents": [USER], "tools": [{"functionDeclarations": tools}], **AUTO}


def taking(field, **properties):
    return declaring({"name": "a", field: {"type": "object", "properties": properties}})


@pytest.mark.parametrize(
    ("body", "rule"),
    [
        ({"contents": [USER], "extra": 1}, "Unknown name"),
        (declaring({"name": "1a"}), "Invalid function name"),
        (declaring({"name": "a"}, {"name": "a"}), "Duplicate"),
        (declaring({"name": "a", "parameters": {}, "parametersJsonSchema": {}}), "only one"),
        (declaring({"name": "a", "parameters_json_schema": {"type": "string"}}), "OBJECT"),
        (taking("parameters", a={"type": "string", "optional": True}), "Unknown name"),
        (taking("parameters", a={"type": "integer", "enum": [1]}), "TYPE_STRING"),
        (taking("parameters", a={"type": "object"}), "needed for OBJECT"),
        (taking("parametersJsonSchema", a={"type": "dict"}), "invalid value"),
        (taking("parametersJsonSchema", a={"type": "array"}), "items: missing"),
        (taking("parametersJsonSchema", a={"type": "object", "required": ["b"]}), "not defined"),
        (declaring({"name": "a"}) | {"tool_config": {}}, "AUTO"),
        ({"contents": []}, "not specified"),
        ({"contents": [USER | {"role": "system"}]}, "valid role"),
        ({"contents": [USER | {"parts": [{"text": ""}]}]}, "text parameter"),
        ({"contents": [USER, USER | {"role": "model"}]}, "ending with a model turn"),
    ],
)
def test_a_body_that_breaks_a_rule_gets_400(post, body, rule):
    broken, reply = post(body)
    assert rule in broken and reply.status_code == 400


def test_routes_keys_and_deadlines_are_checked(post):
    body = {"contents": [USER]}
    assert post(body, ROUTE.replace("3.5", "x"))[1].status_code == 404
    assert post(body, ROUTE.replace(":generate", ":streamGenerate"))[1].status_code == 404
    assert "API_KEY_INVALID" in post(body, **{"x-goog-api-key": "wrong"})[1].text
    assert "10s" in post(body, **{"x-server-timeout": "9"})[0]


@pytest.mark.parametrize(
    ("spoil", "status", "rule"),
    [
        (lambda made, results: None, 200, ""),
        (lambda made, results: results.pop(), 400, "number of function response parts"),
        (lambda made, results: results.reverse(), 200, "does not match"),
        (lambda made, results: results[0]["functionResponse"].pop("id"), 200, "does not match"),
        (lambda made, results: made[0]["functionCall"].pop("id"), 200, "lacks the id"),
        (lambda made, results: results[0]["functionResponse"].update(response=1), 400, "an object"),
        (lambda made, results: made[0].pop("thoughtSignature"), 400, "missing a thought_signature"),
        (lambda made, results: made[0].update(thoughtSignature="AAAA"), 400, "Corrupted"),
        (lambda made, results: made[0].update(thoughtSignature=BYPASS), 400, "bypass"),
    ],
)
def test_calls_must_come_back_as_they_were_issued(post, spoil, status, rule):
    turn = post({"contents": [USER]})[1].json()["candidates"][0]["content"]
    addresses = [{key: part["functionCall"][key] for key in ("id", "name")} for part in turn["parts"]]
    results = [{"functionResponse": {**address, "response": {}}} for address in addresses]
    spoil(turn["parts"], results)
    broken, reply = post({"contents": [USER, turn, {"role": "user", "parts": results}]})
    assert (reply.status_code, "Done." in reply.text) == (status, not rule)
    assert rule in broken


def test_a_stub_runs_as_a_process():
    command = [sys.executable, "-m", "tests.stubs", "gemini", "--steps", json.dumps([say("From afar.")])]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        url = json.loads(process.stdout.readline())["url"]
        headers = {"x-goog-api-key": GeminiStub.key}
        assert (
            "From afar." in httpx2.post(url + ROUTE, json={"contents": [USER]}, headers=headers, trust_env=False).text
        )
        assert json.loads(process.communicate()[0])["count"] == 1
