"""The events of a transcript. Everything else (graders, reports, replay) reads these and the case."""

from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct

from fake_tools.contracts import Outcome
from fake_tools.values import Json

Verdict: TypeAlias = Literal["PASS", "FAIL", "REVIEW", "ERROR", "NOT_RUN"]
# Before an agent's name, these make the name of the tool that hands over or delegates to it.
HANDOFF_PREFIX, DELEGATION_PREFIX = "transfer_to_", "ask_"


class Call(Struct):
    """A call as a model wrote it. `id` is unique in its conversation."""

    id: str
    tool: str
    args: dict[str, Json]


class Tokens(Struct):
    input: int = 0
    output: int = 0  # thoughts included


class Problem(Struct):
    """Why there is no usable response, or why an episode broke off."""

    kind: str  # such as provider_error, adapter_error, empty, blocked, cut_off, unparseable, scenario_error
    message: str


class Response(Struct, omit_defaults=True):
    """What a model answered. With a `problem` it is never graded, whatever else it holds."""

    text: str = ""
    calls: list[Call] = []
    problem: Problem | None = None
    finish: str = ""  # the provider's own word
    tokens: Tokens | None = None
    latency_ms: float = 0
    model_version: str = ""
    native: Json = None  # what the provider must get back untouched, such as thought signatures


class Event(Struct, tag_field="kind", kw_only=True, omit_defaults=True):
    seq: int  # the event's place in its transcript, from 0
    agent: str  # the agent that has the floor
    time: str  # the virtual clock

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class UserMessage(Event, tag="user"):
    text: str
    slots: list[str] = []  # the slots that it answers
    unclear: bool = False  # it was not clear which slot was asked for, so the user gave what was left


class ModelTurn(Event, tag="model"):
    """An agent's move: words, calls or both."""

    response: Response
    request: str = ""  # fingerprint of the request, by which a recording is played back
    delegated: bool = False  # a delegate's words go to the agent that asked, not to the user


class ModelAside(Event, tag="model_aside"):
    """A model's response that is not itself a move: a simulated user's, a judge's, or one inside a team's agent."""

    purpose: Literal["user", "judge", "agent"]
    response: Response
    request: str


class ToolCall(Event, tag="tool_call"):
    tool: str
    args: dict[str, Json]
    response: int  # seq of the model event; calls that share it were made in parallel


class Approval(Event, tag="approval"):
    call: int
    tool: str
    approved: bool


class ToolResult(Event, tag="tool_result"):
    call: int
    tool: str
    outcome: Outcome
    result: Json  # what the agent is shown
    fault: str = ""  # the fault's kind
    applied: bool = False  # the tool did its work, whatever the agent is shown


class StateChange(Event, tag="state_change"):
    op: Literal["set", "append", "remove"]
    path: list[str | int]  # empty for the whole state, as read from a live service
    before: Json = None
    value: Json = None
    call: int | None = None


class Handoff(Event, tag="handoff"):
    to: str
    response: int
    reason: str = ""


class Delegation(Event, tag="delegation"):
    to: str
    response: int
    task: str


class DelegateAnswer(Event, tag="delegate_answer"):
    to: str
    delegation: int
    text: str


class Transition(Event, tag="transition"):
    source: str
    target: str


class End(Event, tag="end"):
    reason: Literal["done", "limit", "error"]
    problem: Problem | None = None  # for a limit, its kind is the limit's name
    opaque: bool = False  # the agent lives elsewhere, so its handoffs and inner agents cannot be seen


class Judgement(Event, tag="judgement"):
    """A judge model's answer on one check that the rules left as REVIEW."""

    check: int  # the check's place in the result
    verdict: Verdict  # REVIEW where the judge was unsure or could not be read
    reason: str
    model: str
    prompt: str


AnyEvent: TypeAlias = (
    UserMessage
    | ModelTurn
    | ModelAside
    | ToolCall
    | Approval
    | ToolResult
    | StateChange
    | Handoff
    | Delegation
    | DelegateAnswer
    | Transition
    | End
    | Judgement
)
EVENT_DECODER: msgspec.json.Decoder[AnyEvent] = msgspec.json.Decoder(AnyEvent)
