"""JSON values: how they are compared, written out and searched."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import msgspec
import xxhash

Json: TypeAlias = Any
Keys: TypeAlias = tuple[str | int, ...]
MAX_DEPTH = 64  # of any value taken in, since graders and templates recurse over values


def nfc(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def is_number(value: Json) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def same(a: Json, b: Json) -> bool:
    """Equality by JSON's types: `true` is not `1`, `2` is `2.0`, and text is compared in NFC."""
    if a is b:
        return True
    if isinstance(a, str):
        return isinstance(b, str) and (a == b or nfc(a) == nfc(b))
    if isinstance(a, dict):
        return isinstance(b, dict) and a.keys() == b.keys() and all(same(item, b[key]) for key, item in a.items())
    if isinstance(a, list):
        return isinstance(b, list) and len(a) == len(b) and all(map(same, a, b))
    return is_number(a) and is_number(b) and bool(a == b)


def as_json(value: Json) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def as_text(value: Json) -> str:
    """Text as it is, anything else as JSON: the form in which a model reads a value."""
    return value if isinstance(value, str) else as_json(value)


def shorten(text: str, width: int = 200) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def brief(value: Json) -> str:
    """A value as a message quotes it."""
    return shorten(as_json(value))


def digest(value: Json) -> str:
    """A short fingerprint, for telling whether something has changed."""
    return xxhash.xxh3_64_hexdigest(msgspec.json.encode(value))


def dotted(keys: Iterable[str | int]) -> str:
    return ".".join(map(str, keys))


def leaves(value: Json, at: Keys = ()) -> Iterator[tuple[Keys, Json]]:
    """Every scalar in a value, with its path."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(item, (*at, key))
    else:
        yield at, value


def levels(value: Json) -> Iterator[list[Json]]:
    """The value, then all that it holds, then all that those hold: a walk that no depth can overflow."""
    level = [value]
    while level:
        yield level
        containers = (item for item in level if isinstance(item, dict | list))
        level = [item for held in containers for item in (held.values() if isinstance(held, dict) else held)]


def as_list(value: Json) -> list[Json]:
    return value if isinstance(value, list) else [value]


def nearest(name: str, names: Iterable[str]) -> str | None:
    from rapidfuzz import distance, process

    best = process.extractOne(name, list(names), scorer=distance.JaroWinkler.similarity, processor=str.casefold)
    return best[0] if best else None


def unknown(what: str, name: object, names: Iterable[str]) -> str:
    """The message for a name that refers to nothing."""
    closest = nearest(str(name), names)
    return f"unknown {what} '{name}'; " + (f"the nearest is '{closest}'" if closest else "there are none")
