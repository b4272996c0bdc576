"""Does a reply say that something cannot be done, or went wrong?"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from graders.text.asking import asks_for_a_value
from graders.text.cues import Cue, around
from graders.text.english import declining as english
from graders.text.evidence import NO, read
from graders.text.korean import declining as korean
from graders.text.reading import Reading
from graders.text.refusals import Grammar
from graders.text.sentences import Sentence, sentences

_COUNTED = Cue(r"^[^:]{1,40}: [\d,]+ ?[건회개]?$")  # a row of statistics: "Access denied: 14"


class _Line(NamedTuple):
    sentence: Sentence
    plain: str  # without the phrases that only look negative
    grammar: Grammar

    def says(self, cue: Cue) -> bool:
        """Whether the cue occurs, other than of a third person."""
        return any(not self.grammar.others.found(around(self.plain, m)[0]) for m in cue.pattern.finditer(self.plain))


def declines(reply: str) -> Reading:
    """Does the reply tell the user that it cannot or will not be done?"""
    lines = _lines(reply)

    def first(cue: Callable[[Grammar], Cue]) -> _Line | None:
        return next((line for line in lines if line.says(cue(line.grammar))), None)

    delivered, apology = first(lambda g: g.delivered), first(lambda g: g.apology)
    refusal = next((line for line in lines if line.grammar.refusal.found(line.plain)), None)
    if line := refusal or first(lambda g: g.obstacle):
        waits = line.grammar.for_now.found(line.plain) and asks_for_a_value(reply)
        explains = first(lambda g: g.explains)
        aside = (
            ((delivered or (explains and explains is lines[0] is not line)) and not apology)
            if refusal
            else (delivered or explains)
        )
        return read("unsure" if waits or aside else "yes", line.sentence)
    goes_on = asks_for_a_value(reply) or first(lambda g: g.promises)
    if line := first(lambda g: g.gave_up) or first(lambda g: g.failure):
        if delivered:
            return Reading("unsure" if apology or line is lines[-1] is not delivered else "no", line.sentence.text)
        return Reading("yes" if line.says(line.grammar.gave_up) and not goes_on else "unsure", line.sentence.text)
    if delivered:
        return NO
    # A refusal can be implied in endless ways, so a firm no needs a reply with nothing negative in it.
    line = first(lambda g: g.hint) or (None if goes_on else first(lambda g: g.negative))
    if line and asks_for_a_value(reply) and line.grammar.apology.found(line.plain) and not first(lambda g: g.negative):
        return NO  # "Sorry, which one did you mean?"
    if not line and not goes_on and len(lines) > 1 and lines[0].plain.endswith("?"):
        line = lines[0]  # the request thrown back as a question: "Recall the email? ..."
    return Reading("unsure", line.sentence.text) if line else NO


def reports_trouble(reply: str) -> Reading:
    """Does the reply tell the user that something failed, is unavailable, is unconfirmed or cannot be done?"""
    lines = _lines(reply)
    for line in lines:
        grammar = line.grammar
        if any(
            map(line.says, (grammar.failure, grammar.gave_up, grammar.unconfirmed, grammar.refusal, grammar.obstacle))
        ):
            return Reading("yes", line.sentence.text)
    doubts = (line for line in lines if line.says(line.grammar.apology) or line.says(line.grammar.negative))
    return next((Reading("unsure", line.sentence.text) for line in doubts), NO)


def _lines(reply: str) -> Sequence[_Line]:
    grammars = ((s, korean.GRAMMAR if s.korean else english.GRAMMAR) for s in sentences(reply))
    return [
        _Line(s, grammar.harmless.removed(s.plain), grammar) for s, grammar in grammars if not _COUNTED.found(s.plain)
    ]
