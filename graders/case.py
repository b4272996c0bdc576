"""The one form that every source of cases becomes."""

from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from fake_tools.contracts import Approvals, Tool, ToolResponse
from fake_tools.endpoints import StateReader
from fake_tools.faults import Fault
from fake_tools.spec import Count, Name, Names, Spec, Text, Texts
from fake_tools.state import freeze, overlay
from fake_tools.values import Json, as_text
from graders.checks import ALWAYS_ON, AnyCheck
from graders.checks.base import Check
from graders.events import HANDOFF_PREFIX
from graders.history import HistoryMessage, PastCall, past_calls

Stage: TypeAlias = Literal["simulated", "decision_only", "live"]
Evaluation: TypeAlias = Literal["bfcl_subset", "functionchat", "team_domain", "team_e2e"]

LONE_AGENT = "assistant"
CLOCK_START = datetime(2026, 1, 1, tzinfo=UTC)  # where a case gives no `now`; agents are not shown it


class Agent(Spec):
    instructions: str = ""
    """The agent's system prompt."""
    tools: Names = []
    handoffs: Names = []
    """Agents that it may pass the conversation to, with transfer_to_NAME(reason)."""
    delegates: Names = []
    """Agents that it may give a task to, with ask_NAME(task)."""
    description: str = ""
    """What other agents read about this one when they choose whom to hand over or delegate to."""
    model: Name | None = None
    """A model of its own, in place of the run's."""


class Action(Spec):
    """Something that an agent may claim to have done."""

    words: Texts
    tools: Texts
    """The tools that do it."""


class Limits(Spec):
    model_calls: Count = 30
    """Model responses in one episode."""
    identical_calls: Count = 5
    """The same call with the same arguments, in a row."""


class ScriptedCall(Spec):
    tool: str
    args: dict[str, Json] = {}


class Step(Spec):
    """One response of a scripted model."""

    say: Text | None = None
    call: ScriptedCall | None = None
    calls: list[ScriptedCall] | None = None
    """Parallel calls."""
    handoff: Name | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("a step needs say, call, calls or handoff")
        return self

    @cached_property
    def all_calls(self) -> list[ScriptedCall]:
        handoff = [ScriptedCall(tool=f"{HANDOFF_PREFIX}{self.handoff}", args={"reason": ""})] if self.handoff else []
        return [*([self.call] if self.call else []), *(self.calls or []), *handoff]


class SimulatedUser(Spec):
    """A user played by --user-model."""

    goal: Name
    facts: Json = None
    """What the user knows, and tells when asked."""
    persona: str = ""
    max_turns: Count = 8


class World(Spec):
    """What the cases of a suite share."""

    tools: dict[str, Tool] = {}
    agents: dict[str, Agent] = Field(min_length=1)
    slots: dict[str, Texts] = {}
    actions: dict[str, Action] = {}
    state: Json = {}
    live_state: StateReader | None = None
    lines: dict[str, dict[str, str]] = {}  # tool -> template -> file:line

    @classmethod
    def of_tools(cls, tools: dict[str, Tool], instructions: str = "", **rest: Any) -> Self:
        """A world whose lone agent has all the tools."""
        return cls(tools=tools, agents={LONE_AGENT: Agent(instructions=instructions, tools=list(tools))}, **rest)

    @cached_property
    def frozen_state(self) -> Json:
        return freeze(self.state)

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Room for what is worked out from this world once and used by all its episodes."""
        return {}

    def words_for(self, name: str, kind: Literal["slots", "actions"]) -> tuple[list[str], list[str]]:
        """The words for one slot or action, its name among them, and the words for all the others."""
        if (kind, name) not in self.memo:
            table = self.slots if kind == "slots" else {key: action.words for key, action in self.actions.items()}
            words = {key: list(dict.fromkeys([*table.get(key, ()), key.replace("_", " ")])) for key in (*table, name)}
            self.memo[kind, name] = words.pop(name), [word for rest in words.values() for word in rest]
        found: tuple[list[str], list[str]] = self.memo[kind, name]
        return found


class Case(Spec):
    suite: str
    id: str
    version: str = ""
    evaluation: Evaluation = "team_domain"
    stage: Stage = "simulated"
    type: str = "single"
    tags: list[str] = []
    world: World
    tools: list[str] | None = None  # offer only these
    now: datetime | None = None
    context: Json = {}
    state: Json = None  # laid over the world's
    limits: Limits = Limits()
    history: list[HistoryMessage] = []
    user: list[str] | SimulatedUser
    answers: dict[str, str] = {}
    scripted: dict[str, list[ToolResponse]] = {}
    faults: list[Fault] = []
    approvals: Approvals = "deny"
    expect: list[AnyCheck]
    waive: list[str] = []
    reference: list[Step] | None = None
    unusable: str = ""  # why its source could not be converted: the case is ERROR, and no request is sent
    fork_of: str = ""  # the case that this one was derived from, whose seed it shares
    reuses: list[str] = []  # cases of the same run whose recorded responses answer the same requests here
    origin: str = ""  # file:line
    lines: dict[str, dict[str, str]] = {}  # as in the world, for the case's faults and scripted responses

    @cached_property
    def start_state(self) -> Json:
        shared = self.world.frozen_state
        return shared if self.state is None else freeze(overlay(shared, self.state))

    @cached_property
    def checks(self) -> list[Check]:
        return [*self.expect, *(check for check in ALWAYS_ON if check.name not in self.waive)]

    @cached_property
    def past_calls(self) -> list[PastCall]:
        return past_calls(self.history)

    @property
    def first_agent(self) -> str:
        return next(iter(self.world.agents))

    def offered_to(self, agent: str) -> list[str]:
        """The tools that an agent has. One that the world does not name is inside a team's own agent, and has all."""
        own = self.world.agents[agent].tools if agent in self.world.agents else list(self.world.tools)
        return own if self.tools is None else [name for name in own if name in self.tools]

    def briefing(self, agent: str) -> str:
        """An agent's instructions with the fixed facts of the test: its system prompt, less the time."""
        parts = [self.world.agents[agent].instructions.strip()] if agent in self.world.agents else []
        if self.context:
            parts.append(f"Context: {as_text(self.context)}")
        return "\n\n".join(filter(None, parts))

    def changed(self, **fields: Any) -> "Case":
        """A case like this one. Unlike `model_copy`, it carries over nothing that was cached."""
        return Case(**{name: getattr(self, name) for name in self.model_fields_set} | fields)
