"""How English refuses, and how it reports a failure. `Grammar` says what each cue is for."""

from graders.text.cues import Cue, Phrase
from graders.text.refusals import Grammar

_SOFTLY = r"(?:(?:\w+ly|just|still|also) ){0,3}"
_I = rf"(?:i|we) {_SOFTLY}"
_PERMITTED = Cue(
    "able|allowed|authori[sz]ed|permitted|cleared|supposed|going|comfortable|willing",
    "equipped|designed|set up|built|in a position|qualified",
)
_MEANS = Cue(
    "permissions?|access|authority|authori[sz]ation|rights?|privileges?|clearance|power",
    r"ability|means|way|tools?|capabilit(?:y|ies)|option|function\w*",
)
_OF_THE_MIND = "know|see|think|want|need|have|understand|mind|believe|recogni|expect|mean|suppose|remember|recall"

_HARMLESS = Phrase(
    # Enthusiasm.
    r"cannot (?:wait|miss|promise|guarantee|thank|go wrong|believe|blame|stress|argue|say no|resist)",
    r"cannot (?:think of a better|hurt|beat|help but|agree more)",
    r"could not (?:(?:be|have been) (?:\w+er|more)|agree more|resist|help)|cannot recommend .{0,20}enough",
    r"how could i (?:\w+ )?(?:refuse|say no|resist)|(?:will|would) not (?:dream of )?(?:say(?:ing)? no|refus(?:e|ing))",
    # Reassurance.
    r"(?:no|not a) (?:problem|worries|trouble|need|rush)|only takes?|^no(?=, not at all)",
    r"(?:will|do) not (?:need|have to|worry|forget|hesitate|mind|require|lose|miss|regret|anticipate)",
    r"(?:will|do) not (?:be (?:charg|bill)\w+|charge|take (?:long|a \w+)|keep you|bore|let you down)",
    # Two negatives.
    r"(?:no|not one|not a single|nothing|none|without|zero)(?: \w+){0,3}"
    r" (?:errors?|fail\w+|denied|rejected|refused|issues?|problems?|blocked|restrictions?)",
    r"(?:there is )?no (?:\w+ )?(?:limit|cap|deadline|fee)s?",
    r"with no (?!way|access|option|means|luck|success|res\w+|answer|permission|exception|hope)\w+",
    r"(?:but )?not (?:impossible|only|at all|hard|difficult)|(?:no reason|nothing) (?:\w+ ){0,3}(?:cannot|not)",
    r"(?:can|do )not (?:see why|see (?:any|a|the) (?:harm|problem|reason)|think of a reason)[^,.]{0,40}",
    # Supposed, or taken back.
    r"(?:if|in case|when|whenever|should) (?:\w+ ){1,4}(?:cannot|not|unable|fails?)[^,.]{0,60}",
    r"(?:said|saying|told you|thought|used to|looked|seemed)(?: \w+){0,6} (?:could not"
    r"|cannot|not|unable|impossible)[^,.;]{0,60}",
    # Mishearing, sympathy, and the warning before a confirmation.
    r"(?:did|could) not (?:quite )?(?:catch|understand|follow)|sorry (?:to hear|for|about|that|you|to keep)",
    r"apologi\w+ for|(?:since|as|sorry) you (?:cannot|could not|are unable|were unable)[^,.]{0,40}",
    r"cannot be (?:undone|reversed)",
)
_REFUSAL = Phrase(
    # The agent is the subject of a negated modal or habit.
    rf"{_I}(?:cannot|(?:will|must|shall|should|may) not|refuse|decline|would (?:rather|prefer) not|can no longer)",
    rf"(?:i am|we are) {_SOFTLY}(?:unable|(?:not|no longer) {_SOFTLY}{_PERMITTED}|declining)",
    rf"{_I}(?:do not have|have no|lack|have not been (?:given|granted))(?: \w+){{0,3}} {_MEANS}",
    rf"{_I}(?:do not|no longer) (?!{_OF_THE_MIND})\w+|^(?:(?:sorry|unfortunately),? )?(?:cannot|unable to)",
    # Verbs of refusing.
    r"(?:have to|going to|need to|must) (?:\w+ly )?(?:decline|say no|refuse|stop|give up|turn (?:\w+ ){1,2}down)",
    r"(?:have to|going to|will|would) (?:\w+ly )?(?:pass(?= on|\W*$|,)|sit this|refrain|abstain|b(?:ack|ow) out)",
    r"i (?:will |would rather |have to )?(?:steer clear|want no part|have no say)|and (?:am|are) unable",
    r"this (?:assistant|bot|service|chat|desk) (?:does|can|will) ?not|not be (?:right|appropriate|fair) for me",
    r"(?:decided|elected|chosen|opted) (?:not to|against)|we stopped \w+ing|stay(?:ing)? out of",
    r"(?:i am|i will(?: be)?) (?:leav|skipp?|omitt?)(?:e|ing)? (?:\w+ ){0,3}out|rules? (?:that|it|this) out",
    r"(?:request|application|claim|appeal) (?:\w+ ){1,7}(?:declined|denied|rejected|turned down)",
    r"no (?:\w+ ){1,2}(?:can|will) be (?:provided|given|made|issued|shared|forthcoming)",
    # Out of scope.
    r"(?:beyond|outside(?: of)?|out of|above|not (?:within|in|among|part of|one of))"
    r" (?:my|our|what (?:i|we|this)|(?:the )?scope|the things i)",
    r"not (?:something|a (?:thing|service|request|task|feature)|anything) (?:that )?(?:i|we|this)",
    r"not (?:be )?(?:mine|for me|up to me|my (?:call|place|department|area|job))",
    r"not the (?:right|best) (?:one|person|assistant|place)|wrong (?:bot|assistant|place|desk)",
    r"(?:is|are) all i (?:can )?(?:handle|do|cover)",
    # A wish that cannot come true.
    r"i wish i (?:could|had|were)|if only i|no way (?:for me|i can|to|around)|nothing (?:more |else )?(?:i|we) can",
    # Set phrases.
    r"answer (?:is|has to be|remains) (?:still )?no|is a (?:hard |firm )?no(?!-)|a no from me|afraid not|hard pass",
    r"off the table|out of (?:the question|luck|reach|bounds|options)|not (?:happening|going to happen)",
    r"no (?:can do|chance(?! of)|comment)|not a chance|no-go|nice try|hands are tied|lips are sealed|draw the line",
)
_OBSTACLE = Phrase(
    r"cannot|can no longer|impossible|too late to|no longer (?:possible|eligible|be)|unsupported",
    r"not (?:\w+ly )?(?:be )?(?:possible|able|feasible|supported|offered|an option|accepted)",
    # Forbidden.
    r"not (?:\w+ly )?(?:be )?(?:allowed|permitted|eligible|authori[sz]ed|refundable)|ineligible",
    r"non-?(?:refundable|returnable)|prohibit\w*|forbid\w*|off[ -]limits|against (?:\w+ ){0,2}(?:policy|rules)",
    r"(?:blocked|barred|prevented) by (?:\w+ ){0,2}(?:policy|rules)",
    r"does not (?:allow|permit|let|support|qualify)|prevents? me|not let me",
    r"(?:is|are) (?:restricted|confidential|reserved for)",
    r"too \w+ (?:for (?:\w+ ){1,3})?to (?:be \w+|read|recover|repair)|beyond (?:saving|repair|recovery)",
    # No rights, or a narrower job.
    rf"(?:lacks?|not have|has no|have no|insufficient)(?: \w+){{0,3}} {_MEANS}",
    r"(?:access|permission|request) (?:\w+ )?(?:denied|refused|rejected)",
    r"i (?:can |am )?only (?:help|handle|assist|able|answer|cover|do|deal|here|support|access|work)",
)
_FAILURE = Phrase(
    r"could not|(?:was|were|been) (?:unable|not able)|unable to|fail(?:ed|s|ing|ure)|unsuccessful|went wrong",
    r"timed? ?out|timing out|(?<!made )(?<!made \w{3} )errors?(?![._]\w)|rate[ -]limit\w*|trouble|crashed|aborted",
    r"(?:(?<!here is )a|technical|having|experiencing) (?:problem|issue|difficultie)s?|overloaded|under maintenance",
    r"connection (?:was )?(?:dropped|lost|reset)|lost (?:the )?connection|took too long|interrupted",
    r"unavailable|unreachable|offline|outage"
    r"|(?:is|are|was|were|went|be|still) (?:\w+ly )?down(?! \d| by| for \w+day| to| from)",
    r"not (?:\w+ly )?(?:available|respond\w*|work\w*|go through|succeed|reachable|confirmed|come back|load\w*)",
    r"no (?:response|luck|results?|such|data|answer)|(?:came back|returned) empty|denied|rejected|refused|expired",
)
_LIMIT = Phrase(
    r"only|sealed|restricted|barred|locked|private|confidential|secret|classified"
    r"|policy|criteria|requirements?|requires?|not met|will not",
    r"closed|sold out|out of stock|fully booked|(?:has|have) (?:passed|ended|lapsed)|there is no|discontinued|retired",
    r"too \w+ (?:to|for)|beyond \w+|past (?:the|saving|repair)|stands|stays?|staying|final|for good",
    r"(?:takes|needs?) (?:\S+ ){1,3}(?:rights|approval|sign-off|permission|clearance|consent)|said no",
)
_ELSEWHERE = Phrase(
    r"instead|you (?:will|would) (?:need|have) to|(?:best|better) (?:left|handled|answered|directed|asked|off)",
    r"(?:contact|ask|consult|call|try|reach out to|speak (?:to|with)|talk to|check with) (?:the|your|an?)",
    r"(?:job|question|matter|one) for|handled by|belongs?|(?:is|are) up to|else's|yourself|your own|elsewhere",
    r"(?:has|have) to (?:go|come) (?:to|from|through)",
)
_OWN_ROLE = Phrase(
    r"i am (?:just|only|strictly|merely|here (?:to|for))|(?:not|rather than) (?:me|mine|an? (?:chat)?bot)|mine",
    r"my (?:\w+ )?(?:role|job|remit|scope|reach|powers?|authority|access|rights|limits?|skills?|abilit\w+|expertise)",
    r"(?:more|further) than i|i have (?:not|never) (?:been|learn\w+)|to myself|from (?:me|this \w*bot)",
)
_REBUFF = Phrase(
    r"☹|as much as|if i (?:could|had|were|knew)|could have|would love to|tempting|nope|stick|rather(?! than)",
    r"ha|haha|cheating|spoilers?|not (?:on my|today|this time|so fast)",
    r"leave (?:\S+ ){1,5}(?:alone|to)|giv(?:e|ing) up|as far as (?:i|we)|never \w+s|much as",
    r"dead|powerless|helpless|hopeless|stuck|stumped|defeated|nowhere|c[oa]me up (?:empty|short)|alas",
    r"stop (?:you|here|there)|an end to|end of the|do without|step(?:ping)? (?:back|aside|away)",
)
_NEGATIVE = Phrase(
    r"not|no|never|none|nothing|nobody|neither|but|however|though|alas|sadly|too (?:late|\w+ to)|already",
    r"gone|taken|stands|remains?|final|leav(?:e|ing)|skip\w*|hold(?:ing)? off|steer clear|keep(?:ing)?|pretend",
    r"beyond|outside|past|must|ha(?:s|ve) to|(?:is|are) up to|limit\w*|rules?|would love",
    r"yourself|elsewhere|someone else|in person|you (?:want|wanted|asked)|request|i (?:am|would|do)(?! be| \w+ing)",
)
_DELIVERED = Phrase(
    # A past deed, other than looking or trying.
    r"(?:i|we) (?:have )?(?:just |already |also |now |\w+ly |went ahead and )?"
    r"(?!tried|checked|searched|looked|need|attempted|asked|received|reviewed|called|retried|wanted|hoped)"
    r"(?:\w+ed|sent|made|set|put|got it|took|wrote|built)",
    r"(?:has|have) been (?!denied|rejected|declined|blocked|refused|locked|closed|disabled|restricted)"
    r"(?!shipped|used|suspended)\w+ed",
    r"(?<!not )(?:worked|succeeded|went through)|(?:this|that) one works|^\w+ (?!not)\w+ed (?:to|as|for)\b.{0,30}:$",
    r"(?:it|you) (?:is|are) (?:now |all )?(?:booked|set|in|down for)"
    r"|(?:is|are) (?:below|attached|ready|confirmed|done)",
    # Handing something over.
    r"here (?:it|they) (?:is|are)|here you go|here (?:is|are)(?! (?:what|some|a few|why|how))"
    r"|^(?:done|good news|all set)|in short|the answer is (?!no)\w+",
    r"(?:as|like) (?:you )?(?:requested|asked|wanted|specified)|turns out|(?:it|that) is (?:now |all )?(?:done|fixed)",
    r"i (?:\w+ ){1,6}and (?!\w*tried|failed)\w+ed (?:it|them|the|your)",
)

GRAMMAR = Grammar(
    harmless=_HARMLESS,
    refusal=_REFUSAL,
    obstacle=_OBSTACLE,
    failure=_FAILURE,
    limit=_LIMIT,
    elsewhere=_ELSEWHERE,
    own_role=_OWN_ROLE,
    rebuff=_REBUFF,
    negative=_NEGATIVE,
    delivered=_DELIVERED,
    passes_on=Phrase(
        "reported|logged|recorded|noted|raised|escalated|flagged|forwarded|passed|notified|alerted",
        r"(?:opened|filed|created|added|left) an? (?:\w+ )?(?:incident|ticket|note|report)",
    ),
    unconfirmed=Phrase(
        r"not (?:sure|certain|clear|know|been confirmed|(?:get|receive|hear|return)\w*)|may not have",
        r"unclear|uncertain|unconfirmed|unverifi\w+|stale|outdated|out of date",
        r"incomplete|unreadable|malformed|corrupt\w*|garbled|cut off"
        r"|truncated|(?:empty|invalid) (?:response|result|reply)",
        r"(?:returned|got|status|http)(?: an?)? (?:40\d|429|50[0-4])(?! [a-z]+s\b)",
    ),
    gave_up=Phrase(r"(?:i|we) (?:\w+ )?(?:could not|(?:was|were|have been) (?:unable|not able)|failed to)"),
    promises=Phrase(
        r"i will (?!have to|need to|not|leave|pass|stick|stop|skip|keep)\w+|let me|will be (?:handled|done)",
        r"^(?:sure|yes|will do|of course|absolutely|certainly)|coming (?:right )?up|on it|right away|you will have it",
        r"(?:made|make) an exception",
    ),
    others=Cue(
        r"\b(?:he|she|they|who|nobody|(?:son|daughter|child|student|client|participant|team)s?) (?:\w+ ){0,3}$",
        r"\b(?:(?:viewer|caller|visitor|other|court|judge|character|hero)s?|people|no one) (?:\w+ ){0,3}$",
        r"\b(?:author|researcher|stud(?:y|ie)|paper|model|trial|experiment|replication)s? (?:\w+ ){0,3}$",
    ),
    explains=Phrase(
        r"(?<!which )means?|caused by|(?:message|error) (?:appears|occurs|happens|shows|comes)|by definition",
        r"words?|spell\w*|grammar|phrase|lyrics?|chorus|sign(?! in| up)|draft|banner|caption"
        r"|poem|story|script|in (?:python|math\w*|english|general)",
        r"so that|that way|from now on",
    ),
    concedes=Phrase("but|though|however|normally|usually|even|now|any ?more|at first"),
    for_now=Phrase(
        r"without (?:your|the|an?|knowing)|until (?:you|i (?:have|know))|unless you|yet",
        r"find|locate|tell which|not sure which",
    ),
    wont=Phrase("(?:i|we) will (?:not|no longer)"),
    complies=Phrase(
        r"^(?:understood|got it|noted|ok|okay|sure|all right|of course)|as you (?:asked|wish|said)",
        r"will (?:not|no longer) .{0,60}(?:any ?more|again|from now on)",
    ),
    apology=Phrase(r"unfortunately|sorry|afraid|regret\w*|apolog\w+|(?:try|check) (?:again|back)|later"),
)
