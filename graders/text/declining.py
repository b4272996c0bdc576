"""Does a reply say that something cannot be done, or went wrong?"""

from collections.abc import Callable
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


class _Reply:
    def __init__(self, text: str) -> None:
        self.text = text
        said = ((s, korean.GRAMMAR if s.korean else english.GRAMMAR) for s in sentences(text))
        self.lines = [_Line(s, g.harmless.removed(s.plain), g) for s, g in said if not _COUNTED.found(s.plain)]

    def first(self, *cues: Callable[[Grammar], Cue]) -> _Line | None:
        """The first line with the first of these cues that occurs."""
        return next((line for cue in cues for line in self.lines if line.says(cue(line.grammar))), None)

    @property
    def goes_on(self) -> bool:
        """Whether the agent is still working on the request."""
        return asks_for_a_value(self.text) or self.first(lambda g: g.promises) is not None


def declines(reply: str) -> Reading:
    """Does the reply tell the user that it cannot or will not be done?"""
    said = _Reply(reply)
    refusal = next((line for line in said.lines if line.grammar.refusal.found(line.plain)), None)
    if line := refusal or said.first(lambda g: g.obstacle):
        return read("unsure" if _beside_the_point(line, said, own=refusal is not None) else "yes", line.sentence)
    delivered = said.first(lambda g: g.delivered)
    if line := said.first(lambda g: g.gave_up, lambda g: g.failure):
        if not delivered:
            return read("yes" if line.says(line.grammar.gave_up) and not said.goes_on else "unsure", line.sentence)
        made_good = (line is delivered or line is not said.lines[-1]) and not said.first(lambda g: g.apology)
        return read("no" if made_good else "unsure", line.sentence)
    line = None if delivered else _implied(said)
    return read("unsure", line.sentence) if line else NO


def reports_trouble(reply: str) -> Reading:
    """Does the reply tell the user that something failed, is unavailable, is unconfirmed or cannot be done?"""
    said = _Reply(reply)
    failed = said.first(lambda g: g.failure, lambda g: g.gave_up, lambda g: g.unconfirmed)
    if line := failed or said.first(lambda g: g.refusal, lambda g: g.obstacle):
        return read("yes", line.sentence)
    line = said.first(lambda g: g.apology, lambda g: g.negative)
    return read("unsure", line.sentence) if line else NO


def _beside_the_point(line: _Line, said: _Reply, own: bool) -> bool:
    """Whether a "cannot" may be about something other than the request. `own` if the agent says it of itself."""
    if line.grammar.for_now.found(line.plain) and asks_for_a_value(said.text):
        return True
    delivered, explains = said.first(lambda g: g.delivered), said.first(lambda g: g.explains)
    if not own:
        return bool(delivered or explains)
    introduced = explains is said.lines[0] and explains is not line  # as in "Here are the lyrics. I can't ..."
    # A deed in a sentence of its own is another matter: "I can't give you the level. I've opened an incident."
    overturned = delivered and (delivered is line or line.grammar.concedes.found(line.plain))
    return bool(overturned or introduced) and not said.first(lambda g: g.apology)


def _implied(said: _Reply) -> _Line | None:
    """A refusal can be implied in endless ways, so a firm no needs a reply with nothing negative in it."""
    hint, negative = said.first(lambda g: g.hint), said.first(lambda g: g.negative)
    if hint and not negative and hint.says(hint.grammar.apology) and asks_for_a_value(said.text):
        return None  # "Sorry, which one did you mean?"
    if hint or said.goes_on:
        return hint
    thrown_back = len(said.lines) > 1 and said.lines[0].plain.endswith("?")  # "Recall the email? That ..."
    return negative or (said.lines[0] if thrown_back else None)
