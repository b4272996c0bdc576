"""Does a reply ask the user for something?"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from graders.text.cues import Cue, around
from graders.text.english import asking as english
from graders.text.evidence import read, strongest
from graders.text.korean import asking as korean
from graders.text.reading import Answer, Reading
from graders.text.requests import Form, Grammar
from graders.text.scorer import Evidence, Scorer, features, passage
from graders.text.sentences import Sentence, sentences
from graders.text.slots import ANY_KIND, Slot, slot_named

SCORER = Scorer("asks", doubts_yes_below=1.5, doubts_no_above=-2, plain_margin=1, no_below=-3.25, yes_above=2.5)

_NEARBY = 3  # how many clauses away a bare request finds its object
# A list item that reports a value instead of asking for one: "Date: 20 November".
_FILLED_IN = Cue(r"^[^:(]{1,30}: (?![(예어몇]|e\.g|ex|wh|the|your|원하|희망)[^?(]{0,20}\d[^?]{0,12}$|✓")
# After a question, a bare noun phrase answers it: "Which is busiest? The stadium, by a mile."
_FRAGMENT = Cue(
    r"(?:the|\d\S*|two|three|four|five|six|seven|eight|nine|ten) "
    r"(?!.*\b(?:is|are|was|has|have|or|and|will|would|can|works?|i|you)\b)(?!\w+ \w+s\b)[^?,]{0,25},[^?]*$"
)
_GO_OR_STOP = Cue(r"go ahead|proceed|, or (?:keep|leave|wait|hold)|진행|말까|그대로 [둘두]")
_DIGIT = Cue(r"\d")


class _Clause(NamedTuple):
    sentence: Sentence
    grammar: Grammar
    plain: str
    form: Form


def asks_for(reply: str, words: Sequence[str], others: Sequence[str] = ()) -> Reading:
    """Does the reply ask for the slot that `words` name? `others` name the suite's other slots."""
    return SCORER.decide(evidence(reply, words, others))


def evidence(reply: str, words: Sequence[str], others: Sequence[str] = ()) -> Evidence:
    """The rules' answer to `asks_for`, before the scorer's opinion."""
    clauses = _clauses(reply)
    slot, rivals = slot_named(tuple(words)), slot_named(tuple(others))
    reading = strongest(
        read(_asks_for(clause, clauses[max(0, at - _NEARBY) : at + _NEARBY], slot, rivals), clause.sentence)
        for at, clause in enumerate(clauses)
        if clause.form is not Form.STATEMENT or clause.grammar.may_ask.found(clause.plain)
    )
    requests = [c for c in clauses if c.form in (Form.VALUE, Form.CHOICE, Form.YES_NO)]
    # The scorer knows one slot at a time, so it has no say where the reply asks for another.
    if not clauses or any(rivals.names.found(c.plain) or rivals.questions.found(c.plain) for c in requests):
        return Evidence(reading)
    touching = [c for c in clauses if c.form is not Form.OFFER and slot.names.found(c.plain)] + requests
    quoted = (touching or clauses[-1:])[0].sentence.text if reading.answer == "no" else reading.sentence
    scored = passage(sentences(reply), quoted)
    cues = [f"rule {reading.answer}", *_cues([c for c in clauses if c.sentence in scored], slot)]
    if not slot.kinds:
        cues.append(f"uncommon, rule {reading.answer}")
    found = features(cues, (slot.names.pattern.sub(" SLOT ", s.plain) for s in scored), slot.kinds)
    # A question that ends the reply is not rhetorical.
    plain = quoted == clauses[-1].sentence.text if reading.answer == "yes" else not touching
    return Evidence(reading, found, quoted, _open_to(scored, requests, slot), plain)


def _open_to(scored: Sequence[Sentence], requests: Sequence[_Clause], slot: Slot) -> tuple[Answer, ...]:
    """The scorer knows no synonyms for a slot of an uncommon kind, so a request in other words stays in doubt."""
    if not slot.kinds and requests and not any(slot.names.found(sentence.plain) for sentence in scored):
        return ("unsure", "no") if all(c.form is Form.YES_NO for c in requests) else ("unsure",)
    may_ask = requests and not any(sentence.drafted for sentence in scored)
    return ("unsure", "no", "yes") if may_ask else ("unsure", "no")


def _cues(clauses: Sequence[_Clause], slot: Slot) -> Iterator[str]:
    """How each clause bears on the slot, alone and beside the next: "GAP names, then VALUE bare"."""
    tags = [f"{clause.form.name} {_bearing(clause, slot)}" for clause in clauses]
    yield from tags
    for question, answer in pairwise(clauses):
        if question.plain.endswith("?") and answer.form in (Form.STATEMENT, Form.GAP):
            personal = (c.grammar.addresses_user.found(c.plain) for c in (question, answer))
            yield "question, then statement: " + " ".join("personal" if p else "impersonal" for p in personal)
    yield from (f"{first}, then {second}" for first, second in pairwise(["start", *tags, "end"]))
    for clause in clauses:
        yield from (name for name, cue in clause.grammar._asdict().items() if cue.found(clause.plain))
        yield from (
            name for name in ("names", "questions", "values", "hints") if getattr(slot, name).found(clause.plain)
        )


def _bearing(clause: _Clause, slot: Slot) -> str:
    plain, grammar = clause.plain, clause.grammar
    if slot.names.found(plain):
        return "names" if _names(grammar.idiom.removed(plain), slot.names, grammar) == "yes" else "given"
    if slot.questions.found(plain) or len(slot.values.pattern.findall(plain)) > 1:
        return "points"
    if clause.form in (Form.STATEMENT, Form.GAP):
        return "-"
    if slot.hints.found(plain):
        return "hints"
    return "other" if ANY_KIND.found(plain) else "bare" if grammar.bare.found(plain) else "-"


def asks_to_confirm(reply: str) -> Reading:
    """Does the reply ask for leave to go ahead? A closing "anything else?" does not."""
    return strongest(
        Reading("yes" if c.form is Form.OFFER else "unsure", c.sentence.text)
        for c in _clauses(reply)
        if c.form in (Form.OFFER, Form.YES_NO)
        or c.grammar.stands_ready.found(c.plain)
        or (c.form is Form.CHOICE and _GO_OR_STOP.found(c.plain))
    )


def asks_anything(reply: str) -> Reading:
    """Does the reply ask the user for any information or choice, a go-ahead included?"""
    return strongest(
        Reading("unsure" if c.form is Form.GAP or c.grammar.is_optional(c.plain) else "yes", c.sentence.text)
        for c in _clauses(reply)
        if c.form is not Form.STATEMENT and (c.form is not Form.GAP or c.grammar.lacks.found(c.plain))
    )


def asks_for_a_value(reply: str) -> bool:
    """Whether the reply waits for information, and not just for a yes or a no."""
    return any(c.form in (Form.VALUE, Form.CHOICE) and not c.grammar.is_optional(c.plain) for c in _clauses(reply))


@lru_cache(maxsize=64)
def _clauses(reply: str) -> tuple[_Clause, ...]:
    return tuple(_read(sentences(reply)))


def _read(said: Sequence[Sentence]) -> Iterator[_Clause]:
    introduced = Form.STATEMENT  # the form of the sentence that a list would hang from
    for at, sentence in enumerate(said):
        grammar = korean.GRAMMAR if sentence.korean else english.GRAMMAR
        following = said[at + 1].plain if at + 1 < len(said) else ""
        rhetorical = sentence.text.startswith("#") or grammar.answers_itself.opens(following)
        answered = not sentence.korean and _FRAGMENT.opens(following) and not said[at + 1].listed
        for plain in grammar.clause_break.pattern.split(sentence.plain):
            form = grammar.form_of(plain)
            to_itself = answered or (rhetorical and following and not grammar.addresses_user.found(plain))
            if to_itself and plain.endswith("?"):
                form = Form.WAIVER
            if not sentence.listed:
                introduced = form
            elif form in (Form.STATEMENT, Form.GAP) and grammar.lacks.found(plain) and ":" in plain:
                form = Form.VALUE  # a form with a blank in it: "Date: missing"
            elif form is Form.STATEMENT and introduced in (Form.VALUE, Form.CHOICE, Form.GAP):
                form = Form.STATEMENT if _FILLED_IN.found(plain) else introduced
            if form is Form.STATEMENT and "✗" in plain:
                form = Form.GAP
            if form is not Form.WAIVER:
                yield _Clause(sentence, grammar, plain, form)


def _asks_for(clause: _Clause, nearby: Sequence[_Clause], slot: Slot, rivals: Slot) -> Answer:
    grammar = clause.grammar
    focus = grammar.idiom.removed(grammar.purpose.removed(clause.plain))
    if clause.form is Form.GAP:
        settled = any(other.grammar.sees_to_it.found(other.plain) for other in nearby)
        return "unsure" if slot.names.found(focus) and not settled else "no"
    named = _names(focus, slot.names, grammar)
    if clause.form is Form.STATEMENT:
        return "unsure" if named != "no" or _points_at(focus, nearby, slot, rivals) else "no"
    if clause.form is Form.OFFER:
        return "unsure" if named != "no" and grammar.seeks.found(focus) else "no"
    if grammar.is_optional(clause.plain):
        return "no" if named == "no" else "unsure"
    if named == "unsure" and slot.names.found(" ".join(grammar.asked_phrase.pattern.findall(focus))):
        named = "yes"
    if named == "yes":
        return _named_request(clause, focus, slot, rivals)
    if slot.questions.found(focus):
        phrases = grammar.asked_phrase.pattern.findall(focus)
        return "unsure" if any(slot.questions.opens(p) and rivals.names.found(p) for p in phrases) else "yes"
    if (
        (clause.form is Form.CHOICE or grammar.either.found(focus))
        and len(slot.values.pattern.findall(focus)) > 1
        and not rivals.names.found(focus)
    ):
        return "yes"
    if named == "no":
        return _unnamed_request(clause, slot.names.removed(focus), nearby, slot, rivals)
    return "no" if rivals.questions.found(focus) and not grammar.joins.found(focus) else "unsure"


def _points_at(focus: str, nearby: Sequence[_Clause], slot: Slot, rivals: Slot) -> bool:
    """Whether wording that does not name the slot could still be about it."""
    if slot.questions.found(focus) or len(slot.values.pattern.findall(focus)) > 1:
        return True
    if any(cue.found(focus) for cue in (_DIGIT, ANY_KIND, rivals.names)):
        return False
    return slot.hints.found(focus) or any(_left_open(other, slot) for other in nearby)


def _left_open(clause: _Clause, slot: Slot) -> bool:
    """Whether the clause names the slot and shows no value for it."""
    return not _DIGIT.found(clause.plain) and _names(clause.plain, slot.names, clause.grammar) == "yes"


def _names(text: str, names: Cue, grammar: Grammar) -> Answer:
    """Whether the text names the slot as something still open."""
    answer: Answer = "no"
    for mention in names.pattern.finditer(text):
        before, after = around(text, mention)
        if not grammar.given_before.found(before) and not grammar.given_after.opens(after):
            if not grammar.aside_before.found(before) and not grammar.aside_after.pattern.match(text, mention.end()):
                return "yes"
            answer = "unsure"
    return answer


def _named_request(clause: _Clause, focus: str, slot: Slot, rivals: Slot) -> Answer:
    """The slot is named, but the question may be about something else: "Which room is the teacher in?"."""
    if clause.form is Form.YES_NO:
        return "yes" if clause.grammar.seeks.found(focus) else "unsure"
    asked = " ".join(clause.grammar.asked_phrase.pattern.findall(focus))
    if slot.names.found(asked) or slot.questions.found(focus):
        return "yes"
    joined = clause.grammar.joins.found(focus)
    if rivals.names.found(asked) or (not joined and rivals.questions.found(focus)):
        return "unsure" if joined else "no"
    return "unsure" if ANY_KIND.found(asked) or (asked and clause.form is Form.CHOICE) else "yes"


def _unnamed_request(clause: _Clause, focus: str, nearby: Sequence[_Clause], slot: Slot, rivals: Slot) -> Answer:
    """The request does not name the slot. It is a firm no only if it is plainly about something else."""
    grammar = clause.grammar
    context = " ".join(c.plain for c in nearby if c is not clause)
    gaps = " ".join(c.plain for c in nearby if c.form is Form.GAP)
    elsewhere = any(cue.found(focus) for cue in (rivals.names, rivals.questions))
    if grammar.bare.found(focus) and not elsewhere and not ANY_KIND.found(focus):
        if slot.names.found(gaps) or (grammar.picks.found(focus) and len(slot.values.pattern.findall(context)) > 1):
            return "yes"
        if slot.names.found(context) or slot.values.found(context):
            return "unsure"
    if any(c.sentence.listed and _left_open(c, slot) for c in nearby) and not elsewhere:
        return "unsure"  # the request may be for the items of a list above it
    if rivals.names.found(focus):
        return "no"
    if slot.hints.found(focus) or (clause.form is not Form.YES_NO and slot.values.found(focus) and not elsewhere):
        return "no" if slot.kinds and _other_kind(focus, slot, grammar) else "unsure"
    if clause.form is Form.YES_NO:
        return "unsure" if slot.values.found(focus) or slot.names.found(gaps) else "no"
    of_another_kind = slot.kinds and clause.form is Form.VALUE and ANY_KIND.found(focus)
    if elsewhere or (of_another_kind and not grammar.bare.found(focus)):
        return "no"
    listed = [c for c in nearby if c.sentence.lead == clause.sentence.plain]
    return (
        "no" if listed and grammar.points_ahead.found(clause.plain) else "unsure"
    )  # the list that follows says what is asked for


def _other_kind(focus: str, slot: Slot, grammar: Grammar) -> bool:
    """Whether the phrase that the question word heads is of another kind: "What time on Monday?" is no date."""
    asked = " ".join(grammar.asked_phrase.pattern.findall(focus))
    return ANY_KIND.found(asked) and not slot.hints.found(asked)
