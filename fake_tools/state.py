"""The world's data. It is never changed in place: a change copies only the containers on its path."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NoReturn, TypeAlias

from msgspec import UNSET
from pydantic import BeforeValidator, Field, StrictInt

from fake_tools.values import Json, Keys, brief, dotted, nfc, same

MISSING = UNSET  # what a path that leads nowhere holds


class StateError(Exception):
    """An effect does not fit the state."""


def _split(path: Json) -> Json:
    """Dots are read before templates are filled, so a dot in a model's argument stays inside its key."""
    return re.findall(r"(?:\{\{.*?\}\}|[^.])+", path) if isinstance(path, str) else path


Path: TypeAlias = Annotated[
    list[str | StrictInt], Field(min_length=1), BeforeValidator(_split, json_schema_input_type=str | list[str | int])
]


def _read_only(*args: Any, **kwargs: Any) -> NoReturn:
    raise TypeError("the state is read-only; return `effects` to change it")


class FrozenDict(dict[str, Json]):
    """Episodes share whatever they have not changed, so a user's Python must not be able to write to it."""

    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _read_only

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class FrozenList(list[Json]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _read_only
    append = clear = extend = insert = pop = remove = reverse = sort = _read_only

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def freeze(value: Json) -> Json:
    if type(value) is dict:
        return FrozenDict({key: freeze(item) for key, item in value.items()})
    return FrozenList(map(freeze, value)) if type(value) is list else value


def overlay(base: Json, over: Json) -> Json:
    """Mappings merge; an empty mapping, `{$replace: …}` or anything else replaces."""
    if not isinstance(over, dict) or not over:
        return over
    if over.keys() == {"$replace"}:
        return over["$replace"]
    base = base if isinstance(base, dict) else {}
    return {**base, **{key: overlay(base.get(key), item) for key, item in over.items()}}


def key_in(container: Json, key: Json) -> Any:
    """The key under which a container holds this, or MISSING. A mapping's keys are text, so `7` finds `"7"`."""
    if isinstance(container, dict):
        text = str(key)
        return text if text in container else nfc(text) if nfc(text) in container else MISSING
    if isinstance(container, list) and re.fullmatch(r"-?[0-9]{1,9}", str(key)):
        return int(key) if -len(container) <= int(key) < len(container) else MISSING
    return MISSING


def read(state: Json, path: Sequence[str | int]) -> Json:
    for step in path:
        if (key := key_in(state, step)) is MISSING:
            return MISSING
        state = state[key]
    return state


def changed(state: Json, op: str, path: Sequence[str | int], value: Json) -> Json:
    """The state after one effect."""
    old = read(state, path)
    if op == "remove":
        if old is MISSING:
            raise StateError(f"cannot remove {dotted(path)}: it is not there")
        return _put(state, path, MISSING)
    if op == "set":
        return _put(state, path, freeze(value))
    if old is not MISSING and not isinstance(old, list):
        raise StateError(f"cannot append to {dotted(path)}: it holds {brief(old)}, not a list")
    return _put(state, path, FrozenList([*(old or ()), freeze(value)]))


def _put(container: Json, path: Sequence[str | int], value: Json) -> Json:
    if not path:
        return value
    container = {} if container is MISSING else container
    key = key_in(container, path[0])
    if key is MISSING and not isinstance(container, dict):
        raise StateError(f"there is no place for '{path[0]}' in {brief(container)}")
    item = _put(MISSING if key is MISSING else container[key], path[1:], value)
    plain: Any = dict if isinstance(container, dict) else list
    copy = FrozenDict(container) if plain is dict else FrozenList(container)
    if item is MISSING:
        plain.__delitem__(copy, key)
    else:
        plain.__setitem__(copy, str(path[0]) if key is MISSING else key, item)
    return copy


def differences(before: Json, after: Json, at: Keys = ()) -> Iterator[tuple[Keys, Json, Json]]:
    """Each place where two values differ, with what it held before and after (MISSING for nothing)."""
    if before is after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            if (old := before.get(key, MISSING)) is not (new := after.get(key, MISSING)):
                yield from differences(old, new, (*at, key))
    elif isinstance(before, list) and isinstance(after, list):
        for index in range(max(len(before), len(after))):
            old, new = (items[index] if index < len(items) else MISSING for items in (before, after))
            yield from differences(old, new, (*at, index))
    elif not same(before, after):
        yield at, before, after


def shown(value: Json) -> str:
    return "nothing" if value is MISSING else brief(value)
