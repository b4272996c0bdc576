"""Finds argument matchers that no call valid under a tool's schema could satisfy."""

from collections.abc import Iterator
from functools import lru_cache

import msgspec

from fake_tools.contracts import Tool
from fake_tools.matchers import OPERATORS
from fake_tools.schemas import compile_schema
from fake_tools.spec import Misfit
from fake_tools.values import Json, Keys, as_list, brief, is_number, nfc, unknown

_NEEDS_TYPE = {
    "$regex": {"string"},
    "$contains": {"string", "array"},
    "$each": {"array"},
    "$unordered": {"array"},
    "$len": {"string", "array", "object"},
}


class OutOfRange(Misfit):
    """No valid call is in this range. An agent may still try one, so `never` can be about it."""


def impossible_arguments(matcher: Json, tool: Tool, at: Keys) -> Iterator[Misfit]:
    schema = {**tool.parameters, "type": "object"}
    if tool.arguments.declared is not None:
        properties = dict.fromkeys(tool.arguments.declared, True) | schema.get("properties", {})
        schema |= {"properties": properties, "additionalProperties": False}
    return _impossible(matcher, schema, at)


def _impossible(matcher: Json, schema: Json, at: Keys) -> Iterator[Misfit]:
    if not isinstance(schema, dict) or "$ref" in schema:
        return
    types = set(as_list(schema.get("type", [])))

    def unless_typed(wanted: set[str]) -> Iterator[Misfit]:
        if types and not types & wanted:
            yield Misfit(f"{brief(matcher)} can never match: the schema says {' or '.join(sorted(types))}", at)

    if isinstance(matcher, list):
        yield from unless_typed({"array"})
        for index, part in enumerate(matcher):
            yield from _impossible(part, _items(schema), (*at, index))
    elif not isinstance(matcher, dict):
        if reason := _rejection(msgspec.json.encode(schema), nfc(matcher) if isinstance(matcher, str) else matcher):
            options = [option for option in schema.get("enum", ()) if isinstance(option, str)]
            hint = unknown("value", matcher, options) if options else reason
            yield Misfit(f"{brief(matcher)} can never match the tool's schema: {hint}", at)
    elif not matcher and schema.get("required"):
        yield Misfit(f"{{}} matches only an empty mapping, and the schema requires {', '.join(schema['required'])}", at)
    else:
        for key, part in matcher.items():
            if key in _NEEDS_TYPE:
                yield from unless_typed(_NEEDS_TYPE[key])
                if key == "$unordered":
                    yield from _impossible(part, schema, (*at, key))
                elif key == "$contains" and types == {"array"}:
                    yield from _impossible(part, _items(schema), (*at, key))
            elif key in ("$gte", "$lte"):
                yield from unless_typed({"number", "integer"} if is_number(part) else {"string"})
                limit = "maximum" if key == "$gte" else "minimum"
                if is_number(part) and limit in schema and not OPERATORS[key](part, schema[limit]):
                    yield OutOfRange(f"{brief(matcher)} can never match: the schema's {limit} is {schema[limit]}", at)
            elif key == "$one_of":
                reasons = [list(_impossible(option, schema, (*at, key, i))) for i, option in enumerate(part)]
                yield from reasons[0] if all(reasons) else ()
            elif not key.startswith("$"):
                yield from unless_typed({"object"})
                yield from _impossible_key(key, part, schema, (*at, key))


def _items(schema: dict[str, Json]) -> Json:
    return None if "prefixItems" in schema else schema.get("items")


def _impossible_key(key: str, matcher: Json, schema: dict[str, Json], at: Keys) -> Iterator[Misfit]:
    properties = schema.get("properties", {})
    if key not in properties and schema.get("additionalProperties") is False and "patternProperties" not in schema:
        yield Misfit(unknown("argument", key, properties), at)
    elif matcher == {"$absent": True} and key in schema.get("required", ()):
        yield Misfit(f"'{key}' can never be absent: the schema requires it", at)
    else:
        yield from _impossible(matcher, properties.get(key), at)


@lru_cache(maxsize=4096, typed=True)
def _rejection(schema: bytes, value: Json) -> str:
    if b'"$ref"' in schema:  # it points outside this part of the schema
        return ""
    return next((error.message for error in compile_schema(msgspec.json.decode(schema)).iter_errors(value)), "")
