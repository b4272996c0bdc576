"""The leaderboard's rules for one argument, leniencies and all.

Values are compared with Python's `==` on purpose: the leaderboard does, so inside a list or an object `true` is `1`.
The marker for an optional argument is compared like any other value, so empty text and an empty list can match it.
"""

from fake_tools.values import Json, brief
from graders.bfcl.truth import OPTIONAL, not_allowed, real_values
from graders.strict_types import PYTHON_TYPES

_LOOSE = str.maketrans("'", '"', " ,./-_*^")


def fault(name: str, value: Json, allowed: list[Json], schema: Json) -> str:
    """What is wrong with the argument; empty if nothing is."""
    declared, written = _declared_type(schema), _written_type(allowed)
    items = _declared_type(schema.get("items", {})) if declared is list else None
    given: Json = float(value) if declared is float and type(value) is int else value
    if type(given) not in (declared, written):
        return f"{name}: expected the type {schema.get('type', 'string')}, got {brief(value)}"
    if items and type(given) is list and not any(_items_typed(given, items, option) for option in allowed):
        return f"{name}: expected items of the type {schema['items'].get('type', 'string')}, got {brief(value)}"
    if written not in (declared, None):
        # A ground truth of another type than the schema's is taken for a variable's name, and must match exactly.
        right = given in allowed
    elif declared is dict:
        right = any(_same_object(given, option) for option in allowed)
    elif declared is list:
        right = any(_same_list(given, option, of_objects=items is dict) for option in allowed)
    else:
        right = _among(given, allowed)
    return "" if right else not_allowed((name,), allowed, value)


def _declared_type(schema: Json) -> type:
    """BFCL's `any`, which has no type once converted, counts as text."""
    return PYTHON_TYPES[schema.get("type", "string")]


def _written_type(values: list[Json]) -> type | None:
    return next(map(type, real_values(values)), None)


def _items_typed(given: list[Json], declared: type, option: Json) -> bool:
    """One level down only, where a float does not take an integer. An option that is no list lets anything by."""
    return not isinstance(option, list) or {type(item) for item in given} <= {declared, _written_type(option)}


def _loose(value: Json) -> Json:
    return value.translate(_LOOSE).lower() if isinstance(value, str) else value


def _among(value: Json, allowed: list[Json]) -> bool:
    return _loose(value) in map(_loose, allowed)


def _same_list(given: list[Json], option: Json, of_objects: bool) -> bool:
    if not isinstance(option, list | str) or len(given) != len(option):
        return False
    if of_objects:
        return all(map(_same_object, given, option))
    return list(map(_loose, given)) == list(map(_loose, option))


def _same_object(given: Json, option: Json) -> bool:
    """One level down only: what lies deeper must equal the ground truth as it is written."""
    return (
        isinstance(given, dict)
        and isinstance(option, dict)
        and given.keys() <= option.keys()
        and all(_among(given[key], allowed) if key in given else OPTIONAL in allowed for key, allowed in option.items())
    )
