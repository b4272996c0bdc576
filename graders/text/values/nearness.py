"""Which shown values an invented one is most like."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from graders.text.values.mention import Mention, real_day
from graders.text.values.passage import Passage


def alike(mention: Mention, passages: Sequence[Passage]) -> list[tuple[str, Mention]]:
    """The numbers, dates or times in the passages, nearest first."""
    if (target := _place(mention)) is None:
        return []
    same_kind: dict[str, tuple[Decimal, Mention]] = {
        written: (abs(Decimal(place) - target), other)
        for passage in passages
        for written, other in passage.offers.quoted
        if other.kind.replace("weekday", "date") == mention.kind.replace("weekday", "date")
        and (place := _place(other)) is not None
    }
    return [(written, same_kind[written][1]) for written in sorted(same_kind, key=lambda each: same_kind[each][0])]


def _place(mention: Mention) -> Decimal | int | None:
    if mention.kind == "number":
        return mention.amount
    for key in (*mention.implied, *mention.keys, *mention.maybe):
        match key:
            case ("time", int(hour), int(minute), _) if mention.kind == "time":
                return hour * 60 + minute
            case ("date" | "edge", int(year), int(month), int(day)):
                return (real_day(year or 2000, month, day) or date.min).toordinal()
    return None


def candidates(text: str, passages: Sequence[Passage]) -> dict[str, None]:
    """The words and short fields of the passages, less the text itself and those too short to resemble it."""
    found: dict[str, None] = {}
    for passage in passages:
        found |= passage.tokens
        found |= dict.fromkeys(re.findall(r"[가-힣]+|(?<![!-~])[\w.+-]*+[/@][!-~]*[A-Za-z0-9]", passage.text))
        found |= dict.fromkeys(line for line in passage.text.split("\n") if 0 < len(line) <= 2 * len(text))
    return {word: None for word in found if word != text and 2 * len(word) >= len(text)}
