"""A stand-in for a server that speaks OpenAI's chat completions."""

import json
import re

import xxhash

from tests.stubs.answers import COMMON_FAILURES, Raw, Rejected, calls_in, require
from tests.stubs.server import Stub

KEY = "dummy-openai-key-0123456789"


def error(status, message, code=None, headers=None):
    return Raw({"error": {"message": message, "type": code, "param": None, "code": code}}, status, headers or {})


def bad_key(key):
    return error(401, f"Incorrect API key provided: {key}.", "invalid_api_key")


def choice(content=None, finish="stop", **fields):
    first = {"index": 0, "message": {"role": "assistant", "content": content, **fields}, "finish_reason": finish}
    usage = {"prompt_tokens": 10, "completion_tokens": 7, "total_tokens": 17}
    return Raw({"id": "1", "object": "chat.completion", "model": "stub-001", "choices": [first], "usage": usage})


def tool_call(arguments, name="tool", id="call_1"):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


FAILURES = {
    **COMMON_FAILURES,
    "no_choices": Raw({"choices": []}),
    "empty_stop": choice(),
    "blank_text": choice(" \n"),
    "thought_only": choice(reasoning_content="Let me think."),
    "max_tokens": choice("It is", "length"),
    "max_tokens_with_call": choice(None, "length", tool_calls=[tool_call("{}")]),
    "safety": choice("I", "content_filter"),
    "refusal": choice(refusal="I cannot help with that."),
    "malformed_call": choice(None, "tool_calls", tool_calls=[tool_call('{"a": ')]),
    "unknown_finish": choice("Hello.", "something_new"),
    "no_finish": choice("Hello.", None),
    "nameless_call": choice(None, "tool_calls", tool_calls=[tool_call("{}", name="")]),
    "minute_quota": error(429, "Rate limit reached.", "rate_limit_exceeded", {"retry-after-ms": "50"}),
    "daily_quota": error(429, "Rate limit reached on requests per day (RPD): Limit 200.", "rate_limit_exceeded"),
    "zero_quota": error(429, "You exceeded your current quota.", "insufficient_quota"),
    "bare_429": Raw(b"Too Many Requests", 429),
    "overloaded": error(503, "The server is overloaded.", headers={"retry-after-ms": "10"}),
    "bad_key": bad_key(KEY),
    "region": error(403, "Country, region, or territory not supported", "unsupported_country_region_territory"),
    "bad_schema": error(400, "Invalid schema for function 'tool'.", "invalid_function_parameters"),
}


class OpenAIStub(Stub):
    failures = FAILURES
    error = staticmethod(error)
    key = KEY  # set it to None for a server that asks for no key
    model = "openai:stub"

    @property
    def url(self):
        return f"{self.origin}/v1"

    @property
    def env(self):
        return {"OPENAI_COMPATIBLE_API_KEY": self.key} if self.key else {}

    def read(self, asked):
        if (asked.method, asked.path) != ("POST", "/v1/chat/completions"):
            raise Rejected(f"No route {asked.path}.", error(404, f"No route {asked.path}."))
        if self.key and (key := asked.headers.get("authorization")) != f"Bearer {self.key}":
            raise Rejected("Wrong key.", bad_key(key))
        asked.json = body = json.loads(asked.body)
        if not body["model"].startswith("stub"):
            raise Rejected(
                "Unknown model.", error(404, f"The model {body['model']} does not exist.", "model_not_found")
            )
        for tool in body.get("tools", ()):
            name = checked_name(tool["function"])
            require(name not in asked.tools, f"Duplicate function {name}.")
            asked.tools[name] = tool["function"].get("parameters")
        require(body.get("tool_choice") == ("auto" if asked.tools else None), "tool_choice must be auto with tools.")
        waiting = {}
        for message in body["messages"]:
            if message["role"] == "tool":
                require(message["tool_call_id"] in waiting, "A tool message must answer a call.")
                asked.results.append((waiting.pop(message["tool_call_id"]), result_of(message["content"])))
                continue
            require(not waiting, "Each call must be followed by its tool message.")
            if message["role"] == "system":
                asked.system += message["content"]
            elif message["role"] == "user":
                asked.user.append(message["content"])
            else:
                asked.step += 1
                for made in message.get("tool_calls", ()):
                    require(made["id"] not in waiting, "Duplicate call id.")
                    waiting[made["id"]] = checked_name(made["function"])
                    asked.calls.append((made["function"]["name"], json.loads(made["function"]["arguments"])))
        require(not waiting, "Each call must be followed by its tool message.")

    def write(self, step, asked):
        made = [
            tool_call(
                json.dumps(wanted.get("args", {})),
                wanted["tool"],
                wanted.get("id", f"call_{xxhash.xxh32_hexdigest(asked.body)}_{index}"),
            )
            for index, wanted in enumerate(calls_in(step))
        ]
        return choice(step.get("say"), "tool_calls", tool_calls=made) if made else choice(step.get("say"))


def checked_name(function):
    require(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", function["name"]), f"Invalid function name {function['name']}.")
    return function["name"]


def result_of(content):
    try:
        return json.loads(content)
    except ValueError:
        return content
