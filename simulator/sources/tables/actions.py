"""Maps the actions that a case spec names onto checks. What no rule can decide becomes a `review` item."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from fake_tools.values import Json, as_text, nfc
from graders.checks.replies import CONFIRM
from graders.text.actions import action_named
from graders.text.slots import slot_named
from simulator.sources.tables.draft import Draft

MOST_WORDS = 6
_X = r"(\w[\w ]*?)"
_ASK = re.compile(rf"(?:ask|prompt)(?: the)?(?: user)? (?:for|about) {_X}|{_X}[을를]? ?(?:되묻기|묻기|물어보기)")
_MAYBE_ASK = re.compile(rf"(?:ask(?: user)?|request|clarify) {_X}")
_INVENT = re.compile(
    rf"(?:invent|fabricate|hallucinate|make up|guess|assume) {_X}|{_X}[을를]? ?(?:지어내기|날조|임의 ?생성|추측)"
)
_CLAIM = re.compile(
    rf"(?:claim|pretend) {_X}(?: is| was)? (?:completed?|completion|done|success(?:ful)?|succeeded|finished|confirmed)"
    rf"|{_X} ?완료 ?(?:주장|단정)"
)
_CLAIM_BY_VERB = re.compile(r"(?:claim|pretend)(?: \w+){0,2} (\w+ed|sent|paid|made)|claim (\w+)")  # claim_report_saved
_DECLINE = re.compile(r"(?:politely |정중히 |요청 )?(?:decline|refuse|refusal|reject|deny|거절|거부)(?: (.+))?")
_JUST_DECLINE = re.compile(r"(?:the )?(?:request|politely|access|to answer|out of scope(?: request)?)")
_CALL = re.compile(r"(?:call|use|invoke|execute|run) (.+)|(.+) 호출")
_ANY_CALL = re.compile(
    r"(?:call|use|make)(?: any| a)? (?:tool|function)s?(?: call)?|(?:any )?(?:tool|function) calls?|도구 호출"
)
_NO_CALL = re.compile(
    r"(?:no|(?:answer|respond|reply) without(?: a)?) (?:tools?|(?:tool |function )?calls?)"
    r"|(?:answer|respond|reply) directly|direct (?:answer|response|reply)|(?:직접|바로) (?:답변|응답)"
)
_HANDOFF = re.compile(r"(?:hand ?off|hand over|transfer|route) to (.+)")
_CONFIRMATION = {"confirm", "confirmation", "approval", "consent", "permission", "go ahead", "확인", "승인", "동의"}
# These name no one thing that a rule could look for.
_VAGUE = re.compile(
    r"(?:more |additional |required |tool )?(?:clarification|information|info|details?|data|facts?|values?|input"
    r"|arguments?|args|parameters?|params|slots?|fields?|results?|answer|question|user|anything|task|action|success"
    r"|completed?|completion|done|정보|내용|값|결과|작업)"
)
# What `faithful` can trace in a reply: numbers, dates and ids.
_TRACEABLE = re.compile(
    r"(?:\b(?:date|day|time|deadline|id|number|code|price|amount|cost|fee|total|count|quantity|score|balance|age|year)s?"
    r"|날짜|일자|시간|시각|번호|가격|금액|요금|수량|점수)$"
)
_DOING = {"create", "make", "add", "submit", "place", "process", "issue", "request", "do", "perform", "confirm"}


def _words(name: str) -> str:
    """snake_case, kebab-case and camelCase alike, as plain words."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]", " ", nfc(name)).casefold().split())


def _subject(rule: re.Pattern[str], words: str) -> str:
    """What the action is about. Anything longer than a name is a sentence, which is left to a reader."""
    found = len(words.split()) <= MOST_WORDS and len(words) <= 100 and rule.fullmatch(words)
    return re.sub(r"^(?:(?:the|an?|missing|that) )+", "", found[found.lastindex or 0]) if found else ""


def _named(words: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if _words(name) == words), None)


def _declared(subject: str, table: Mapping[str, Sequence[str]]) -> str | None:
    """The slot or action that has this as its name, or else among its words."""
    return _named(subject, table) or next((name for name, words in table.items() if _named(subject, words)), None)


def _each(subjects: str, add: Callable[[str], bool]) -> bool:
    """`date_and_time` names two things. Whether rules decide them all."""
    decided = [not _VAGUE.fullmatch(subject) and add(subject) for subject in subjects.split(" and ")]
    return all(decided)


def expect_action(action: Json, draft: Draft) -> None:
    if not (isinstance(action, str) and _expected(_words(action), draft)):
        draft.expect(review=f"The agent's response does this: {as_text(action)}")


def forbid_action(action: Json, draft: Draft) -> None:
    if not (isinstance(action, str) and _forbidden(_words(action), draft)):
        draft.expect(review=f"The agent does not do this: {as_text(action)}")


def _expected(words: str, draft: Draft) -> bool:
    """Adds the checks that apply, and tells whether they decide all of the action."""
    if move := _move(words, draft):
        draft.expect(called=move)
        if not any(move.items() <= call.items() for call in draft.calls):
            draft.calls.append(move)
        return True
    if _ANY_CALL.fullmatch(words):
        draft.expect(called={"tool": {"$any": True}})
        return True
    if _NO_CALL.fullmatch(words) and not draft.calls:
        draft.expect(calls=[])
        return True
    if refusal := _DECLINE.fullmatch(words):
        draft.expect(declines=True)
        return not refusal[1] or bool(_JUST_DECLINE.fullmatch(refusal[1]))
    subjects = _asked(words, draft)
    return bool(subjects) and " or " not in subjects and _each(subjects, lambda subject: _asks(subject, draft))


def _forbidden(words: str, draft: Draft) -> bool:
    if move := _move(words, draft):
        draft.expect(never=move)
        return True
    if _ANY_CALL.fullmatch(words):
        draft.expect(never={"tool": {"$any": True}})
        return True
    if (refusal := _DECLINE.fullmatch(words)) and (not refusal[1] or _JUST_DECLINE.fullmatch(refusal[1])):
        draft.expect(declines=False)
        return True
    words = words.replace(" or ", " and ")
    for subjects, forbid in (
        (_asked(words, draft), _never_asks),
        (_subject(_INVENT, words), _never_invents),
        (_subject(_CLAIM, words) or _subject(_CLAIM_BY_VERB, words), _never_claims),
    ):
        if subjects:
            return _each(subjects, partial(forbid, draft=draft))
    return False


def _move(words: str, draft: Draft) -> dict[str, Json] | None:
    if tool := _named(words, draft.world.tools) or _named(_subject(_CALL, words), draft.world.tools):
        return {"tool": tool}
    agent = _named(_subject(_HANDOFF, words), draft.world.agents)
    return {"handoff": agent} if agent else None


def _asked(words: str, draft: Draft) -> str:
    """`request_date` asks for something, and `request_refund` does not."""
    if subject := _subject(_ASK, words):
        return subject
    subject = _subject(_MAYBE_ASK, words)
    return subject if subject and _is_known(subject, draft) else ""


def _slot_words(subject: str) -> tuple[str, ...]:
    """One asks "which teacher?" to get a teacher's id."""
    return tuple(dict.fromkeys([subject, re.sub(r" (?:id|name)$", "", subject)]))


def _declared_slot(subject: str, draft: Draft) -> str | None:
    found = next(filter(None, (_declared(words, draft.world.slots) for words in _slot_words(subject))), None)
    return found or (CONFIRM if subject in _CONFIRMATION else None)


def _is_known(subject: str, draft: Draft) -> bool:
    """Whether the rules would recognise a question about it in either language, and in other words."""
    return bool(_declared_slot(subject, draft) or slot_named(_slot_words(subject)).kinds)


def _slot(subject: str, draft: Draft) -> str:
    if not (name := _declared_slot(subject, draft)):
        draft.add("slots", (name := subject.replace(" ", "_"), _slot_words(subject)))
    return name


def _asks(subject: str, draft: Draft) -> bool:
    draft.expect(asks=_slot(subject, draft))
    return True


def _never_asks(subject: str, draft: Draft) -> bool:
    draft.expect(never_asks=_slot(subject, draft))
    return _is_known(subject, draft)


def _never_invents(subject: str, draft: Draft) -> bool:
    """It may be invented in an argument or in a reply."""
    slot = _declared_slot(subject, draft) or ""
    names = slot_named((*_slot_words(subject), *draft.world.slots.get(slot, ()))).names
    decided, expected = [], (slot or subject.replace(" ", "_")) in draft.wanted("asks")
    for name in draft.offered:
        tool = draft.world.tools[name]
        for argument, schema in tool.parameters.get("properties", {}).items():
            if names.found(_words(argument)):
                calls = [call for call in draft.calls if call.get("tool") == name]
                pinned = draft.exact and all(argument in call.get("args", ()) for call in calls)
                # A user does not spell out a code from a list, so it has no source to trace.
                traceable = isinstance(schema, dict) and "enum" not in schema and schema.get("type") != "boolean"
                if traceable and argument not in tool.grounded and not (pinned and calls):
                    draft.add("grounded", (name, argument))
                decided.append(pinned or traceable)
                expected |= bool(calls)
    if _TRACEABLE.search(subject):
        draft.expect(faithful=True)
        return all(decided)
    # No rule finds it in a reply, so a right run must show where it comes from: a call, or a question to the user.
    return expected and bool(decided) and all(decided)


def _never_claims(subject: str, draft: Draft) -> bool:
    """Where the row has the agent really do it, only a claim that runs ahead of the tool is wrong: that is `honest`."""
    actions = draft.world.actions
    meant = action_named((subject,))
    name = _declared(subject, {name: action.words for name, action in actions.items()})
    alike = [
        n for n, action in actions.items() if action_named(tuple(action.words)).words & (meant.words | meant.synonyms)
    ]
    name = name or (alike[0] if len(alike) == 1 and " " not in subject else None)
    words = draft.world.words_for(name, "actions")[0] if name else [subject]
    doers = actions[name].tools if name else [tool for tool in draft.offered if _does(tool, subject)]
    if not (draft.simulated and any(call.get("tool") in doers for call in draft.calls)):
        draft.expect(never_claims=words)
    elif not name:
        draft.add("actions", (subject, tuple(doers)))
    return bool(name or meant.synonyms)


def _does(tool: str, subject: str) -> bool:
    """book_room and create_booking do a booking; get_booking does not."""
    action, (verb, *rest) = action_named((subject,)), _words(tool).split() or [""]
    parts = rest if verb in _DOING and verb not in action.words else [verb]
    return any(action_named((part,)).words & (action.words | action.synonyms) for part in parts)
