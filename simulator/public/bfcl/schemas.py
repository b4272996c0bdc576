"""BFCL's functions, whose schemas use Python's names for types, as tools with JSON Schema."""

from fake_tools.contracts import Tool
from fake_tools.values import Json, Keys, brief, dotted
from graders.strict_types import PYTHON_TYPES

_RENAMED = {"dict": "object", "float": "number", "tuple": "array"}


class Unconvertible(Exception):
    """The row cannot reach a model whole, so it is not sent at all."""


def as_tools(functions: list[dict[str, Json]]) -> dict[str, Tool]:
    tools: dict[str, Tool] = {}
    for function in functions:
        name = function["name"]
        if name in tools:
            raise Unconvertible(f"two functions are named {name}")
        parameters = _converted(function["parameters"], (name,))
        if parameters.get("type") != "object" or "properties" not in parameters:
            raise Unconvertible(f"the parameters of {name} are not a dict with properties")
        tools[name] = Tool(description=function["description"], parameters=parameters)
    return tools


def _converted(schema: Json, at: Keys) -> dict[str, Json]:
    """Only what is a schema is touched: an argument named `optional` or `type` stays, and so does any default."""
    if not isinstance(schema, dict):
        raise Unconvertible(f"{dotted(at)} is {brief(schema)}, which is no schema")
    result = {key: value for key, value in schema.items() if key != "optional"}
    kind = str(schema.get("type", "any"))
    if kind == "any":
        result.pop("type", None)
    elif (renamed := _RENAMED.get(kind, kind)) in PYTHON_TYPES:
        result["type"] = renamed
    else:
        raise Unconvertible(f"{dotted(at)} has the type {kind}, which JSON Schema lacks")
    if "properties" in schema:
        result["properties"] = {name: _converted(part, (*at, name)) for name, part in schema["properties"].items()}
    if "items" in schema:
        result["items"] = _converted(schema["items"], (*at, "items"))
    return result
