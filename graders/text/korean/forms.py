"""Korean verb forms, by arithmetic on a syllable's consonants and vowel."""

_FIRST = ord("가")
_FINALS = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_CONTRACTED = {"ㅗ": "ㅘ", "ㅜ": "ㅝ", "ㅣ": "ㅕ", "ㅡ": "ㅓ", "ㅚ": "ㅙ"}


def is_syllable(letter: str) -> bool:
    return "가" <= letter <= "힣"


def _parts(syllable: str) -> tuple[str, str]:
    code = ord(syllable) - _FIRST
    return _VOWELS[code // 28 % 21], _FINALS[code % 28]


def _changed(word: str, vowel: str = "", final: str = " ") -> str:
    """The word with another vowel or final consonant in its last syllable."""
    consonant = (ord(word[-1]) - _FIRST) // 588
    vowel = vowel or _parts(word[-1])[0]
    return word[:-1] + chr(_FIRST + consonant * 588 + _VOWELS.index(vowel) * 28 + _FINALS.index(final))


def _ending_in(final: str, but: str = "") -> str:
    syllables = (chr(code + _FINALS.index(final)) for code in range(_FIRST, ord("힣"), 28))
    return "[" + "".join(syllable for syllable in syllables if syllable not in but) + "]"


PAST = _ending_in("ㅆ", but="있겠")  # a syllable that carries the past tense: 했, 됐, 았, 냈
FUTURE = _ending_in("ㄹ")  # 할, 드릴, 먹을


def infinitive(stem: str) -> str:
    """보내 → 보내, 지우 → 지워, 잡 → 잡아. A past form (보냈) gives the same as its stem."""
    vowel, final = _parts(stem[-1])
    if final == "ㅆ":
        return _changed(stem)
    if final != " ":
        return stem + ("아" if vowel in "ㅏㅗ" else "어")
    if vowel == "ㅡ" and is_syllable(stem[-2:-1]) and _parts(stem[-2])[0] in "ㅏㅗ":  # 잠그 → 잠가, 모으 → 모아
        return _changed(stem, "ㅏ")
    return _changed(stem, "ㅐ" if stem[-1] == "하" else _CONTRACTED.get(vowel, vowel))


def headline(stem: str) -> str:
    """The form that ends a log line: 보내 → 보냄, 되돌리 → 되돌림, 잡 → 잡음."""
    return _changed(stem, final="ㅁ") if _parts(stem[-1])[1] == " " else stem + "음"


def adnominal(stem: str) -> str:
    """The past form that stands before a noun: 보내 → 보낸, 만들 → 만든, 잡 → 잡은."""
    return _changed(stem, final="ㄴ") if _parts(stem[-1])[1] in " ㄹ" else stem + "은"


def past(stem: str) -> str:
    """보내 → 보냈, 지우 → 지웠, 만들 → 만들었."""
    return _changed(infinitive(stem), final="ㅆ")
