"""A tool as its author describes it."""

from functools import cached_property
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from fake_tools.endpoints import Endpoint
from fake_tools.schemas import Arguments
from fake_tools.spec import Names, Python, Seconds, Spec, Template
from fake_tools.state import Path
from fake_tools.values import Json

# `valid` is the outcome at the decision_only stage, where a call is checked and not run.
Outcome: TypeAlias = Literal["ok", "error", "invalid", "denied", "refused", "fault", "valid"]
Decision: TypeAlias = Literal["approve", "deny"]
Approvals: TypeAlias = Decision | list[Decision] | dict[str, Decision | list[Decision]]
Condition: TypeAlias = bool | Annotated[str, Field(pattern=r"(?s)^\s*\{\{.*\}\}\s*$")]


class Effect(Spec):
    """One change to the state: `set` or `append` with a `value`, or `remove`."""

    set: Path | None = None
    append: Path | None = None
    remove: Path | None = None
    value: Json = None

    @model_validator(mode="after")
    def _one_operation(self) -> Self:
        if [self.set, self.append, self.remove].count(None) != 2:
            raise ValueError("an effect needs exactly one of set, append and remove")
        if self.has("value") == (self.op == "remove"):
            raise ValueError("set and append need a value, and remove takes none")
        return self

    @property
    def op(self) -> Literal["set", "append", "remove"]:
        return "set" if self.set else "append" if self.append else "remove"

    @property
    def path(self) -> list[str | int]:
        return self.set or self.append or self.remove or []


class Reply(Spec):
    """What a tool answers."""

    returns: Json = None
    """The result, with outcome `ok`. It sees the state after the effects."""
    error: Json = None
    """An error for the agent to read, with outcome `error`."""
    effects: list[Effect] = []
    """Changes to the state. They apply with `returns` only, all or none."""

    @model_validator(mode="after")
    def _returns_or_fails(self) -> Self:
        if self.has("returns") and self.has("error"):
            raise ValueError("give returns or error, not both")
        return self

    @property
    def answers(self) -> bool:
        return self.has("returns") or self.has("error") or bool(self.effects)


class ToolResponse(Reply):
    when: Condition = True
    """A condition in {{ }}. It sees the state before the effects."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.answers:
            raise ValueError("a response needs returns or error")
        return self


class Tool(Reply):
    description: str = ""
    """What the model reads to choose this tool."""
    parameters: dict[str, Json] = Field(default_factory=lambda: {"type": "object", "properties": {}})
    """JSON Schema of the arguments."""
    allow: Condition = True
    """A condition in {{ }}. False gives outcome `denied`."""
    confirm: bool = False
    """An approval gate comes first. A denial gives outcome `refused`."""
    responses: list[ToolResponse] = []
    """Responses, of which the first whose `when` holds is used."""
    python: Python | None = None
    """file.py:function, given the arguments and the state; it returns a response."""
    takes: Seconds | Template = 0.0
    """Seconds that the call moves the virtual clock."""
    grounded: Names = []
    """Arguments whose value must come from something the agent was shown."""
    live: Endpoint | None = None
    """The real tool, used only with --stage live."""

    @model_validator(mode="after")
    def _one_way_to_answer(self) -> Self:
        if self.answers + bool(self.responses) + bool(self.python) > 1:
            raise ValueError("a tool answers in one way: returns or error (with effects), responses, or python")
        return self

    @property
    def responds(self) -> bool:
        """Whether it can be run as a fake tool."""
        return self.answers or bool(self.responses or self.python)

    @property
    def all_effects(self) -> list[Effect]:
        return [effect for reply in (self, *self.responses) for effect in reply.effects]

    @cached_property
    def arguments(self) -> Arguments:
        return Arguments(self.parameters)
