"""What every provider needs to put tools and messages into its own form, each of them only once."""

import copy
import re
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import ClassVar, Self

import msgspec

from fake_tools.values import Json, as_list, brief, dotted
from graders.events import Call
from simulator.models.base import Declaration, Menu, Message, Request

JSON_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")
LONGEST_NAME = 64


class Unsendable(Exception):
    """The request cannot reach this provider whole, so it is not sent at all."""


def encoded(value: Json) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(value))


class Names:
    """Tools' names on the wire. A name that the provider takes is kept; another gets an alias that no tool has."""

    def __init__(self, allowed: re.Pattern[str]) -> None:
        self.allowed = allowed
        self.wire: dict[str, str] = {}
        self.real: dict[str, str] = {}
        self.aliases: dict[str, str] = {}

    def add(self, name: str) -> str:
        if name not in self.wire:
            wire = self.wire[name] = next(option for option in self._options(name) if option not in self.real)
            self.real[wire] = name
            if wire != name:
                self.aliases[wire] = name
        return self.wire[name]

    def _options(self, name: str) -> Iterator[str]:
        if self.allowed.fullmatch(name):
            yield name
        from slugify import slugify

        stem = slugify(name, separator="_", lowercase=False)
        stem = stem if stem[:1].isalpha() else f"tool_{stem}"
        yield stem[:LONGEST_NAME]
        for number in count(2):
            yield f"{stem[: LONGEST_NAME - len(str(number)) - 1]}_{number}"

    def copy(self) -> "Names":
        other = Names(self.allowed)
        other.wire, other.real, other.aliases = dict(self.wire), dict(self.real), dict(self.aliases)
        return other


class Draft(ABC):
    """One conversation and one menu in a provider's form. It grows as the conversation does."""

    allowed_name: ClassVar[re.Pattern[str]]
    rejects_undefined_required: ClassVar[bool] = False

    def __init__(self, menu: Menu, origin: str) -> None:
        if type(self) not in menu.converted:
            menu.converted[type(self)] = self._convert_menu(menu)
        names, self.tools = menu.converted[type(self)]
        self.names: Names = names.copy()  # calls to tools that are off the menu add to it
        self.menu = menu
        self.origin = origin
        self.ids: set[str] = set()
        self._converted = 0
        self._unanswered: deque[Call] = deque()

    @classmethod
    def of(cls, request: Request, origin: str) -> Self:
        """`origin` tags `Response.native`, so that no provider is sent what belongs to another."""
        # Aliases depend on the menu, so each menu has a draft of its own.
        key, drafts = (origin, request.menu.fingerprint), request.conversation.converted
        # Out of the store while it changes: one that fails half way must not be used again.
        draft: Self = drafts.pop(key, None) or cls(request.menu, origin)
        draft._catch_up(request.conversation.messages)
        drafts[key] = draft
        return draft

    def _convert_menu(self, menu: Menu) -> tuple[Names, Json]:
        names = Names(self.allowed_name)
        for tool in sorted(menu.tools, key=lambda tool: not self.allowed_name.fullmatch(tool.name)):
            if tool.name in names.wire:
                raise Unsendable(f"two tools are named {tool.name}")
            names.add(tool.name)
        tools = [Declaration(names.wire[tool.name], tool.description, self._schema(tool)) for tool in menu.tools]
        return names, self.declare(tools) if tools else None

    def _schema(self, tool: Declaration) -> Json:
        """The tool's own schema. The only additions are two defaults that providers want spelt out."""
        schema = copy.deepcopy(tool.parameters)
        if schema.setdefault("type", "object") != "object":
            raise Unsendable(f"the parameters of {tool.name} are not an object")
        for at, node, defined in subschemas(schema, (tool.name,)):
            types = as_list(node.get("type", []))
            if strange := [name for name in types if name not in JSON_TYPES]:
                raise Unsendable(f"{dotted(at)} has the type {brief(strange[0])}, which JSON Schema lacks")
            if "array" in types:
                node.setdefault("items", {})
            missing = [name for name in as_list(node.get("required", [])) if name not in defined]
            if missing and self.rejects_undefined_required:
                raise Unsendable(f"{dotted(at)} requires {brief(missing[0])}, which is not among its properties")
        return schema

    def _catch_up(self, messages: list[Message]) -> None:
        for message in messages[self._converted :]:
            if message.role == "tool":
                if not (self._unanswered and message.call and self._unanswered[0].id == message.call.id):
                    raise Unsendable("the conversation has a tool result that does not follow its call")
                self.add_result(self._unanswered.popleft(), message.result)
                continue
            self._require_results()
            if message.role == "user":
                self.add_user(message.text)
                continue
            for call in message.calls:
                self.names.add(call.tool)
                self.ids.add(call.id)
            self._unanswered.extend(message.calls)
            ours = isinstance(message.native, dict) and message.native.get("origin") == self.origin
            self.add_assistant(message, message.native if ours else {})
        self._converted = len(messages)
        self._require_results()

    def _require_results(self) -> None:
        if self._unanswered:
            raise Unsendable(f"the conversation has a call to {self._unanswered[0].tool} with no result")

    def calls(self, written: list[tuple[str | None, str, dict[str, Json]]]) -> list[Call]:
        """A response's calls (id, name on the wire, arguments) under their real names, with ids that are unique."""
        taken = self.ids | {id for id, _, _ in written if id}
        # Nine letters and digits: the one form of id that every provider takes.
        spare = (id for number in count(len(self.ids) + 1) if (id := f"call{number:05}") not in taken)
        calls: dict[str, Call] = {}
        for given, name, args in written:
            id = given if given and given not in self.ids and given not in calls else next(spare)
            calls[id] = Call(id, self.names.real.get(name, name), args)
        return list(calls.values())

    @abstractmethod
    def declare(self, tools: list[Declaration]) -> Json: ...

    @abstractmethod
    def add_user(self, text: str) -> None: ...

    @abstractmethod
    def add_assistant(self, message: Message, native: dict[str, Json]) -> None: ...

    @abstractmethod
    def add_result(self, call: Call, result: Json) -> None: ...


def subschemas(
    node: Json, at: tuple[str | int, ...], outer: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str | int, ...], dict[str, Json], tuple[str, ...]]]:
    """Each schema within a schema: its path, itself, and the properties that it may require."""
    if not isinstance(node, dict):
        return
    named = {key: node[key] for key in ("properties", "$defs", "definitions") if isinstance(node.get(key), dict)}
    defined = (*outer, *named.get("properties", ()))
    yield at, node, defined
    for members in named.values():
        for name, member in members.items():
            yield from subschemas(member, (*at, name))
    for key in ("items", "prefixItems", "additionalProperties"):
        for member in as_list(node.get(key)):
            yield from subschemas(member, (*at, key))
    for key in ("anyOf", "oneOf", "allOf"):
        for member in as_list(node.get(key)):
            yield from subschemas(member, (*at, key), defined)
