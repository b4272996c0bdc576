"""Ids: codes, file names, addresses and phone numbers."""

import re

from graders.text.cues import Cue
from graders.text.values.mention import Mention, Rule, Scan

_MEASURE = Cue(
    r"[\d.]+(?:-[\d.]+)?(?:st|nd|rd|th|[ap]\.?m|[kmc]?m|[km]?g|m?l|[kmgt]i?b|[km]?wh?|[mg]?hz|ms|s|h|hrs?|mins?|secs?|k|bn|x|p"
    r"|kcal|cal|lbs?|oz|ft|mi|mph|kph|km[2h]|m[23]|mah|px|pts?|won|krw|usd|eur|ppm|db|[mg]bps|h\d\dm?)$",
    r"[\d.]+(?:-[a-z]{3,})+$",  # 30-minute
    r"(?:usd|krw|eur|gbp|jpy|no\.|x|top-?|[ap]m(?=\d\d?$(?<!pm10)))[\d.]+$",
    r"[\d.:-]+(?:[ap]m)?-[\d.]+(?:[ap]m)?$",
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\.?\d\d?$",
)
_FILE = Cue(
    r".+\.(?:txt|log|csv|json|ya?ml|md|pdf|docx?|xlsx?|pptx?|hwpx?|png|jpe?g|zip|py|html|bak|com|org|net|io|kr)$"
)
# Names of common things, which look like ids.
_COMMON = Cue(
    r"(?:mp[34]|[23]d|[345]g|2fa|b2[bc]|covid-19|pm(?:10|2\.5)|co2|o3|m[23]|utf-8|ipv[46]|a4|iso-?8601|k-12)$"
)


def _id(text: str) -> Mention:
    parts = [("part", int(digits)) for digits in re.findall(r"(?<!\d)\d{1,18}(?!\d)", text)]
    return Mention("id", [("id", re.sub(r"[._-]", "", text))], maybe=[*parts], casual=_COMMON.opens(text))


def _address(match: re.Match[str], scan: Scan) -> Mention:
    return _id(re.sub(r"^https?://(?:www\.)?|/$", "", match[0]))


def _code(match: re.Match[str], scan: Scan) -> Mention | None:
    text = match[0]
    if text[0].isdigit() and (re.search(r"\d[:/]$", scan.before(match)) or re.match(r":\d\d", scan.after(match))):
        return None  # the middle of a range, as in 09:00-18:00
    if re.search("[a-z]", text):
        priced = scan.before(match).endswith(("$", "€", "£", "₩"))
        is_code = re.search(r"\d", text) and not priced and not _MEASURE.opens(text)
        return _id(text) if is_code or _FILE.opens(text) else None
    if text.count(".") > 1 and "-" not in text and not re.fullmatch(r"0\d\d?\.\d{3,4}\.\d{4}", text):
        return _id(text)
    return _phone(match, scan) if re.fullmatch(r"\d+(?:[._-]\d+){2,}(?<!\.\d)|\d{3,}-\d{4,}|0\d+-\d+", text) else None


def _phone(match: re.Match[str], scan: Scan) -> Mention | None:
    if (span := re.fullmatch(r"(\d+0)-(\d+0)", match[0])) and int(span[1]) < int(span[2]) and span[1].endswith("00"):
        return None  # a range of round numbers
    mention = _id(match[0])
    mention.keys = [("digits", re.sub(r"\D", "", re.sub(r"^\+82[ -]?0?", "0", match[0])))]
    return mention


ADDRESSES: Rule = (
    Cue(
        r"https?://[!#-&*-;=?-Z_a-z~]{1,2000}(?<![.,;:!?*_])",
        r"(?<![a-z\d._+-])[a-z\d._+-]{1,64}@[a-z\d-]++(?:\.[a-z\d-]++)++",
    ),
    _address,
)
IDS: list[Rule] = [
    (Cue(r"(?<![\w-])(?:\(\d{2,3}\) ?|\+\d{1,3}[ -]\d{1,3}[ -]|0\d\d? )\d{3,4}[ -]\d{4}(?!\d)"), _phone),
    (Cue(r"(?<![a-z\d])(?=[a-z]*+[\d._-])[a-z\d]++(?:[._-][a-z\d]++)*+"), _code),
]
