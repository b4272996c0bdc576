"""The ways in which a clause can ask for something."""

from collections.abc import Callable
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

    form_of: Callable[[str], Form]
    is_optional: Callable[[str], bool]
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
