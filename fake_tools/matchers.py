"""The matcher language: a value that says which values are acceptable."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, NamedTuple, TypeAlias, TypeVar

from pydantic import AfterValidator

from fake_tools.spec import Misfit
from fake_tools.state import MISSING, read, shown
from fake_tools.values import Json, Keys, brief, dotted, is_number, nfc, same, unknown

REGEX_SECONDS = 1.0
MAX_REPEATS = 100_000
A = TypeVar("A")
B = TypeVar("B")


class Mismatch(NamedTuple):
    path: Keys
    expected: Json
    got: Json

    def __str__(self) -> str:
        where = f"{dotted(self.path)}: " if self.path else ""
        if isinstance(self.expected, list) and isinstance(self.got, list):
            return f"{where}expected {len(self.expected)} item(s), got {len(self.got)}: {shown(self.got)}"
        return f"{where}expected {brief(self.expected)}, got {shown(self.got)}"


def pair_up(wanted: Sequence[A], offered: Sequence[B], fits: Callable[[A, B], bool]) -> dict[int, int]:
    """Give as many of `wanted` as possible an item of their own: a maximum matching, as wanted -> offered."""
    options = [[j for j, item in enumerate(offered) if fits(want, item)] for want in wanted]
    holder: dict[int, int] = {}

    def place(i: int, tried: set[int]) -> bool:
        for j in sorted(options[i], key=holder.__contains__):  # free items first, which keeps the search shallow
            if j not in tried:
                tried.add(j)
                if j not in holder or place(holder[j], tried):
                    holder[j] = i
                    return True
        return False

    for i in range(len(wanted)):
        place(i, set())
    return {i: j for j, i in holder.items()}


def _ordered(low: Json, high: Json) -> bool:
    if isinstance(low, str) and isinstance(high, str):
        return nfc(low) <= nfc(high)
    return is_number(low) and is_number(high) and low <= high


def _not(matcher: Json, value: Json) -> bool:
    """A mapping needs the keys that it lists, so a missing key is "anything else" only to a test of presence."""
    about_presence = isinstance(matcher, dict) and ("$any" in matcher or "$absent" in matcher)
    return (value is not MISSING or about_presence) and not matches(matcher, value)


def _search(pattern: str, value: Json) -> bool:
    import regex

    return isinstance(value, str) and bool(regex.search(nfc(pattern), nfc(value), timeout=REGEX_SECONDS))


def _contains(matcher: Json, value: Json) -> bool:
    if isinstance(value, str):
        return isinstance(matcher, str) and nfc(matcher) in nfc(value)
    return isinstance(value, list) and any(matches(matcher, item) for item in value)


def _unordered(matchers: list[Json], value: Json) -> bool:
    return isinstance(value, list) and len(value) == len(matchers) == len(pair_up(matchers, value, matches))


OPERATORS: dict[str, Callable[[Json, Json], bool]] = {
    "$any": lambda wanted, value: (value is not MISSING) == wanted,
    "$absent": lambda wanted, value: (value is MISSING) == wanted,
    "$one_of": lambda options, value: any(matches(option, value) for option in options),
    "$not": _not,
    "$regex": _search,
    "$contains": _contains,
    "$each": lambda matcher, value: isinstance(value, list) and all(matches(matcher, item) for item in value),
    "$unordered": _unordered,
    "$len": lambda matcher, value: (
        isinstance(value, str | list | dict) and matches(matcher, len(nfc(value) if isinstance(value, str) else value))
    ),
    "$gte": _ordered,
    "$lte": lambda bound, value: _ordered(value, bound),
}


def mismatches(matcher: Json, value: Json, at: Keys = ()) -> Iterator[Mismatch]:
    """Each place where the value is not what the matcher asks for."""
    if isinstance(matcher, dict) and matcher:
        for key, part in matcher.items():
            if key in OPERATORS:
                if not OPERATORS[key](part, value):
                    yield Mismatch(at, {key: part}, value)
            elif isinstance(value, dict):
                yield from mismatches(part, read(value, [key]), (*at, key))
            else:
                yield Mismatch(at, matcher, value)
                return
    elif isinstance(matcher, list) and isinstance(value, list) and len(matcher) == len(value):
        for index, (part, item) in enumerate(zip(matcher, value, strict=True)):
            yield from mismatches(part, item, (*at, index))
    elif not same(matcher, value):
        yield Mismatch(at, matcher, value)


def matches(matcher: Json, value: Json) -> bool:
    if not isinstance(matcher, dict | list):
        return same(matcher, value)
    return next(mismatches(matcher, value), None) is None


def _repeats(pattern: str) -> int:
    """At most. Counted repeats are written out when a pattern is compiled, and those of groups multiply."""
    counts = [(group, max(int(digits[:9]), 1)) for group, digits in re.findall(r"(\)?)\{(\d+)", pattern)]
    return math.prod(n for group, n in counts if group) * max((n for group, n in counts if not group), default=1)


def _operand_problem(operator: str, operand: Json) -> str:
    match operator:
        case "$any" | "$absent" if not isinstance(operand, bool):
            return f"{operator} takes true"
        case "$one_of" | "$unordered" if not isinstance(operand, list) or (operator == "$one_of" and not operand):
            return f"{operator} takes a list of matchers"
        case "$gte" | "$lte" if not (is_number(operand) or isinstance(operand, str)):
            return f"{operator} takes a number or text"
        case "$len" if not (is_number(operand) or isinstance(operand, dict)):
            return "$len takes a number, or operators such as {$gte: 1}"
        case "$regex":
            import regex

            if _repeats(str(operand)) > MAX_REPEATS:
                return f"this $regex repeats more than the limit of {MAX_REPEATS:,} times"
            try:
                regex.compile(operand)
            except (regex.error, TypeError, RecursionError) as error:
                return f"$regex takes a regular expression: {error}"
    return "" if operator in OPERATORS else unknown("operator", operator, OPERATORS)


def _well_formed(matcher: Json, at: Keys = ()) -> Json:
    if isinstance(matcher, dict | list):
        for key, part in matcher.items() if isinstance(matcher, dict) else enumerate(matcher):
            if isinstance(key, str) and key.startswith("$") and (problem := _operand_problem(key, part)):
                raise Misfit(problem, (*at, key))
            _well_formed(part, (*at, key))
    return matcher


Matcher: TypeAlias = Annotated[Json, AfterValidator(_well_formed)]
