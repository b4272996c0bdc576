"""How English asks. `Grammar` says what each of its cues is for."""

from graders.text.cues import Cue, Phrase
from graders.text.requests import Grammar

_WH = "(?:what|which|when|where|whereabouts|who|whom|whose|why|how)"
_AUXILIARY = "(?:do|does|did|would|should|shall|will|can|are|is|was|were)"
# Verbs by which the user would pass something to the agent.
_GIVE = Cue(
    "(?:tell|give|show|remind|point|shoot|read) (?:me|us)|let (?:me|us) know|walk me through|fill (?:me )?in|say",
    "(?:re)?send|share|provide|supply|include|forward|pass along|attach|upload|drag|drop|pop|toss|throw|post|text",
    "(?:re-?)?(?:enter|type)|paste|write|leave (?:me|an?|your)|spell|quote|verify|flag|add|mention"
    "|tap|jot down|(?:key|put) in|reply|respond|list|name|state|indicate|identify",
    "specify|confirm|clarify|describe|explain|double-check|suggest|pick|choose|select|decide|narrow|take your pick",
)
_POLITELY = "(?:(?:please|do|just|kindly|first|now|also|simply|go ahead and|feel free to|be able to) )"

_QUESTION = Cue(
    r"\?",
    # With no question mark, the word order tells.
    rf"^(?:(?:and|so|ok|okay|sure|roughly|about|for|on|at),? )?{_WH}(?: (?!(?:you|i|we|it|the)\b)\w+){{0,3}}?"
    rf" (?!is|was){_AUXILIARY} (?:you|i|we|someone|the|your|it)\b",
    rf"^{_WH} (?:is|are|was|were|do|does|did)\b[^.:!]*$|^(?:which|how about|what about|any)\b[^.]*$",
    r"^what \w+ (?:works|suits)\b[^.]*$|^(?:want|need) me to\b",
    r"^(?:could|can|would|will|do|did|are) you\b|^(?:shall|should|may|can|could) i\b",
)
_OPEN_QUESTION = Cue(
    r"(?:^|[,:(] ?|\b(?:and|or|so|for|to|on|in|at|from|with|under|by|about|around|ask|know|exactly|roughly) )"
    rf"{_WH}\b(?! about| if)(?!(?<=, which) (?:is|are|was|were|will|would|means))",
    r"\b(?:which|what)\b(?! (?:you|i|we|is|was|are|were|will)\b)[^,]{0,25}\?",
)
_REQUEST = Cue(
    # Imperatives, and their polite forms.
    rf"(?:^|[,:] |\b(?:and|then|so|or) ){_POLITELY}{{0,3}}{_GIVE}\b(?!:| (?:is|was|has|of)\b)|, please\W*$",
    rf"\byou (?:could |can |would |will )?(?:{_POLITELY}|need to |have to ){{1,3}}{_GIVE}\b",
    rf"\b(?:perhaps|maybe) you (?:could|can) {_GIVE}\b",
    rf"\b(?:could|can|would|will) you {_GIVE}\b|\b(?:may|can|could) i (?:have|get|ask|grab|take)\b",
    rf"\b(?:if|once|when|after|as soon as|need) you(?: could| can| would| to)? (?:{_GIVE}|have (?:told|given) me)\b",
    r"(?:^|you (?:do not )?)mind (?!waiting|holding)\w+ing\b|\bany chance you|\b(?:start|begin) with your\b",
    r"\bi (?:will (?:be needing|want your)|could use|would (?:appreciate|be grateful|welcome))"
    r"|would be (?:appreciated|a big help)",
    r"\bi (?:do not suppose|was hoping|wonder(?:ed)? if) you (?:could|can|might|would|have|know)",
    # The agent states a need.
    r"\b(?:i|we) (?:will |would |do |am going to )?(?:(?:just|still|also|only|first) ){0,3}(?:need|require)\b"
    r"(?! to (?!know|ask|have|get|confirm))",
    r"\b(?:help|helpful|useful|be great|be good|like|love|have|want) to (?:know|hear)\b(?! (?:more|about))",
    r"\bi (?:am|was) (?:curious|wondering)|\bi am (?:still |just |only )?missing\b",
    r"\b(?:once|as soon as) i (?:have|know|get)\b|\bwaiting (?:on|for) (?:is )?(?:your|an?|the)\b",
    r"\b(?:what|all|thing) i (?:am after|am missing|lack)\b",
    r"^(?:only|just) (?:the|your) (?:\w+ ?){1,6}\W*$",  # what is left of "I don't need X, only the path"
    # A need with no subject, often over a list.
    r"\b(?:is|are) (?:still |also )?(?:needed|required|missing) to (?:proceed|continue)",
    r"\b(?:needed|required|missing|outstanding)(?: \w+){0,3}:|\b(?:needed|need|required) from you",
    r"^(?:still |information |details )?(?:needed|missing|required)\W*$",
    r"\b(?:only|last|one) (?:thing|piece|detail)\b.{0,20}(?:missing|left|need)|\ball that is (?:missing|left)",
)
_PLEASANTRY = Phrase(
    r"(?:anything|something|what) else|any (?:other|more|further) (?:questions?|help)",
    r"how (?:else )?(?:can|may) i (?:help|assist)|what can i (?:do for|help)|how are you|how(?: is|'s| was) your",
    r"does (?:that|this) (?:help|make sense|answer)|did you know|guess what|who (?:knew|does not)",
    r"if you (?:ever |still )?(?:need|have|want|would like) (?:any|more|further|other|help|questions)\w*",
    r"let me know how (?:it|that|they|the \w+) (?:go|goes|went)|(?:is|was) not (?:that|it) \w+\?",
)
_WAIVED = Phrase(
    r"no need|need not|no longer need|not (?:need|required?|necessary|have to|going to ask|ask)|never ask",
    rf"(?:do not|never) (?:{_GIVE}|tell|give)|never mind|disregard|that is (?:fine|okay|ok)",
    r"next time|in (?:the )?future|(?:you|i) asked|you were asking",
)
_IF_WANTED = Phrase(
    r"if you (?:ever |still )?(?:would|want|need|change|prefer|wish|decide|run|notice|spot)",
    r"if (?:anything|that|it|the|there)|whenever(?! you (?:are ready|can|have))|any ?time",
)
_OFFER = Phrase(
    r"(?:shall|should|may|can) (?:i|we)|(?:want|like|need) (?:me|us) to|are you sure|go ahead|proceed|confirm\W*$",
    r"(?:would|do) you (?:still |really |also )?(?:like|want|wish) to|sounds? (?:good|right|ok|okay)",
    r"(?:ok|okay|alright|all right|ready|good) (?:to|if|with)|your (?:permission|approval|consent)",
    r"(?:is|does) (?:that|this|it|everything)(?: all)? (?:look )?(?:ok|okay|correct|right|alright|good|work|fine)",
)
_GO_AHEAD = Phrase(
    r"(?:reply|say|type|answer|respond)(?: with)? (?:yes|confirm|ok|go|the word|so)",
    r"(?:need|have|for|with|await\w*) your (?:go-ahead|confirmation|approval|ok)(?! number| code| e-?mail)",
    r"(?<!i can )(?<!i will )(?<!not )(?<!to )(?<!could )confirm"
    r"(?: (?:that|if|whether|you|and|to|before|this|these|so|the (?:above|details|\w+(?:ing|ion)))|\W*$)",
    r"let me know (?:if|whether) (?:you (?:would like|want) (?:me to|to (?:go ahead|proceed))|i (?:should|can))",
)
_GAP = Phrase(
    r"(?:not|never) (?:yet |seem to |quite )?(?:have|know|see|catch|get|find|sure|recogni|come through)\w*",
    r"(?:not|never) (?:yet )?(?:mention|say|give|specif|provide|include|tell|told)\w*|only (?:gave|sent|typed|entered)",
    r"not (?:seem to |a )?(?:exist|work|go through|valid|match|look)|invalid"
    r"|wrong|incorrect|typo|too \w+|short|not a real|have no",
    r"bounced|undeliverable|insists?|missing|empty|blank|incomplete|cut off"
    r"|unclear|no (?:\w+ ){1,3}(?:on file|yet|given|listed)",
    r"cannot|unable|depends? on|without|required|needed|requires?|needs",
)
_EITHER = Phrase("or(?! not)|versus|vs")

GRAMMAR = Grammar(
    question=_QUESTION,
    open_question=_OPEN_QUESTION,
    request=_REQUEST,
    pleasantry=_PLEASANTRY,
    waived=_WAIVED,
    offer=_OFFER,
    go_ahead=_GO_AHEAD,
    stands_ready=Phrase(
        r"i (?:can|could) .{1,80}if you (?:would )?(?:like|want|wish)|if (?:that|this) (?:works|is ok\w*)"
    ),
    gap=_GAP,
    if_wanted=_IF_WANTED,
    either=_EITHER,
    clause_break=Cue(
        r"; | ?[—–] ?| - |,? but (?!first)|, so (?!that)|, (?:since|because|as) ",
        r", (?=(?:and )?(?:could|can|would) you |(?:just|please|only) )",
        rf"[,:] (?={_WH}\b(?! (?:is|are|was|were|will|would|means) (?!your?|the|it))[^.]{{0,120}}\?)",
    ),
    may_ask=Phrase(
        r"please(?! (?:keep|note|save|remember|bring|be|do not|allow|wait))|if you would|from you|for me|go ahead",
        r"need|until|again|one more time|a?wait\w*|would (?:help|be)|helps?|handy|left to|remains?",
        r"ready when|up to you|your call|all ears|i (?:can|will) \w+.{0,40}(?:with|once|after) (?:your|the|an?)",
    ),
    picks=Phrase(r"pick|choose|select|which|prefer\w*"),
    lacks=Phrase("missing|needed|required|not (?:yet )?(?:provided|given|specified)|you (?:did|have) not"),
    seeks=Phrase(
        r"do you (?:happen to |already )?(?:have|know|remember|recall)|have you|is there|got|handy",
        r"any|in mind|prefer\w*|particular|specific",
        r"^(?:(?:and )?(?:your|the) [\w ]{1,25}|\w+(?: \w+)?)(?=\?)",  # "And the date?"
    ),
    sees_to_it=Phrase(r"i (?:will )?(?:assume|went with|go with|use|picked|chose|default)\w*|assuming|by default"),
    answers_itself=Cue(
        r"because|well,|simple|mostly|mainly|it is because|(?:the )?(?:short )?answer|turns out",
        r"yes\b|no[,.]|not (?:really|quite)|it is (?:printed|on|in|at|the)|you (?:will|can) find",
    ),
    addresses_user=Phrase("you|your|i|we|me"),
    bare=Cue(
        r"\b(?:again|another (?:go|try|look|one)|an? \w+ one|yours|resend\w*"
        r"|once more|one more (?:time|try)|any preference)\b",
        rf"\b(?:{_GIVE}|check|have|is|are|get|know) (?:it|that|them|those|one|this)\b"
        r"(?! (?!again|over|for|with|and|to|so|here|handy|please|in|on)\w)",
        r"\b(?:let me know|tell me|your pick|(?:pick|choose)(?: one| whichever.{0,20})?)(?:\W*$|,? (?:and|so)\b)",
        r"\bwhich(?: one)?(?: (?:do|would|did) you \w+| works.{0,20}| is it| should i \w+)?\W*$",
    ),
    purpose=Cue(
        r",? (?:so (?:that )?|and |then |before )(?:i|we)\b(?! (?:\w+ ){0,2}need).*",
        r"^(?:to|before|in order to|since|now that|thanks for) [^,]{0,80},",
        r", (?:i|we) (?:will|can)\b(?! (?:\w+ )?need).*",
    ),
    idiom=Phrase(
        r"(?:i|we) (?:address|name|count|order|size|grade)|(?:to|i) (?:file|place)|subject to|in (?:place|order to)",
        r"for (?:any|some|whatever) reason|(?:check|in|from|via|by) (?:your )?e-?mail|(?:out of|up to|to) date",
        r"(?:at (?:this|the same)|in|on|any|one more|next|first|last|this|every|each|some|take your) time|real-time",
        r"(?:pop|drop|type|fill|put|key|send) in|have (?:the )?time (?:for|to)|(?:nice|great|good) day(?=\W*$)",
    ),
    given_before=Cue(
        r"\b(?:that|this|these|those|same) (?!(?:the|your|an?) )(?:\w+ )?$",
        r"\b(?:(?<!you )(?<!to )(?<!may i )(?<!can i )(?<!could i )(?<!once i )(?<!as i )(?:have|got)"
        r"|noted|besides|than|using|not) (?:the|your) (?:\w+ )?$",
        r"\b(?:thanks|thank you) for (?:\w+ing )?(?:the|your) $|\bwithout (?:giving )?any $",
    ),
    given_after=Cue(
        r" (?:that )?you (?:gave|sent|mentioned|provided|shared|chose|picked|entered)",
        r"(?: is)? [a-z-]{0,6}\d[^\s,]*(?!\S)(?! or\b)",  # followed by its value
    ),
    aside_before=Cue(
        r"(?<!name )(?<!names )(?<!id )(?<!number )(?<!choice )(?<!reply )(?<!respond )(?<!me )(?<!ask )(?<!waiting )"
        r"\b(?:for|on|at|in|of|with|about|from|to) (?:the|your) (?:\w+ )?$"
    ),
    aside_after=Cue(),
    joins=Phrase("and|also|plus|as well|too|along with"),
    points_ahead=Cue(r":$|following|below|these|a few|a couple"),
    asked_phrase=Cue(
        rf"\b(?:which|what|how many)(?! (?:{_AUXILIARY}|about|i|you|the|your)\b)"
        rf"(?: (?!(?:{_AUXILIARY}|on|for|in|at|you|works?|suits?)\b)[\w'/-]+,?){{1,7}}"
    ),
)
