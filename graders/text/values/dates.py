"""Dates that name their month or their day: 2026-11-20, 11/20, 11월 20일, Nov 20, the 20th."""

import re
from calendar import monthrange
from datetime import date

from graders.text.cues import Cue
from graders.text.values.mention import ANY_YEAR, UNRESOLVED, Mention, Rule, Scan, day_key, day_of, number_key, real_day
from graders.text.values.numerals import ORDINAL, SINO_BELOW_100, whole_number
from graders.text.values.tokens import PARTICLES

_MONTHS = [
    "january", "february", "march", "april", "may", "june",
    "july", "august", "september", "october", "november", "december",
]  # fmt: skip
_MONTH = "(?P<month>" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in _MONTHS) + r"|sept)(?![a-z])"
_NTH = rf"(?P<day>\d\d?(?:st|nd|rd|th)?(?![\da-z]|[:.,]\d| ?[ap]\.?m\b| ?%)|{ORDINAL}(?![a-z]))"
_YEAR = r"(?:,? (?:of )?(?P<year>(?:19|20)\d\d(?!\d)|(?:this|next|last) year))?"
_KOREAN_YEAR = r"(?:(?P<year>(?<!\d)(?:\d{4}|\d\d)(?= ?년)|올해|금년|내후년|내년|재작년|작년|지난해)(?: ?년)?도? ?)?"
_KOREAN_DAY = rf"(?P<day>\d\d?|{SINO_BELOW_100}|말)"
OFFSETS = {
    "올해": 0, "금년": 0, "내년": 1, "내후년": 2, "작년": -1, "지난해": -1, "재작년": -2,
    "이번": 0, "이": 0, "금": 0, "다음": 1, "담": 1, "차": 1, "내": 1,
    "다다음": 2, "지난": -1, "저번": -1, "지지난": -2,
    "this": 0, "next": 1, "last": -1,
}  # fmt: skip
_HOLIDAYS = {
    "크리스마스 이브": (12, 24), "크리스마스이브": (12, 24), "christmas eve": (12, 24), "크리스마스": (12, 25),
    "성탄절": (12, 25), "christmas": (12, 25), "new year's eve": (12, 31), "new year's day": (1, 1),
    "새해 첫날": (1, 1), "삼일절": (3, 1), "어린이날": (5, 5), "어버이날": (5, 8), "현충일": (6, 6), "광복절": (8, 15),
    "개천절": (10, 3), "한글날": (10, 9), "halloween": (10, 31), "valentine's day": (2, 14),
}  # fmt: skip
_CLEARLY_NEAREST = 60  # days within which "Jan 5" can hardly mean another year's


def calendar_day(year: int | None, month: int, day: int, scan: Scan) -> Mention | None:
    if not real_day(year or 2000, month, day):  # a leap year
        return None
    if year:
        return Mention("date", [("date", year, month, day)])
    mention = Mention("date", [("date", None, month, day)])
    if scan.now is None:
        mention.implied.append(("date", ANY_YEAR, month, day))
        return mention
    today = scan.now.date()
    days = [found for offset in (-1, 0, 1) if (found := real_day(today.year + offset, month, day))]
    for each in days:
        nearest = min(days, key=lambda other: abs(other - today))
        usual = each.year == today.year or 0 <= (each - today).days <= 365
        if each == nearest or (usual and abs(nearest - today).days > _CLEARLY_NEAREST):
            (mention.implied if usual or (today - each).days < 120 else mention.maybe).append(day_key(each))
        elif usual:
            mention.maybe.append(day_key(each))
    return mention


def _year(word: str | None, scan: Scan) -> int | None:
    if word and word.isdigit():
        return int(word) + (0 if len(word) == 4 else 2000 if int(word) < 70 else 1900)
    return scan.now.year + OFFSETS[word.split()[0]] if word and scan.now else None


def _written(match: re.Match[str], scan: Scan) -> Mention | None:
    parts = match.groupdict()
    name, year = parts["month"], _year(parts.get("year"), scan)
    month = next((place for place, full in enumerate(_MONTHS, 1) if full.startswith(name)), 0) or whole_number(name)
    if not 1 <= month <= 12:
        return None
    if not parts.get("day"):
        return _month(year, month, scan)
    if parts["day"] == "말" or parts["day"].startswith(("end", "last")):
        return calendar_day(year, month, monthrange(year or (scan.now.year if scan.now else 2001), month)[1], scan)
    return calendar_day(year, month, whole_number(parts["day"]), scan)


def _month(year: int | None, month: int, scan: Scan) -> Mention:
    """A month is no day, but its first and last may stand for it as the ends of a range."""
    first = calendar_day(year, month, 1, scan)
    years = [key[1] for key in (*first.keys, *first.implied) if isinstance(key[1], int)] if first else []
    return Mention(
        "date",
        [("date", year, month, None)],
        [("month named", month), *(("date", each, month, None) for each in years)],
        [("edge", each, month, day) for each in years for day in (1, monthrange(each or 2001, month)[1])],
    )


def _slashed(match: re.Match[str], scan: Scan) -> Mention | None:
    """Month first or day first. Korean always puts the month first."""
    year, first, second = _year(match["year"], scan), int(match["first"]), int(match["second"])
    orders = dict.fromkeys([(first, second), (second, first)])
    readings = [found for month, day in orders if (found := calendar_day(year, month, day, scan))]
    if len(readings) == 2 and (year or not re.search("[가-힣]", scan.before(match) + scan.after(match))):
        return Mention("date", [], maybe=[key for each in readings for key in (*each.keys, *each.implied, *each.maybe)])
    if readings and not year:  # it may also be a score, such as 4/5
        readings[0].implied += [number_key(first), number_key(second)]
    return readings[0] if readings else None


def _relative_month(match: re.Match[str], scan: Scan) -> Mention | None:
    if scan.now is None:
        return Mention("date", [], maybe=[UNRESOLVED], casual=True)
    year, month = divmod(scan.now.year * 12 + scan.now.month - 1 + OFFSETS.get(match["which"], 0), 12)
    if not match["day"]:
        mention = _month(year, month + 1, scan)
        mention.casual = True
        return mention
    last = match["day"] == "말" or match["day"].startswith(("end", "last"))
    return calendar_day(year, month + 1, monthrange(year, month + 1)[1] if last else whole_number(match["day"]), scan)


def _relative_year(match: re.Match[str], scan: Scan) -> Mention:
    year = _year(match[0], scan)
    return Mention("date", [("date", year, None, None)] if year else [], [("year named", year)], casual=True)


def _lone_day(match: re.Match[str], scan: Scan) -> Mention | None:
    """ "20일" and "the 20th": the next such day, unless a date before it gives the month. It may also be a count."""
    day = whole_number(match["day"])
    if not 1 <= day <= 31:
        return None
    count = [number_key(day, "day"), ("seconds", day * 86_400)] if match[0].endswith("일") else [number_key(day)]
    mention = Mention("date", [("date", None, None, day), *count], maybe=[("day of some month", day)])
    if scan.now is None:
        mention.maybe.append(UNRESOLVED)
        return mention
    today = scan.now.date()
    this, following = (
        real_day(today.year + (m - 1) // 12, (m - 1) % 12 + 1, day) for m in (today.month, today.month + 1)
    )
    coming = this if this and this >= today else following
    past = re.search(r"지난 ?$", scan.before(match))
    mention.implied += [day_key(each) for each in [this if past else coming] if each]
    mention.maybe += [day_key(this)] if this else []
    return mention


def carry_over(earlier: Mention, later: Mention) -> None:
    """In "2025년 3월 1일부터 5일까지", the second date takes what it leaves out from the first."""
    days: list[date] = [whole for key in (*earlier.keys, *earlier.implied) if (whole := day_of(key))][:2]
    match later.keys[:1]:
        case [("date", None, None, int(day))]:
            months = {key[1:3] for key in (*earlier.keys, *earlier.implied) if key[0] == "date" and key[2]}
            if months:
                later.maybe += later.implied
                later.implied = [("date", *month, day) for month in months]
        case [("date", None, int(month), int(day))]:
            later.implied += [("date", each.year + (month < each.month - 6), month, day) for each in days]


def _holiday(match: re.Match[str], scan: Scan) -> Mention | None:
    mention = calendar_day(None, *_HOLIDAYS[match[0]], scan)
    if mention:
        mention.casual = True
    return mention


_ALONE = r"(?<![a-z\d])(?<![a-z\d][._/-])"
_ENDS = r"(?![a-z\d]|[._/-][a-z\d])"
NUMERIC_DATES: list[Rule] = [
    (
        Cue(
            r"(?<![a-z\d])(?<![a-z][._-])(?P<year>\d{4})([-/]|\. ?)(?P<month>\d\d?)\2(?P<day>\d\d?)"
            r"(?![a-z\d]|[._][a-z])"
        ),
        _written,
    ),
    (Cue(rf"{_ALONE}(?P<first>\d\d?)([-/.])(?P<second>\d\d?)\2(?P<year>(?:19|20)\d\d|(?<=/)\d\d){_ENDS}"), _slashed),
    (Cue(rf"{_ALONE}(?P<year>[2-3]\d)([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?){_ENDS}"), _written),
    (Cue(rf"{_ALONE}(?P<year>(?:19|20)\d\d)[-/](?P<month>\d\d){_ENDS}"), _written),
    (
        Cue(
            rf"(?:{_ALONE}|(?<=/\d-)|(?<=/\d\d-))(?P<first>\d\d?)/(?P<second>\d\d?)(?P<year>)(?<!24/7)(?![a-z\d]|[./]\d)"
        ),
        _slashed,
    ),
    (
        Cue(rf"{_ALONE}(?P<month>\d\d?)(?:\. ?|-)(?P<day>\d\d?)(?=\.? ?\([월화수목금토일]|일(?![가-힣])|일[에부까])"),
        _written,
    ),
    (
        Cue(
            rf"{_ALONE}(?P<month>0\d)-(?P<day>\d\d){_ENDS}",
        ),
        _written,
    ),
    (Cue(rf"{_ALONE}(?P<day>\d\d?)-{_MONTH}-(?P<year>\d{{4}})"), _written),
]
DATES: list[Rule] = [
    (
        Cue(
            rf"{_KOREAN_YEAR}(?P<month>(?<!\d)\d\d?"
            r"|(?<![가-힣])(?:십[일이]|[일이삼사오유칠팔구시])(?=월 ?[\d일이삼사오육칠팔구십]))"
            rf" ?월(?!요일)달?(?: ?{_KOREAN_DAY}(?: ?일(?!정)|(?<=말)|(?<=\d)(?= ?[-–~,·] ?\d\d?일)))?"
        ),
        _written,
    ),
    (Cue(rf"(?<![\w.:]){_NTH} (?:of )?(?!may (?:be|have|not)\b){_MONTH}(?!\.? \d\d?(?![\d:]))\.?{_YEAR}"), _written),
    (Cue(rf"(?<![a-z])(?<!\bi )(?<!\bwe ){_MONTH}\.? ?(?:the )?{_NTH}{_YEAR}"), _written),
    (Cue(rf"(?<![a-z])(?P<day>end|last day) of {_MONTH}{_YEAR}"), _written),
    (Cue(rf"(?<![a-z])(?:(?=[a-z]+,? (?:19|20)\d\d)|(?<=\bin )|(?!may|mar)(?=[a-z]{{4}})){_MONTH}{_YEAR}"), _written),
    (
        Cue(
            r"(?<![가-힣])(?:(?P<which>이번|다다음|다음|담|지지난|지난|저번|이(?=달)|내(?=달))"
            r" ?달(?![러라려력리])|월(?=말))"
            rf"(?: ?{_KOREAN_DAY}(?: ?일(?!정)|(?<=말)))?"
        ),
        _relative_month,
    ),
    (
        Cue(
            rf"(?<![a-z\d])(?:(?P<day>\d\d?(?:st|nd|rd|th)|{ORDINAL}|end|last day) (?:day )?(?:of )?)?"
            r"(?:(?P<which>this|next|last)|(?<=of )the) month"
        ),
        _relative_month,
    ),
    (Cue(r"(?<![a-z가-힣])(?:올해|금년|내후년|내년|재작년|작년|지난해|(?:this|next|last) year)"), _relative_year),
    (Cue(*_HOLIDAYS), _holiday),
]
LONE_DAYS: list[Rule] = [
    (Cue(rf"(?<![\d.,])(?<!박 )(?<!박)(?P<day>\d\d?) ?일(?=$|[^가-힣]|{PARTICLES}|날|자)"), _lone_day),
    (
        Cue(
            rf"(?<=the )(?P<day>\d\d?(?:st|nd|rd|th)|{ORDINAL})"
            r"(?=$|[^a-z -]| (?:at|to|and|or|for|in|is|if|from|through|until|please|instead|works|then|would)\b)"
        ),
        _lone_day,
    ),
]
