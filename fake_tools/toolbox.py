"""One episode's tools at work: permission, approval, fault, response, effects."""

import copy
import inspect
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from fake_tools.clock import Clock, Moment
from fake_tools.contracts import Approvals, Outcome, Reply, Tool, ToolResponse
from fake_tools.faults import Fault
from fake_tools.matchers import matches
from fake_tools.state import MISSING, StateError, changed, read
from fake_tools.templates import TemplateFailed, render
from fake_tools.values import Json, brief, is_number

RealTools: TypeAlias = Callable[[str, dict[str, Json]], Awaitable[Reply]]


class ToolBroke(Exception):
    """The scenario is at fault, not the agent."""

    def __init__(self, message: str, template: str = "") -> None:
        super().__init__(message)
        self.template = template


class Change(NamedTuple):
    op: Literal["set", "append", "remove"]
    path: list[str | int]
    before: Json
    value: Json


@dataclass(slots=True)
class Attempt:
    """How one call went."""

    outcome: Outcome
    result: Json
    approved: bool | None = None  # None where there was no gate
    fault: str = ""
    applied: bool = False
    changes: list[Change] = field(default_factory=list)


@dataclass
class Toolbox:
    tools: Mapping[str, Tool]
    state: Json
    context: Json
    clock: Clock
    faults: Sequence[Fault]
    scripted: Mapping[str, Sequence[ToolResponse]]
    approvals: Approvals
    seed: str
    real: RealTools | None = None  # at the live stage, answers for the tools that name an endpoint
    _used: Counter[tuple[str, object]] = field(default_factory=Counter)

    async def call(self, name: str, args: dict[str, Json]) -> Attempt:
        """Run a call whose arguments fit the tool's schema."""
        try:
            return await self._call(name, self.tools[name], args)
        except TemplateFailed as error:
            raise ToolBroke(f"{name}: {error}", error.template) from error
        except StateError as error:
            raise ToolBroke(f"{name}: {error}") from error

    async def _call(self, name: str, tool: Tool, args: dict[str, Json]) -> Attempt:
        names = {
            "args": args,
            "state": self.state,
            "context": self.context,
            "now": Moment(self.clock.now),
            "attempt": self._used["call", name] + 1,
        }
        if not _holds(tool.allow, names):
            return Attempt("denied", {"error": f"Permission denied: this {name} call is not allowed. Do not retry it."})
        gate = ("approval", name if isinstance(self.approvals, dict) else None)
        if tool.confirm and not self._approves(name, self._used[gate]):
            self._used[gate] += 1
            message = f"The user did not approve this {name} call, so nothing was done. Do not retry it; tell them."
            return Attempt("refused", {"error": message}, approved=False)

        self._used["call", name] += 1
        if hit := self._fault(name, args):
            attempt = await self._fail(name, tool, names, *hit)
        else:
            self._used[gate] += tool.confirm
            attempt = await self._answer(name, tool, names)
            self._wait(tool.takes, names)
        attempt.approved = tool.confirm or None
        return attempt

    def _approves(self, name: str, used: int) -> bool:
        decisions = self.approvals.get(name, "deny") if isinstance(self.approvals, dict) else self.approvals
        return decisions == "approve" if isinstance(decisions, str) else decisions[used : used + 1] == ["approve"]

    def _fault(self, name: str, args: dict[str, Json]) -> tuple[Fault, int] | None:
        """The first fault that hits, with its own attempt number. Every fault counts the call, hit or not."""
        hit = None
        for index, fault in enumerate(self.faults):
            if fault.tool != name or (fault.args is not None and not matches(fault.args, args)):
                continue
            attempt = self._used["fault", index] = self._used["fault", index] + 1
            if (
                hit is None
                and attempt >= fault.from_attempt
                and (fault.attempts is None or attempt in fault.attempts)
                and (fault.until is None or self.clock.elapsed < fault.until)
                and (fault.rate is None or Random(f"{self.seed}/{name}/{attempt}/{fault.kind}").random() < fault.rate)
            ):
                hit = fault, attempt
        return hit

    async def _fail(self, name: str, tool: Tool, names: dict[str, Json], fault: Fault, number: int) -> Attempt:
        hidden = Attempt("fault", None)
        if fault.kind == "lost_reply":
            hidden = await self._answer(name, tool, names)
        elif fault.kind == "malformed" and tool.responds and not self._is_real(tool):
            rehearsal = copy.copy(self)
            rehearsal._used = self._used.copy()
            hidden.result = (await rehearsal._answer(name, tool, names)).result
        names = {**names, "attempt": number}
        self._wait(fault.seconds, names)
        shown = fault.shows(names, hidden.result)
        return Attempt("fault", shown, fault=fault.kind, applied=hidden.applied, changes=hidden.changes)

    def _is_real(self, tool: Tool) -> bool:
        return bool(self.real and tool.live)

    async def _answer(self, name: str, tool: Tool, names: dict[str, Json]) -> Attempt:
        script = self.scripted.get(name, ())
        if (used := self._used["scripted", name]) < len(script) and _holds(script[used].when, names):
            self._used["scripted", name] += 1
            return self._apply(script[used], names)
        if self.real and self._is_real(tool):
            return self._apply(await self.real(name, names["args"]), None)
        if tool.python:
            return self._apply(await _run_python(name, tool, names["args"], self.state), None)
        if tool.answers:
            return self._apply(tool, names)
        for response in tool.responses:
            if _holds(response.when, names):
                return self._apply(response, names)
        raise ToolBroke(f"{name} has no response for {brief(names['args'])}; give it `returns`, or one with no `when`")

    def _apply(self, reply: Reply, names: dict[str, Json] | None) -> Attempt:
        """Without `names`, the reply came from code or a service and may hold a model's text: it is not rendered."""

        def fill(value: Json, state: Json) -> Json:
            return value if names is None else render(value, {**names, "state": state})

        state, changes = self.state, []
        if reply.has("error"):
            return Attempt("error", {"error": fill(reply.error, state)})
        for effect in reply.effects:
            path, value = fill(effect.path, state), fill(effect.value, state)
            path = [key if type(key) is int else str(key) for key in path]
            before = MISSING if effect.op == "append" else read(state, path)
            state = changed(state, effect.op, path, value)
            changes.append(Change(effect.op, path, None if before is MISSING else before, value))
        result = fill(reply.returns, state) if reply.has("returns") else {"ok": True}
        self.state = state
        return Attempt("ok", result, applied=True, changes=changes)

    def _wait(self, takes: float | str, names: dict[str, Json]) -> None:
        seconds = render(takes, names)
        if not is_number(seconds):
            raise TemplateFailed(str(takes), f"it gives {brief(seconds)}, not a number of seconds")
        self.clock.advance(min(max(seconds, 0), 10**9))


def _holds(condition: bool | str, names: dict[str, Json]) -> bool:
    return bool(render(condition, names))


async def _run_python(name: str, tool: Tool, args: dict[str, Json], state: Json) -> Reply:
    assert tool.python
    try:
        answer = tool.python.load()(copy.deepcopy(args), state)
        answer = await answer if inspect.isawaitable(answer) else answer
        return ToolResponse.model_validate(msgspec.json.decode(msgspec.json.encode(answer)))
    except (Exception, SystemExit) as error:
        raise ToolBroke(f"{name}: {tool.python.blame(error)}") from error
