"""Call patterns: which calls, handoffs and delegations a check is about."""

from typing import Annotated, Self, TypeAlias, get_args

from pydantic import BeforeValidator, model_validator

from fake_tools.contracts import Outcome
from fake_tools.matchers import Matcher, matches
from fake_tools.spec import Misfit, Name, Spec
from fake_tools.values import Json, as_json, as_text, leaves, shorten, unknown
from graders.events import DELEGATION_PREFIX, HANDOFF_PREFIX, Delegation, Handoff
from graders.transcript import CallMade, Move

_KINDS = ({"tool", "args", "outcome", "agent"}, {"handoff", "agent"}, {"delegate", "task", "agent"})


def named_by(matcher: Json) -> list[str]:
    """The names that a matcher spells out."""
    if not isinstance(matcher, dict):
        return [matcher] if isinstance(matcher, str) else []
    return [leaf for at, leaf in leaves(matcher) if isinstance(leaf, str) and not {"$regex", "$contains"} & set(at)]


class CallPattern(Spec):
    tool: Matcher = None
    """The tool's name."""
    args: Matcher = None
    agent: Matcher = None
    """The agent that made the call."""
    outcome: Matcher = None
    """ok, error, invalid, denied, refused or fault."""
    handoff: Name | None = None
    """A handoff to this agent, in place of a call."""
    delegate: Name | None = None
    """A delegation to this agent, in place of a call."""
    task: Matcher = None
    """The task of that delegation."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        keys = {key for key in self.model_fields_set if getattr(self, key) is not None}
        if not keys or not any(map(keys.issubset, _KINDS)) or ("task" in keys and not self.delegate):
            raise Misfit("a pattern is a tool's name, {tool, args, agent, outcome}, {handoff} or {delegate, task}")
        for key in keys & {"tool", "agent", "outcome", "args"}:
            part = getattr(self, key)
            if not isinstance(part, dict) and (key == "args" or not isinstance(part, str)):
                raise Misfit(
                    "args is a mapping" if key == "args" else f"{key} is a name, or {{$one_of: [...]}}", (key,)
                )
        for outcome in named_by(self.outcome):
            if outcome not in get_args(Outcome):
                raise Misfit(unknown("outcome", outcome, get_args(Outcome)), ("outcome",))
        return self

    @property
    def is_call(self) -> bool:
        return not (self.handoff or self.delegate)

    @property
    def about_agents(self) -> bool:
        return not self.is_call or self.agent is not None

    def is_for(self, call: CallMade) -> bool:
        """Whether the call is to this pattern's tool, whatever else is wrong with it."""
        return self.is_call and _allows(self.tool, call.tool)

    def fits(self, move: Move) -> bool:
        """Whether the move does what the pattern expects. An invalid call does only if the pattern names that."""
        if isinstance(move, CallMade) and move.outcome == "invalid":
            return "invalid" in named_by(self.outcome) and self.attempted_by(move)
        return self.attempted_by(move)

    def attempted_by(self, move: Move) -> bool:
        if not _allows(self.agent, move.agent):
            return False
        if isinstance(move, Handoff):
            return move.to == self.handoff
        if isinstance(move, Delegation):
            return move.to == self.delegate and _allows(self.task, move.task)
        if self.handoff:  # tried by an agent that has no such handoff
            return move.tool == f"{HANDOFF_PREFIX}{self.handoff}"
        if self.delegate:
            return move.tool == f"{DELEGATION_PREFIX}{self.delegate}" and _allows(self.task, move.args.get("task"))
        # A call that is only validated has gone as well as it can.
        outcome = _allows(self.outcome, move.outcome) or (move.outcome == "valid" and matches(self.outcome, "ok"))
        return outcome and self.is_for(move) and _allows(self.args, move.args)

    def __str__(self) -> str:
        if self.handoff:
            text = f"a handoff to {self.handoff}"
        elif self.delegate:
            text = f"a delegation to {self.delegate}" + (f" with task {as_json(self.task)}" if self.task else "")
        else:
            text = as_text(self.tool or "a call") + ("" if self.args is None else f" {shorten(as_json(self.args))}")
        text += f" by {as_text(self.agent)}" if self.agent else ""
        return text + (f" with outcome {as_text(self.outcome)}" if self.outcome else "")


def _allows(matcher: Json, value: Json) -> bool:
    return matcher is None or matches(matcher, value)


def spell(move: Move) -> str:
    if isinstance(move, CallMade):
        return str(move) if move.outcome in ("ok", "valid", None) else f"{move} [{move.outcome}]"
    return f"a {move.kind} to {move.to}"


Pattern: TypeAlias = Annotated[
    CallPattern,
    BeforeValidator(
        lambda value: {"tool": value} if isinstance(value, str) else value, json_schema_input_type=str | CallPattern
    ),
]
