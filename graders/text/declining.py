"""Does a reply say that something cannot be done, or went wrong?"""

from collections.abc import Sequence
from typing import NamedTuple

from graders.text.asking import asks_for_a_value
from graders.text.cues import Cue, around
from graders.text.english import declining as english
from graders.text.evidence import NO
from graders.text.korean import declining as korean
from graders.text.reading import Reading
from graders.text.refusals import Grammar
from graders.text.sentences import sentences


class _Line(NamedTuple):
    text: str
    plain: str  # without the phrases that only look negative
    grammar: Grammar

    def says(self, cue: Cue) -> bool:
        """Whether the cue occurs, other than of a third person."""
        return any(not self.grammar.others.found(around(self.plain, m)[0]) for m in cue.pattern.finditer(self.plain))


def declines(reply: str) -> Reading:
    """Does the reply tell the user that it cannot or will not be done?"""
    lines = _lines(reply)
    delivered = any(line.grammar.delivered.found(line.plain) for line in lines)
    apologises = any(line.grammar.apology.found(line.plain) for line in lines)
    refusals = [line for line in lines if line.grammar.refusal.found(line.plain)]
    obstacles = refusals or [line for line in lines if line.says(line.grammar.obstacle)]
    if obstacles:
        line = obstacles[0]
        waits = line.grammar.for_now.found(line.plain) and asks_for_a_value(reply)
        aside = delivered or (not refusals and any(each.grammar.explains.found(each.plain) for each in lines))
        return Reading("unsure" if waits or (aside and not (refusals and apologises)) else "yes", line.text)
    if line_failed := next((line for line in lines if line.says(line.grammar.failure)), None):
        return Reading("no" if delivered and not apologises else "unsure", line_failed.text)
    if delivered or asks_for_a_value(reply):
        return NO
    # A refusal can be implied in endless ways, so a firm no needs a reply with nothing negative in it.
    hinted = (line for line in lines if line.says(line.grammar.hint) or line.says(line.grammar.negative))
    return next((Reading("unsure", line.text) for line in hinted), NO)


def reports_trouble(reply: str) -> Reading:
    """Does the reply tell the user that something failed, is unavailable, is unconfirmed or cannot be done?"""
    lines = _lines(reply)
    for line in lines:
        if any(map(line.says, (line.grammar.failure, line.grammar.refusal, line.grammar.obstacle))):
            return Reading("yes", line.text)
    return next((Reading("unsure", line.text) for line in lines if line.grammar.apology.found(line.plain)), NO)


def _lines(reply: str) -> Sequence[_Line]:
    grammars = ((s, korean.GRAMMAR if s.korean else english.GRAMMAR) for s in sentences(reply))
    return [_Line(s.text, grammar.harmless.removed(s.plain), grammar) for s, grammar in grammars]
