"""The bodies of Gemini's generateContent."""

import re
from collections import deque

import msgspec
from msgspec import Struct

from fake_tools.values import Json
from graders.events import Call, Response, Tokens
from simulator.models.base import Declaration, Menu, Message, Request
from simulator.models.providers.reading import (
    Reason,
    Refusal,
    Reply,
    ended,
    envelope,
    failed,
    finished,
    refusal,
    seconds,
    shaped,
)
from simulator.models.providers.writing import Draft, Unsendable, encoded

BYPASS = "skip_thought_signature_validator"
BLOCKED = (
    *("SAFETY", "RECITATION", "LANGUAGE", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII", "MODEL_ARMOR", "ESCALATION"),
    *("PUP_LIMITED_DISABLED", "IMAGE_SAFETY", "IMAGE_PROHIBITED_CONTENT", "IMAGE_RECITATION"),
)
MALFORMED = ("MALFORMED_FUNCTION_CALL", "MALFORMED_RESPONSE", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS")
PROBLEMS = {
    **dict.fromkeys(BLOCKED, "blocked"),
    **dict.fromkeys(MALFORMED, "unparseable"),
    "MAX_TOKENS": "cut_off",
    "CONTINUATION": "cut_off",
    "MISSING_THOUGHT_SIGNATURE": "adapter_error",
}


class GeminiDraft(Draft):
    allowed_name = re.compile(r"[A-Za-z_][A-Za-z0-9_.:-]{0,63}")
    rejects_undefined_required = True

    def __init__(self, menu: Menu, origin: str) -> None:
        super().__init__(menu, origin)
        self.contents: list[msgspec.Raw] = []
        self.last: dict[str, Json] = {"role": None}  # the last of them, which may yet get more parts
        self._addresses: deque[dict[str, str]] = deque()  # the id and name that each coming result must carry
        self._results: list[Json] = []
        self._bypassed: dict[int, msgspec.Raw] = {}  # place in `contents` -> that turn without the bypass

    def declare(self, tools: list[Declaration]) -> Json:
        # `parameters` takes only a part of JSON Schema; this field takes it as it is.
        declared = [
            {"name": tool.name, "description": tool.description, "parametersJsonSchema": tool.parameters}
            for tool in tools
        ]
        return encoded([{"functionDeclarations": declared}])

    def _add(self, role: str, parts: list[Json]) -> None:
        self.last = {"role": role, "parts": parts}
        self.contents.append(encoded(self.last))

    def add_user(self, text: str) -> None:
        if not text:
            raise Unsendable("a user's message is empty")
        # Signatures are checked only after the user's last words, and the bypass is said to cost quality.
        for place, plain in self._bypassed.items():
            self.contents[place] = plain
        self._bypassed.clear()
        self._add("user", [{"text": text}])

    def add_assistant(self, message: Message, native: dict[str, Json]) -> None:
        parts = native.get("parts", [])
        if not parts or sum("functionCall" in part for part in parts) != len(message.calls):
            parts = [{"text": message.text}] if message.text else []
            for call in message.calls:
                parts.append({"functionCall": {"id": call.id, "name": self.names.wire[call.tool], "args": call.args}})
        if not parts:
            return
        if self.last["role"] == "model":  # calls must come straight after a user's turn
            self.contents.pop()
            parts = self.last["parts"] + parts
        elif message.calls and not self.contents:
            raise Unsendable("the conversation starts with a call, and Gemini needs a user's message before it")
        self._add("model", parts)
        calling = [part for part in parts if "functionCall" in part]
        for made in (part["functionCall"] for part in calling):
            self._addresses.append({key: made[key] for key in ("id", "name") if key in made})
        if calling and not calling[0].get("thoughtSignature"):
            signed = [{**part, "thoughtSignature": BYPASS} if part is calling[0] else part for part in parts]
            self._bypassed[len(self.contents) - 1] = self.contents[-1]
            self.contents[-1] = encoded({"role": "model", "parts": signed})

    def add_result(self, call: Call, result: Json) -> None:
        response = result if isinstance(result, dict) else {"output": result}
        self._results.append({"functionResponse": {**self._addresses.popleft(), "response": response}})
        if not self._addresses:  # the results of parallel calls share one turn
            self._add("user", self._results)
            self._results = []


def write_request(request: Request, draft: GeminiDraft, config: dict[str, Json]) -> dict[str, Json]:
    if draft.last["role"] != "user":
        raise Unsendable("the conversation must end with a user's message or a tool's result")
    body: dict[str, Json] = {"contents": draft.contents}
    if request.system:
        body["systemInstruction"] = {"parts": [{"text": request.system}]}
    if draft.tools:
        body |= {"tools": draft.tools, "toolConfig": {"functionCallingConfig": {"mode": "AUTO"}}}
    if request.answer_schema:
        config = {**config, "responseMimeType": "application/json", "responseJsonSchema": request.answer_schema}
    if config:
        body["generationConfig"] = config
    return body


class Shape(Struct, rename="camel"):
    """The fields that we read. Others are ignored."""


class FunctionCall(Shape):
    name: str = ""
    id: str | None = None
    args: dict[str, Json] = {}


class Part(Shape):
    text: str = ""
    thought: bool = False
    thought_signature: str = ""
    function_call: FunctionCall | msgspec.UnsetType = msgspec.UNSET


class Content(Shape):
    parts: list[dict[str, Json]] = []


class Candidate(Shape):
    content: Content | None = None
    finish_reason: str = ""
    finish_message: str = ""


class Usage(Shape):
    prompt_token_count: int = 0
    tool_use_prompt_token_count: int = 0
    candidates_token_count: int = 0
    thoughts_token_count: int = 0


class Feedback(Shape):
    block_reason: str = ""


class Violation(Shape):
    quota_id: str = ""
    quota_value: str | int = ""


class Detail(Shape):
    reason: str = ""
    retry_delay: str = ""
    violations: list[Violation] = []


class Error(Shape):
    message: str = ""
    status: str = ""
    details: list[Detail] = []


class Body(Shape):
    candidates: list[Candidate] = []
    prompt_feedback: Feedback | None = None
    usage_metadata: Usage | None = None
    model_version: str = ""
    error: Error | None = None


def read_reply(reply: Reply, draft: GeminiDraft) -> Response:
    body = envelope(reply, Body)
    if reply.status != 200 or body.error:
        raise read_error(reply, body.error or Error())
    response = Response(model_version=body.model_version)
    if usage := body.usage_metadata:
        response.tokens = Tokens(
            usage.prompt_token_count + usage.tool_use_prompt_token_count,
            usage.candidates_token_count + usage.thoughts_token_count,
        )
    if body.prompt_feedback and body.prompt_feedback.block_reason:
        return failed(response, "blocked", f"the prompt was blocked: {body.prompt_feedback.block_reason}")
    if not body.candidates:
        return failed(response, "empty", "the response has no candidate")
    candidate = body.candidates[0]
    written = candidate.content.parts if candidate.content else []
    parts = shaped(written, list[Part])
    response.finish = candidate.finish_reason
    response.text = "".join(part.text for part in parts if not part.thought)
    if response.finish != "STOP":
        return ended(response, PROBLEMS.get(response.finish), candidate.finish_message)
    made = [part.function_call for part in parts if isinstance(part.function_call, FunctionCall)]
    response.calls = draft.calls([(call.id, call.name, call.args) for call in made])
    # Gemini writes empty parts that it would refuse to be sent.
    kept = [raw for raw, part in zip(written, parts, strict=True) if part.text or raw.keys() - {"text", "thought"}]
    if made or any(part.thought_signature for part in parts):
        response.native = {"origin": draft.origin, "parts": kept}
    return finished(response)


def read_error(reply: Reply, error: Error) -> Refusal:
    reason: Reason | None = None
    said = error.message
    violations = [violation for detail in error.details for violation in detail.violations]
    about_key = any(detail.reason.startswith("API_KEY_") for detail in error.details) or "API key" in said
    if about_key and reply.status in (400, 403):
        reason = "key"
    elif reply.status == 429:
        # A spent day and a model with no free quota both come with a short, useless retryDelay.
        spent = any("PerDay" in item.quota_id or item.quota_value in ("0", 0) for item in violations)
        reason = "quota" if spent or re.search(r"limit: 0(?!\.?\d)|per.day", said) else None
    elif reply.status == 400:
        if error.status == "FAILED_PRECONDITION" or "is not enabled for" in said:
            reason = "setup"
        elif re.search(r"function.?declaration|schema|tools\[", said, re.IGNORECASE):
            reason = "schema"
    delays = (seconds(detail.retry_delay.removesuffix("s")) for detail in error.details if detail.retry_delay)
    return refusal(reply, said, reason, next(delays, None))
