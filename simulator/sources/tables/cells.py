"""Reads what people type into a cell: lists, expected calls and their arguments. Raises ValueError on bad text."""

import re
from collections.abc import Collection
from typing import NamedTuple

from fake_tools.values import Json, as_list, brief, nfc, unknown
from graders.case import World
from graders.events import HANDOFF_PREFIX
from simulator.errors import BadInput
from simulator.sources.files import parse_json
from simulator.sources.tables.headers import squashed
from simulator.sources.yaml_file import scalar

_NOTHING = re.compile(
    "none|null|na|no(?:tools?)?(?:calls?)?|(?:도구|툴|함수)?(?:호출|사용|해당)?(?:없음|안함|불필요|하지않음)|미호출|미사용|x"
)
_JSON = re.compile(r"""\[\s*+[]["{“]|\{\s*+[}"“]""")
_THEN = re.compile(r"-+>|=>|→|>|\bthen\b")
_OR = re.compile(r"\||\bor\b|\b또는\b")
_AND = re.compile(r"[,;+&\n]|\band\b")
_PAIR = re.compile(r"""(?:^|[,;\n])[ \t]*+['"]?([^\W\d][\w-]*+)['"]?[ \t]*+[=:](?!//)""")
_CALL_KEYS = {"name": "tool", "tool": "tool", "function": "tool", "tool_name": "tool"}
_CALL_KEYS |= {"args": "args", "arguments": "args", "parameters": "args", "params": "args"}


class Expected(NamedTuple):
    """A row's calls, as patterns."""

    patterns: list[dict[str, Json]]
    ordered: bool = False


def is_nothing(cell: Json) -> bool:
    return isinstance(cell, str) and (not cell.strip("-–— ") or bool(_NOTHING.fullmatch(squashed(cell))))


def structured(cell: Json, column: str) -> Json:
    """A cell that holds JSON, as data. Any other stays as it is."""
    if not (isinstance(cell, str) and _JSON.match(cell)):
        return cell
    try:
        return parse_json(cell, column)
    except BadInput as error:
        raise ValueError(f"{error}{'; it has curly quotes' if '“' in cell else ''}") from None


def items(cell: Json, column: str, separator: str = "[,;\n]") -> list[Json]:
    value = structured(cell, column)
    if isinstance(value, str) and value:
        inside = value[1:-1] if value.startswith("[") and value.endswith("]") else value
        value = [item.strip().strip("'") for item in re.split(separator, inside)]
    return [item for item in as_list(value) if item not in ("", None)]


def spelt_as(name: str, names: Collection[str]) -> str:
    """A name whose only fault is its letter case is that name. Any other is left for validation to refuse."""
    name = nfc(name.strip().strip("`").removesuffix("()"))
    alike = [other for other in names if nfc(other).casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else name


def expected_calls(cell: Json, arguments: Json, column: str, world: World) -> Expected:
    value, ordered = structured(cell, column), False
    if isinstance(value, str) and spelt_as(value, world.tools) not in world.tools:
        ordered = bool(_THEN.search(value))
        value = [] if is_nothing(value) else items(_AND.sub(",", _THEN.sub(",", value)), column)
    patterns = [_pattern(call, column, world) for call in as_list(value)]
    if not is_nothing(arguments):
        _add_arguments(patterns, structured(arguments, "arguments"), world)
    return Expected(patterns, ordered)


def _pattern(call: Json, column: str, world: World) -> dict[str, Json]:
    if isinstance(call, str):
        names = [spelt_as(name, world.tools) for name in ([call] if call in world.tools else _OR.split(call))]
        if names[0] not in world.tools and len(names) == 1 and names[0].removeprefix(HANDOFF_PREFIX) in world.agents:
            return {"handoff": names[0].removeprefix(HANDOFF_PREFIX)}
        return {"tool": names[0] if len(names) == 1 else {"$one_of": names}}
    if not isinstance(call, dict):
        raise ValueError(f'{column}: a call is a tool\'s name or {{"name": …, "args": …}}; got {brief(call)}')
    for key in call.keys() - _CALL_KEYS.keys():
        raise ValueError(f"{column}: {unknown('key', key, ('name', 'args'))}")
    parts = {_CALL_KEYS[key]: part for key, part in call.items()}
    if len(parts) < len(call) or not isinstance(parts.get("tool"), str):
        raise ValueError(f"{column}: a call has one name and at most one args; got {brief(call)}")
    pattern = _pattern(parts["tool"], column, world)
    if parts.get("args") is not None:
        pattern["args"] = _arguments(parts["args"], pattern, world)
    return pattern


def _add_arguments(patterns: list[dict[str, Json]], given: Json, world: World) -> None:
    if given in ({}, []):
        return
    if not patterns:
        raise ValueError("there are arguments, but no tool to give them to")
    each = as_list(given)
    if len(each) != len(patterns) or any("args" in pattern for pattern in patterns):
        raise ValueError(
            f"it is unclear which of the {len(patterns)} call(s) the arguments are for; "
            "give a JSON list with one object for each, {} where they do not matter"
        )
    for pattern, args in zip(patterns, each, strict=True):
        if args:
            pattern["args"] = _arguments(args, pattern, world)


def _arguments(given: Json, pattern: dict[str, Json], world: World) -> Json:
    """JSON keeps its own types. In `name=value`, the tool's schema says whether 007 or 12 is text."""
    given = structured(given, "arguments")
    if isinstance(given, dict):
        return given
    text = str(given)
    before, *parts = _PAIR.split(text[1:-1].strip() if text.startswith("{") and text.endswith("}") else text)
    if before or not parts or len(set(parts[::2])) < len(parts[::2]):
        raise ValueError(f'arguments read {{"name": "value"}} or name=value, each name once; got {brief(given)}')
    tool = world.tools.get(str(pattern.get("tool")))
    schemas = tool.parameters.get("properties", {}) if tool else {}
    return {name: _value(part, schemas.get(name)) for name, part in zip(parts[::2], parts[1::2], strict=True)}


def _value(text: str, schema: Json) -> Json:
    text = text.strip().rstrip(",;").strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return text[1:-1]
    branches = [schema, *schema.get("anyOf", ())] if isinstance(schema, dict) else []
    types = {kind for branch in branches if isinstance(branch, dict) for kind in as_list(branch.get("type"))}
    if "string" in types:
        return text
    if "array" in types:
        return [_value(v, schema.get("items")) if isinstance(v, str) else v for v in items(text, "arguments")]
    return structured(text, "arguments") if text.startswith("{") else scalar(text)
