"""Days that are named from today: tomorrow, 모레, 다음 주 금요일, last Monday, this weekend."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from graders.text.cues import Cue
from graders.text.values.dates import OFFSETS
from graders.text.values.mention import UNRESOLVED, Mention, Rule, Scan, day_key, day_of, time_key
from graders.text.values.numerals import ENGLISH, whole_number

_DAYS_AWAY = {
    "day after tomorrow": 2, "day before yesterday": -2, "tomorrow": 1, "tmrw": 1, "yesterday": -1, "last night": -1,
    "today": 0, "tonight": 0, "this morning": 0, "this afternoon": 0, "this evening": 0,
    "내일모레": 2, "내일 모레": 2, "낼모레": 2, "모레": 2, "글피": 3, "내일": 1, "명일": 1, "낼": 1,
    "오늘": 0, "금일": 0, "어제": -1, "어젯밤": -1, "그저께": -2, "그제": -2, "엊그제": -2, "그끄저께": -3,
}  # fmt: skip
_ENGLISH_DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_KOREAN_DAYS = "월화수목금토일"
_DAY = (
    rf"(?P<day>{'|'.join(_ENGLISH_DAYS)}|(?:mon|tues?|wed|thu(?:rs?)?|fri)(?![a-z])"
    rf"|(?:sat|sun)(?=\.?,? (?:\d|[a-z]{{3}} \d)))"
)
_KOREAN_WEEK = r"(?<![가-힣])(?P<week>이번|다다음|다음|담|지지난|지난|저번|[금차내](?=주)) ?주"
_ENGLISH_WEEK = r"(?P<week>this|next|last) week(?:'s)?(?![a-z])"


def _on(days: Iterable[date], maybe: Iterable[date] = ()) -> Mention:
    return Mention("date", [*map(day_key, days)], maybe=[*map(day_key, maybe)], casual=True)


def _unresolved() -> Mention:
    return Mention("date", [], maybe=[UNRESOLVED], casual=True)


def _days_away(match: re.Match[str], scan: Scan) -> Mention:
    if scan.now is None:
        return _unresolved()
    return _on([scan.now.date() + timedelta(_DAYS_AWAY[match["word"]] + _lead(match))])


def _lead(match: re.Match[str]) -> int:
    """The days that "two weeks from" adds."""
    if not match.groupdict().get("span"):
        return 0
    return (whole_number(match["count"]) or 1) * (7 if match["span"] == "week" else 1)


def _now(match: re.Match[str], scan: Scan) -> Mention | None:
    """ "Now" is as often a filler as a time."""
    moment = scan.now
    if moment is None:
        return None
    return Mention("date", [], maybe=[day_key(moment), time_key(moment.hour, moment.minute)], casual=True)


def _in_week(today: date, weeks: int, weekday: int) -> date:
    return today + timedelta(7 * weeks + weekday - today.weekday())


def _weekday(match: re.Match[str], scan: Scan) -> Mention:
    parts = match.groupdict()
    name = parts["day"]
    weekday = _KOREAN_DAYS.find(name) if name in _KOREAN_DAYS else [day[:3] for day in _ENGLISH_DAYS].index(name[:3])
    mention = _unresolved() if scan.now is None else _which(scan.now.date(), weekday, match)
    if parts.get("week") and scan.now:
        mention.implied.append(("weekday", weekday))
        return mention
    return Mention("weekday", [("weekday", weekday)], mention.keys, mention.maybe, casual=True)


def _which(today: date, weekday: int, match: re.Match[str]) -> Mention:
    parts, week = match.groupdict(), timedelta(7)
    coming = today + timedelta((weekday - today.weekday()) % 7 + _lead(match))
    if parts.get("week"):
        day = _in_week(today, OFFSETS[parts["week"]], weekday)
        # Weeks start on Monday here. Where they start on Sunday, a Sunday is in another week.
        return _on([day], [day + week] if today.weekday() == 6 and weekday != 6 else [])
    match parts.get("which"):
        case "next" | "다음":
            readings = {coming if coming > today else coming + week, _in_week(today, 1, weekday)}
        case "last" | "지난" | "저번":
            readings = {coming - week, _in_week(today, -1, weekday)}
            if parts["which"] != "last":
                return _on([coming - week], readings)
        case "this past":
            readings = {coming - week}
        case None:
            return _on([coming], [coming + week if coming == today else coming - week])
        case _:
            return _on([coming], [coming + week] if coming == today else [])
    return _on(readings) if len(readings) == 1 else _on([], readings)


def _week(match: re.Match[str], scan: Scan) -> Mention:
    """A week is no day, but its ends may stand for it in a range."""
    if scan.now is None:
        return _unresolved()
    weeks = OFFSETS.get(match["week"], 0)
    days = [_in_week(scan.now.date(), weeks, weekday) for weekday in range(7)]
    edges = days[5:] if match["end"] else [days[0], days[4], days[6]]
    return Mention("date", [], [("week", days[0])], [("edge", *day_key(day)[1:]) for day in edges], casual=True)


def attach(weekday: Mention, dated: Mention) -> None:
    """The weekday in "Friday, Nov 27" describes that date, and names no other."""
    days = [key for key in dated.keys if key[0] == "date" and key[2] and key[3]]
    weekday.implied, weekday.maybe = [], []
    if days:
        weekday.keys = [(*weekday.keys[0][:2], *key[2:]) for key in days]
        weekday.casual = not any(map(day_of, (*dated.keys, *dated.implied)))


def same_week(earlier: Mention, weekday: Mention) -> None:
    """In "다음 주 월요일이나 수요일", the second day is in the week of the first."""
    day = next((day for key in earlier.keys if (day := day_of(key))), None) if earlier.casual else None
    day = next((key[1] for key in earlier.implied if key[0] == "week" and isinstance(key[1], date)), day)
    match weekday.keys:
        case [("weekday", int(number))] if day and any(key[0] in ("week", "weekday") for key in earlier.implied):
            weekday.maybe += weekday.implied
            weekday.implied = [day_key(_in_week(day, 0, number))]


_FROM = rf"(?<![a-z\d])(?:(?P<count>an?|\d\d?|{ENGLISH}) (?P<span>day|week)s? (?:from|after) )?"
RELATIVE_DAYS: list[Rule] = [
    (
        Cue(rf"{_FROM}(?<![가-힣])(?P<word>{'|'.join(_DAYS_AWAY)})(?![a-z])(?<!낼(?=[가-힣]| [수것거때돈]))(?!날)"),
        _days_away,
    ),
    (Cue(rf"{_KOREAN_WEEK}(?:의|에)? ?(?P<day>[{_KOREAN_DAYS}])(?:요일|욜|(?![가-힣]))"), _weekday),
    (Cue(rf"(?:(?P<which>이번|다음|지난|저번|오는) ?)?(?P<day>[{_KOREAN_DAYS}])(?:요일|욜|(?<=\(.)(?=\)))"), _weekday),
    (Cue(rf"(?<![a-z]){_ENGLISH_WEEK},? (?:on )?{_DAY}"), _weekday),
    (Cue(rf"(?<![a-z]){_DAY},? (?:of )?{_ENGLISH_WEEK}"), _weekday),
    (Cue(rf"{_FROM}(?:(?P<which>this past|this coming|this|coming|next|last) )?{_DAY}"), _weekday),
    (Cue(rf"(?:{_KOREAN_WEEK}|(?<![가-힣])주(?=말))(?P<end> ?주?말)?(?![문소제차])"), _week),
    (Cue(r"(?<![a-z])(?P<week>this|next|last|the(?= weekend)) week(?P<end>end)?(?![a-z])"), _week),
    (Cue(r"(?<![a-z가-힣])(?:지금|현재|now(?![a-z]))"), _now),
]
