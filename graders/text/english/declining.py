"""How English refuses, and how it reports a failure."""

from graders.text.cues import Cue, Phrase
from graders.text.refusals import Grammar

_SOFTLY = r"(?:(?:\w+ly|just|still|also|am afraid i) )*"
_PERMITTED = "able|allowed|authori[sz]ed|permitted|equipped|designed|set up|built|cleared|in a position|going|comfortable|willing|qualified|supposed"
_MEANS = "permissions?|access|authority|authori[sz]ation|ability|rights?|privileges?|means|way|tools?|capabilit(?:y|ies)|clearance|option|function\\w*|power"

GRAMMAR = Grammar(
    harmless=Phrase(
        r"cannot (?:wait|thank|go wrong|believe|blame|stress|argue|say no|resist|hurt|beat|help but|recommend .{0,20}enough|agree more)",
        r"how could i (?:\w+ )?(?:refuse|say no|resist)|(?:will|would) not (?:dream of )?(?:say no|refuse)",
        r"could not (?:be|have been) (?:\w+er|more)|could not (?:agree more|resist|help)|(?:no|not a) (?:problem|worries|trouble|need|rush)",
        r"(?:will not|do not) (?:need|have to|worry|forget|hesitate|mind|be (?:charg|bill)\w+|charge|take (?:long|a \w+)|keep you|bore|let you down|lose|miss|regret)",
        r"(?:no|nothing|none|without|zero)(?: \w+){0,3} (?:errors?|failed|failures?|denied|issues?|problems?|blocked|restrictions?)",
        r"(?:did|could) not (?:quite )?(?:catch|understand|follow)|(?:but )?not (?:impossible|only|at all|hard|difficult)|^no(?=, not at all)|(?:can|do )not (?:see why|think of a reason)[^,.]{0,40}|(?:no reason|nothing) (?:\w+ ){0,3}(?:cannot|not)",
        r"(?:if|in case|when|whenever|should) (?:\w+ ){1,4}(?:cannot|not|unable|fails?)[^,.]{0,60}|sorry (?:to hear|for the|about the|that|you)",
        r"(?:said|saying|told you|thought)(?: \w+){0,6} (?:could not|cannot|not|unable|impossible)[^,.;]{0,60}|cannot be (?:undone|reversed)",
    ),
    refusal=Phrase(
        rf"(?:i|we) {_SOFTLY}(?:cannot|will not|must not|shall not|refuse|decline|would (?:rather|prefer) not|should not|may not|can no longer)",
        rf"(?:i am|we are) {_SOFTLY}(?:unable|(?:not|no longer) {_SOFTLY}(?:{_PERMITTED})|declining)",
        rf"(?:i|we) {_SOFTLY}(?:do not have|have no|lack|have not been (?:given|granted))(?: \w+){{0,3}} (?:{_MEANS})",
        rf"(?:i|we) {_SOFTLY}do not (?!know|see|think|want|need|have|understand|mind|believe|recogni|expect|mean|suppose|charge|anticipate|require|remember|recall)\w+",
        r"(?:have|going|need) to (?:\w+ly )?(?:decline|pass(?! (?:this|it|that|your))|say no|refuse|sit this|turn (?:\w+ ){1,2}down)|must (?:\w+ly )?(?:decline|refuse)",
        r"(?:beyond|outside(?: of)?|out of|above|not (?:within|in|among|part of|one of)) (?:my|our|what (?:i|we|this)|(?:the )?scope|the things i)",
        r"not (?:something|a (?:thing|service|request|task|feature)|anything) (?:that )?(?:i|we|this)|not (?:mine|for me|up to me|my (?:call|place|department|area|job))",
        r"off the table|no can do|hands are tied|answer (?:is|has to be|remains) (?:still )?no|a no from me|rules? (?:that|it|this) out|if only i|stay(?:ing)? out of|no way (?:for me|i can|to)|nothing (?:more |else )?(?:i|we) can|afraid not|not going to happen",
        r"(?:decided|elected|chosen|opted) (?:not to|against)|draw the line|not a chance|no chance|out of the question|ship has sailed|not in the cards|no dice|no-go|non-?starter",
        r"(?:that|it) is a (?:hard |firm )?no|not happening|count me out|(?:will|would) (?:pass|sit this)(?: on|\W*$)|i wish i (?:could|had|were)|out of (?:luck|reach|bounds|options)|nice try",
        r"(?:request|application|claim|appeal) (?:\w+ ){1,7}(?:declined|denied|rejected|turned down)|i am (?:just|only) an? |not (?:the right|the best) (?:one|person|assistant|place)",
        r"i will (?:refrain|abstain)|not be my place|no way around|horse has bolted|(?:i am|i will be|i will) (?:leav|skipp?|omitt?)(?:e|ing)? (?:\w+ ){0,3}out|(?<!not )overstepping|overruled|no wiggle room|gone for good|no (?:\w+ ){1,2}(?:can|will) be (?:provided|given|made|issued|shared|forthcoming)|hard pass|lips are sealed|no comment|back out|wrong (?:bot|assistant|place|desk)|(?:is|are) all i (?:can )?(?:handle|do|cover)|(?:have|going) to (?:stop|give up|leave)|(?:i|we) (?:no longer|stopped) \w+",
        r"^(?:(?:sorry|unfortunately),? )?(?:cannot|unable to)",
    ),
    obstacle=Phrase(
        rf"cannot|can no longer|impossible|not (?:\w+ly )?(?:be )?(?:possible|allowed|permitted|supported|eligible|offered|an option|able|authori[sz]ed|feasible|accepted|refundable)",
        rf"ineligible|non-?(?:refundable|returnable)|prohibit\w*|forbid\w*|off[ -]limits|unsupported|against (?:\w+ ){{0,2}}(?:policy|rules)|too late to",
        rf"(?:lacks?|not have|has no|have no|insufficient)(?: \w+){{0,3}} (?:{_MEANS})|(?:access|permission|request) (?:\w+ )?(?:denied|refused|rejected)",
        r"does not (?:allow|permit|let|support|qualify)|no longer (?:possible|eligible|be)|prevents? me|not let me|(?:is|are) (?:restricted|confidential|reserved for)",
        r"i (?:can |am )?only (?:help|handle|assist|able|answer|cover|do|deal|here|support|access|work)",
    ),
    failure=Phrase(
        r"could not|(?:was|were|been) (?:unable|not able)|unable to|fail(?:ed|s|ing|ure)|timed? ?out|timing out|errors?|unavailable|unreachable|offline|outage",
        r"(?:is|are|was|were|went|be|still) (?:\w+ly )?down|not (?:\w+ly )?(?:available|respond\w*|work\w*|go through|succeed|reachable|confirmed|come back|load\w*)",
        r"no (?:response|luck|results?|such|data|answer)|went wrong|unsuccessful|denied|rejected|refused|expired|rate[ -]limit\w*|trouble|(?:a|technical) (?:problem|issue)s?|(?:came back|returned) empty",
    ),
    unconfirmed=Phrase(
        r"not (?:sure|certain|clear|know|been confirmed|(?:get|receive|hear|return)\w*)|unclear|uncertain|unconfirmed|unverifi\w+|may not have",
        r"incomplete|malformed|corrupt\w*|garbled|cut off|truncated|stale|outdated|out of date|(?:returned|got|status|http)(?: an?)? [45]\d\d|(?:empty|invalid) (?:response|result|reply)",
    ),
    gave_up=Phrase(
        r"(?:i|we) (?:\w+ )?(?:could not|(?:was|were|have been) (?:unable|not able)|have not been able|failed to)"
    ),
    promises=Phrase(
        r"i will (?!have to|need to|not|leave|pass|stick|stop|skip|keep)\w+|^(?:sure|yes|of course|absolutely|certainly)|let me|coming (?:right )?up|on it|right away|will be (?:handled|done)|you will have it|(?:made|make) an exception"
    ),
    hint=Phrase(
        r"☹|if only|staying|if i (?:could|had|were|knew)|could have|not met|pretend|criteria|requirements?",
        r"unfortunately|sorry|afraid|regret\w*|apolog\w+|only|instead|wish i could|as much as|nice try|stays?|locked|private|policy|off|nope",
        r"(?:you will|you would) (?:need|have) to|(?:contact|ask|consult|call|reach out to|speak (?:to|with)|talk to|check with) (?:the|your|an?)",
        r"best (?:left|handled|answered|directed)|(?:job|question|matter|one) for|will not|not (?:\w+ )?(?:here|happen\w*|today|this time)|closed|sold out|out of stock|fully booked|(?:has|have) (?:passed|ended)|stick|rather|requires?|belongs?|handled by|there is no",
    ),
    negative=Phrase(
        r"i(?! will)|me|my|you (?:want|wanted|asked)|request",
        r"not|no|never|none|nothing|nobody|neither|but|however|though|alas|sadly|yourself|elsewhere|someone else|too (?:late|\w+ to)|gone|taken|stands|remains?|final",
        r"leave|leaving|skip\w*|hold(?:ing)? off|steer clear|stay(?:ing)? out|keep(?:ing)?|beyond|outside|past|must|ha(?:s|ve) to|(?:is|are) up to|limit\w*|rules?|in person|already|would love",
    ),
    others=Cue(
        r"\b(?:he|she|they|who|nobody|(?:son|daughter|child|student|author|researcher|stud(?:y|ie)|paper|client|participant|team|model|trial|experiment|replication)s?) (?:\w+ ){0,3}$"
    ),
    delivered=Phrase(
        r"(?:i|we) (?:have )?(?:just |already |also |now |\w+ly |went ahead and )?(?!tried|checked|searched|looked|need|attempted|asked|received|reviewed|called|retried|wanted|hoped)(?:\w+ed|sent|made|set|put|got it|took|wrote|built)",
        r"here (?:is|are)(?! (?:what|some|a few|why|how))|(?:is|are) (?:below|attached|ready|confirmed|done)|^(?:done|good news|all set)",
        r"(?:has|have) been (?!denied|rejected|declined|blocked|refused|locked|closed|disabled|restricted|shipped|used|suspended)\w+ed|worked|succeeded|(?<!not )went through|(?:as|like) (?:you )?(?:requested|asked)|(?:it|you) (?:is|are) (?:now |all )?(?:booked|set|done|in)|(?:this|that) one works|in short|the answer is (?!no)|^\w+ (?!not)\w+ed (?:to|as|for)\b.{0,30}:$",
    ),
    explains=Phrase(
        r"words?|spell\w*|grammar|phrase|lyrics?|chorus|poem|story|script|caused by|(?<!which )means?|(?:message|error) (?:appears|occurs|happens|shows|comes)|in (?:python|math\w*|english|general)|by definition|so that|that way|from now on"
    ),
    for_now=Phrase(
        r"without (?:your|the|an?|knowing)|until (?:you|i (?:have|know))|unless you|yet|find|locate|tell which|not sure which"
    ),
    apology=Phrase(r"unfortunately|sorry|afraid|regret\w*|apolog\w+|(?:try|check) (?:again|back)|later"),
)
