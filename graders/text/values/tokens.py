"""Whether a value stands whole in a text."""

import re

from fake_tools.values import nfc
from graders.text.cues import Cue

_LOOKALIKES = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys(map(ord, "\u2010\u2011\u2212"), ord("-")),
    **dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000"), ord(" ")),
    ord("’"): ord("'"),
}
_LOOKALIKE = Cue("[\uff01-\uff5e\u2010\u2011\u2212\u00a0\u2009\u202f\u3000’]")

_PARTICLE = (
    "에서|에게|한테|께서|께|으로|부터|까지|보다|처럼|밖에|마다|조차|마저|하고|대로|만큼|말고|님|씨|들|쪽|쯤|뿐|선생님|쌤"
    "|[이가은는을를의에와과도만로랑나요서야며든]|라고|라는|라도|라서|라면|라니|란|엔|예요|에요|여서|고요|구요|인데|인지|인가"
    "|입니다|입니까|이고|이다|이라|이면|이지|이죠|죠|이네|이니까|이었|였|인|일까|임|거든|행|발"
)
# Up to four particles, or a past copula with whatever ending it takes.
PARTICLES = Cue(rf"(?:{_PARTICLE}){{1,4}}(?![가-힣])", r"(?:님?이었|였)")
_CONTINUES = Cue(r"[._-][A-Za-z0-9]")
_NUMBER_GOES_ON = Cue(
    r",\d{3}(?!\d)",
    r":\d\d",
    r"[십백천만억]",
    r" ?[만억](?![가-힣])| [천만억]+ ?원",
    r" (?:hundred|thousand|[mb]illion)",
)
_NUMBER_BEGAN = Cue(r"(?:\d[,:]|\d[십백천만억]{1,2} ?|(?<!\w)-|영하 ?|minus )$")
NUMERAL = Cue(r"-?(?:0|[1-9]\d{0,30})(?:\.\d{1,30})?$")
TOKEN = Cue(r"(?<![\w.-])[A-Za-z0-9]++(?:[._-][A-Za-z0-9]++)*+(?![^\W가-힣])")


def normal(text: str) -> str:
    """Text in NFC, with ASCII in place of the characters that only look like it."""
    return text if text.isascii() else _LOOKALIKE.pattern.sub(lambda m: m[0].translate(_LOOKALIKES), nfc(text))


def occurs(value: str, text: str) -> bool:
    start = text.find(value)
    while start >= 0:
        end = start + len(value)
        if _starts_token(text, start) and _ends_token(text, end) and not _inside_number(value, text, start, end):
            return True
        start = text.find(value, start + 1)
    return False


def _script(char: str) -> str:
    """Empty for what is no part of a word. Chinese and Japanese mark no word ends, so they count as that too."""
    if "가" <= char <= "힣":
        return "hangul"
    return "letters" if char.isalnum() and char < "\u1100" else ""


def _starts_token(text: str, start: int) -> bool:
    first, before = _script(text[start]), text[start - 1] if start else " "
    if not first:
        return not (_script(before) and _CONTINUES.pattern.match(text, start))
    if _script(before):
        return first == "letters" and _script(before) == "hangul"  # "주문번호A-17"
    if start and _CONTINUES.pattern.match(text, start - 1):
        earlier = text[start - 2] if start > 1 else " "
        if before == ".":  # a full stop with no space after it, or an ellipsis; but ".env" is one token
            return earlier in ".다요죠까줘"
        return not _script(earlier)
    return True


def _ends_token(text: str, end: int) -> bool:
    last, after = _script(text[end - 1]), _script(text[end : end + 1])
    if not after:
        return not (last and _CONTINUES.pattern.match(text, end))
    if after == "hangul":
        return last != "hangul" or PARTICLES.pattern.match(text, end) is not None
    return not last and text[end - 1] not in "._-"


def _inside_number(value: str, text: str, start: int, end: int) -> bool:
    """3 is not in "3만 원", nor 200 in "1,200", nor 30 in "10:30"."""
    if value[0].isdigit() and re.fullmatch(r"\d:", text[max(0, start - 2) : start]):
        return True
    if not NUMERAL.opens(value):
        return False
    began = _NUMBER_BEGAN.pattern.search(text[max(0, start - 7) : start])
    if began and began[0].endswith(",") and len(value.partition(".")[0]) != 3:  # a list, as in "1,2,3"
        began = None
    return bool(began or _NUMBER_GOES_ON.pattern.match(text, end))
