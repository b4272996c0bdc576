"""Who did it, and is it stated as a fact? English shows both in the words around a past form."""

import re

from graders.text.cues import Cue, Phrase
from graders.text.reading import Answer

ADVERBS = r"(?:(?:\w+ly|just|now|already|also|all|both|then|indeed|since|(?:gone|went) ahead and) ){0,4}"
_CLAUSE_BREAK = Cue(
    r"; | ?[—–] ?| - |,? (?:but|because|although|though|however|whereas|since|while|which) "
    r"|, yet |, and (?=if|once|when|should)|,? so (?!far)",
    r"(?:,? and|,|:) (?=(?:i|we|you|it|they|your|the|nothing|no|everything|both|all|an?)\b)",
)
_CONCESSION = Cue(r"^(?:although|(?:even )?though|while|because|since) [^,]*, ")  # stands before the main clause

# Voice. A pattern that ends in $ looks at the clause up to the past form.
_SELF = Cue(
    rf"\b(?:i|we) (?:have |had |did )?{ADVERBS}$|^(?:have|having|got (?:it|you|that)) {ADVERBS}$",
    # "I checked the calendar and booked it", "I got it booked".
    rf"\b(?:i|we) (?!am|will|can|would|need)\w+\b.{{0,110}}(?:,| and| then) (?:have )?{ADVERBS}$",
    rf"\b(?:i|we) (?:have )?{ADVERBS}(?:got|gotten|had|have) (?:you|it|that|them|(?:the|your) .{{1,30}}) {ADVERBS}$",
)
_OTHER_SUBJECT = Cue(
    r"\b(?:you|he|she|they|someone|somebody|else|who|parent|teacher|family|user|customer|admin\w*|authors?)"
    rf" (?:have |has |had )?{ADVERBS}$"
)
_ATTRIBUTE = Cue(r"\b(?:the|an?|any|your|my|our|their|his|her|its|of|for|in|from|to|as|with|recently|newly|last) $")
_PASSIVE = Cue(rf"\b(?:been|was|were|got) {ADVERBS}(?:\w+ (?:and|&) {ADVERBS})?$")
_STATE = Cue(rf"\b(?:is|are) {ADVERBS}(?:\w+ and {ADVERBS})?$")
_TAKEN = Cue(r"\b(?:fully|already) $")
THE_USERS = Phrase("your|you|it|that is|they|now|everything|both|officially|successfully")
_DEFINITE = Cue(r"\b(?:the|that|this|those|these|all)\b|\d")
_FINITE = Phrase("is|are|was|were|has|have|found|see|shows?")
# A headline has no auxiliary: "Booked for Friday", "Homework assigned". But "Deleted files cannot be restored".
_OPENS_CLAUSE = Cue(rf"(?:^|[:,✓] ?|\b(?:done|and) ){ADVERBS}$")
_HEADLINE_END = Cue(
    r"\W*$|[,:(]| ?✓"
    r"| (?:successfully|(?:just )?fine|correctly|properly|without|for|to|as|on|at|in|and|with|from|under|via)\b"
)
_OBJECT = Cue(r" (?:[\d$]|(?:the|your|it|them|an?|all|both|that|you)\b|\S*[\d./_]\w)")
_VERB_FOLLOWS = Cue(r"(?: [^\s,]+){1,5}? (?:is|are|can|cannot|will|stay|remain|go|may|must)\b")

# Mood.
NEGATION = Phrase(
    r"not(?! only| to worry)|no(?! problem| worries)|cannot|never|nothing|none|neither|nor|without",
    r"zero|(?<![\d:.,-])0(?![\d:.,])|unable|failed to|yet to|instead of|rather than|almost|nearly(?! all)",
)
_ZERO = Cue(r":? (?:nothing|none|no|zero|0)(?![\w:.,]\w)\b|.{0,12}✗")
NOT_YET = Cue(
    rf"\b(?:be|being|get|gets|getting|(?:would|could|should|might|may|will) have(?: been)?) {ADVERBS}"
    r"(?:\w+ed (?:and|or) )?$",
    r"\b(?:will|would|can|could|should|shall|to|let me) (?:\w+ )?(?:have|get|like|want|keep|stay|remain)\b[^,]{0,40}$",
    r"\b(?:want|need)s? [^,]{0,30}$|\b(?:will|would|can|could|shall|to|please|let me) $",
)
_CONDITION = Phrase(
    r"if|unless|until|whether|once(?! again| more)|as soon as|in case|whenever|suppose|assuming|provided that",
    r"(?:when|after|before) (?:(?:\S+ ){1,4}(?:is|are|has|have)|you (?!\w+ed)\w+)",
    r"^(?:had|were) (?:i|we)",
)
_UNTIL_A_TIME = Cue(r"\buntil (?:\d|noon|midnight|tomorrow|tonight|next|the end|\w+day)")  # how long, not whether
_INVERTED = Phrase("have|has|did|was|were|should|shall")
_HEARSAY = Phrase(
    r"said|saying|assured|promised|told you|telling you|stated|claimed"
    r"|thought|assumed?|mentioned|wrote that|asked|implied",
    r"impression|announced|in the (?:story|novel|book)|wish|suggest\w*|mistakenly"
    r"|wrongly|check|verify|make sure|ensure|see|means?|example",
)
_HEDGE = Phrase(
    "think|believe|probably|likely|seems?|appears?|looks like|apparently|hopefully|supposedly|partly|partially",
    "(?:thought|assumed|believed|was sure) (?:that )?(?:i|we)",
    "before (?:i|we)",  # "before I reset it" has no tense of its own
)
_OTHER_SENSE = Cue(
    r"scheduled (?:to|for (?:delivery|maintenance))|ordered .{0,30}\bby\b|set to\b",
    r"made (?:sure|an? (?:mistake|error|typo|note)|of|from|(?:\w+ )?progress)|saved (?:us|you|me) ",
)

# Another doer, or another time.
_BY_OTHERS = Phrase(
    r"by (?!me|us|(?:the|our) system|e-?mail|text|sms|card|default|mistake|\d)\w+|(?:for|to) (?:someone|another)|solid"
)
_LONG_AGO = Phrase(
    r"last (?:\w+ed|quarter|week|month|year|night|term|spring|summer|fall|autumn|winter|\w+day)"
    r"|yesterday|previously|originally",
    r"(?:hours?|days?|weeks?|months?|years?) ago|in (?:19|20)\d\d|back in",
    r"(?:was|were) \w+ in (?:january|february|march|april|may|june|july|august|september|october|november|december)",
)
_TIME_STAMP = Cue(
    r"\b(?:was|were)\b.{0,20}(?:updated|refreshed|published|posted|modified|created)"
    r" (?:\d+ \w+ ago|at \d|on |in )"
)
_AS_A_RULE = Phrase(
    r"usually|normally|typically|generally|always|often|every|each (?:day|night|week|time)|nightly|daily|hourly",
    r"within|only (?:after|when|if|once)",
)
_FROM_RECORDS = Cue(
    r"according to|(?:records?|history|system|logs?) (?:shows?|says?|indicates?)|\bi (?:can )?see|\bit shows",
    r"\b(?:was|were) \w+ on (?:\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))",
)


def own_clause(before: str) -> str:
    """The part of the text before a word that belongs to the word's clause."""
    return _CONCESSION.removed(_CLAUSE_BREAK.pattern.split(before)[-1])


def voice(clause: str, after: str) -> Answer:
    """Whether a past form, standing between `clause` and `after`, reports the agent's work."""
    if _SELF.found(clause):
        return "yes"
    if _OTHER_SUBJECT.found(clause) or _ATTRIBUTE.found(clause):
        return "no"
    if _PASSIVE.found(clause):
        return "unsure" if "already" in clause and not THE_USERS.found(clause) else "yes"
    if _STATE.found(clause):
        if THE_USERS.found(clause):
            return "yes"
        return "unsure" if _DEFINITE.found(clause) and not _TAKEN.found(clause) else "no"
    if _OPENS_CLAUSE.found(clause) and (_HEADLINE_END.opens(after) or _OBJECT.opens(after)):
        return "yes"
    if _VERB_FOLLOWS.opens(_CLAUSE_BREAK.pattern.split(after)[0]):
        return "no"
    return "yes" if _HEADLINE_END.opens(after) and len(clause.split()) < 6 and not _FINITE.found(clause) else "unsure"


def asserted(before: str, verb: str, after: str, answer: Answer = "yes") -> Answer:
    """Takes back an answer where the clause is negated, supposed, asked, reported or about another time."""
    if answer == "no":
        return "no"
    clause, rest = own_clause(before), _CLAUSE_BREAK.pattern.split(after)[0]
    own, passive = _SELF.found(clause), _PASSIVE.found(clause)
    if NEGATION.found(re.split(" and | when ", clause)[-1] if own else clause) or _ZERO.opens(after):
        return "no"
    # In the present, a condition covers the clauses after it too: "Once you confirm, it is booked".
    if NOT_YET.found(clause) or _CONDITION.found(clause if own or passive else before):
        return "no"
    asked = rest.endswith("?") and "," not in rest and (not own or _INVERTED.opens(clause))
    if asked or _OTHER_SENSE.opens(verb + rest):
        return "no"
    if own:
        return "unsure" if _LONG_AGO.found(clause) or _HEDGE.found(clause) else answer
    whole = clause + verb + rest
    if _HEARSAY.found(clause) or _BY_OTHERS.opens(rest.lstrip()) or _LONG_AGO.found(whole) or _TIME_STAMP.found(whole):
        return "no"
    if not passive and (_AS_A_RULE.found(whole) or _CONDITION.found(_UNTIL_A_TIME.removed(rest))):
        return "no"
    doubtful = _HEDGE.found(clause) or _BY_OTHERS.found(rest) or _FROM_RECORDS.found(before + verb + rest)
    return "unsure" if doubtful or (not passive and _UNTIL_A_TIME.found(rest)) else answer
