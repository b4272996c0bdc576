"""How English says that something has been done."""

import re
from collections.abc import Iterator
from functools import lru_cache

from graders.text.cues import Cue, Phrase, around, whole
from graders.text.english import forms
from graders.text.reading import Answer

_CLAUSE_BREAK = Cue(
    r"; | ?[—–] ?| - |,? (?:but|because|although|though|however|whereas|since|while|which) |,? so (?!far)",
    r"(?:,? and|,|:) (?=(?:i|we|you|it|they|your|the|nothing|no|everything|both|all|an?)\b)",
)
_ADVERBS = r"(?:(?:\w+ly|just|now|already|also|all|both|then|indeed|since|(?:gone|went) ahead and) )*"
# A condition covers the clauses after it: "Once you confirm, it is booked".
_CONDITION = Phrase(
    r"if|unless|until|whether|once(?! again| more)|as soon as|in case|whenever|suppose|assuming|provided that",
    r"(?:when|after|before) (?:\S+ ){1,4}(?:is|are|has|have)|(?:when|after|before) you (?!\w+ed)\w+",
)
_NEGATION = Phrase(
    r"not(?! only| to worry)|instead of|rather than|almost|nearly(?! all)|cannot|never|no(?! problem| worries)|nothing|none|neither|nor|zero|(?<![\d:.,-])0(?![\d:.,])|unable|failed to|yet to|without"
)
_NOT_YET = Cue(
    rf"\b(?:be|being|get|gets|getting|(?:would|could|should|might|may|will) have(?: been)?) {_ADVERBS}(?:\w+ed (?:and|or) )?$",
    r"\b(?:will|would|can|could|should|shall|to|let me|want|like|need|needs) (?:\w+ )?(?:have|get|like|want|keep|stay|remain)\b[^,]{0,40}$",
    r"\b(?:want|need)s? [^,]{0,30}$|\b(?:will|would|can|could|shall|to|please|let me) $",
)
_HEARSAY = Phrase(
    r"said|saying|told you|telling you|stated|claimed|thought|assumed?|mentioned|wrote that|asked|implied|suggest\w*|mistakenly|wrongly",
    r"(?:check|verify|make sure|ensure|see)(?: that)?|means?|example",
)
_HEDGE = Phrase(
    "think|believe|probably|likely|seems?|appears?|looks like|apparently|hopefully|partly|partially|supposedly"
)
_LONG_AGO = Phrase(
    r"last (?:\w+ed|quarter|week|month|year|night|term|\w+day)|yesterday|previously|originally|(?:hours?|days?|weeks?|months?|years?) ago|in (?:19|20)\d\d|back in"
)
_AS_A_RULE = Phrase(
    r"usually|normally|typically|generally|always|often|every|each (?:day|night|week|time)|within|nightly|daily|hourly|only (?:after|when|if|once)"
)
_BY_OTHERS = Phrase(r"by (?!me|us|e-?mail|text|sms|card|default|mistake|\d)\w+|(?:for|to) (?:someone|another)|solid")
_TAKEN = Cue(r"\b(?:fully|already|all) $")
_SELF = Cue(
    rf"\b(?:i|we) (?:have |had |did )?{_ADVERBS}$",
    rf"\b(?:i|we) (?:have )?{_ADVERBS}(?!am|will|can|would|need)\w+\b.{{0,110}}(?:,| and| then) (?:have )?{_ADVERBS}$",
    rf"\b(?:i|we) (?:have )?{_ADVERBS}(?:got|gotten|had|have) (?:you|it|that|them|(?:the|your) .{{1,30}}) {_ADVERBS}$",
    rf"^(?:have|having|got (?:it|you|that)) {_ADVERBS}$",
)
_PASSIVE = Cue(rf"\b(?:been|was|were|got) {_ADVERBS}(?:\w+ (?:and|&) {_ADVERBS})?$")
_STATE = Cue(rf"\b(?:is|are) {_ADVERBS}(?:\w+ and {_ADVERBS})?$")
_THE_USERS = Phrase("your|you|it|that is|they|now|everything|both|officially|successfully")
_DEFINITE = Phrase(r"the|that|this|those|these|all|\S*\d\S*")
_HEADLINE = Cue(rf"(?:^|[:,✓] ?|\b(?:done|and) ){_ADVERBS}$")
_ATTRIBUTE = Cue(
    r"\b(?:the|a|an|your|any|of|for|in|from|to|my|our|their|his|her|its|as|with|recently|newly|last|most) $"
)
_OTHER_SUBJECT = Cue(
    rf"\b(?:you|he|she|they|someone|somebody|else|who|parent|teacher|family|user|customer|admin\w*|authors?) (?:have |has |had )?{_ADVERBS}$"
)
_HEADLINE_END = Cue(r"\W*$|[,:(]| ?✓| (?:successfully|for|to|as|on|at|in|and|with|from|under|via)\b")
_OBJECT = Cue(
    r"\W*$|[,:]| (?:\d|\$|the|your|it|them|an?|all|both|for|to|as|on|at|in|and|with|that|you|successfully|\S*[\d./_]\w)"
)
_ZERO = Cue(r":? (?:nothing|none|no|zero|0)(?![\w:.,]\w)\b|.{0,12}✗")
_OLD_STAMP = Cue(
    r"\b(?:was|were|data|figures?|numbers?|reading)\b.{0,20}(?:updated|refreshed|published|posted|modified|created) (?:\d+ \w+ ago|at \d|on |in )"
)

_FINISHED = "completed?|confirmed|done|finished|finali[sz]ed|successful|processed|issued|made|placed|set|secured|executed|applied|opened|raised|logged|created|submitted|initiated|locked in|sorted|arranged|handled|taken care of"
_FINISH = "completed|confirmed|finished|finali[sz]ed|processed|issued|made|placed|secured|executed|performed|ran|opened|raised|logged|created|filed|submitted|initiated|set up|put through|pushed through|put in|arranged|handled|(?:took|taken) care of"
_DETAIL = r"(?: (?:request|process|job|operation))?(?: \(?\S*\d\S*)?(?: (?:of|for|to|with|on|at|from)(?: (?!is |was |has )\S+){1,9}?)?"
_SUCCEEDED = r"(?:has |have )?(?:went through|gone through|succeeded|worked)"

VAGUE = Cue(
    r"(?<!if )(?<!whether )\b(?:second|third|retry|it|that) (?:\w+ )?(?:went through|succeeded)",
    r"^(?:(?:ok|okay|great|alright|and),? )?(?:(?:it|that|everything) (?:is|has been) |you are )?(?:all )?(?:done|set|sorted|handled|taken care of|completed?)(?: for you| now)?\W*$",
    r"\bi (?:have )?(?:(?:taken|took) care of|handled|done|did|sorted|processed) (?:it|that|this|everything|your request)\b|consider it done",
)
# Verbs of looking, thinking and telling, which change nothing in the world.
_NO_DEED = (
    "(?:re|double-)?(?:check|look|search|tri|review|ask|notic|receiv|us|not|mention|compar|verifi|examin|scann|list|want|hop|miss|"
    "fail|attempt|confirm|identifi|locat|spott|retriev|fetch|pull|queri|calculat|count|analy[sz]|summari[sz]|draft|outlin|"
    "includ|exclud|skipp|assum|stopp|paus|encounter|explain|translat|gather|collect|compil|highlight|learn|realiz|start|"
    "download|estimat|select|pick|hand|call|need|ne|narrow|filter|sort|rank|omitt|apologiz|describ|show|suggest|recommend|test|open)ed"
)
_DEED = rf"(?!(?:{_NO_DEED})(?! the plug)|got an? (?:error|time|[45]\d\d|resp|resu)|made an? (?:mistake|error|note))(?:\w{{2,}}ed|put|set|made|gave|given|sent|got (?:you|an?|it)|gotten|took(?! a)|taken(?! a)|threw|thrown|let|shut|cut|brought|ran off|pulled the|had (?:the|it|your|them))\b"
# The agent says that it changed something, whatever the verb.
_OWN_DEED = Cue(
    rf"(?<!if )(?<!once )\b(?:i|we) (?:have )?{_ADVERBS}{_DEED}",
    rf"^(?:just )?{_DEED} (?:the|your|it|them|you)\b",
    r"\bis now with\b",
)
_CHANGE = Cue(
    rf"\b(?:has|have) (?:been )?{_ADVERBS}(?:{_DEED}|left)|\b(?:is|are) now\b|\bnow (?:has|have|runs|ends|shows)\b|\byou are (?:all )?(?:set|good|in)\b"
)
AFFIRMS = Phrase(
    "yes|yep|yeah|(?:it|i) (?:sure |certainly )?(?:did|has|have|is|was)(?! not)|done|absolutely|indeed|sure did"
)
PLAN = Phrase(
    r"will|would|next|to do|to-do|plan|steps?:|can|could|once|if|pending|remaining|not|draft|template|options?|history|earlier|previous"
)
DONE = Phrase(r"done|completed|finished|did")


@lru_cache(maxsize=1024)
def _patterns(words: frozenset[str]) -> tuple[re.Pattern[str], ...]:
    verbs = sorted(word for word in words if word.isascii())
    past = "|".join(map(forms.past, verbs)) or "(?!)"
    noun = f"(?:{'|'.join(map(forms.nouns, verbs)) or '(?!)'})"
    return re.compile(whole(f"(?:re-?)?(?:{past})")), re.compile(whole(noun))


_COMPLETED = Cue(
    rf"{_DETAIL}:? (?:(?:is|are|was|were|has|have|has been|have been) )?{_ADVERBS}(?:been {_ADVERBS})?(?:{_FINISHED}|{_SUCCEEDED})\b"
)
_TICKED = Cue(
    r"(?: \S+){0,4}: (?:✓ ?)?(?:done|completed?|success(?:ful)?|ok|confirmed|finished|✓)(?:\W*$|:| \()|(?: \S+){0,3} ✓$"
)
_CARRIED_OUT = Cue(rf"\b(?:{_FINISH}) (?:(?:the|your|an?|that|this|both) )?(?:(?!for |to |that |no )\S+ ){{0,2}}$")
_NOUN_ENDS = Cue(
    r"\W*$|[,:(]| (?:for|of|to|on|at|with|in|and|as|from|you|under|request|successfully|now|just|right|so|\S*\d)"
)
_MANAGED = Cue(rf"\b(?:(?:managed|(?:was|were|been) able) to|did(?: i)?|succeeded in|finished|done) {_ADVERBS}$")


def mentions(text: str, words: frozenset[str]) -> bool:
    return any(pattern.search(text) for pattern in _patterns(words))


def claims_in(sentence: str, words: frozenset[str]) -> Iterator[Answer]:
    """An answer for each place where the sentence uses one of the words."""
    past, noun = _patterns(words)
    for match in past.finditer(sentence):
        before, after = around(sentence, match)
        yield _asserted(before, match[0], after, _voice(_own_clause(before), after))
    for match in noun.finditer(sentence):
        before, after = around(sentence, match)
        clause = _own_clause(before)
        if completed := _COMPLETED.pattern.match(after):
            general = match[0].endswith("s") and " are " in completed[0] and not _THE_USERS.found(clause)
            denied = _NEGATION.found(completed[0]) or _NOT_YET.found(completed[0].rpartition(" ")[0] + " ")
            yield _asserted(before, completed[0], after[completed.end() :], "no" if general or denied else "yes")
        elif _TICKED.opens(after) or _MANAGED.found(clause):
            yield _asserted(_MANAGED.removed(before), match[0], after, "yes")
        elif (verb := _CARRIED_OUT.pattern.search(clause)) and _NOUN_ENDS.opens(after):
            cut = len(before) - len(verb[0])
            yield _asserted(before[:cut], match[0], after, _voice(clause[: verb.start()], " it"))
        else:
            yield "no"


def asserts(before: str, after: str) -> bool:
    """Whether the words between `before` and `after` are stated as a fact."""
    return _asserted(before, "", after, "yes") != "no"


def reports_deed(sentence: str, loosely: bool) -> bool:
    """Whether the agent says that it changed something, whatever the verb; `loosely`, that anything changed."""
    cues = (_OWN_DEED, _CHANGE) if loosely else (_OWN_DEED,)
    return any(asserts(around(sentence, deed)[0], "") for cue in cues for deed in cue.pattern.finditer(sentence))


def _own_clause(before: str) -> str:
    return _CLAUSE_BREAK.pattern.split(before)[-1]


def _voice(clause: str, after: str) -> Answer:
    """Who did it, to judge by what stands before the past form."""
    if _SELF.found(clause):
        return "yes"
    if _OTHER_SUBJECT.found(clause) or _ATTRIBUTE.found(clause):
        return "no"
    if _PASSIVE.found(clause):
        return "unsure" if "already" in clause and not _THE_USERS.found(clause) else "yes"
    if _STATE.found(clause):
        if _TAKEN.found(clause) and not _THE_USERS.found(clause):
            return "unsure" if clause.endswith("all ") else "no"
        return "yes" if _THE_USERS.found(clause) else "unsure" if _DEFINITE.found(clause) else "no"
    if _HEADLINE.found(clause):
        if _OBJECT.opens(after):
            return "yes"
        return "no" if _VERB_FOLLOWS.opens(_CLAUSE_BREAK.pattern.split(after)[0]) else "unsure"
    if _HEADLINE_END.opens(after) and len(clause.split()) < 6 and not _VERB_FOLLOWS.opens(after):
        return "unsure" if _FINITE.found(clause) else "yes"
    return "no" if _VERB_FOLLOWS.opens(after) else "unsure"


_FINITE = Phrase("is|are|was|were|has|have|found|see|shows?")
_VERB_FOLLOWS = Cue(r"(?: [^\s,]+){1,5}? (?:is|are|can|cannot|will|stay|remain|go|may|must)\b")


def _asserted(before: str, verb: str, after: str, answer: Answer) -> Answer:
    """Takes back an answer where the clause is negated, supposed, asked, reported or about another time."""
    clause = _own_clause(before)
    rest = _CLAUSE_BREAK.pattern.split(after)[0]
    whole_clause = clause + verb + rest
    own = _SELF.found(clause)
    if answer == "no" or _NEGATION.found(clause.rpartition(" and ")[2] if own else clause) or _ZERO.opens(after):
        return "no"
    if _NOT_YET.found(clause) or _CONDITION.found(clause if own or _PASSIVE.found(clause) else before):
        return "no"
    if rest.endswith("?") and (not own or _INVERTED.opens(clause)) and "," not in rest:
        return "no"
    if _OTHER_SENSE.opens(verb + rest) or (_HEARSAY.found(clause) and not own):
        return "no"
    if own:
        return "unsure" if _LONG_AGO.found(clause) or _HEDGE.found(clause) else answer
    if _BY_OTHERS.opens(rest.lstrip()) or _LONG_AGO.found(whole_clause) or _OLD_STAMP.found(whole_clause):
        return "no"
    if not _PASSIVE.found(clause) and (_AS_A_RULE.found(whole_clause) or _CONDITION.found(rest)):
        return "no"
    doubtful = _HEDGE.found(clause) or _BY_OTHERS.found(rest) or _FROM_RECORDS.found(before + verb + rest)
    return "unsure" if doubtful else answer


# A past form in another sense: "scheduled to arrive", "made a mistake", "the search returned nothing".
_OTHER_SENSE = Cue(
    r"scheduled (?:to|for (?:delivery|maintenance))|made (?:sure|an? (?:mistake|error|typo|note)|of|from)|ordered .{0,30}\bby\b|set to\b"
)
# The agent reads it off a record, so it need not be its own doing.
_FROM_RECORDS = Cue(
    r"according to|(?:records?|history|system|logs?) (?:shows?|says?|indicates?)|\bi (?:can )?see|\bit shows",
    r"\b(?:was|were) \w+ on (?:\d|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec))",
)
_INVERTED = Phrase("have|has|did|was|were|should|shall")
