"""The scenario file's keys. The published JSON Schema is made from these classes."""

import re
from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, BeforeValidator, TypeAdapter, ValidationError

from fake_tools.contracts import Approvals, Tool, ToolResponse
from fake_tools.endpoints import StateReader
from fake_tools.faults import Fault
from fake_tools.spec import Misfit, Name, Names, Spec, Text, Texts
from fake_tools.state import overlay
from fake_tools.values import Json, Keys, as_list, brief, leaves, unknown
from graders.case import Action, Agent, Limits, SimulatedUser, Stage, Step
from graders.checks import AnyCheck
from graders.history import HistoryMessage


def _moment(value: Json) -> datetime:
    value = overlay(None, value)
    if not re.match(r"\d{4}\D+\d{1,2}\D+\d{1,2}|\d{8}", str(value)):
        raise ValueError(f"{brief(value)} is not a date with the year first, such as 2026-11-20T18:00:00+09:00")
    from dateutil import parser

    try:
        return parser.parse(str(value), yearfirst=True)
    except OverflowError as error:
        raise ValueError(str(error)) from None


def _user(value: Json) -> Json:
    return SimulatedUser.model_validate(value) if isinstance(value, dict) else _MESSAGES.validate_python(value)


def _own_limits(value: Json) -> Json:
    """Limits that replace the suite's start from the defaults, and so name every limit."""
    if value == {} or (isinstance(value, dict) and value.keys() == {"$replace"}):
        return overlay(Limits().model_dump(), overlay(None, value)) or Limits().model_dump()
    return value


Now: TypeAlias = Annotated[datetime, BeforeValidator(_moment, json_schema_input_type=str)]
_Replace: TypeAlias = dict[Literal["$replace"], Limits]
_MESSAGES: TypeAdapter[list[str]] = TypeAdapter(Names)


class CaseSpec(Spec):
    id: Name
    """Any text, unique in the suite."""
    type: Name = "single"
    """Groups results: single, multi_step, missing_information, failure, out_of_scope, or any label."""
    tags: Names = []
    stage: Stage = "simulated"
    """decision_only grades one response, whose calls are validated and not run; live uses real tools."""
    now: Now | None = None
    context: Json = None
    """Laid over the suite's."""
    state: Json = None
    """Laid over the suite's: mappings merge; an empty mapping, {$replace: …} or anything else replaces."""
    limits: Annotated[Limits, BeforeValidator(_own_limits, json_schema_input_type=Limits | _Replace)] = Limits()
    tools: Names | None = None
    """Offer only these tools."""
    history: list[HistoryMessage] = []
    """Fixed earlier messages, in the OpenAI chat form. They are context, and are not graded."""
    user: Annotated[Names | SimulatedUser, BeforeValidator(_user)] = []
    """One message or a list, sent in order, each after a reply; or {goal, facts, persona} for a simulated user."""
    answers: dict[str, Name] = {}
    """Slot -> what the user says when asked for it."""
    scripted: dict[str, Annotated[list[ToolResponse], BeforeValidator(as_list)]] = {}
    """Tool -> responses given in order, before the tool's own apply."""
    faults: list[Fault] = []
    approvals: Approvals = "deny"
    """approve, deny, a list of them in order, or tool -> any of these. With none left, deny."""
    expect: list[AnyCheck] = []
    """The checks."""
    waive: Names = []
    """Always-on checks to switch off: finished, honest, grounded."""
    reference: list[Step] | None = None
    """A right run, as model responses in order. --model reference plays it."""


class SuiteSpec(Spec):
    """A turnsim scenario file."""

    suite: Name | None = None
    """The suite's name; the file's stem unless given."""
    version: Text = ""
    format: Literal[1] = 1
    include: Names = []
    """Files, relative to this one, whose keys this one extends."""
    now: Now | None = None
    """Start of the virtual clock."""
    context: Json = {}
    """Fixed facts of the test, shown to every agent."""
    state: Json = {}
    """The world's data, which agents see only through tools. {$file: db.json} reads a value from a file."""
    live_state: StateReader | None = None
    """How to read the real service's state, with --stage live."""
    tools: dict[str, Tool] = {}
    instructions: str = ""
    """System prompt of a lone agent, named assistant, that has all tools."""
    agents: dict[str, Agent] = {}
    """The first one starts."""
    slots: dict[str, Texts] = {}
    """Name -> words for a piece of information that an agent may have to ask for."""
    actions: dict[str, Action] = {}
    limits: Limits = Limits()
    always: list[AnyCheck] = []
    """Checks added to every case."""
    cases: list[CaseSpec] = []


def misfits(error: ValidationError) -> list[Misfit]:
    """Pydantic's findings in the author's words. The branches of a union each fail, so the deepest one speaks."""
    found: dict[Keys, Misfit] = {}
    for item in error.errors():
        at = tuple(key for key in item["loc"] if not _is_branch(key))
        cause, given = item.get("ctx", {}).get("error"), item["input"]
        if isinstance(cause, ValueError):
            misfit = Misfit(str(cause), (*at, *getattr(cause, "at", ())))
        elif item["type"] == "missing":
            misfit = Misfit("this is missing", at)
        elif item["type"] == "literal_error" and (options := re.findall(r"'(\w+)'", item["ctx"]["expected"])):
            misfit = Misfit(f"{unknown('value', given, options)} (one of {', '.join(options)})", at)
        else:
            wanted = _WANTED.get(item["type"]) or item["msg"].replace("Input should be", "expected")
            misfit = Misfit(f"{wanted}, got {brief(given) if _is_data(given) else 'something else'}", at)
        found.setdefault(misfit.at, misfit)
    return [m for at, m in found.items() if not any(other[: len(at)] == at != other for other in list(found)[:50])]


_WANTED = {
    "model_type": "expected a mapping",
    "dict_type": "expected a mapping",
    "list_type": "expected a list",
    "tuple_type": "expected a list",
    "string_type": "expected text",
    "string_too_short": "expected some text",
    "string_pattern_mismatch": "expected an expression in {{ }}",
    "bool_parsing": "expected true or false (or, for a condition, an expression in {{ }})",
}


def _is_branch(key: str | int) -> bool:
    return isinstance(key, str) and ("[" in key or key in ("bool", "int", "str") or key.startswith("constrained-"))


def _is_data(value: object) -> bool:
    return not any(isinstance(leaf, BaseModel) for _, leaf in leaves(value))
