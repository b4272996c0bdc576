"""A strict stand-in for the Gemini API."""

import base64
import re

import msgspec
import xxhash

from tests.stubs import gemini_rules as rules
from tests.stubs.answers import COMMON_FAILURES, Raw, Rejected, calls_in, require
from tests.stubs.server import Stub

KEY = "dummy-gemini-key-0123456789"
PER_MINUTE = "GenerateRequestsPerMinutePerProjectPerModel-FreeTier"
PER_DAY = "GenerateRequestsPerDayPerProjectPerModel-FreeTier"
STATUSES = {400: "INVALID_ARGUMENT", 403: "PERMISSION_DENIED", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}


def detail(kind, **fields):
    return {"@type": f"type.googleapis.com/google.rpc.{kind}", **fields}


def error(code, message, *details, status=None):
    status = status or STATUSES.get(code, "UNAVAILABLE")
    return Raw({"error": {"code": code, "message": message, "status": status, "details": details}}, code)


def quota(*ids, limit=5, delay="0.05s"):
    metric = "generativelanguage.googleapis.com/generate_content_free_tier_requests"
    value = {"quotaValue": str(limit)} if limit else {}
    violations = [{"quotaMetric": metric, "quotaId": name, **value} for name in ids]
    message = f"You exceeded your current quota.\n* Quota exceeded for metric: {metric}, limit: {limit}"
    return error(429, message, detail("QuotaFailure", violations=violations), detail("RetryInfo", retryDelay=delay))


def bad_key(key):
    message = f"API key not valid: {key}. Please pass a valid API key."
    return error(400, message, detail("ErrorInfo", reason="API_KEY_INVALID"))


def candidate(*parts, finish="STOP", **fields):
    first = {"content": {"role": "model", "parts": parts}, **({"finishReason": finish} if finish else {}), **fields}
    usage = {"promptTokenCount": 10, "candidatesTokenCount": 5, "thoughtsTokenCount": 2, "totalTokenCount": 17}
    return Raw({"candidates": [first], "usageMetadata": usage, "modelVersion": "gemini-stub-001"})


FAILURES = {
    **COMMON_FAILURES,
    "blocked_prompt": Raw({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}),
    "empty_stop": rules.EMPTY_STOP,
    "blank_text": candidate({"text": " \n"}),
    "thought_only": candidate({"text": "Let me think.", "thought": True}),
    "max_tokens": candidate({"text": "It is"}, finish="MAX_TOKENS"),
    "max_tokens_with_call": candidate({"functionCall": {"name": "tool", "args": {}}}, finish="MAX_TOKENS"),
    "safety": candidate({"text": "I"}, finish="SAFETY"),
    "malformed_call": candidate(finish="MALFORMED_FUNCTION_CALL", finishMessage="Malformed function call: print(x"),
    "unknown_finish": candidate({"text": "Hello."}, finish="SOMETHING_NEW"),
    "no_finish": candidate({"text": "Hello."}, finish=None),
    "continuation": candidate({"text": "It is"}, finish="CONTINUATION", continuationToken="bW9yZQ=="),
    "nameless_call": candidate({"functionCall": {"args": {}}}),
    "string_args": candidate({"functionCall": {"name": "tool", "args": '{"a": 1}'}}),
    "minute_quota": quota(PER_MINUTE),
    "daily_quota": quota(PER_MINUTE, PER_DAY, limit=20),
    "zero_quota": quota(PER_MINUTE, limit=0),
    "bare_429": Raw({"error": {"code": 429, "message": "Resource exhausted.", "status": "RESOURCE_EXHAUSTED"}}, 429),
    "overloaded": error(503, "The model is overloaded.", detail("RetryInfo", retryDelay="0.01s")),
    "bad_key": bad_key(KEY),
    "region": error(400, "User location is not supported for the API use.", status="FAILED_PRECONDITION"),
    "bad_schema": error(400, "GenerateContentRequest.tools[0].function_declarations[0].parameters: invalid schema."),
}


class GeminiStub(Stub):
    failures = FAILURES
    error = staticmethod(error)
    key = KEY
    model = "gemini:gemini-3.5-flash"

    @property
    def url(self):
        return self.origin

    @property
    def env(self):
        return {"GEMINI_API_KEY": self.key}

    def read(self, asked):
        route = re.fullmatch(r"/v1beta/models/([^/:]+):generateContent", asked.path)
        if not route or asked.method != "POST":
            raise Rejected(f"No route {asked.path}.", error(404, f"No route {asked.path}."))
        if (key := asked.headers.get("x-goog-api-key")) != self.key:
            raise Rejected("Wrong key.", bad_key(key))
        if not re.fullmatch(r"gemini-(\d\.\d-(flash|flash-lite|pro)|flash-latest)", route[1]):
            raise Rejected("Unknown model.", error(404, f"models/{route[1]} is not found for API version v1beta."))
        require(float(asked.headers.get("x-server-timeout", 10)) >= 10, "Minimum allowed deadline is 10s.")
        asked.json = body = rules.known_fields(msgspec.json.decode(asked.body), rules.REQUEST)
        asked.tools = rules.check_tools(body)
        rules.check_contents(body.get("contents"))
        asked.system = "".join(rules.parts_of(body.get("systemInstruction", {"parts": []}), "text"))
        for content in body["contents"]:
            if content["role"] == "model":
                asked.step += 1
                asked.calls += [
                    (made["name"], made.get("args", {})) for made in rules.parts_of(content, "functionCall")
                ]
            else:
                asked.user += rules.parts_of(content, "text")
                asked.results += [(got["name"], got["response"]) for got in rules.parts_of(content, "functionResponse")]

    def write(self, step, asked):
        """A call in `step` may name its own `id`; None leaves it out, as older models do."""
        parts = [{"text": step["say"]}] if "say" in step else []
        for index, wanted in enumerate(calls_in(step)):
            made = {"name": wanted["tool"], "args": wanted.get("args", {})}
            if given := wanted.get("id", f"{rules.ID_PREFIX}{xxhash.xxh32_hexdigest(asked.body)}-{index}"):
                made["id"] = given
            signature = {} if index else {"thoughtSignature": base64.b64encode(rules.sign(made)).decode()}
            parts.append({"functionCall": made, **signature})
        return candidate(*parts)
