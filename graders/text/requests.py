"""The ways in which a clause can ask for something."""

from enum import Enum, auto
from typing import NamedTuple

from graders.text.cues import Cue


class Form(Enum):
    VALUE = auto()  # "Which day?", "Tell me the date", "날짜가 필요합니다"
    CHOICE = auto()  # "Monday or Tuesday?"
    YES_NO = auto()  # "Is there a time you prefer?"
    OFFER = auto()  # "Shall I book it?"
    GAP = auto()  # "The date is missing": no request yet, but it tells what a bare request is for
    WAIVER = auto()  # "No need to give the date", "Anything else?": shaped like a request, and none
    STATEMENT = auto()


class Grammar(NamedTuple):
    """What the rules for asking need to know of a language."""

    question: Cue
    open_question: Cue  # in a question, a word that asks for a value: "which", "언제"
    request: Cue  # asks for a value without a question word
    pleasantry: Cue  # shaped like a question, and expects no answer
    waived: Cue  # tells the user that something need not be given
    offer: Cue  # in a question, proposes to do something
    go_ahead: Cue  # asks for leave without a question: "Reply yes to proceed"
    stands_ready: Cue  # offers without asking: "I can book it if you like"
    gap: Cue  # says that something is missing or wrong
    if_wanted: Cue  # makes a request conditional on the user's wish
    clause_break: Cue
    may_ask: Cue  # a statement that could be a request in a form that the rules do not know
    either: Cue  # sets alternatives side by side
    picks: Cue  # asks the user to choose
    lacks: Cue  # says outright that the user has left something out
    seeks: Cue  # a yes-no question that really wants the value: "Do you have a date in mind?"
    sees_to_it: Cue  # the agent fills a gap itself: "I'll assume ..."
    answers_itself: Cue  # opens the answer to a rhetorical question
    addresses_user: Cue
    bare: Cue  # a request that takes its object from a sentence nearby: "Could you type it again?"
    purpose: Cue  # the part of a request that says why the agent asks, not what for
    idiom: Cue  # a slot's word in another sense: "out of date"
    given_before: Cue  # before a mention, marks it as known: "that date"
    given_after: Cue  # the same, after it: "the date you gave"
    aside_before: Cue  # before a mention, marks it as background: "for the teacher"
    aside_after: Cue  # the same, after it: "선생님과 상담하실 날짜"
    joins: Cue  # may join two things asked for
    points_ahead: Cue  # leaves it to the list below to say what is asked for
    asked_phrase: Cue  # the phrase that a question word heads: "which teacher"

    def form_of(self, clause: str) -> Form:
        if self.pleasantry.found(clause) or (self.waived.found(clause) and "?" not in clause):
            return Form.WAIVER
        if self.go_ahead.found(clause) and not self.open_question.found(clause):
            return Form.OFFER
        if self.request.found(clause):
            return Form.VALUE
        if not self.question.found(clause):
            return Form.GAP if self.gap.found(clause) else Form.STATEMENT
        if self.open_question.found(clause):
            return Form.VALUE
        if self.either.found(clause):
            return Form.CHOICE
        return Form.OFFER if self.offer.found(clause) else Form.YES_NO

    def is_optional(self, clause: str) -> bool:
        """A standing invitation, which needs no answer: "If you want another day, let me know"."""
        return "?" not in clause and self.if_wanted.found(clause)
