"""What every provider needs to read a server's reply, which may be anything at all."""

import contextlib
import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Literal, TypeAlias, TypeVar

import msgspec

from fake_tools.values import MAX_DEPTH, Json, levels, shorten
from graders.events import Problem, Response

MOST_BYTES = 8 * 2**20
MOST_DIGITS = 100
TOO_LARGE = 10**MOST_DIGITS

Shape = TypeVar("Shape")
Reason: TypeAlias = Literal["key", "setup", "unreachable", "quota", "rate", "busy", "schema", "other"]
REASONS: dict[int, Reason] = {
    **dict.fromkeys([*range(300, 400), 403, 404, 405], "setup"),
    **dict.fromkeys([408, *range(500, 600)], "busy"),
    401: "key",
    402: "quota",
    429: "rate",
}


@dataclass(slots=True)
class Reply:
    """Filled in as it arrives, so that what came before a failure is still recorded."""

    status: int | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""


class Unreadable(Exception):
    """The reply is not what the protocol promises, or is past a limit."""


@dataclass
class Refusal(Exception):
    """The server gave no answer. The reason decides whether to try again, go on or stop the run."""

    reason: Reason
    message: str
    delay: float | None = None  # the wait that the server asked for


def refusal(reply: Reply, said: str = "", reason: Reason | None = None, delay: float | None = None) -> Refusal:
    """What the provider's own reader could not tell is taken from the status, the headers and the bare body."""
    if "location" in reply.headers:
        said = f"a redirect to {reply.headers['location']}, which is not followed"
    said = " ".join((said or reply.body.decode(errors="replace")).split())
    return Refusal(
        reason or REASONS.get(reply.status or 0, "other"),
        f"HTTP {reply.status}: {shorten(said, 500) or 'no message'}",
        retry_after(reply.headers) if delay is None else delay,
    )


def seconds(text: str) -> float | None:
    with contextlib.suppress(ValueError):
        if 0 <= (number := float(text)) < math.inf:
            return number
    return None


def retry_after(headers: Mapping[str, str]) -> float | None:
    if (milliseconds := seconds(headers.get("retry-after-ms", ""))) is not None:
        return milliseconds / 1000
    written = headers.get("retry-after", "")
    with contextlib.suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(written).timestamp() - time.time())
    return seconds(written)


def decode(data: bytes | str, shape: type[Shape], what: str = "the response") -> Shape:
    """Strict JSON: msgspec refuses NaN, infinities, lone surrogates and bytes that are not UTF-8."""
    try:
        value = msgspec.json.decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(f"{what} cannot be read: {error}") from None
    check_limits(value, what)
    return shaped(value, shape, what)


def shaped(value: Json, shape: type[Shape], what: str = "the response") -> Shape:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise Unreadable(f"{what} cannot be read: {error}") from None


def envelope(reply: Reply, shape: type[Shape]) -> Shape:
    """The reply's body, in a shape whose fields are all optional. An error page need not be JSON."""
    try:
        return decode(reply.body.strip() or b"{}", shape)
    except Unreadable:
        if reply.status == 200:
            raise
        return shape()


def check_limits(value: Json, what: str) -> None:
    """Graders and templates recurse over arguments and do arithmetic on them."""
    for depth, level in enumerate(levels(value)):
        if depth == MAX_DEPTH:
            raise Unreadable(f"{what} is nested more than {MAX_DEPTH} deep")
        if any(isinstance(item, int) and abs(item) >= TOO_LARGE for item in level):
            raise Unreadable(f"{what} has an integer of more than {MOST_DIGITS} digits")


def failed(response: Response, kind: str, message: str) -> Response:
    response.problem = Problem(kind, shorten(message, 600))
    return response


def ended(response: Response, kind: str | None, detail: str = "") -> Response:
    """A response that did not end normally. `kind` is None for a finish reason that we do not know."""
    message = f"the response ended with {response.finish or 'no finish reason'}"
    return failed(response, kind or "provider_error", f"{message}: {detail}" if detail else message)


def finished(response: Response, meant_to_call: bool = False) -> Response:
    """The last test of a response that ended normally: silence or a botched call is never a decision not to call."""
    if not response.calls and (meant_to_call or "<tool_call>" in response.text):
        return failed(response, "unparseable", "the model tried to call a tool, but the server gave no readable call")
    if not all(call.tool.strip() for call in response.calls):
        return failed(response, "unparseable", "a call has no name")
    if not response.calls and not response.text.strip():
        return failed(response, "empty", "the response has neither words nor a call")
    return response
