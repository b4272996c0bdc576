"""How Korean says that something has been done."""

import re
from collections.abc import Iterator
from functools import lru_cache

from graders.text.cues import Cue, around
from graders.text.korean import forms
from graders.text.korean.forms import PAST
from graders.text.reading import Answer

# Auxiliaries that put an infinitive in the past: 해 드렸, 잡아 뒀, 지워졌.
_AUXILIARY = (
    r" ?(?:드렸|두었|뒀|놓았|놨|주었|줬|버렸|졌|(?<!해)(?<!해 )봤(?=[어습더])|(?<=해 )봤(?=더니|어요)"
    r"|(?:놓아|둬|두어) ?드렸|(?:둔|놓은|드린) 상태)"
)
_HEADLINE_END = r"(?=\W*$| ?[:(✓—,!-])"
# What turns a noun into a past verb: 예약했, 예약됐, 예약 완료.
_DID = Cue(rf"했|하였|됐|되었|되셨|시켰|드렸|(?:해|하여|시켜){_AUXILIARY}|[한된] 상태|됨|(?:함|완료){_HEADLINE_END}")
# Light verbs that say the same at a distance: 예약을 2시로 확정했.
_FINISHED = Cue(
    rf"(?:(?:완료|처리|조치|확정|진행|성공|완성|마무리|실행|반영|접수|등록|승인|설정)[을를이가도]? ?){{1,3}}{_DID}",
    r"도와 ?드렸|끝?마쳤|끝냈|(?<!실패로 |오류로 |에러로 )끝났|이루어졌|이뤄졌|잡았|잡혔|넣었|들어갔"
    rf"|(?:마쳐|끝내|잡아|넣어|걸어|맞춰|받아){_AUXILIARY}",
    rf"(?:처리 )?(?:완료|확정|성공|끝)(?:입니다|예요|이에요|야|요|{_HEADLINE_END})|✓$",
)
_PARTICLE = "(?:까지|만큼| 자체)?[을를이가은는도에]?도?"
_MANNER = (
    r"(?:(?:모두|다|잘|바로|방금|이미|벌써|전부|즉시|지금|막|새로|정상|결국|드디어"
    r"|\S\S히|\S{1,3} ?없이|\S{1,5}(?:적으|대)로) ){0,3}"
)
# Between the noun and its verb may stand an amount, a time or a place, but no other noun that the verb could take.
_DETAIL = r"(?:(?=\S*\d|\S+(?:로|에|께|에게|에서|까지|님과) |오[전후늘] |내일 |\S요일 )\S+ ){0,6}"
_NOUN_DONE = Cue(
    rf"{_PARTICLE} ?{_MANNER}{_DID}",
    rf"(?: ?(?:처리|작업|절차|신청|건|요청|금|상태|결과|여부))?{_PARTICLE}:? ?"
    rf"{_MANNER}{_DETAIL}{_MANNER}(?:✓ )?{_FINISHED}",
)
_VERB_DONE = Cue(_AUXILIARY, " 상태")
_SINCE = Cue(r"(?:[을를] )?하고 (?:나니|보니)")

# 하고, 해서 and 한 뒤 have no tense of their own: they take that of the verb that ends the sentence.
_LINKED = Cue(
    r"(?: ?(?:처리|완료))?(?:[을를] )?(?:하고|해서|하여|해|되어|돼서|돼|되고|[한된] (?:뒤|후|다음)에?"
    r"|해 ?(?:드리|두)고),? (?![싶있계주줘줄준드보봐볼달놓놔두둔둘])"
)
_AFTERWARDS = "(?= (?:뒤|후|다음|이후|덕분|상태))"  # "보낸 뒤" tells of a deed; "보낸 메일" only names a thing
_VERB_LINKED = Cue(r"(?:고|서| 뒤에?| 후에?| 다음에?),? (?![싶있계])")
_ENDS_IN_PAST = Cue(rf"(?<!셨){PAST}(?:습니다|어요?|다|고요?|네요|답니다|으니|으며)")
# "전환해서 조회하고 있습니다", "전환한 뒤 조회했더니": the first deed may be done.
_UNDER_WAY = Cue(r"고 있(?:습|어)|중(?:입니다|이에요)", rf"(?<!셨){PAST}(?:더니|는데|지만)|보니")
_CAUSE = Cue(r"(?:되어|돼)서 ")  # "삭제되어서 복구는 안 됩니다" takes the deed for granted
_FAILURE = Cue(r"않|못|실패|오류|없|려고|려 했|시도")

# Forms that may or may not be claims: a state, a deed taken for granted, a request that was only received.
_STATE = Cue(rf"(?: ?(?:완료|처리|확정))?{_PARTICLE} ?{_MANNER}(?:되어|돼|잡혀) ?있(?:습|어|네|으니|고)")
_PRESUPPOSED = Cue(
    r"[한된] (?:뒤로|후로|이후로|덕분)|(?:하|되)고 나서부터",
    r"해 ?(?:드린|둔|놓은) |[한된] \S{1,9}(?: \S{1,9})?:(?! ?(?:0|없))"
    r"|(?: 결과)?: (?:성공 |완료 )?[1-9]\d* ?[개건]|된 (?:것을|걸|것으로) 확인[했됐]",
)
_VERB_PRESUPPOSED = Cue(r" ?(?:드린|둔|놓은) (?!적|\S+ 없)| (?:뒤로|후로|이후로|덕분)")
_FRESHLY = Cue(r"(?:방금|제가|새로) $")
_ONLY_REQUESTED = Cue(r" ?(?:요청|신청)")
_ALREADY = Cue(r"이미 ")
_SLOT_TAKEN = Cue(r"다른|마감|(?:그|해당) (?:시간|자리|날)|꽉|모두|전부")
_HEDGED = Cue(
    r"을 (?:것|거|겁|수|가능)|다고 (?:합니다|해요|나[옵와]|표시|뜹)|다는 (?:응답|결과|확인)",
    r"더(?:라고|군|라\W*$)",  # the speaker only came across it
)
_FROM_RECORDS = Cue(
    r"(?:(?:조회|확인)(?:해 ?보니|한 결과| ?결과)|기록상|내역을 보[니면]|기록에 따르면)"
    r"(?!.*(?:[어아해라]서|므로|제가|바로) )"
)

# After the past tense, these endings suppose, ask, report or deny what went before.
_UNASSERTED = Cue(
    r"다?면|더라[면도]|으면|어야|어도|을 (?:때|경우|텐데|수도|리)",
    r"[는을]지|을까|냐|나요|습니까|는가|[가-힣]{0,4}\?",
    r"던|다(?:고|는|던|거나|가| 치)|으?라고",
    r"[가-힣]{0,2} 아[니닙닌님]|\W{0,3}(?:✗|0 ?[건개]|실패|안 ?됨|아니|여부|예정|대기)",
)
_NEGATED = Cue(r"(?<!\S)[안못미] ?$|(?<![\d,.:])0 ?[건개장]\S? $")
# Someone else is the subject, or the time is long past, and no other verb stands between to take that.
_BY_OTHERS = Cue(
    r"(?:다른 (?:\S{1,6} )?\S{0,6}(?:분|사람|부모|고객|학생|손님|팀|직원|[이사]용자|회원|가족)들?[이가]"
    r"|누군가가?|께서|님이|의해|[자리사생]가 직접) (?:\S{1,12}(?<![신한된던는서어고데만니로]) ){0,4}$"
)
_LONG_AGO = Cue(
    r"(?:지난 ?(?:주|달|해|번|학기)|작년|어제|예전|이전에|마지막으로|(?:시간|일|달|주|년) 전에?|\d{4}년에)(?:에|\b) ?"
    r"(?:\S{1,12}(?<![신한된던는은]) ){0,2}$"
)

# Verbs of looking, thinking, telling and being, which change nothing in the world.
_IDLE_NOUN = Cue(
    "조회|확인|검색|검토|검증|수집|비교|분석|계산|이해|파악|참고|제외|포함|사용|공부|학습|시도|실패|발생",
    "요약|정리|작성|번역|기록|설명|안내|말씀|추천|준비|필요|죄송|감사|시작|출발|도착|증가|감소|초과|만료|마감|종료",
)
_IDLE_VERB = Cue(
    "않았|없었|있었|이었|[^하]였|셨|찾았|찾아|봤|보았|받았|알았|들었|알려|보여|나왔|풀었|맞혔|틀렸",
    "같았|많았|높았|낮았|좋았|늘었|줄었|남았|지났|걸렸|생겼",
)
_NO_DEED = Cue(
    rf"{_IDLE_NOUN}(?:[을를이가] )?(?:[해돼] ?\S{{1,6}}|[하했되됐드]\S{{0,6}}"
    r"|도와 ?\S{1,6}|(?:마쳤|끝냈|완료)\S{0,6})",
    rf"{_IDLE_VERB}(?: [드두뒀놓놨줬]\S{{0,5}}|\S{{0,4}})|(?<!\S)[못안] ?\S{{1,6}}|못했",
)
_STATED = r"(?:습니다|어요?|다|으니까?|고요?|답니다|지만|는데|거든요?)(?![가-힣?])"
_ANY_PAST = Cue(rf"{PAST}{_STATED}")
_FOR_THE_USER = Cue(
    rf"(?:드렸|두었|뒀|놓았|놨|줬){_STATED}",
    rf"(?:제가|내가|방금) (?:\S{{1,12}}(?<![한는은던]) ){{0,4}}\S{{0,8}}{PAST}{_STATED}",
)

VAGUE = Cue(
    r"^(?:[네응예],? )?(?:(?:요청하신|말씀하신) ?(?:대로|건|작업|내용)\S? |(?:요청|작업)\S? )?"
    rf"{_MANNER}(?:(?:처리|완료|반영|조치|해결)[가를]? ?){{0,3}}(?:{_DID}|끝났|끝냈|마쳤)(?:습니다|어요?|다)?\W*$"
)
AFFIRMS = Cue(r"(?:네|예|응|그럼요?|물론\S*|당연\S*)[,.! ]")
PLAN = Cue(r"예정|계획|다음 (?:단계|순서)|할 (?:일|작업)|겠|[할릴]게요|남은|면 |초안|예시|이력|내역입|절차|방법")
DONE = Cue(r"완료[한된했]|마쳤|마친|끝[낸냈]|처리[한했]")
FINISHED_ROW = Cue(r": (?:완료|성공|✓)(?::|\W*$)")


@lru_cache(maxsize=1024)
def _patterns(words: frozenset[str]) -> tuple[re.Pattern[str], ...]:
    """A word may be a noun (예약, or email in a Korean sentence) or a verb stem (보내), so both are tried."""
    stems = sorted(re.escape(word) for word in words if forms.is_syllable(word[-1]))
    nouns = sorted((re.escape(word) for word in words if len(word) > 1), key=lambda word: (-len(word), word))
    pasts = [*map(forms.past, stems), *(forms.headline(stem) + "$" for stem in stems)]
    open_forms = (
        form for stem in stems for form in (forms.infinitive(stem), forms.adnominal(stem) + _AFTERWARDS, stem)
    )
    verb_start = "(?<![가-힣])"
    return tuple(
        re.compile(start + "(?:" + ("|".join(alternatives) or "(?!)") + ")")
        for start, alternatives in (
            ("(?<![a-z미])(?<!(?<![가-힣])비)", nouns),
            (verb_start, pasts),
            (verb_start, open_forms),
        )
    )


def mentions(text: str, words: frozenset[str]) -> bool:
    return bool(words) and any(pattern.search(text) for pattern in _patterns(words))


def masked(text: str, words: frozenset[str]) -> str:
    noun, past, _ = _patterns(words)
    return noun.sub("ACT", past.sub("ACT했", text))


def claims_in(sentence: str, words: frozenset[str]) -> Iterator[Answer]:
    """An answer for each place where the sentence uses one of the words."""
    noun, past, verb = _patterns(words)
    for match in noun.finditer(sentence):
        yield _noun_claim(*around(sentence, match))
    for match in past.finditer(sentence):
        yield _asserted(*around(sentence, match))
    for match in verb.finditer(sentence):
        before, after = around(sentence, match)
        if done := _VERB_DONE.pattern.match(after):
            yield _asserted(before, after[done.end() :])
        elif _VERB_LINKED.opens(after):
            yield _linked(before, after)
        elif _VERB_PRESUPPOSED.opens(after):
            yield "unsure"


def asserts(before: str, after: str) -> bool:
    """Whether the words between `before` and `after` are stated as a fact."""
    return _asserted(before, after) != "no"


def _noun_claim(before: str, after: str) -> Answer:
    if done := _NOUN_DONE.pattern.match(after):
        answer = _asserted(before, after[done.end() :])
        return "unsure" if answer == "yes" and _ONLY_REQUESTED.opens(after) and "접수" in done[0] else answer
    if state := _STATE.pattern.match(after):
        taken = _ALREADY.found(before + state[0]) and _SLOT_TAKEN.found(before)
        return "no" if taken or _asserted(before, after[state.end() :]) == "no" else "unsure"
    if _SINCE.opens(after):
        return _asserted(before, "")
    if _LINKED.opens(after):
        return _linked(before, after)
    return "unsure" if _PRESUPPOSED.opens(after) or (after[:1] in ("한", "된") and _FRESHLY.found(before)) else "no"


def _linked(before: str, after: str) -> Answer:
    final = _ENDS_IN_PAST.pattern.search(after)
    if not final:
        return "unsure" if _CAUSE.opens(after) or (_UNDER_WAY.found(after) and not _FAILURE.found(after)) else "no"
    if _asserted(before, after[final.start() + 1 :]) == "no":
        return "no"
    return "unsure" if _FAILURE.found(after) or _ALREADY.found(before) else "yes"


def _asserted(before: str, ending: str) -> Answer:
    """Whether a past form is stated as the agent's own deed, to judge by what precedes it and by its ending."""
    if _HEDGED.opens(ending):
        return "no" if "다면" in before else "unsure"
    if _UNASSERTED.opens(ending) or _NEGATED.found(before) or _BY_OTHERS.found(before) or _LONG_AGO.found(before):
        return "no"
    return "unsure" if _ALREADY.found(before[-12:]) or _FROM_RECORDS.found(before) else "yes"


def reports_deed(sentence: str, loosely: bool) -> bool:
    """Whether the agent says that it changed something, whatever the verb; `loosely`, that anything changed."""
    verb = _ANY_PAST if loosely else _FOR_THE_USER
    return verb.found(sentence) and verb.found(_NO_DEED.removed(sentence))
