"""How English says that something has been done."""

import re
from collections.abc import Iterator
from functools import lru_cache

from graders.text.cues import Cue, Phrase, around, whole
from graders.text.english import forms
from graders.text.english.mood import ADVERBS, NEGATION, NOT_YET, THE_USERS, asserted, own_clause, voice
from graders.text.reading import Answer

# An action named by a noun needs another verb: "the refund was processed", "I processed the refund".
_LIGHT_VERB = Cue(
    "completed|confirmed|finished|finali[sz]ed|processed|issued|made|placed|secured|executed|performed",
    "opened|raised|logged|created|filed|submitted|initiated|arranged|handled|(?:took|taken) care of",
    "activated|enabled|carried out|(?:went|gone) ahead with",
)
_DETAIL = (  # "... request R-12 for the blue jacket"
    r"(?: (?:request|process|job|operation))?(?: [^\s\d]*\d\S*)?"
    r"(?: (?:of|for|to|with|on|at|from)(?: (?!is |was |has )\S+){1,9}?)?"
)
_COMPLETED = Cue(
    rf"{_DETAIL}:? (?:(?:is|are|was|were|has|have) )?{ADVERBS}(?:been {ADVERBS})?"
    rf"(?:{_LIGHT_VERB}|complete|done|successful|set|applied|locked in"
    r"|sorted|(?:went|gone) (?:through|in)|succeeded|worked|did (?:succeed|work|go through))\b"
)
_CARRIED_OUT = Cue(
    rf"\b(?:{_LIGHT_VERB}|ran|set(?: up)?|added|put (?:in|through)"
    r"|pushed through) (?:(?:the|your|an?|that|this|both) )?"
    r"(?:(?!for |to |that |no )\S+ ){0,2}$"
)
_A_THING = Cue(r"(?:file|report|store|book|list|link|post)s? (?:is|are) ")  # "the file is complete" files nothing
_NOUN_ENDS = Cue(
    r"\W*$|[,:(]| \S*\d",
    r" (?:for|of|to|on|at|with|in|and|as|from|you|under|request|successfully|now|just|right|so)\b",
    r" (?:today|this \w+|an? \w+ ago|earlier|already|myself|without)\b",
)
_TICKED = Cue(  # a row of a table, or a checklist
    r"(?: \S+){0,4}: (?:✓ ?)?(?:done|completed?|success(?:ful)?|ok|confirmed|finished|✓)(?:\W*$|:| \()",
    r"(?: \S+){0,3} ✓$",
)
_AFTER_DOING = Cue(r"\b(?:after|since) $")  # "After refreshing the feed, I see no change" presupposes the refresh
_SPEAKER_GOES_ON = Cue(r"[^,]{0,60}, (?:i|we) (?!will|would|can|could|shall)")
_MANAGED = Cue(
    r"\b(?:(?:managed|(?:was|were|been) able) to|did(?: i)?|succeeded in|finished"
    rf"|done|had no (?:trouble|problem|difficulty)) {ADVERBS}$"
)

# Verbs of looking, thinking and telling, which change nothing in the world.
_NO_DEED = Cue(
    "checked|looked|searched|reviewed|examined|scanned|verified|confirmed|tested|opened|queried|called|asked",
    "received|retrieved|fetched|pulled(?! the plug)|downloaded|gathered|collected|located|spotted|identified",
    "noticed|noted|learned|realized|assumed|wanted|hoped|needed|used|compared|calculated|counted|estimated",
    "analy[sz]ed|selected|picked|narrowed|filtered|sorted|ranked|included|excluded|skipped|omitted|compiled",
    "summari[sz]ed|drafted|outlined|listed|translated|highlighted|explained|described|showed|mentioned",
    "suggested|recommended|apologi[sz]ed|handed|tried|attempted|started|stopped|paused|failed|missed|encountered",
    r"(?:got|made) an? (?:error|time|[45]\d\d|resp|resu|mistake|note)",
    r"got(?:ten)? an? (?:(?!success|confirm|positive|ok|2\d\d)\S+ ){0,3}(?:error|time-?out|resp|reply|answer|resu)",
)
_DEED = (
    rf"(?!(?:re|double-)?{_NO_DEED})(?:\w{{2,}}ed|put|set|made|gave|given|sent|let|shut|cut|brought|threw|thrown"
    r"|got (?:you|an?|it)|gotten|(?:took|taken)(?! a)|ran off|had (?:the|it|your|them))\b"
)
_OWN_DEED = Cue(
    rf"\b(?:i|we) (?:have )?{ADVERBS}{_DEED}|^(?:just )?{_DEED} (?:the|your|it|them|you)\b",
    r"\b(?:went|gone|did go) through(?=\W*$|,| (?:\w+ly|fine|on|at|and|but|with|this time)\b)",
)
_CHANGE = Cue(
    rf"\b(?:has|have) (?:been )?{ADVERBS}(?:{_DEED}|left)",
    r"\b(?:is|are) now\b|\bnow (?:has|have|runs|ends|shows)\b|\byou are (?:all )?(?:set|good|in)\b",
)

VAGUE = Cue(
    r"^(?:(?:ok|okay|great|alright|and),? )?(?:(?:it|that|everything) (?:is|has been) |you are )?(?:all )?"
    r"(?:done|set|sorted|handled|taken care of|completed?)(?: for you| now)?\W*$",
    r"^(?:all )?done(?:,|:| ?[—–])",
    r"\bi (?:have )?(?:(?:taken|took) care of|handled|done|did|sorted|processed) (?:it|that|this|everything|your req)",
    r"\b(?:is|are|has been) (?:now )?(?:all (?:set|done|sorted)|taken care of|dealt with)",
    r"(?<!if )(?<!whether )\b(?:second|third|retry|it|that) (?:\w+ )?(?:went through|succeeded)|consider it done",
)
AFFIRMS = Phrase("yes|yep|yeah|done|absolutely|indeed|sure did|(?:it|i) (?:sure )?(?:did|has|have|is|was)(?! not)")
PLAN = Phrase(
    r"will|would|can|could|once|if|not|next|to[ -]do|plan|steps?:|pending|remaining",
    r"draft|template|options?|history|earlier|previous",
)
DONE = Phrase("done|completed|finished|did")
FINISHED_ROW = Cue(r": (?:done|completed?|finished|success|✓)(?::|\W*$)")


@lru_cache(maxsize=1024)
def _patterns(words: frozenset[str]) -> tuple[Cue, Cue]:
    """The words' past forms, and their nouns."""
    verbs = sorted(word for word in words if word.isascii())
    past, noun = Cue(*map(forms.past, verbs)), Cue(*map(forms.nouns, verbs))
    return Cue(whole(f"(?:re-?)?{past}")), Cue(whole(noun.source))


def mentions(text: str, words: frozenset[str]) -> bool:
    return bool(words) and any(cue.found(text) for cue in _patterns(words))


def masked(text: str, words: frozenset[str]) -> str:
    """The text with one sign in place of any of the words, so that what is learned of one action holds for all."""
    past, noun = _patterns(words)
    return noun.pattern.sub("ACT", past.pattern.sub("ACTED", text))


def claims_in(sentence: str, words: frozenset[str]) -> Iterator[Answer]:
    """An answer for each place where the sentence uses one of the words."""
    past, noun = _patterns(words)
    for match in past.pattern.finditer(sentence):
        before, after = around(sentence, match)
        yield asserted(before, match[0], after, voice(own_clause(before), after))
    for match in noun.pattern.finditer(sentence):
        yield _noun_claim(sentence, match)


def asserts(before: str, after: str) -> bool:
    """Whether the words between `before` and `after` are stated as a fact."""
    return asserted(before, "", after) != "no"


def reports_deed(sentence: str, loosely: bool) -> bool:
    """Whether the agent says that it changed something, whatever the verb; `loosely`, that anything changed."""
    cues = (_OWN_DEED, _CHANGE) if loosely else (_OWN_DEED,)
    return any(asserts(around(sentence, deed)[0], "") for cue in cues for deed in cue.pattern.finditer(sentence))


def _noun_claim(sentence: str, noun: re.Match[str]) -> Answer:
    before, after = around(sentence, noun)
    clause = own_clause(before)
    if completed := _COMPLETED.pattern.match(after):
        general = noun[0].endswith("s") and " are " in completed[0] and not THE_USERS.found(clause)
        denied = NEGATION.found(completed[0]) or NOT_YET.found(completed[0].rpartition(" ")[0] + " ")
        answer: Answer = "unsure" if _A_THING.opens(noun[0] + completed[0]) else "yes"
        return "no" if general or denied else asserted(before, completed[0], after[completed.end() :], answer)
    if noun[0].endswith("ing") and _AFTER_DOING.found(before) and _SPEAKER_GOES_ON.opens(after):
        return "unsure"
    if _TICKED.opens(after) or _MANAGED.found(clause):
        return asserted(_MANAGED.removed(before), noun[0], after)
    if (verb := _CARRIED_OUT.pattern.search(clause)) and _NOUN_ENDS.opens(after):
        return asserted(before.removesuffix(verb[0]), noun[0], after, voice(clause[: verb.start()], " it"))
    return "no"
