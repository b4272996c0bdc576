"""OpenAI's chat completions, and any server that speaks them."""

import re

import httpx2
import msgspec
from msgspec import Struct

from fake_tools.values import Json, as_json, as_text
from graders.events import Call, Response, Tokens
from simulator.errors import BadInput
from simulator.models.base import Declaration, Menu, Message, Request
from simulator.models.providers.access import find_key, refuse_hidden_address
from simulator.models.providers.attempts import Provider
from simulator.models.providers.connections import Connections, Endpoint
from simulator.models.providers.reading import (
    Reason,
    Refusal,
    Reply,
    decode,
    ended,
    envelope,
    failed,
    finished,
    refusal,
)
from simulator.models.providers.writing import Draft, encoded
from simulator.models.throttle import Throttle
from simulator.settings import Settings

ADDRESS = "https://api.openai.com/v1"
NORMAL_ENDS = ("stop", "tool_calls", "eos", "eos_token")
PROBLEMS = {"length": "cut_off", "model_length": "cut_off", "content_filter": "blocked"}
# What OpenAI, vLLM, llama.cpp and Ollama say where no request with tools can succeed.
SETUP = re.compile(r"model_not_found|invalid model|--enable-auto-tool-choice|--jinja|does not support tools", re.I)


def function_tool(tool: Declaration) -> Json:
    return {"type": "function", "function": msgspec.structs.asdict(tool)}


def answer_format(schema: Json) -> Json:
    return {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}


class OpenAIDraft(Draft):
    allowed_name = re.compile(r"[A-Za-z0-9_-]{1,64}")

    def __init__(self, menu: Menu, origin: str) -> None:
        super().__init__(menu, origin)
        self.messages: list[msgspec.Raw] = []

    def declare(self, tools: list[Declaration]) -> Json:
        return encoded([function_tool(tool) for tool in tools])

    def add_user(self, text: str) -> None:
        self.messages.append(encoded({"role": "user", "content": text}))

    def add_assistant(self, message: Message, native: dict[str, Json]) -> None:
        written = {"role": "assistant", "content": message.text, **native.get("message", {})}
        if message.calls:
            written["tool_calls"] = [
                {
                    "id": call.id,
                    "type": "function",
                    "function": {"name": self.names.wire[call.tool], "arguments": as_json(call.args)},
                    **native.get("calls", {}).get(call.id, {}),
                }
                for call in message.calls
            ]
        self.messages.append(encoded(written))

    def add_result(self, call: Call, result: Json) -> None:
        self.messages.append(encoded({"role": "tool", "tool_call_id": call.id, "content": as_text(result)}))


class OpenAI(Provider[OpenAIDraft]):
    drafts = OpenAIDraft

    def __init__(self, model: str, settings: Settings, throttle: Throttle, base_url: str | None) -> None:
        super().__init__(f"openai:{model}", settings, throttle)
        if not base_url:
            refuse_hidden_address("OPENAI_BASE_URL", "OPENAI_API_BASE")
        address = (base_url or ADDRESS).removesuffix("/chat/completions")
        official = address == ADDRESS
        variable, key = find_key("OPENAI_API_KEY" if official else "OPENAI_COMPATIBLE_API_KEY")
        if official and not key:
            raise BadInput(f"{self.name} needs a key. Set OPENAI_API_KEY, or name another server with --base-url.")
        self.key_advice = f"Check {variable}." if key else f"Set {variable} (OPENAI_API_KEY goes only to OpenAI)."
        self.origin = f"openai {httpx2.URL(address).host}"
        self.url = f"{address}/chat/completions"
        # OpenAI's newer models refuse the old name, and some compatible servers ignore the new one.
        limit = "max_completion_tokens" if official else "max_tokens"
        options = {"model": model, "temperature": settings.temperature, limit: settings.max_tokens}
        self._options = {name: value for name, value in options.items() if value is not None}
        self._client = httpx2.AsyncClient(transport=Connections(address))
        headers = {"content-type": "application/json", "user-agent": "turnsim"}
        if key:
            headers["authorization"] = f"Bearer {key}"
        self._endpoint = Endpoint(self._client, self.url, headers, settings.timeout)

    def write(self, request: Request, draft: OpenAIDraft) -> bytes:
        system = [{"role": "system", "content": request.system}] if request.system else []
        body: dict[str, Json] = {**self._options, "messages": [*system, *draft.messages]}
        if draft.tools:
            body |= {"tools": draft.tools, "tool_choice": "auto"}
        if request.answer_schema:
            body["response_format"] = answer_format(request.answer_schema)
        return msgspec.json.encode(body)

    async def send(self, request: Request, draft: OpenAIDraft, body: bytes, reply: Reply) -> None:
        await self._endpoint.post(body, reply)

    def read(self, reply: Reply, draft: OpenAIDraft) -> Response:
        return read_reply(reply, draft)

    async def close(self) -> None:
        await self._client.aclose()


class Function(Struct):
    name: str = ""
    arguments: str | dict[str, Json] = ""  # some local servers do not write them as text


class ToolCall(Struct):
    function: Function
    id: str | None = None
    extra_content: Json = None  # where Gemini's compatible endpoint puts a thought signature


class Piece(Struct):
    type: str
    text: str = ""


class Said(Struct):
    content: str | list[Piece] | None = None
    tool_calls: list[ToolCall] | None = None
    function_call: Json = None
    refusal: str | None = None
    reasoning_content: Json = None
    reasoning_details: Json = None


class Choice(Struct):
    message: Said
    finish_reason: str | None = None


class Usage(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Error(Struct):
    message: str | None = None
    code: Json = None
    type: Json = None


class Body(Struct):
    choices: list[Choice] | None = None
    usage: Usage | None = None
    model: str | None = None
    error: Error | str | None = None


def read_reply(reply: Reply, draft: OpenAIDraft) -> Response:
    body = envelope(reply, Body)
    if reply.status != 200 or body.error:
        raise read_error(reply, body.error)
    response = Response(model_version=body.model or "")
    if body.usage:
        response.tokens = Tokens(body.usage.prompt_tokens or 0, body.usage.completion_tokens or 0)
    if not body.choices:
        return failed(response, "empty", "the response has no choice")
    said = body.choices[0].message
    content = said.content or ""
    text = content if isinstance(content, str) else "".join(piece.text for piece in content if piece.type == "text")
    response.finish, response.text = body.choices[0].finish_reason or "", without_thoughts(text)
    if said.refusal:
        return failed(response, "blocked", f"the provider refused: {said.refusal}")
    if response.finish not in NORMAL_ENDS:
        return ended(response, PROBLEMS.get(response.finish))
    made = said.tool_calls or []
    response.calls = draft.calls([(call.id, call.function.name, arguments(call.function, draft)) for call in made])
    thoughts = {name: value for name in ("reasoning_content", "reasoning_details") if (value := getattr(said, name))}
    pairs = zip(response.calls, made, strict=True)
    extras = {call.id: {"extra_content": raw.extra_content} for call, raw in pairs if raw.extra_content}
    if made and (thoughts or extras):
        response.native = {"origin": draft.origin, "message": thoughts, "calls": extras}
    return finished(response, meant_to_call=response.finish == "tool_calls" or bool(said.function_call))


def without_thoughts(text: str) -> str:
    """Local reasoning models put them at the start of the text."""
    return text.partition("</think>")[2].lstrip() if text.lstrip().startswith("<think>") else text


def arguments(function: Function, draft: Draft) -> dict[str, Json]:
    if isinstance(function.arguments, dict):
        return function.arguments
    name = draft.names.real.get(function.name)
    # Some servers write nothing for a tool that takes nothing. For any other tool, nothing means that they were lost.
    if not function.arguments and any(t.name == name and not t.parameters.get("properties") for t in draft.menu.tools):
        return {}
    return decode(function.arguments, dict[str, Json], f"the arguments of {function.name}")


def read_error(reply: Reply, given: Error | str | None) -> Refusal:
    error = given if isinstance(given, Error) else Error(given)
    reason: Reason | None = None
    clues = f"{error.code} {error.type} {error.message or reply.body.decode(errors='replace')}"
    if "insufficient_quota" in clues or (reply.status == 429 and re.search(r"per.?day", clues, re.I)):
        reason = "quota"
    elif SETUP.search(clues):
        reason = "setup"
    elif reply.status == 400 and re.search(r"\bAPI key\b", clues):
        reason = "key"
    elif reply.status in (400, 422) and re.search(r"schema|tools\[|function_parameters", clues, re.I):
        reason = "schema"
    return refusal(reply, error.message or "", reason)
