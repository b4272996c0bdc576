"""Numbers with their units, and lengths of time."""

import re
from datetime import timedelta
from decimal import Decimal

from graders.text.cues import Cue
from graders.text.values.mention import UNRESOLVED, Mention, Rule, Scan, day_key, number_key, real_day, time_key
from graders.text.values.numerals import DAY_COUNTS, DIGITS, ENGLISH, MIXED, NATIVE, SCALED, SINO, any_of, value_of
from graders.text.values.tokens import PARTICLES

SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_MONTHS_IN = {"month": 1, "year": 12}
_UNIT_WORDS = {
    "second": "초|sec(?:ond)?s?",
    "minute": "분(?!기)|min(?:ute)?s?",
    "hour": "시간|h(?:ou)?rs?|h|hours?",
    "day": "일|영업일|(?:business |working )?days?",
    "week": "주일?|weeks?",
    "month": "개월|달(?!러)|months?",
    "year": "년|years?|yrs?",
    "percent": "%|퍼센트|프로|percent(?:age)?|pct",
    "won": "원|won|krw",
    "dollar": "달러|불|dollars?|bucks|usd",
    "cent": "센트|cents?",
}
_UNIT = Cue(r"[ -]?(?:" + "|".join(f"(?P<{unit}>{words})" for unit, words in _UNIT_WORDS.items()) + r")(?![a-z])")
_COUNTER = (
    "명|분|개|번|회|건|장|권|잔|병|대|마리|살|곳|군데|가지|사람|시간|달|주|자리|석|매|벌|켤레|채|통|판|그릇|박스|상자|봉지|세트|팀"
    "|칸|줄|편|곡|배|차례|문제|문항|과목|조각|송이|알|끼|봉|캔|팩|쪽|페이지|타임|좌석|종류"
)
_SINO_COUNTER = (
    "원|달러|불|유로|엔|위안|명|개|분|초|일|년|주|회|건|장|권"
    "|점|층|세|도|번|호|인분|퍼센트|프로|미터|킬로|그램|페이지|평"
)
_WORD_ENDS = rf"(?=$|[^가-힣]|{PARTICLES}|짜리|어치|씩|간|째|정도|동안|이상|이하|[후뒤전반])"
_NEGATIVE = Cue(r"(?:(?<![\w%)℃°/-])-[$₩€£]?|영하 ?|마이너스 ?|minus |negative )$")
_LATER = Cue(r" ?(?:뒤|후|이후|있다가|later|from now|from today)")
_EARLIER = Cue(r" ?(?:전(?![체부화달])|ago)")
_LASTING = Cue(r" ?(?:간|동안|째|치|이내|안에|내|만에|정도|이상|이하|남|걸|소요|분량|연속)")


def _amount(match: re.Match[str], scan: Scan) -> Mention:
    numeral, before = match[0], scan.before(match)
    amount, unit = value_of(numeral), _unit(before, scan.after(match), scan.name)
    mention = Mention("number", [number_key(amount, unit)], amount=amount, unit=unit)
    mention.casual = amount <= 1 and not numeral[0].isdigit()
    if _NEGATIVE.found(before):
        mention.keys, mention.amount, mention.maybe = [number_key(-amount, unit)], -amount, [("size", amount)]
    elif short := re.fullmatch(r"(.*억) ?(\d[천백](?: ?\d백)?)", numeral):  # "1억 2천" leaves out its 만
        mention.keys.append(number_key(value_of(short[1]) + value_of(short[2]) * 10_000, unit))
    elif re.fullmatch(r"\d+조", numeral) and unit != "won":  # group 3, or article 3
        mention.keys.append(number_key(value_of(numeral[:-1])))
    elif re.fullmatch(r"(?:19|20)\d{6}", numeral):
        day = real_day(int(numeral[:4]), int(numeral[4:6]), int(numeral[6:]))
        mention.keys += [day_key(day)] if day else []
    elif re.fullmatch(r"(?:19|20)\d\d", numeral) and unit in ("", "year"):
        mention.keys.append(("date", int(numeral), None, None))
        mention.implied.append(("year named", int(numeral)))
    if re.fullmatch(r"0\d{2,}", numeral):  # a code, whose zeros count
        mention.kind, mention.keys = "id", [("digits", numeral)]
    elif numeral.isdigit() and len(numeral) > 6:
        mention.keys.append(("digits", numeral))
    if unit in ("percent", "cent"):
        mention.keys.append(number_key(amount / 100, "" if unit == "percent" else "dollar"))
    elif unit in SECONDS_IN:
        _add_length(mention, amount * SECONDS_IN[unit])
    return mention


def _unit(before: str, after: str, name: str) -> str:
    if found := _UNIT.pattern.match(after):
        return found.lastgroup or ""
    if before.endswith(("$", "₩")):
        return "dollar" if before[-1] == "$" else "won"
    named = (_UNIT.pattern.fullmatch(word) for word in re.findall(r"[a-z]{3,}", name) if word not in ("min", "second"))
    return next((found.lastgroup or "" for found in named if found and found[0] not in ("day", "month", "year")), "")


def _add_length(mention: Mention, seconds: Decimal) -> None:
    """A length of time may be passed on in the next smaller unit, or a larger one."""
    mention.keys.append(("seconds", seconds))
    usual = {"hour": ("minute", "hour"), "minute": ("hour",), "week": ("day",)}.get(mention.unit, ())
    mention.keys += [number_key(seconds / SECONDS_IN[unit], unit) for unit in usual if seconds >= 3600]
    mention.maybe += [number_key(seconds / size, unit) for unit, size in SECONDS_IN.items() if seconds % size == 0]


def _length(match: re.Match[str], scan: Scan) -> Mention | None:
    """ "3일 후", "an hour and a half", "1시간 30분", "two weeks ago"."""
    parts = match.groupdict()
    count = parts["count"]
    if count in DAY_COUNTS:
        amount, unit = Decimal(DAY_COUNTS[count]), "day"
    else:
        words = {"a": 1, "an": 1, "반": 0.5, "half an": 0.5, "a couple of": 2}
        amount, unit = Decimal(words.get(count) or value_of(count)), _unit("", parts["unit"], "")
    amount += Decimal("0.5") if parts.get("half") or parts.get("and_half") else 0
    after, before = scan.after(match), scan.before(match)
    sign = 1 if _LATER.opens(after) or re.search(r"\bin $", before) else -1 if _EARLIER.opens(after) else 0
    if unit == "year" and amount > 999:
        return None
    if parts["unit"] == "일" and not (sign or _LASTING.opens(after)):  # perhaps a day of the month
        return None
    minutes = value_of(parts["minutes"]) if parts.get("minutes") and unit == "hour" else 0
    amount += Decimal(minutes) / 60
    mention = Mention("number", [number_key(amount, unit)], amount=amount, unit=unit)
    mention.casual = amount <= 1 and not count[0].isdigit() and (unit != "hour" or count == "a")
    if unit in SECONDS_IN:
        _add_length(mention, (amount * SECONDS_IN[unit]).quantize(Decimal("0.001")))
    else:
        mention.keys.append(number_key(amount * _MONTHS_IN[unit], "month"))
    if minutes:
        mention.implied += [number_key(int(amount), "hour"), number_key(minutes, "minute")]
    if sign and amount < 1000:
        _add_moment(mention, sign * amount, scan)
    return mention


def _add_moment(mention: Mention, amount: Decimal, scan: Scan) -> None:
    from dateutil.relativedelta import relativedelta

    if scan.now is None:
        mention.maybe.append(UNRESOLVED)
    elif mention.unit in _MONTHS_IN:
        mention.keys.append(day_key(scan.now + relativedelta(months=int(amount * _MONTHS_IN[mention.unit]))))
    else:
        moment = scan.now + timedelta(seconds=round(amount * SECONDS_IN[mention.unit]))
        if mention.unit in ("day", "week"):
            mention.keys.append(day_key(moment))
        else:
            mention.keys.append(time_key(moment.hour, moment.minute))
            mention.implied += [day_key(moment), time_key(moment.hour, moment.minute, moment.second)]


def _spoken(match: re.Match[str], scan: Scan) -> Mention:
    words = {"혼자": 1, "once": 1, "single": 1, "twice": 2, "couple": 2, "pair": 2, "both": 2, "half": 0.5, "절반": 0.5}
    amount = Decimal(words[match[0]])
    percent = [number_key(50, "percent")] if amount < 1 else []
    return Mention("number", [number_key(amount), *percent], casual=True, amount=amount)


LENGTHS: list[Rule] = [
    (
        Cue(
            rf"(?<![\d.,])(?P<count>{DIGITS}|(?<![가-힣])(?:{NATIVE}(?= ?(?:시간|달|주))|{SINO}|반(?= ?시간)"
            r"|[일이삼사오육칠팔구](?=주일|개월| ?[일주년분] ?[후뒤전])))"
            rf" ?(?P<unit>시간|분|주일?|일|개월|달|년){_WORD_ENDS}(?:(?P<half> ?반(?![가-힣])| ?반(?={PARTICLES}))"
            rf"|(?<=시간) ?(?P<minutes>\d\d?|{SINO}) ?분)?"
        ),
        _length,
    ),
    (Cue(rf"(?<![가-힣])(?P<count>{any_of(DAY_COUNTS)})(?P<unit>){_WORD_ENDS}"), _length),
    (
        Cue(
            rf"(?<![\w.,])(?P<count>{DIGITS}|{ENGLISH}|half an|a couple of|an?(?= ))(?P<and_half> and a half)?[ -]?"
            r"(?P<unit>(?:minute|min|hour|hr|day|week|month|year)s?|h)(?![a-z])"
            r"(?:(?P<half> and a half)|,?(?: and)? ?(?P<minutes>\d\d?) ?m(?:in(?:ute)?s?)?(?![a-z]))?"
        ),
        _length,
    ),
]
NUMBERS: list[Rule] = [
    (Cue(rf"(?<!\d)(?:{MIXED}|{SCALED}|(?<=[$€£₩]){DIGITS}[mb](?![a-z])|{DIGITS})"), _amount),
    (
        Cue(
            rf"(?<![가-힣])(?!만일|천도|[천백만][세장권호점번도주분초회건평]|이만 )"
            rf"{SINO}(?= ?(?:{_SINO_COUNTER}){_WORD_ENDS})"
        ),
        _amount,
    ),
    (
        Cue(
            rf"(?<![가-힣])(?![이오]만(?![가-힣])|[일이사구]십(?![가-힣]))(?=[일이삼사오육칠팔구]|[십백천][만오])"
            rf"{SINO}(?=$|[^가-힣]|[을은에으])"
        ),
        _amount,
    ),
    (
        Cue(
            r"(?<![가-힣])[일이삼사오육칠팔구](?= ?(?:인분|퍼센트|학년))|(?<![가-힣])[삼오육칠팔](?= (?:분|원|달러|층))"
        ),
        _amount,
    ),
    (
        Cue(rf"(?<![가-힣])(?!세대|한대|세배|열대|열병|한편|한통|세차|열차){NATIVE}(?= ?(?:{_COUNTER}){_WORD_ENDS})"),
        _amount,
    ),
    (
        Cue(
            rf"(?<![가-힣])(?=.{{0,3}}?(?:하나|[둘셋넷섯곱덟홉]|스물|서른|마흔)){NATIVE}(?<![한두세네석넉열쉰]){_WORD_ENDS}"
        ),
        _amount,
    ),
    (Cue(ENGLISH), _amount),
    (Cue(r"(?<![a-z가-힣])(?:혼자|절반|(?:once|single|twice|couple|pair|both|half)(?![a-z]))"), _spoken),
]
