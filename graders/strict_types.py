"""Types as the public benchmarks mean them. JSON Schema itself would take 5.0 for an integer."""

from fake_tools.values import Json

PYTHON_TYPES: dict[str, type] = {
    "string": str,
    "integer": int,
    "number": float,
    "boolean": bool,
    "array": list,
    "object": dict,
}


def has_type(value: Json, schema: Json) -> bool:
    """A number takes an integer, an integer takes only an integer, and a schema with no type takes anything."""
    wanted = PYTHON_TYPES.get(schema.get("type"))
    return wanted is None or type(value) is wanted or (wanted is float and type(value) is int)
