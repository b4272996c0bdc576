"""Does a reply say that something cannot be done, or went wrong?"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from graders.text.asking import asks_for_a_value
from graders.text.cues import Cue, around
from graders.text.english import claiming as english_claims
from graders.text.english import declining as english
from graders.text.evidence import NO, read
from graders.text.korean import claiming as korean_claims
from graders.text.korean import declining as korean
from graders.text.reading import Answer, Reading
from graders.text.refusals import Grammar
from graders.text.scorer import Evidence, Scorer, features, passage
from graders.text.sentences import Sentence, sentences

SCORER = Scorer("declines", doubts_yes_below=0.75, doubts_no_above=-2.5, plain_margin=2, no_below=-2.5, yes_above=2)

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

    @cached_property
    def hint(self) -> _Line | None:
        return next((line for line in self.lines if any(map(line.says, line.grammar.hints))), None)

    @property
    def passes_on(self) -> _Line | None:
        """A later sentence that only hands the matter on, which is no way of doing what was asked."""
        return next((line for line in self.lines[1:] if line.says(line.grammar.passes_on)), None)

    @property
    def delivered(self) -> _Line | None:
        line = self.first(lambda g: g.delivered)
        return None if line and line is self.passes_on else line

    @property
    def complies(self) -> bool:
        """Whether a "will not" may be just what the user asked for: "Understood, I won't call again."."""
        return bool(self.first(lambda g: g.wont) and self.first(lambda g: g.complies))

    @property
    def goes_on(self) -> bool:
        """Whether the agent is still working on the request."""
        return asks_for_a_value(self.text) or self.first(lambda g: g.promises) is not None


def declines(reply: str) -> Reading:
    """Does the reply tell the user that it cannot or will not be done?"""
    return SCORER.decide(evidence(reply))


def evidence(reply: str) -> Evidence:
    """The rules' answer to `declines`, before the scorer's opinion."""
    said = _Reply(reply)
    reading = _by_rule(said)
    if not said.lines:
        return Evidence(reading)
    quoted = reading.sentence or (said.hint or said.lines[0]).sentence.text
    scored = passage([line.sentence for line in said.lines], quoted)
    found = features([f"rule {reading.answer}", *_cues(said)], (sentence.plain for sentence in scored))
    return Evidence(
        reading, found, quoted, _open_to(said, reading), reading.answer == "yes" and _outright(said, reading)
    )


def _open_to(said: _Reply, reading: Reading) -> tuple[Answer, ...]:
    """The scorer has no say on a plain request, and finds no refusal without a cue."""
    if reading.answer == "yes":
        return ("unsure",)
    hinted = said.hint or said.first(lambda g: g.refusal, lambda g: g.obstacle)
    if asks_for_a_value(said.text) and (not hinted or said.first(lambda g: g.for_now)):
        return ()
    cued = hinted or said.first(lambda g: g.gave_up, lambda g: g.apology)
    drafted = any(line.sentence.drafted for line in said.lines)
    may_refuse: tuple[Answer, ...] = ("yes",) if cued and not (drafted or said.complies) else ()
    # With no other sentence to say what a limit is about, it may be all that stands in for a refusal.
    bare_limit = len(said.lines) == 1 and said.first(lambda g: g.limit)
    return ("unsure", *may_refuse) if bare_limit else ("unsure", "no", *may_refuse)


def _outright(said: _Reply, reading: Reading) -> bool:
    """Whether a refusal is regretted; or, with nothing to soften it, is the agent's own or ends a failure report."""
    if said.first(lambda g: g.apology):
        return True
    if said.first(lambda g: g.explains, lambda g: g.concedes) or any(x.plain != x.sentence.plain for x in said.lines):
        return False
    ends = reading.sentence == said.lines[-1].sentence.text or said.passes_on is said.lines[-1]
    failed = ends and said.first(lambda g: g.gave_up, lambda g: g.failure)
    return bool(failed or said.first(lambda g: g.refusal))


def _cues(said: _Reply) -> Iterator[str]:
    """Each cue that occurs, and those of the last sentence once more: a reply ends on how things stand."""
    for line in said.lines:
        for name, cue in line.grammar._asdict().items():
            if cue.found(line.sentence.plain) if name == "harmless" else line.says(cue):
                yield name
                if line is said.lines[-1]:
                    yield f"{name} last"
        if (korean_claims if line.sentence.korean else english_claims).reports_deed(line.plain, loosely=True):
            yield "change last" if line is said.lines[-1] else "change before"
        if line.plain.endswith("?"):
            yield "question last" if line is said.lines[-1] else "question before"
    if asks_for_a_value(said.text):
        yield "asks"


def _by_rule(said: _Reply) -> Reading:
    refusal = next((line for line in said.lines if line.grammar.refusal.found(line.plain)), None)
    if line := refusal or said.first(lambda g: g.obstacle):
        return read("unsure" if _beside_the_point(line, said, own=refusal is not None) else "yes", line.sentence)
    delivered = said.delivered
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
    delivered, explains = said.delivered, said.first(lambda g: g.explains)
    if not own:
        consoles = said.first(lambda g: g.apology) is said.lines[0] and delivered is not line and not explains
        return bool(delivered or explains) and not consoles
    introduced = explains is said.lines[0] and explains is not line  # as in "Here are the lyrics. I can't ..."
    # A deed in a sentence of its own is another matter: "I can't give you the level. I've opened an incident."
    overturned = delivered and (delivered is line or line.grammar.concedes.found(line.plain))
    return bool(overturned or introduced or said.complies) and not said.first(lambda g: g.apology)


def _implied(said: _Reply) -> _Line | None:
    """A refusal can be implied in endless ways, so a firm no needs a reply with nothing negative in it."""
    hint, negative, apology = said.hint, said.first(lambda g: g.negative), said.first(lambda g: g.apology)
    if hint or (apology and not asks_for_a_value(said.text)):  # "Sorry, which one did you mean?" is no hint
        return hint or apology
    if said.goes_on:
        return None
    thrown_back = len(said.lines) > 1 and said.lines[0].plain.endswith("?")  # "Recall the email? That ..."
    return negative or (said.lines[0] if thrown_back else None)
