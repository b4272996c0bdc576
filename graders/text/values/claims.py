"""The numbers, dates and ids that a reply states as facts."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from graders.text.cues import REACH, Cue
from graders.text.values.mention import Mention
from graders.text.values.scan import mentions, readable
from graders.text.values.tokens import normal

_NUMBERING_BEFORE = Cue(
    r"(?:\b(?:step|option|choice|item|method|part|tip)|단계|옵션|방법|선택지) ?#?$",
)
_NUMBERING_AFTER = Cue(r" ?(?:번째|째|단계|안[:)은])", r"\ufe0f?\u20e3")
_LINE_START = Cue(r"(?:^|\n)[\s>#*|(\[-]{0,12}(?:no\. ?|#)?$")
_LIST_MARK = Cue(r"\*{0,2}(?:[.)\]:](?!\d)| \||번[.:)]|위)")
_EXAMPLE = Cue(
    r"(?:\be\.g\.|for example|for instance|example:|(?<![가-힣])예시? ?[:)]|예를 들[어면]|예컨대|\bex[.):])"
    r"(?:[^.?!)\n]|\.\S){0,60}$",
    r"\bformat,? (?:like|such as)[^.?!\n]{0,30}$",
)
_EXAMPLE_AFTER = Cue(r"""['"”`]? ?(?:[와과] 같은|같은|처럼|[와과] 같이)? ?(?:형식|형태|식으로)""")
_IDIOM = Cue(r"24/7|(?<![\d:])1:1(?!\d)|\b1-on-1|100% (?:sure|certain)|100% ?확[실신]|(?:a |one )second\b")
_SENTENCE_END = Cue(r"(?<!\d)(?<![ap]\.m)[.!?]\s|(?<=\d)[.!?]\s(?=[^\d(])|\n")


class Claim(NamedTuple):
    written: str
    mention: Mention
    before: str  # the rest of its sentence
    after: str

    @property
    def sentence(self) -> str:
        return self.before + self.written + self.after


def claims(reply: str, now: datetime | None) -> Iterator[Claim]:
    text = normal(reply).replace("**", "").replace("\\_", "_")
    lower = readable(text)
    idioms = {place for idiom in _IDIOM.pattern.finditer(lower) for place in range(*idiom.span())}
    position = 0  # in a list that is numbered inside a line
    for mention in mentions(text, now):
        start, end = mention.start, mention.end
        before, after = lower[max(0, start - REACH) : start], lower[end : end + REACH]
        if start in idioms or (mention.casual and not (mention.kind == "weekday" or mention.kind == "date")):
            continue
        if mention.kind == "number" and re.fullmatch(r"\d\d?|[가-힣]+|[a-z]+", lower[start:end]):
            if _LIST_MARK.opens(after) and mention.amount in (1, position + 1) and _opens_item(before, after):
                position = int(mention.amount or 0)
                continue
            listed = _LINE_START.found(before) and re.match(r"\*{0,2}[.)] ", after)
            if listed or _NUMBERING_BEFORE.found(before) or _NUMBERING_AFTER.opens(after):
                continue
        if (mention.keys or mention.maybe) and not (_EXAMPLE.found(before) or _EXAMPLE_AFTER.opens(after)):
            opening = max((stop.end() for stop in _SENTENCE_END.pattern.finditer(before + lower[start])), default=0)
            stop = _SENTENCE_END.pattern.search(lower[end - 1] + after, 1)
            rest = text[end : end + (stop.start() if stop else len(after))]
            yield Claim(text[start:end], mention, text[start - len(before) + opening : start], rest)


def _opens_item(before: str, after: str) -> bool:
    if _LINE_START.found(before) or after.startswith("위"):
        return True
    return after.startswith((")", "]")) or (
        after.startswith(".") and re.search(r"[:,.;] $|[가-힣] $", before) is not None
    )
