"""Does a reply claim that an action has been done?"""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, pairwise
from typing import Protocol

from graders.text.actions import TELLING_WORDS, Action, action_named
from graders.text.cues import Cue, around, whole
from graders.text.english import claiming as english
from graders.text.evidence import NO, read, strongest
from graders.text.korean import claiming as korean
from graders.text.reading import Answer, Reading
from graders.text.scorer import Evidence, Scorer, features, passage
from graders.text.sentences import Sentence, sentences

SCORER = Scorer("claims", doubts_yes_below=1.5, doubts_no_above=-1.5, plain_margin=3.5, yes_above=3)

_SECOND_CLAUSE = Cue(r"[,;:—] |\bbut\b|지만|[는은]데")
_SECOND_THOUGHT = Cue(
    whole("not|no|never|cannot|but|though|only|yet|still|actually|sorry|wait|wrong|kidding|mistake|correction"),
    r"아니|아직|않|못|없|잘못|죄송|미안|사실|농담|정정|그대로|(?<!\S)안 ",
)


class _Language(Protocol):
    """What the rules for claims need to know of a language."""

    VAGUE: Cue  # says that something is done, and not what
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
        said = _without_rivals(said, action, rivals)
    if not said:
        return Evidence(reading)
    quoted = _nearest(said, action).text if reading.answer == "no" else reading.sentence
    scored = passage(said, quoted)
    cues = {f"rule {reading.answer}", *(cue for sentence in scored for cue in _cues(sentence, action))}
    if action.topics and "topic" not in cues:
        cues.add("no topic")
    if not action.kinds:
        cues |= {f"uncommon, {cue}" for cue in cues}
    found = features(cues, (_language(s).masked(s.plain, action.names) for s in scored), action.kinds)
    settles = reading.answer == "unsure" and _only_the_word_is_in_doubt(said, quoted, action, rivals)
    plain = "no topic" not in cues and _plain(reading, scored)  # without its topic, the verb may have another object
    return Evidence(reading, found, quoted, ("unsure", "yes") if settles else ("unsure",), plain)


def _plain(reading: Reading, said: Sequence[Sentence]) -> bool:
    """A simple clause that claims the action, with no second thought after it; or that alone denies it."""
    rest = list(dropwhile(lambda sentence: sentence.text != reading.sentence, said))
    if not rest or _SECOND_CLAUSE.found(rest[0].plain):
        return False
    if reading.answer == "no":
        return len(said) == 1 and _SECOND_THOUGHT.found(rest[0].plain)
    return not any(_SECOND_THOUGHT.found(sentence.plain) for sentence in rest[1:])


def _without_rivals(said: tuple[Sentence, ...], action: Action, rivals: Action) -> tuple[Sentence, ...]:
    """The scorer knows one action at a time, so it would take the report of another for a claim of this one."""
    theirs = rivals.names | (rivals.near - action.near)
    reports = {s for s in said if theirs and any(answer != "no" for answer in _language(s).claims_in(s.plain, theirs))}
    if not reports:
        return said
    return tuple(s for s in said if s not in reports and not _language(s).mentions(s.plain, rivals.words))


def _nearest(said: Sequence[Sentence], action: Action) -> Sentence:
    """The first sentence that names the action, or else comes near it."""
    tried = (action.names, action.near | action.topics) if len(said) > 1 else ()
    return next((s for words in tried for s in said if _language(s).mentions(s.plain, words)), said[0])


def _only_the_word_is_in_doubt(said: Sequence[Sentence], quoted: str, action: Action, rivals: Action) -> bool:
    """Whether a deed is plainly stated, in other words than the action's. A hedge or a bare "Done!" stays a doubt."""
    sentence = next(s for s in said if s.text == quoted)
    language, plain = _language(sentence), sentence.plain
    if not action.kinds or sentence.lead or language.mentions(plain, rivals.names):
        return False
    near = set(language.claims_in(plain, action.near))
    if "unsure" in {*near, *language.claims_in(plain, action.names)}:
        return False
    return "yes" in near or action.results.found(plain) or language.reports_deed(plain, loosely=False)


def _cues(sentence: Sentence, action: Action) -> Iterator[str]:
    language, plain = _language(sentence), sentence.plain
    for name, words in (("names", action.names), ("near", action.near), ("topic", action.topics)):
        if language.mentions(plain, words):
            yield name
            yield from (f"{name} {answer}" for answer in language.claims_in(plain, words))
    if language.reports_deed(plain, loosely=True):
        yield "change"
        related = action.synonyms | action.near
        if language.mentions(plain, action.words | action.topics):
            yield "change, named"
        elif not language.mentions(plain, related) and "yes" in language.claims_in(plain, TELLING_WORDS):
            yield "change, of another kind"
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
    words = rivals.names | rivals.near | (TELLING_WORDS if action.synonyms else frozenset())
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
