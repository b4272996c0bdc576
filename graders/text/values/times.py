"""Times of day."""

import re
from datetime import datetime

from graders.text.cues import Cue
from graders.text.values.mention import Mention, Rule, Scan, day_key, number_key, time_key
from graders.text.values.numerals import ENGLISH, NATIVE, SINO_BELOW_100, whole_number

_MERIDIEM = r"[ap]\.?m(?![a-z])"
_PART_OF_DAY = "오전|오후|아침|새벽|낮|점심|저녁|밤|morning|afternoon|evening|tonight|night|dinner|lunch|breakfast"
_MORNING = ("오전", "아침", "새벽", "morning", "breakfast", "am")
_JUST_BEFORE = Cue(rf"({_PART_OF_DAY}|(?<![a-z])(?<!\d )(?<!\d)(?<!i )[ap]m)(?:에는?|은|는)?,? ?(?:at |around |by )?$")
_JUST_AFTER = Cue(
    rf" ?({_MERIDIEM})", r" (?:in the|this|at|tomorrow|that) (morning|afternoon|evening|night)", " (tonight)"
)
_RANGE_END = Cue(rf" ?(?:[-–~]|to|and|or|until) ?(\d\d?)(?::\d\d)? ?({_MERIDIEM})")
_NEARBY = Cue(_PART_OF_DAY)
_HOUR = rf"(?:\d\d?|{ENGLISH})"


def _clock(match: re.Match[str], scan: Scan) -> Mention | None:
    parts = match.groupdict()
    hour, minute, second = (whole_number(parts.get(name)) for name in ("hour", "minute", "second"))
    minute = {"half": 30, "반": 30, "quarter": 15}.get(parts.get("share") or "", minute)
    if hour > 24 or minute > 59 or second > 59:
        return None
    padded = re.fullmatch(r"0\d", parts["hour"]) is not None
    likely, possible = _hours(hour, match, scan, padded or (hour > 9 and ":" in match[0]))
    shift = -minute if parts.get("to") else minute
    keys, maybe = ([time_key(*divmod(h * 60 + shift, 60), second) for h in hours] for hours in (likely, possible))
    return Mention("time", keys, maybe=maybe)


def _hours(hour: int, match: re.Match[str], scan: Scan, digital: bool) -> tuple[list[int], list[int]]:
    """The hours of a 24-hour clock that are meant, and those that might be."""
    if not 1 <= hour <= 12:
        return [hour], []
    am, pm = hour % 12, hour % 12 + 12
    said = _JUST_AFTER.pattern.match(scan.after(match)) or _JUST_BEFORE.pattern.search(scan.before(match))
    if said:
        return [_in_part(hour, said[said.lastindex or 0].replace(".", ""))], []
    if end := _RANGE_END.pattern.match(scan.after(match)):
        crosses_noon = hour % 12 > int(end[1]) % 12
        return [am if end[2].startswith("a") != crosses_noon else pm], []
    hinted = [_in_part(hour, part) for part in _NEARBY.pattern.findall(scan.before(match, 40))[-1:]]
    if digital:
        return [hour], [other for other in hinted if other != hour]
    waking = [pm] if hour <= 6 or hour == 12 else [am, pm] if hour <= 8 else [am]
    likely = hinted if hinted and 7 <= hour <= 8 else [*waking, *hinted]
    return likely, [other for other in (am, pm) if other not in likely]


def _in_part(hour: int, part: str) -> int:
    early = part in _MORNING
    if part in ("밤", "night", "tonight"):
        early = hour % 12 < 5
    elif part in ("낮", "점심", "lunch"):
        early = 9 <= hour <= 11
    return hour % 12 + (0 if early else 12)


def _bare_hour(match: re.Match[str], scan: Scan) -> Mention | None:
    """ "At 3" may be no time at all."""
    mention = _clock(match, scan)
    if mention:
        mention.keys.append(number_key(whole_number(match["hour"])))
        mention.casual = match[0] == "one"
    return mention


def _named(match: re.Match[str], scan: Scan) -> Mention:
    return Mention("time", [time_key(12 if match[0] in ("noon", "midday", "정오") else 0, 0)])


def _timestamp(match: re.Match[str], scan: Scan) -> list[Mention] | None:
    """An ISO 8601 date and time. With an offset it also gives the date and time where `now` is."""
    try:
        moment = datetime.fromisoformat(match[0].upper().replace(" UTC", "Z"))
        here = moment.astimezone(scan.now.tzinfo) if moment.tzinfo and scan.now and scan.now.tzinfo else moment
    except (ValueError, OverflowError):
        return None
    return [
        Mention("date", [day_key(moment), day_key(here)]),
        Mention("time", [time_key(each.hour, each.minute, each.second) for each in (moment, here)]),
    ]


TIMESTAMP: Rule = (
    Cue(
        r"(?<!\d)\d{4}-\d\d-\d\d(?:t\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:z|[+-]\d\d:?\d\d)?"
        r"| \d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:z|\+\d\d:?\d\d| utc))"
    ),
    _timestamp,
)
TIMES: list[Rule] = [
    (Cue(r"(?<![\d:])(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?!\d)"), _clock),
    (
        Cue(
            rf"(?P<hour>(?<![\d.])\d\d?|(?:(?<![가-힣])|(?<=오[전후]))(?:{NATIVE}|영)) ?시(?![간작도장험즌청민]|리즈)"
            rf"(?: ?(?:(?P<share>반)(?![드납환품])|(?P<minute>\d\d?|{SINO_BELOW_100}) ?분(?P<to> ?전(?![에까]))?)"
            r"(?: ?(?P<second>\d\d?)초)?)?"
        ),
        _clock,
    ),
    (Cue(r"(?<![\d.])(?P<hour>\d\d?)(?= ?[-–~] ?\d\d? ?시(?!간))"), _clock),
    (
        Cue(
            rf"(?<!\w)(?:(?P<share>half|quarter)|(?P<minute>five|ten|twenty|twenty-five)(?= past)|(?=ten to))"
            rf" (?:past|after|(?P<to>to|till)) (?P<hour>{_HOUR})(?!\w)"
        ),
        _clock,
    ),
    (
        Cue(
            rf"(?<![\w.])(?P<hour>{_HOUR})(?:[. -](?P<minute>[0-5]\d|{ENGLISH}))?"
            rf"(?: o'?clock|(?={_JUST_AFTER}|{_RANGE_END}))"
        ),
        _clock,
    ),
    (
        Cue(
            rf"(?:(?<=\bat )|(?<=\baround )|(?<=\buntil ))(?P<hour>{_HOUR})"
            r"(?:[ -](?P<minute>fifteen|thirty|forty-five))?"
            r"(?=[.,?!;](?!\d)|$| (?:on|or|and|to|for|with|if|please|sharp|today|tomorrow|this|next|then|in)\b)"
        ),
        _bare_hour,
    ),
    (Cue(r"(?<![a-z가-힣])(?:noon|midday|midnight|정오|자정)(?![a-z])"), _named),
]
