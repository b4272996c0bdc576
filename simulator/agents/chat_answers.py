"""Finds the reply in what a chat endpoint answers. What is no reply must never be graded as one."""

from contextlib import suppress

import msgspec

from fake_tools.state import read
from fake_tools.values import Json, as_text, brief, shorten
from simulator.agents.outside import REPLY_NAMES
from simulator.live.answers import ServiceBroke, value_of

_RECEIPTS = ("Workflow was started", "Accepted")  # n8n's and Make's, where a webhook is not set to wait


def reply_in(status: int, text: str) -> str:
    """Raises ServiceBroke."""
    answer = value_of(text)
    if status >= 400:
        raise ServiceBroke(f"HTTP {status}: {shorten(as_text(answer), 500)}")
    reply = _in_text(answer) if isinstance(answer, str) else _in_data(answer)
    if status == 202 or reply.strip() in _RECEIPTS:
        raise ServiceBroke("it answered before it had done its work; have it respond with its reply")
    return reply


def _in_text(body: str) -> str:
    start = body.strip()
    if start.startswith(("data:", "event:", "{", "[{")) or start.lower().startswith(("<!doctype", "<html")):
        raise ServiceBroke(f"its answer is a stream, a web page or broken JSON, not a reply: {brief(body)}")
    # A web framework writes what a handler returns as JSON: a bare text in quotes, and nothing as null.
    with suppress(msgspec.DecodeError):
        said = msgspec.json.decode(body, type=str | bool | None)
        return said if isinstance(said, str) else ""
    return body


def _role(item: Json) -> Json:
    """LangChain's messages have a `type` for it."""
    return item.get("role") or item.get("type") if isinstance(item, dict) else None


def _in_data(answer: Json) -> str:
    if isinstance(answer, str):
        return answer
    if isinstance(answer, list):  # n8n's items, Rasa's messages, or a whole conversation
        heard = [index for index, item in enumerate(answer) if _role(item) in ("user", "human", "system")]
        items = answer[heard[-1] + 1 :] if heard else answer
        return "\n\n".join(filter(None, (_in_data(item) for item in items if _role(item) not in ("tool", "function"))))
    if isinstance(answer, dict) and not _reports_failure(answer):
        if isinstance(choice := read(answer, ["choices", 0]), dict):
            return _in_choice(choice)
        # Beside an empty reply, or the rest of our request, `message` is the user's, sent back.
        names = [name for name in REPLY_NAMES if name in answer]
        for name in names or (["messages"] if "tools_url" in answer else ["message", "messages"]):
            if answer.get(name) and isinstance(answer[name], str | dict | list):
                return _in_data(answer[name])
        if names:
            return ""
    raise ServiceBroke(f'no reply can be found in its answer, {brief(answer)}; send {{"reply": TEXT}}')


def _reports_failure(answer: dict[str, Json]) -> bool:
    """A flag beside a reply may be about the user's request. Beside a bare `message`, that is the error's."""
    flagged = False in (answer.get("success"), answer.get("ok")) or answer.get("status") in ("error", "failed")
    return bool(answer.get("error")) or (flagged and answer.keys().isdisjoint(REPLY_NAMES))


def _in_choice(choice: dict[str, Json]) -> str:
    if choice.get("finish_reason") in ("length", "content_filter", "error"):
        raise ServiceBroke(f"its reply ended with {choice['finish_reason']}")
    if read(choice, ["message", "tool_calls", 0]):
        raise ServiceBroke("it asks us to run its calls, as a bare model does; for one, use --model openai:NAME")
    return _in_data(choice)
