"""Numerals: 1,200 and 1.2억, 삼만 오천 and 두, twenty-one and 2.5 million."""

import re
from decimal import Decimal

from graders.text.cues import Cue


def _counted(words: str, start: int = 1, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, same in enumerate(words.split()) for word in same.split("/")}


_ONES = _counted("zero one two three four five six seven eight nine", 0)
_TEENS = _counted("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10)
_TENS = _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ORDINALS = _counted(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth"
    " sixteenth seventeenth eighteenth nineteenth twentieth"
) | {"thirtieth": 30}
_NATIVE_ONES = _counted("하나/한 둘/두 셋/세/석 넷/네/넉 다섯 여섯 일곱 여덟 아홉")
_NATIVE_TENS = _counted("열 스물/스무 서른 마흔 쉰 예순 일흔 여든 아흔", 10, 10)
DAY_COUNTS = _counted("하루 이틀 사흘 나흘 닷새 엿새 이레 여드레 아흐레 열흘") | {"보름": 15}
_UNITS = (
    _ONES
    | _TEENS
    | _TENS
    | _ORDINALS
    | _NATIVE_ONES
    | _NATIVE_TENS
    | _counted("일 이 삼 사 오 육/유 칠 팔 구")
    | {"시": 10}
)
_SMALL_PLACES = {"십": 10, "백": 100, "천": 1000, "hundred": 100, "dozen": 12}
_BIG_PLACES = {
    "만": 10**4, "억": 10**8, "조": 10**12, "thousand": 1000, "grand": 1000, "k": 1000, "million": 10**6, "m": 10**6,
    "billion": 10**9, "bn": 10**9, "b": 10**9, "trillion": 10**12,
}  # fmt: skip


def any_of(words: dict[str, int]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + ")"


DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,8}(?!\d)|\d{1,30})(?:\.\d{1,30})?"
_BELOW_100 = rf"(?:{any_of(_TENS)}(?:[ -]{any_of(_ONES)})?|{any_of(_TEENS | _ONES)})(?![a-z])"
_PLACE = r"(?:hundred|thousand|[mb]illion|trillion|dozen|grand)(?![a-z])"
ENGLISH = rf"(?<![a-z])(?:{_BELOW_100}|(?:half )?a(?= {_PLACE}))(?:[ -]{_PLACE}(?:(?: and)? {_BELOW_100})?){{0,6}}"
ORDINAL = rf"(?:(?:twenty|thirty)[ -])?{any_of(_ORDINALS)}"
NATIVE = rf"(?:{any_of(_NATIVE_TENS)}(?: ?{any_of(_NATIVE_ONES)})?|{any_of(_NATIVE_ONES)})"
SINO_BELOW_100 = r"(?:[이삼사오육칠팔구]?십[일이삼사오육칠팔구]?|[일이삼사오육칠팔구])"
_SINO_GROUP = r"[일이삼사오육칠팔구]?[십백천만억]{1,3}"
SINO = rf"{_SINO_GROUP}(?: ?{_SINO_GROUP}){{0,8}}[일이삼사오육칠팔구]?"
# After a place, more digits belong to the same number only if they have a place or a currency of their own.
MIXED = (
    rf"{DIGITS}(?:[십백천만억조]| (?=[십백천만억]{{1,3}}(?: ?원|(?![가-힣]))))[십백천만억]{{0,3}}"
    rf"(?: ?(?:{DIGITS}|[일이삼사오육칠팔구])[십백천만억]{{1,3}}| [십백천]{{1,2}}[만억]?(?= ?원)){{0,8}}"
    rf"(?:(?: (?=[\d,]{{1,5}} ?(?:원|달러|명|개|건)))?(?:\d,\d{{3}}|\d{{1,4}})(?![\d,.]?\d))?"
)
SCALED = rf"{DIGITS}(?: ?{_PLACE}|(?:k|bn)(?![a-z0-9]))"

_PIECE = Cue(DIGITS, any_of(_UNITS | _SMALL_PLACES | _BIG_PLACES))


def value_of(numeral: str) -> Decimal:
    total = group = units = Decimal(0)
    for piece in _PIECE.pattern.findall(re.sub(r"\b(?:and|half|a)\b", "", numeral)):
        if piece in _SMALL_PLACES:
            group, units = group + (units or 1) * _SMALL_PLACES[piece], Decimal(0)
        elif piece in _BIG_PLACES:
            total, group, units = total + (group + units or 1) * _BIG_PLACES[piece], Decimal(0), Decimal(0)
        else:
            units += _UNITS[piece] if piece in _UNITS else Decimal(piece.replace(",", ""))
    return (total + group + units) / (2 if numeral.startswith("half") else 1)


def whole_number(numeral: str | None) -> int:
    return int(value_of(numeral)) if numeral else 0
