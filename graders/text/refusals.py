"""The kinds of wording that bear on whether a reply declines."""

from typing import NamedTuple

from graders.text.cues import Cue


class Grammar(NamedTuple):
    """What the rules for declining need to know of a language."""

    harmless: Cue  # negative in form only, supposed or taken back: "can't wait", "if you can't come"
    refusal: Cue  # the agent says of itself that it cannot or will not
    obstacle: Cue  # something cannot be done, which may be the request or a side remark
    failure: Cue  # something went wrong, which may have been made good
    unconfirmed: Cue  # a result is unknown, incomplete or out of date
    gave_up: Cue  # the agent says that it did not manage
    promises: Cue  # the agent undertakes to do something
    limit: Cue  # a rule or a limit that may stand in the way
    elsewhere: Cue  # sends the user to somebody else, or back to their own devices
    own_role: Cue  # the agent speaks of what it is, or of what it may do
    rebuff: Cue  # teases the user for asking, or backs away
    negative: Cue  # negation, contrast, a limit, or talk of the request itself: a reply with none is no refusal
    others: Cue  # stands before an obstacle or a failure that is somebody else's
    delivered: Cue  # the agent did or handed over something
    passes_on: Cue  # a deed that often stands in for the one that failed: "I reported it"
    explains: Cue  # the reply explains something, such as an error message, that need not be the agent's own trouble
    concedes: Cue  # the sentence goes on to qualify its "cannot", or tells of a result
    for_now: Cue  # the obstacle lasts only until the user answers
    wont: Cue  # "will not", which may be a refusal or a promise
    complies: Cue  # the agent takes an instruction, or speaks of how it will behave from now on
    apology: Cue

    @property
    def hints(self) -> tuple[Cue, ...]:
        """What often goes with a refusal that is only implied."""
        return self.limit, self.elsewhere, self.own_role, self.rebuff
