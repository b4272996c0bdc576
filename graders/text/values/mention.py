"""A value as it stands in a text, with what it can mean."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Literal, TypeAlias

from graders.text.cues import Cue
from graders.text.values.passage import Key, Meaning

ANY_YEAR = 0  # of a date with no year, in a case with no `now`
ANY_UNIT = "*"
UNRESOLVED: Key = ("unresolved",)  # a word such as "tomorrow", in a case with no `now`


@dataclass(slots=True)
class Mention:
    kind: Literal["id", "number", "date", "weekday", "time"]
    keys: list[Key]  # what it says; more than one where the readings are equally good
    implied: list[Key] = field(default_factory=list)  # what follows from it, such as the year of "Nov 20"
    maybe: list[Key] = field(default_factory=list)  # readings in real doubt
    casual: bool = False  # wording that often states no fact: "tomorrow", "one"
    amount: Decimal | None = None
    unit: str = ""
    start: int = 0
    end: int = 0

    @property
    def meaning(self) -> Meaning:
        """What a source must offer for this to come from it."""
        keys = {*self.keys, *(self.maybe if self.kind == "time" or not self.keys else ())}
        keys |= {("date", ANY_YEAR, *key[2:]) for key in keys if key[0] == "date" and key[2]}
        keys |= {("number", key[1], "" if key[2] else ANY_UNIT) for key in keys if key[0] == "number"}
        return Meaning(frozenset(keys))


@dataclass
class Scan:
    """One text being read. What a rule has taken is blanked out, so that no later rule reads it again."""

    text: str
    now: datetime | None
    name: str = ""  # the key that the text stands under
    found: list[Mention] = field(default_factory=list)

    def before(self, match: re.Match[str], reach: int = 24) -> str:
        return self.text[max(0, match.start() - reach) : match.start()]

    def after(self, match: re.Match[str], reach: int = 24) -> str:
        return self.text[match.end() : match.end() + reach]


Reader: TypeAlias = Callable[[re.Match[str], Scan], Mention | list[Mention] | None]
Rule: TypeAlias = tuple[Cue, Reader]


def day_key(day: date) -> Key:
    return ("date", day.year, day.month, day.day)


def time_key(hour: int, minute: int, second: int = 0) -> Key:
    return ("time", hour % 24, minute, second)


def number_key(amount: Decimal | int, unit: str = "") -> Key:
    return ("number", amount, unit)


def real_day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def day_of(key: Key) -> date | None:
    match key:
        case ("date", int(year), int(month), int(day)):
            return real_day(year, month, day)
    return None


def with_parts(key: Key) -> Iterator[Key]:
    """A meaning, and the vaguer ones that it also supports: 2026-11-20 is "Nov 20", "the 20th" and "Friday"."""
    yield key
    match key:
        case ("date", year, month, day):
            if month:
                yield from (("date", None, month, day), ("date", year, month, None), ("date", None, month, None))
            if day:
                yield ("date", None, None, day)
            if year:
                yield ("date", year, None, None)
            if whole := day_of(key):
                yield from (("weekday", whole.weekday()), ("weekday", whole.weekday(), month, day))
        case ("time", hour, minute, _):
            yield ("time", hour, minute, 0)
        case ("number", amount, _):
            yield ("number", amount, ANY_UNIT)
        case ("weekday", weekday, _, _):
            yield ("weekday", weekday)
