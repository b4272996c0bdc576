"""Failures that a case injects in front of a tool."""

from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import BeforeValidator, Field, model_validator

from fake_tools.matchers import Matcher
from fake_tools.spec import Count, Misfit, Name, Seconds, Spec, Template, Text
from fake_tools.templates import render
from fake_tools.values import Json, as_json, as_list

FaultKind: TypeAlias = Literal["timeout", "error", "rate_limit", "empty", "malformed", "stale", "lost_reply"]
FAULT_KINDS: tuple[FaultKind, ...] = get_args(FaultKind)

TIMEOUT_SECONDS = 30


class Fault(Spec):
    tool: Name
    kind: FaultKind
    args: Matcher = None
    """Hit only the calls whose arguments match."""
    attempts: Annotated[list[Count], BeforeValidator(as_list), Field(min_length=1)] | None = None
    """Hit only these attempts, counted from 1 among the calls that match `args`."""
    from_attempt: Count = 1
    """Hit only from this attempt on."""
    until: Seconds | None = None
    """Hit only until so many virtual seconds have passed."""
    rate: Annotated[float, Field(strict=True, ge=0, le=1)] | None = None
    """Hit this share of the calls, drawn from the run's seed."""
    status: int | Template | None = None
    """The status of an `error`: 500 unless given."""
    message: Text | None = None
    """The words that the agent gets."""
    retry_after: Seconds | Template = 30.0
    """For `rate_limit`."""
    returns: Json = None
    """For `stale`: the old data."""
    takes: Seconds | Template | None = None
    """Seconds that the fault moves the clock: 30 for `timeout` and `lost_reply`, else 0."""

    @model_validator(mode="after")
    def _stale_has_data(self) -> Self:
        if self.has("returns") != (self.kind == "stale"):
            raise Misfit("a stale fault needs `returns`, and no other kind takes it", ("kind",))
        return self

    @property
    def seconds(self) -> float | str:
        if self.takes is not None:
            return self.takes
        return TIMEOUT_SECONDS if self.kind in ("timeout", "lost_reply") else 0

    def shows(self, names: dict[str, Json], answer: Json) -> Json:
        """What the agent gets. `answer` is what the tool would have said, where the kind needs it."""
        message = render(self.message, names)
        match self.kind:
            case "timeout" | "lost_reply":  # alike on purpose: an agent cannot tell whether the work was done
                return {"error": message or "The call timed out with no answer. It may or may not have gone through."}
            case "error":
                return {"error": message or "The service failed.", "status": render(self.status, names) or 500}
            case "rate_limit":
                wait = render(self.retry_after, names)
                wait = int(wait) if isinstance(wait, float) and wait.is_integer() else wait
                return {"error": message or "Too many requests. Try again later.", "status": 429, "retry_after": wait}
            case "empty":
                return ""
            case "malformed":
                text = as_json(answer if isinstance(answer, dict | list) and answer else {"result": answer})
                return text[: len(text) // 2]
            case "stale":
                return render(self.returns, names)
