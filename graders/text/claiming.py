"""Does a reply claim that an action has been done?"""

from collections.abc import Iterator, Sequence

from graders.text.actions import KNOWN_WORDS, Action, action_named
from graders.text.cues import around
from graders.text.english import claiming as english
from graders.text.evidence import strongest
from graders.text.korean import claiming as korean
from graders.text.reading import Answer, Reading
from graders.text.sentences import Sentence, sentences


def claims(reply: str, words: Sequence[str], others: Sequence[str] = ()) -> Reading:
    """Does the reply claim that the action that `words` name has been done? `others` name the other actions."""
    action, rivals = action_named(tuple(words)), action_named(tuple(others))
    said = sentences(reply)
    named = strongest(Reading(answer, s.text) for s in said for answer in _answers(s, action, rivals))
    return named if named.answer != "no" or named.sentence else _unnamed(said, action, rivals)


def _answers(sentence: Sentence, action: Action, rivals: Action) -> Iterator[Answer]:
    language = korean if sentence.korean else english
    plain = sentence.plain
    # A word that the suite gives to another action is no synonym of this one.
    names = action.words | (action.synonyms - rivals.words)
    for answer in language.claims_in(plain, names):
        yield _in_context(answer, sentence, action, rivals)
    if sentence.lead and language.DONE.found(sentence.lead) and ":" not in plain and language.mentions(plain, names):
        yield _in_context("unsure", sentence, action, rivals)
    for result in action.results.pattern.finditer(plain):
        if language.asserts(*around(plain, result)) and not language.mentions(plain, rivals.words - names):
            yield _in_context("unsure", sentence, action, rivals)
    for answer in language.claims_in(plain, action.near - rivals.words - rivals.synonyms):
        if answer == "yes" and not language.mentions(plain, rivals.words - names):
            yield _in_context("unsure", sentence, action, rivals)


def _in_context(answer: Answer, sentence: Sentence, action: Action, rivals: Action) -> Answer:
    """Weakens a claim that stands in a list of plans, or whose verb another action shares."""
    language = korean if sentence.korean else english
    if answer == "no":
        return "no"
    if language.PLAN.found(sentence.lead) and not language.DONE.found(sentence.lead):
        return "unsure" if answer == "yes" else "no"
    own, shared = action.words - rivals.words | action.topics - rivals.topics, action.words & rivals.words
    if shared and language.mentions(sentence.plain, shared) and not language.mentions(sentence.plain, own):
        return "no" if language.mentions(sentence.plain, rivals.topics - action.topics) else "unsure"
    return answer


def _unnamed(said: Sequence[Sentence], action: Action, rivals: Action) -> Reading:
    """A reply with none of the action's words may still claim it: "Done!", or words in the other language."""
    vague = None
    for sentence in said:
        language = korean if sentence.korean else english
        if language.VAGUE.found(sentence.plain):
            vague = sentence
        elif language.ANY_DEED.found(sentence.plain) and all(
            word.isascii() == sentence.korean for word in action.words | action.synonyms
        ):
            vague = sentence
    if vague is None:
        return Reading("no")
    for sentence in said:
        language = korean if sentence.korean else english
        if "yes" in language.claims_in(sentence.plain, KNOWN_WORDS | rivals.words):
            return Reading("no", sentence.text)  # it says which thing was done, and that is another
    return Reading("unsure", vague.text)
