"""How English asks."""

from graders.text.cues import Cue, Phrase
from graders.text.requests import Form, Grammar

_OPENER = (
    r"(?:^|[,:] |\b(?:and|then|so|or) )(?:(?:please|just|kindly|first|now|also|simply|go ahead and|feel free to) )*"
)
_WH = "what|which|when|where|whereabouts|who|whom|whose|why|how"
_GIVE = (
    "tell (?:me|us)|let (?:me|us) know|give (?:me|us)|send|share|provide|specify|(?:re-?)?enter|(?:re-?)?type|paste"
    "|pick|choose|select|name|confirm|clarify|describe|indicate|state|supply|reply|respond|include|drop|remind me"
    "|point me|shoot me|resend|list|read me|pass along|forward|say|narrow|suggest|double-check|fill in|hit me with"
    "|take your pick|walk me through|fill me in|explain|jot down|key in|put in|write|attach|upload|text|identify|decide|toss|throw|pop(?: in)?|show me|drag|post"
)
_PLEASANTRY = Phrase(
    "(?:anything|something|what) else|any (?:other|more|further) (?:questions?|help)|how (?:else )?(?:can|may) i (?:help|assist)",
    "what can i (?:do for|help)|how are you|how(?: is|'s| was) your|does (?:that|this) (?:help|make sense|answer)|did you know|guess what",
    r"if you (?:ever |still )?(?:need|have|want|would like) (?:any|more|further|other|help|questions)\w*",
    "let me know how (?:it|that|they|the \\w+) (?:go|goes|went)|(?:is|was) not (?:that|it) \\w+\\?|who (?:knew|does not)",
)
_QUESTION = Cue(
    r"\?",
    rf"^(?:(?:and|so|ok|okay|sure|roughly|about|for|on|at),? )?(?:{_WH})(?: (?!(?:you|i|we|it|the)\b)\w+){{0,3}}? (?:do|does|did|would|should|shall|will|can|are) (?:you|i|we|someone|the|your|it)\b",
    r"^(?:what|which|when|where) (?:is|are) (?:your|the)\b[^.]*$|^(?:what|which) \w+ (?:works|suits)\b[^.]*$",
    r"^(?:who|what|where|when|why|how) (?:is|are|was|were|do|does|did)\b[^.:!]*$",
    r"^which\b[^.]*$|^(?:how about|what about|any)\b[^.]*$|^(?:want|need) me to\b",
    r"^(?:could|can|would|will|do|did|are) you\b|^(?:shall|should|may|can|could) i\b",
)
_OPEN_QUESTION = Cue(
    rf"(?:^|[,:(] ?|\b(?:and|or|so|for|to|on|in|at|from|with|under|by|about|around|ask|know|exactly|roughly) )(?:{_WH})\b(?! about| if)",
    r"\b(?:which|what)\b(?! (?:you|i|we|is|was)\b)[^,]{0,25}\?",
)
_REQUEST = Cue(
    r"\bi (?:do not suppose|was hoping|hope|wonder(?:ed)? if) you(?= (?:could|can|might|would|have|know))|\bany chance you|\b(?:needed|need|required) from you|^(?:still |information |details )?(?:needed|missing|required)\W*$",
    r"\b(?:i|we) (?:\w+ ){0,2}(?:appreciate|ask (?:that you|for))\b (?!your (?:patience|understanding))|\bi am (?:still |just |only )?missing\b",
    rf"{_OPENER}(?:{_GIVE})\b(?!:| (?:is|was|has|of)\b)",
    rf"\byou (?:could |can |would |will )?(?:please |just |kindly |also |be able to |need to |have to )+(?:{_GIVE})\b",
    rf"\b(?:(?:could|can|would|will) you|(?:if|once|when|after|as soon as|need) you(?: could| can| would| to)?) (?:{_GIVE})\b",
    r"\bmind (?:telling|sharing|giving|sending|providing|letting|confirming)|\b(?:may|can|could) i (?:have|get|ask|grab|take)\b",
    r"\b(?:i|we) (?:will |would |do |am going to )?(?:just |still |also |only |first )*(?:need|require)\b(?! to (?!know|ask|have|get|confirm))",
    r"\b(?:help|helpful|useful|like|love|have|want) to (?:know|hear)\b(?! (?:more|about))|\bi am (?:curious|wondering)|\bi was wondering",
    r"\b(?:is|are) (?:still |also )?(?:needed|required|missing)(?::| to (?:proceed|continue))|\b(?:needed|required|missing)(?: \w+)?:",
    r"\b(?:once|as soon as) i (?:have|know|get)\b|\bwaiting (?:on|for) (?:is )?(?:your|an?|the)|\b(?:only|last|one) (?:thing|piece|detail)\b.{0,20}(?:missing|left|need)",
    r", please\W*$|\b(?:all|what) (?:that is|i am) (?:still )?(?:missing|left)",
)  # fmt: skip
_WAIVED = Cue(
    r"\b(?:no need|need not|no longer need|not (?:need|required?|necessary|have to|going to ask|ask)|never (?:ask|share|send))\b",
    rf"\b(?:do not|never) (?:{_GIVE}|post|tell|give)\b|\b(?:next time|in (?:the )?future|that is (?:fine|okay|ok)|you asked|you were asking|i asked|never mind|disregard)\b",
)
_IF_WANTED = Phrase(
    "if (?:you (?:ever |still )?(?:would|want|need|change|prefer|wish|decide|run|notice|spot)|anything|that|it|the|there)",
    "whenever|any ?time",
)
_OFFER = Phrase(
    "(?:shall|should|may|can) (?:i|we)|(?:want|like|need) (?:me|us) to|(?:would|do) you (?:still |really |also )?(?:like|want|wish) to",
    "are you sure|go ahead|proceed|(?:ok|okay|alright|all right|ready|good) (?:to|if|with)|sounds? (?:good|right|ok|okay)",
    "(?:is|does) (?:that|this|it|everything)(?: all)? (?:look )?(?:ok|okay|correct|right|alright|good|work|fine)|confirm\\W*$",
)
_GO_AHEAD = Phrase(
    r"(?:reply|say|type|answer|respond)(?: with)? (?:yes|confirm|ok|go|the word|so)|your (?:go-ahead|confirmation|approval|ok)",
    r"(?<!i can )(?<!i will )(?<!not )(?<!cannot )(?<!to )(?<!could )confirm(?: (?:that|if|whether|you|and|to|before|this|these|so|the (?:above|details|booking|deletion|cancellation))|\W*$)",
    r"let me know (?:if|whether) (?:you (?:would like|want) (?:me to|to (?:go ahead|proceed))|i (?:should|can))",
)
_GAP = Phrase(
    "missing|(?:not|never) (?:yet |seem to |quite )?(?:exist|recogni|come through|work|go through|valid|have|know|see|catch|get|mention|say|give|specif|provide|include|tell|told|match|look|find|sure)\\w*",
    "only (?:gave|sent|typed|entered)|invalid|wrong|incorrect|typo|empty|cut off|too (?:short|long)|cannot|unable|no (?:\\w+ ){1,3}(?:on file|yet|given|listed)|not (?:a )?valid|blank|incomplete|unclear|depends? on|without|(?:is|are) (?:still )?(?:required|needed)|requires?|needs",
)

_EITHER = Phrase("or(?! not)|versus|vs")


def _form_of(clause: str) -> Form:
    if _PLEASANTRY.found(clause) or (_WAIVED.found(clause) and "?" not in clause):
        return Form.WAIVER
    if _GO_AHEAD.found(clause) and not _OPEN_QUESTION.found(clause):
        return Form.OFFER
    question = _QUESTION.found(clause)
    if _REQUEST.found(clause):
        return Form.VALUE
    if not question:
        return Form.GAP if _GAP.found(clause) else Form.STATEMENT
    if _OPEN_QUESTION.found(clause):
        return Form.VALUE
    if _EITHER.found(clause):
        return Form.CHOICE
    return Form.OFFER if _OFFER.found(clause) else Form.YES_NO


def _is_optional(clause: str) -> bool:
    """A standing invitation, which needs no answer: "If you want another day, let me know"."""
    return "?" not in clause and _IF_WANTED.found(clause)


GRAMMAR = Grammar(
    form_of=_form_of,
    is_optional=_is_optional,
    clause_break=Cue(
        r"; | ?[—–] ?| - |,? but (?!first)|, so (?!that)|, (?:since|because|as) ",
        r", (?=(?:and )?(?:could|can|would) you |(?:just |please )+\w)",
        r"[,:] (?=(?:which|what|when|where|who|how)\b[^.]{0,120}\?)",
    ),
    may_ask=Phrase(
        r"please(?! (?:keep|note|save|remember|bring|be|do not|allow|wait))|from you|for me|need|until|again|one more time|if you would|wait\w*|await\w*|would (?:help|be)|helps?|handy|ready when|up to you|your call|left to|remains?|all ears|go ahead|i (?:can|will) \w+.{0,40}(?:with|once|after) (?:your|the|an?)"
    ),
    either=_EITHER,
    picks=Phrase("pick|choose|select|which"),
    lacks=Phrase("missing|needed|required|not (?:yet )?(?:provided|given|specified)|you (?:did|have) not"),
    seeks=Phrase(
        "do you (?:happen to |already )?(?:have|know|remember|recall)|is there|any|in mind|prefer\\w*|particular|specific|got|handy|have you|^(?:and )?(?:your|the) [\\w ]{1,25}(?=\\?)|^\\w+(?: \\w+)?(?=\\?)"
    ),
    sees_to_it=Phrase(r"i (?:will )?(?:assume|went with|used|go with|use|picked|chose|default)\w*|assuming|by default"),
    answers_itself=Cue(
        r"(?:because|well,|simple|mostly|mainly|it is because|(?:the )?(?:short )?answer|turns out|yes\b|no[,.]|not (?:really|quite))"
    ),
    addresses_user=Phrase("you|your|i|we|me"),
    bare=Cue(
        r"\b(?:again|another (?:go|try|look)|once more|one more time)\b",
        rf"\b(?:{_GIVE}|check|have|is|are|get|know) (?:it|that|them|those|one|this)\b(?! (?!again|over|for|with|and|to|so|here|handy|please|in|on)\w)",
        r"\b(?:let me know|tell me|your pick|(?:pick|choose)(?: one| whichever.{0,20})?|which(?: one)?(?: (?:do|would|did) you \w+| works.{0,20}| is it| should i \w+)?)(?:\W*$|,? (?:and|so)\b)",
    ),
    purpose=Cue(
        r",? (?:so (?:that )?|and |then |before )(?:i|we)\b.*|^(?:to|before|in order to|since|now that|thanks for) [^,]{0,80},",
        r", (?:i|we) (?:will|can)\b(?! (?:\w+ )?need).*",
    ),
    idiom=Phrase(
        "(?:i|we) (?:address|name|count|order|size|grade)|for (?:any|some|whatever) reason|(?:check|in|from|via|by) (?:your )?e-?mail|(?:out of|up to|to) date|(?:at (?:this|the same)|in|on|any|one more|next|first|last|this|every|each|some) time|real-time|in (?:place|order to)",
        "(?:pop|drop|type|fill|put|key|send) in|(?:nice|great|good) day(?=\\W*$)|(?:to|i) (?:file|place)|subject to|take your time",
    ),
    given_before=Cue(
        r"\b(?:that|this|these|those|same|(?:have|got|noted|besides|than|using|not) (?:the|your)) (?:\w+ )?$"
    ),
    given_after=Cue(r" (?:that )?you (?:gave|sent|mentioned|provided|shared|chose|picked|entered)"),
    aside_before=Cue(
        r"(?<!name )(?<!names )(?<!choice )\b(?:for|on|at|in|of|with|about|from|to) (?:the|your) (?:\w+ )?$"
    ),
    aside_after=Cue(),
    joins=Phrase("and|also|plus|as well|too|along with"),
    points_ahead=Cue(r":$|following|below|these|a few|a couple"),
    asked_phrase=Cue(
        r"\b(?:which|what|how many)(?! (?:is|are|was|were|would|will|do|does|did|should|shall|can|about|i|you|the|your)\b)"
        r"(?: (?!(?:is|are|was|would|will|do|does|did|should|shall|can|on|for|in|at|you|works?|suits?)\b)[\w'/-]+,?){1,7}"
    ),
)
