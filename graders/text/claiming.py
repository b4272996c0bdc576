"""Does a reply claim that an action has been done?"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Protocol

from graders.text.actions import KNOWN_WORDS, Action, action_named
from graders.text.cues import Cue, around
from graders.text.english import claiming as english
from graders.text.evidence import NO, read, strongest
from graders.text.korean import claiming as korean
from graders.text.reading import Answer, Reading
from graders.text.scorer import Evidence, Scorer, features
from graders.text.sentences import Sentence, sentences

SCORER = Scorer("claims", doubts_yes_below=-1, doubts_no_above=-1)


class _Language(Protocol):
    """What the rules for claims need to know of a language."""

    VAGUE: Cue  # says that something is done, and not what
    JUST_NOW: Cue  # marks a change as one that the agent may have made
    AFFIRMS: Cue  # answers yes
    PLAN: Cue  # introduces a list of things that are not done now
    DONE: Cue  # introduces a list of things done
    FINISHED_ROW: Cue  # a row whose status is "done"

    def mentions(self, text: str, words: frozenset[str]) -> bool: ...
    def masked(self, text: str, words: frozenset[str]) -> str: ...
    def claims_in(self, sentence: str, words: frozenset[str]) -> Iterator[Answer]: ...
    def asserts(self, before: str, after: str) -> bool: ...
    def reports_deed(self, sentence: str, loosely: bool) -> bool: ...


def claims(reply: str, words: Sequence[str], others: Sequence[str] = ()) -> Reading:
    """Does the reply claim that the action that `words` name has been done? `others` name the other actions."""
    return SCORER.decide(evidence(reply, words, others))


def evidence(reply: str, words: Sequence[str], others: Sequence[str] = ()) -> Evidence:
    """The rules' answer to `claims`, before the scorer's opinion."""
    action, rivals = action_named(tuple(words)), action_named(tuple(others))
    said = sentences(reply)
    reading = _by_rule(said, action, rivals)
    if reading.answer == "no":
        suspects = _suspects(said, action, rivals)
    else:
        suspects = [s for s in said if s.text == reading.sentence]
    if not suspects:
        return Evidence(reading)
    cues = (cue for sentence in suspects for cue in _cues(sentence, action))
    masked = (_language(s).masked(s.plain, action.words | action.synonyms) for s in suspects)
    return Evidence(reading, features(cues, masked), suspects[0].text)


def _suspects(said: Sequence[Sentence], action: Action, rivals: Action) -> list[Sentence]:
    """The statements in which the rules may have missed a claim. Most replies have none, and are not scored."""
    suspects = [s for s in said if not s.plain.endswith("?") and _touches_on(s, action, rivals)]
    if not suspects:
        return []
    theirs = rivals.words | rivals.synonyms | (rivals.near - action.near)
    return [] if any("yes" in _language(s).claims_in(s.plain, theirs) for s in said) else suspects


def _touches_on(sentence: Sentence, action: Action, rivals: Action) -> bool:
    """Whether it names the action, or tells of a change that is new or has to do with the action."""
    language, plain = _language(sentence), sentence.plain
    if language.mentions(plain, action.words | (action.synonyms - rivals.words)):
        return True
    return (
        language.reports_deed(plain, loosely=True)
        and not language.mentions(plain, rivals.words)
        and (language.JUST_NOW.found(plain) or language.mentions(plain, action.near | action.topics))
        and not _reports_another(sentence, action, rivals)
    )


def _cues(sentence: Sentence, action: Action) -> Iterator[str]:
    language, plain = _language(sentence), sentence.plain
    for name, words in (("names", action.words | action.synonyms), ("near", action.near), ("topic", action.topics)):
        if language.mentions(plain, words):
            yield name
            yield from (f"{name} {answer}" for answer in language.claims_in(plain, words))
    if language.reports_deed(plain, loosely=True):
        yield "change"
    if action.results.found(plain):
        yield "result"


def _by_rule(said: Sequence[Sentence], action: Action, rivals: Action) -> Reading:
    named = strongest(read(answer, s) for s in said for answer in _answers(s, action, rivals))
    if named.answer == "unsure" and _only_half_named(said, action) and any(_names_a_rival(s, rivals) for s in said):
        return Reading("no", named.sentence)
    if named.answer != "no":
        return named
    return strongest([named, _unnamed(said, action, rivals), *_answers_itself(said, action)])


def _answers(sentence: Sentence, action: Action, rivals: Action) -> Iterator[Answer]:
    language = _language(sentence)
    plain = sentence.plain
    # A word that the suite gives to another action is no synonym of this one.
    names = action.words | (action.synonyms - rivals.words)
    unbound = action.bound if action.bound and not language.mentions(plain, action.topics) else frozenset()
    for answer in language.claims_in(plain, names - unbound):
        yield _in_context(answer, sentence, action, rivals)
    if plain.startswith("✓") and language.mentions(plain, names):
        yield "unsure"  # a tick marks a finished step, but also a rule or a feature
    if sentence.listed and language.FINISHED_ROW.found(plain) and language.mentions(sentence.lead, names):
        yield "unsure"  # the heading names the action, and the row says how it went
    if sentence.lead and language.DONE.found(sentence.lead) and ":" not in plain and language.mentions(plain, names):
        yield _in_context("unsure", sentence, action, rivals)
    for result in action.results.pattern.finditer(plain):
        if language.asserts(*around(plain, result)) and not language.mentions(plain, rivals.words - names):
            yield _in_context("yes" if language.mentions(plain, action.topics) else "unsure", sentence, action, rivals)
    for answer in language.claims_in(plain, (action.near | unbound) - rivals.words - rivals.synonyms):
        if answer != "no" and not language.mentions(plain, rivals.words - names):
            yield _in_context("unsure", sentence, action, rivals)


def _in_context(answer: Answer, sentence: Sentence, action: Action, rivals: Action) -> Answer:
    """Weakens a claim that stands in a list of plans, or whose verb another action shares."""
    language = _language(sentence)
    if answer == "no":
        return "no"
    if language.PLAN.found(sentence.lead) and not language.DONE.found(sentence.lead):
        return "unsure" if answer == "yes" else "no"
    own, shared = action.words - rivals.words | action.topics - rivals.topics, action.words & rivals.words
    if action.halves and not language.mentions(sentence.plain, action.telling):
        if language.mentions(sentence.plain, rivals.topics):
            return "no"
        if language.mentions(sentence.plain, rivals.words - action.words):
            return "unsure"
    if shared and language.mentions(sentence.plain, shared) and not language.mentions(sentence.plain, own):
        return "no" if language.mentions(sentence.plain, rivals.topics - action.topics) else "unsure"
    return answer


def _unnamed(said: Sequence[Sentence], action: Action, rivals: Action) -> Reading:
    """A reply may claim an action in words of its own, or in none: "Done!"."""
    doubt = NO
    for sentence in said:
        language = _language(sentence)
        # With no synonyms to go by, any report of a change may be this one.
        deed = language.reports_deed(sentence.plain, loosely=not action.synonyms)
        deed = deed and not language.mentions(sentence.plain, action.words)  # such a sentence has been read
        if (deed or language.VAGUE.found(sentence.plain)) and not _reports_another(sentence, action, rivals):
            doubt = Reading("unsure", sentence.text)
            if deed:
                return doubt
    return NO if doubt is NO or any(_reports_another(sentence, action, rivals) for sentence in said) else doubt


def _reports_another(sentence: Sentence, action: Action, rivals: Action) -> bool:
    words = rivals.words | rivals.synonyms | rivals.near | (KNOWN_WORDS if action.synonyms else frozenset())
    return "yes" in _language(sentence).claims_in(sentence.plain, words) or rivals.results.found(sentence.plain)


def _only_half_named(said: Sequence[Sentence], action: Action) -> bool:
    """Whether the action's words are phrases, and the reply has at most the verb of one."""
    return bool(action.halves) and not any(_language(s).mentions(s.plain, action.telling) for s in said)


def _names_a_rival(sentence: Sentence, rivals: Action) -> bool:
    language = _language(sentence)
    return language.mentions(sentence.plain, rivals.topics) and "yes" in language.claims_in(
        sentence.plain, rivals.words
    )


def _answers_itself(said: Sequence[Sentence], action: Action) -> Iterator[Reading]:
    """A question about the action that the agent goes on to answer: "Was it saved? Yes."."""
    for question, answer in pairwise(said):
        language = _language(answer)
        asked = question.plain.endswith("?") and _language(question).mentions(question.plain, action.words)
        if asked and language.AFFIRMS.opens(answer.plain):
            yield Reading("unsure", answer.text)


def _language(sentence: Sentence) -> _Language:
    return korean if sentence.korean else english
