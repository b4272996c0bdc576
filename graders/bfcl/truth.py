"""BFCL's ground truth, in which each argument, and each key of an object, has a list of allowed values."""

from typing import TypeAlias

from fake_tools.spec import Spec
from fake_tools.values import Json, Keys, as_json, as_list, brief, dotted

OPTIONAL = ""  # among the allowed values, it marks an argument that may be left out
Allowed: TypeAlias = dict[str, list[Json]]


class RightCall(Spec):
    tool: str
    args: Allowed


def real_values(allowed: Json) -> list[Json]:
    """Without the marker. A few rows give a key's one value bare, with no list around it."""
    return [value for value in as_list(allowed) if value != OPTIONAL]


def may_be_absent(allowed: Json) -> bool:
    return OPTIONAL in as_list(allowed)


def as_matcher(truth: Json) -> Json:
    """In the matcher language, which is how reports read an expected call. It decides nothing."""
    if isinstance(truth, list):
        return [as_matcher(item) for item in truth]
    if not isinstance(truth, dict):
        return truth
    options = {
        key: [*map(as_matcher, real_values(allowed)), *([{"$absent": True}] if may_be_absent(allowed) else [])]
        for key, allowed in truth.items()
    }
    return {key: some[0] if len(some) == 1 else {"$one_of": some} for key, some in options.items()}


def example(truth: Json) -> Json:
    """One plain value that an allowed value stands for."""
    if isinstance(truth, dict):
        return {key: example(values[0]) for key, allowed in truth.items() if (values := real_values(allowed))}
    return [example(item) for item in truth] if isinstance(truth, list) else truth


def spell_allowed(allowed: Json) -> str:
    values = [_spell(value) for value in real_values(allowed)]
    return " or ".join([*values, "left out"] if may_be_absent(allowed) else values) or "no value at all"


def _spell(truth: Json) -> str:
    if isinstance(truth, dict):
        return "{" + ", ".join(f"{key}: {spell_allowed(allowed)}" for key, allowed in truth.items()) + "}"
    return f"[{', '.join(map(_spell, truth))}]" if isinstance(truth, list) else as_json(truth)


def not_allowed(at: Keys, allowed: Json, value: Json) -> str:
    return f"{dotted(at)}: expected {spell_allowed(allowed)}, got {brief(value)}"


def key_faults(args: dict[str, Json], allowed: Allowed, schema: Json) -> list[str]:
    """Both graders agree on which arguments must, may and may not be there."""
    required = schema.get("required", [])
    needed = dict.fromkeys([*required, *(name for name in allowed if not may_be_absent(allowed[name]))])
    return [
        *(f"{name}: missing{' (required)' if name in required else ''}" for name in needed if name not in args),
        *(f"{name}: not expected" for name in args if name not in allowed or name not in schema["properties"]),
    ]
