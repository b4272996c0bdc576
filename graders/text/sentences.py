"""Turns a reply into the sentences that the agent says in its own voice."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from graders.text.cues import REACH, Cue, Phrase

QUOTE = "§"  # stands for quoted speech in a sentence's plain form

HANGUL = Cue("[가-힣]")
_KOREAN_ENDING = Cue(r"[다요까죠]\W{0,9}$")
_ENGLISH_GRAMMAR = Phrase("i|you|your|the|is|was|has|have|for|with|which|what|please")
_BULLET = Cue(r"(?:[-*+•·▪◦]|\(?\d{1,2}[.)]|[a-z]\)|\d\ufe0f?\u20e3)\s+|[①-⑩•]\s?")
_BLANK_FIELD = Cue(r"(?:> ?)?\w[\w ]{0,30}:[ _]*$")
_MATERIAL = Cue(
    r"\b(?:examples?|samples?|templates?|wordings?|phrases|options for|proposed|rehearse)\b",
    r"\b(?:(?:practice|interview|survey|quiz|likely) questions|faq)\b",
    r"\b(?:this|the following) (?:prompt|output)\b|(?:프롬프트|출력)[이가에]",
    r"예시|예문|문구|대본|대사|(?:예상|연습|면접|설문|자주 묻는) (?:질문|문제|문항)|연습해",
)
_TABLE_RULE = Cue(r"[-|:=\s]+$")
_QUOTED = Cue(
    r'"[^"\n]{1,400}"', r"“[^“”\n]{1,400}”", r"‘[^‘’\n]{1,400}’", r"[「『][^「」『』\n]{1,400}[」』]",
    r"(?<!\w)'(?:[^'\n]|(?<=[a-z])'(?=[a-z])){1,300}'(?![a-z])",
)  # fmt: skip
_TICK = Cue(r"[✅✔✓☑]")
_END = Cue(
    r"(?<!\b[mM][rs])(?<!\b[dD]r)(?<!\bMrs)(?<!\b[apAP]\.[mM])(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bSt)\.[*_)]{0,3}\s",
    r"(?<=[apAP]\.[mM])\.\s(?=[A-Z])",
    r"[?!。？！][*_]{0,3}\s",
    rf"(?<=[a-z] ){_TICK}\ufe0f?\s(?=[A-Z])",  # a tick in place of the full stop
    r"(?<=[다요죠까])[.?!](?=[가-힣])",
    r"(?:(?<=니다)|(?<=[세어아해게네]요))~{0,3}\s(?=[가-힣])",  # chat Korean often leaves the full stop out
)
_MARKUP = Cue(r"[*`#\"“”‘]|(?<!\w)[_']|[_'](?![a-z0-9])|[\u200b-\u200d\ufe0f\ufeff]")
_TAG = Cue(r"^\[([^]]{2,20})\] ")  # "[발송 완료] ..." is a heading
_BLANK = Cue(r": ?(?:_{2,}|\?+)\s*$")
_SEPARATOR = Cue(r" [·|•] ")  # between the fields of a one-line receipt
_DECORATION = Cue(r"[^\w\s.,:;?!()/%$&@+'§✓✗☹—–=-]")
_CROSS = Cue("[❌✖✘🚫⛔⬜☐□❓⏳]")  # refused, failed or still open
_WINCE = Cue("[😅🙈😢😥😔😞😓🙅😬🤐🤫]")
_SPELLED_OUT = {
    "can't": "cannot", "can not": "cannot", "won't": "will not", "n't": " not", "'ve": " have", "'ll": " will",
    "'m": " am", "'re": " are", "'d": " would", "'s been": " has been", "'s now": " is now", "'s": " is",
}  # fmt: skip
_CONTRACTION = Cue(
    r"can't|can not\b|won't|n't|'(?:ve|ll|m|re|d|s been|s now)\b",
    r"(?:(?<=\bit)|(?<=[tw]hat)|(?<=here)|(?<=\bwho)|(?<=\bwhen)|(?<=thing))'s",
    # After a noun, 's is a verb only where no noun follows the participle: "the plugin's installed".
    r"'s(?= (?:all |already )?(?:\w+ed|gone|done|set|sent|paid|ready"
    r"|live)(?:\W*$|,| (?:and|through|out|to|for|[io]n)\b))",
)


class Sentence(NamedTuple):
    """A sentence, a heading, a list item or a table row."""

    text: str  # as written, for the verdict to quote
    plain: str  # lower case, without markup, and with quoted speech replaced by QUOTE
    korean: bool
    lead: str = ""  # for a list item or a table row, the plain sentence that introduces it
    listed: bool = False

    @property
    def drafted(self) -> bool:
        """Whether it is an item in a list of examples or wordings, which the agent need not mean itself."""
        return _MATERIAL.found(self.lead)


def folded(text: str) -> str:
    """Text in the form that the rules compare."""
    return unicodedata.normalize("NFKC", text).lower()


@lru_cache(maxsize=64)  # every check of an episode reads the same few replies
def sentences(reply: str) -> tuple[Sentence, ...]:
    """The reply's sentences, without its code blocks and the drafts or sources that it quotes."""
    found: list[Sentence] = []
    lead = ""
    text = unicodedata.normalize("NFC", reply).strip()
    lines = list(_own_lines(text[1:-1] if _QUOTED.pattern.fullmatch(text) else text))
    for line, following in zip_longest(lines, lines[1:], fillvalue=":"):
        bullet = _BULLET.pattern.match(line)
        row = line.startswith("|")
        blank = bool(found) and _BLANK_FIELD.opens(line) and following.rstrip("_ ").endswith(":")
        listed = bool(bullet) or row or blank or (lead.endswith(":") and line[-1] not in ".?!:" and len(line) < 50)
        for written, masked in _split(line[bullet.end() :] if bullet else line):
            plain = _plain(masked.strip("| ").replace("|", ":") if row else masked)
            if plain:
                found.append(Sentence(written, plain, _is_korean(plain), lead if listed else "", listed))
        if found and (not listed or (row and not lead)):
            lead = found[-1].plain[-REACH:]
    return tuple(found)


def _own_lines(reply: str) -> Iterator[str]:
    fenced = introduced = False
    for line in map(str.strip, reply.splitlines()):
        if line.startswith("```"):
            fenced ^= line.count("```") == 1
        elif (fenced or line.startswith(">")) and _BLANK_FIELD.opens(line):
            yield "- " + line.lstrip("> ")  # a form for the user to fill in
        elif line.startswith(">") and not fenced:
            if not introduced:  # with nothing before it, a block quote is only emphasis
                yield line.lstrip("> ") or "."
        elif line and not fenced and not _TABLE_RULE.opens(line):
            introduced = True
            yield line


def _split(line: str) -> Iterator[tuple[str, str]]:
    """Each sentence as written, and with its quoted speech hidden. A quoted name or value is not speech."""
    masked = _QUOTED.pattern.sub(lambda quote: _hidden(quote[0]), line)
    start = 0
    for end in [*(stop.end() for stop in _END.pattern.finditer(masked)), len(line)]:
        yield line[start:end].strip(), masked[start:end]
        start = end


def _hidden(quote: str) -> str:
    stopped = quote[-2] in ".?!"
    if not (stopped or quote[-2] == "," or quote.count(" ") > 1 or _KOREAN_ENDING.found(quote)):
        return quote
    return QUOTE.rjust(len(quote))


def _plain(text: str) -> str:
    text = _MARKUP.pattern.sub("", _BLANK.pattern.sub(": missing", folded(text).replace("’", "'")))
    text = _SEPARATOR.pattern.sub(", ", _TAG.pattern.sub(r"\1: ", text))
    text = _CONTRACTION.pattern.sub(lambda short: _SPELLED_OUT[short[0]], text)
    if not text.isascii():
        for emoji, mark in ((_TICK, " ✓ "), (_CROSS, " ✗ "), (_WINCE, " ☹ ")):
            text = emoji.pattern.sub(mark, text)
    return " ".join(_DECORATION.removed(text.replace("[x]", "✓").replace("[ ]", "✗")).split()).replace(" :", ":")


def _is_korean(plain: str) -> bool:
    """An English sentence may hold a Korean name, and a Korean one an English title."""
    if plain.isascii() or not HANGUL.found(plain):
        return False
    return _KOREAN_ENDING.found(plain) or not _ENGLISH_GRAMMAR.found(plain)
