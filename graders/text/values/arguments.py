"""Whether an argument is another spelling of something that was shown."""

import re
from collections.abc import Callable
from datetime import datetime

from graders.text.cues import Cue
from graders.text.values.mention import ANY_YEAR, UNRESOLVED, Mention, day_key, time_key
from graders.text.values.passage import Meaning, Support, Wanted
from graders.text.values.scan import mentions, readable

# What may stand around the dates, times and amounts of an argument without saying anything more.
_FILLER = Cue(
    r"[\s,.~/()$₩€£%+–-]|[ap]\.?m|at|to|the|krw|usd|eur|won|kst|dollars?|오전|오후|아침|저녁|새벽|밤|낮|부터|까지|원|달러|명|개|년"
)
_DAY_ENDS = {time_key(0, 0), time_key(23, 59), time_key(23, 59, 59)}


def parts_of(value: str, now: datetime | None) -> list[Mention]:
    """The dates, times and amounts that make up a value. Empty if there is more to it than those."""
    if re.fullmatch(r"(?:0[1-9]|1[0-2])-[0-3]\d", value):
        value = f"{value[:2]}월 {value[3:]}일"
    found, rest = mentions(value, now), list(readable(value))
    for mention in found:
        rest[mention.start : mention.end] = " " * (mention.end - mention.start)
    if _FILLER.removed("".join(rest)).strip() or any(key[0] == "id" for mention in found for key in mention.keys):
        return []
    for mention in found:
        if mention.kind == "time" and ":" in value:  # in an argument, 2:30 is on the 24-hour clock
            mention.maybe = []
    return found


def spelling_support(parts: list[Mention], now: datetime | None, find: Callable[[Wanted], Support]) -> Support:
    supports = [_part_support(part, find) for part in parts]
    if len(parts) == 2 and Support.YES in supports:
        # Half of a timestamp may be a default: today for a time alone, or the day's ends for a date alone.
        other = parts[supports.index(min(supports))]
        if not (_DAY_ENDS | ({day_key(now)} if now else set())).isdisjoint(other.keys):
            return max(min(supports), Support.MAYBE)
    return min(supports, default=Support.NO)


def _part_support(part: Mention, find: Callable[[Wanted], Support]) -> Support:
    days = [key for key in part.keys if key[0] == "date" and key[2] and key[3]]
    edges = {("edge", year, *key[2:]) for key in days for year in (key[1], ANY_YEAR)}
    support = find(
        Meaning(part.meaning.keys, frozenset([*edges, UNRESOLVED] if part.kind != "number" and days else edges))
    )
    for _, year, month, day in days if not support else ():
        # The parts of a date may have been given in different messages.
        for pieces in (
            [("day of some month", day), ("month named", month)],
            [("date", None, month, day), ("year named", year)],
        ):
            if all(find(Meaning(frozenset([piece]))) for piece in pieces):
                return Support.MAYBE
    return support
