"""A case's fixed earlier messages, in the OpenAI chat form."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

import msgspec
from pydantic import BeforeValidator

from fake_tools.spec import Misfit, Spec, Text
from fake_tools.values import Json, as_text
from graders.events import Call

_FAILURES = (
    "error", "fail", "exception", "denied", "permission denied", "refused", "timeout", "timed out",
    "오류", "에러", "실패", "거부", "시간 초과",
)  # fmt: skip


def _parsed(value: Json) -> Json:
    try:
        return msgspec.json.decode(value) if isinstance(value, str) else value
    except msgspec.DecodeError:
        return value


def _joined(content: Json) -> Json:
    """The chat form may give a message as a list of text parts."""
    parts = content if isinstance(content, list) else []
    if parts and all(isinstance(p, dict) and p.keys() == {"type", "text"} and p["type"] == "text" for p in parts):
        return "\n".join(as_text(part["text"]) for part in parts)
    return content


class HistoryFunction(Spec):
    name: str
    arguments: Annotated[dict[str, Json], BeforeValidator(_parsed, json_schema_input_type=dict[str, Json] | str)] = {}


class HistoryCall(Spec):
    id: Text = ""
    type: Literal["function"] = "function"
    function: HistoryFunction


class HistoryMessage(Spec):
    role: Literal["system", "user", "assistant", "tool"]
    content: Annotated[Json, BeforeValidator(_joined)] = None
    tool_calls: list[HistoryCall] | None = None
    tool_call_id: Text = ""
    name: str = ""

    @property
    def text(self) -> str:
        return "" if self.content is None else as_text(self.content)


class PastCall(NamedTuple):
    message: int  # the place in the history of the message that made it
    call: Call
    result: Json

    @property
    def ok(self) -> bool:
        """A history records no outcome, so it is read from the result."""
        if isinstance(self.result, dict):
            status = self.result.get("status")
            failed = _tells_of_failure(status) or (type(status) is int and status >= 400)
            refused = self.result.get("ok") is False or self.result.get("success") is False
            return not (failed or refused or self.result.get("error"))
        return not _tells_of_failure(self.result)


def _tells_of_failure(text: Json) -> bool:
    return isinstance(text, str) and text.lstrip().casefold().startswith(_FAILURES)


def past_calls(history: Sequence[HistoryMessage]) -> list[PastCall]:
    """Each call with its result, under a new id, because real histories often use one id throughout."""
    found: list[PastCall] = []
    results = {index for index, message in enumerate(history) if message.role == "tool"}
    for index, message in enumerate(history):
        calls = message.tool_calls or []
        places = [place for place in range(index + 1, index + 1 + len(calls)) if place in results]
        if len(places) < len(calls):
            raise Misfit("each call in a history needs a tool message straight after it", ("history", index))
        for call in calls:
            place = next((place for place in places if history[place].tool_call_id == call.id), places[0])
            places.remove(place)
            results.remove(place)
            renamed = Call(f"history_{len(found) + 1}", call.function.name, call.function.arguments)
            parsed = _parsed(history[place].content)
            found.append(PastCall(index, renamed, parsed if isinstance(parsed, dict | list) else history[place].text))
    if results:
        raise Misfit("this tool message answers no call", ("history", min(results)))
    return found
