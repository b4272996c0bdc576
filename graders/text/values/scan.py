"""Reads every value in a text, and gathers what a passage offers as a source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache, partial
from itertools import pairwise

from fake_tools.values import Json
from graders.text.cues import Cue
from graders.text.values import amounts, dates, ids, relative, times
from graders.text.values.mention import Mention, Reader, Scan, with_parts
from graders.text.values.passage import Key, Passage
from graders.text.values.tokens import NUMERAL, normal

# In order: "11월 20일" is a date before it is two numbers.
_RULES = [
    ids.ADDRESSES, times.TIMESTAMP, *dates.NUMERIC_DATES, *ids.IDS, *dates.DATES, *times.TIMES,
    *relative.RELATIVE_DAYS, *amounts.LENGTHS, *dates.LONE_DAYS, *amounts.NUMBERS,
]  # fmt: skip
_TAKEN = "\x00"
_BESIDE = Cue(r"[ ,.(*]{0,4}(?:the )?$")
_RANGE = Cue(r" ?(?:[-–~]|to|and|or|에서) ?$")
_SAME_BREATH = 24  # characters


def readable(text: str) -> str:
    """Lower case, with every character still in its place."""
    return text.replace("İ", "i").lower()


def mentions(text: str, now: datetime | None, name: str = "") -> list[Mention]:
    """The values in a text that is in `normal` form, in order."""
    scan = Scan(readable(text), now, name)
    left = scan.text
    for cue, reader in amounts.NUMBERS[:1] if NUMERAL.opens(text) else _RULES:
        left = cue.pattern.sub(partial(_take, reader, scan), left)
        if not left.strip(_TAKEN):  # most fields of a result are one value
            break
    found = sorted(scan.found, key=lambda mention: mention.start)
    _connect(found, scan.text)
    return found


def _take(reader: Reader, scan: Scan, match: re.Match[str]) -> str:
    read = reader(match, scan)
    if read is None:
        return match[0]
    for mention in read if isinstance(read, list) else [read]:
        mention.start, mention.end = match.span()
        scan.found.append(mention)
    return _TAKEN * len(match[0])


def _connect(found: list[Mention], text: str) -> None:
    """Lets neighbours complete each other."""
    for first, second in pairwise(found):
        gap = text[first.end : second.start]
        if {first.kind, second.kind} == {"weekday", "date"} and _BESIDE.opens(gap):
            relative.attach(*((first, second) if first.kind == "weekday" else (second, first)))
        elif second.kind == "number" and _RANGE.opens(gap):
            _complete_range(first, second, text)
    latest: Mention | None = None
    for mention in found:
        if latest and mention.start - latest.end <= _SAME_BREATH:
            if mention.kind == "weekday":
                relative.same_week(latest, mention)
            elif mention.kind == "date" and not latest.casual:
                dates.carry_over(latest, mention)
        latest = mention if mention.kind == "date" else latest


def _complete_range(first: Mention, second: Mention, text: str) -> None:
    """ "3~5만 원" starts at 30,000, and "Nov 20-22" ends on a day."""
    written = text[second.start : second.end]
    if first.kind == "date" and not first.casual and not second.unit and re.fullmatch(r"[0-3]?\d", written):
        second.kind = "date"
        second.keys.insert(0, ("date", None, None, int(written)))
    elif first.amount and second.amount and (scaled := re.fullmatch(r"(\d{1,9})[^\d.,]+", written)) and int(scaled[1]):
        first.keys.append(("number", first.amount * second.amount / int(scaled[1]), second.unit))


@dataclass
class Offers:
    sure: set[Key] = field(default_factory=set)
    all: set[Key] = field(default_factory=set)
    quoted: list[tuple[str, Mention]] = field(default_factory=list)  # each value as it was written


def offers(passage: Passage) -> Offers:
    found = Offers()
    for name, text in (*passage.fields, *_split_dates(passage.content)):
        read = _remembered if len(text) < 500 else _quoted
        for written, mention in read(text, passage.now, passage.now and passage.now.utcoffset(), name):
            found.quoted.append((written, mention))
            found.sure.update(part for key in (*mention.keys, *mention.implied) for part in with_parts(key))
            found.all.update(part for key in mention.maybe for part in with_parts(key))
    found.all |= found.sure
    return found


def _quoted(text: str, now: datetime | None, _offset: object, name: str) -> list[tuple[str, Mention]]:
    """The offset is here for the cache, to which one moment in two time zones is the same."""
    text, words = normal(text), re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return [(text[found.start : found.end], found) for found in mentions(text, now, words)]


_remembered = lru_cache(maxsize=4096)(_quoted)  # keys, instructions and context come up in every episode


def _split_dates(value: Json) -> Iterator[tuple[str, str]]:
    """Dates and times that a result gives in separate fields."""
    if isinstance(value, dict):
        if "month" in value and "day" in value:
            yield "", f"{value.get('year', '')}년 {value['month']}월 {value['day']}일"
        if "hour" in value:
            yield "", f"{value['hour']!s:0>2}:{value.get('minute', 0)!s:0>2}"
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            if isinstance(item, dict | list):
                yield from _split_dates(item)
