"""The course's rules for one argument: exact values, and the schema held at every depth."""

from collections.abc import Iterator

from fake_tools.values import Json, Keys, brief, dotted, same
from graders.bfcl.truth import may_be_absent, not_allowed, real_values
from graders.strict_types import has_type


def fault(name: str, value: Json, allowed: list[Json], schema: Json) -> str:
    """What is wrong with the argument; empty if nothing is."""
    if breach := next(_breaches(value, schema, (name,)), ""):
        return breach
    return "" if _among(value, allowed) else not_allowed((name,), allowed, value)


def _breaches(value: Json, schema: Json, at: Keys) -> Iterator[str]:
    if not has_type(value, schema):
        yield f"{dotted(at)}: expected the type {schema['type']}, got {brief(value)}"
        return
    if isinstance(value, list) and "type" in schema:
        # Some lists carry the enum that is meant for their items.
        items = ({"enum": schema["enum"]} if "enum" in schema else {}) | schema.get("items", {})
        for index, item in enumerate(value):
            yield from _breaches(item, items, (*at, index))
        return
    # Some numbers and booleans have their enum written as text, which no value of their type could meet.
    choices = [choice for choice in schema.get("enum", ()) if has_type(choice, schema)]
    if choices and not any(same(choice, value) for choice in choices):
        yield f"{dotted(at)}: {brief(value)} is not in the enum {brief(choices)}"
    if isinstance(value, dict):
        yield from (
            f"{dotted((*at, key))}: missing (required)" for key in schema.get("required", ()) if key not in value
        )
        for key, item in value.items() if (declared := schema.get("properties")) else ():
            if key in declared:
                yield from _breaches(item, declared[key], (*at, key))
            else:
                yield f"{dotted((*at, key))}: not expected"


def _among(value: Json, allowed: Json) -> bool:
    return any(_equals(value, option) for option in real_values(allowed))


def _equals(value: Json, option: Json) -> bool:
    if isinstance(option, dict):
        return (
            isinstance(value, dict)
            and value.keys() <= option.keys()
            and all(_among(value[key], option[key]) if key in value else may_be_absent(option[key]) for key in option)
        )
    if isinstance(option, list):
        return isinstance(value, list) and len(value) == len(option) and all(map(_equals, value, option))
    return same(value, option)
