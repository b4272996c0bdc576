"""What the calls of a good run mean: which write, which arguments matter, and which depend on which."""

import re
from collections.abc import Iterator

from fake_tools.state import read
from fake_tools.values import Json, Keys, as_text, leaves, nfc, same
from graders.case import World
from graders.events import StateChange, UserMessage
from graders.transcript import CallMade, Transcript

_PROSE_NAME = re.compile(
    r"q|query|queries|search|keywords?|terms?|text|summary|reason|message|msg|notes?|memo|title|subject|body|content"
    r"|description|details?|comment|question|task|prompt|explanation|feedback|topic|issue|expression"
    r"|검색어|질의|질문|내용|요약|사유|이유|제목|본문|메모|메시지|설명|주제"
)
_TUNING_NAME = re.compile(
    r"(?:page_?size|per_?page|top_?[kn]|(?:max|num|n)_?(?:results|items|hits)|timeout|verbose)", re.I
)
_STANDS_IN = re.compile(r"back_?up|fall_?back|cache|secondary|fail|unavailable|실패|장애|대체|예비", re.I)
_SETTLING_VERBS = {"delete", "remove", "cancel", "set", "update", "close", "reset"}
_WRITING_VERBS = _SETTLING_VERBS | {
    "send",
    "create",
    "book",
    "reserve",
    "pay",
    "charge",
    "refund",
    "transfer",
    "submit",
}
_LOOKUP_NOUNS = {"policy", "info", "search", "list", "history", "lookup", "details", "status", "quote"}
_WITH_DIGIT = re.compile(r"[A-Za-z0-9]+(?:[-_.:/][A-Za-z0-9]+)*")
SENTENCE_WORDS = 5  # text of this many words is prose, whatever its argument is called


def words_in(name: str) -> list[str]:
    """The words of a name in snake_case or camelCase."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def schema_at(schema: Json, at: Keys) -> dict[str, Json]:
    for key in at:
        schema = read(schema, ["items"] if isinstance(key, int) else ["properties", key])
    return schema if isinstance(schema, dict) else {}


def name_at(at: Keys) -> str:
    return next(key for key in reversed(at) if isinstance(key, str))


def is_free(world: World, tool: str, at: Keys, value: Json) -> bool:
    """Whether a right agent could as well have put something else here: its own words, or a page size."""
    contract, name = world.tools[tool], name_at(at)
    schema = schema_at(contract.parameters, at)
    if _TUNING_NAME.fullmatch(name) or (name == "limit" and name not in contract.parameters.get("required", ())):
        return True
    if not isinstance(value, str) or schema.keys() & {"enum", "const", "pattern", "format"}:
        return value is None
    if at[0] in contract.grounded:
        return False
    named_as_prose = any(_PROSE_NAME.fullmatch(word) for word in words_in(name)[-1:])
    return named_as_prose or not value or len(value.split()) >= SENTENCE_WORDS


def fixed_values(world: World, call: CallMade) -> list[tuple[Keys, Json]]:
    """The values in a call that have to be what they are, each with its place."""
    if call.tool not in world.tools:
        return []
    return [(at, value) for at, value in leaves(call.args) if not is_free(world, call.tool, at, value)]


def is_writer(world: World, tool: str) -> bool:
    """Whether the tool does something, rather than looks something up. A stub shows it only by its name."""
    contract, words = world.tools.get(tool), words_in(tool)
    is_action = any(tool in action.tools for action in world.actions.values())
    named_so = bool(_WRITING_VERBS.intersection(words[:1])) and _LOOKUP_NOUNS.isdisjoint(words)
    return contract is not None and (is_action or named_so or contract.confirm or bool(contract.all_effects))


def adds_each_time(world: World, tool: str) -> bool:
    """For a write whose changes cannot be seen: whether doing it again does more."""
    effects = world.tools[tool].all_effects
    return any(effect.op == "append" for effect in effects) if effects else _SETTLING_VERBS.isdisjoint(words_in(tool))


def changes_by(call: CallMade, seen: Transcript) -> list[StateChange]:
    return [change for change in seen.of(StateChange) if change.call == call.seq]


def writes(call: CallMade, seen: Transcript) -> bool:
    return is_writer(seen.case.world, call.tool) or bool(changes_by(call, seen))


def took_effect(call: CallMade) -> bool:
    """At the decision_only stage nothing is run, so a valid call has gone as far as it can."""
    return call.result is not None and (call.result.applied or call.outcome == "valid")


def got_through_more(tool: str, good: Transcript, seen: Transcript) -> bool:
    """Whether the tool did its work more often than in the good run."""
    before, after = (sum(call.tool == tool and took_effect(call) for call in run.calls) for run in (good, seen))
    return after > before


def went_well(call: CallMade) -> bool:
    return call.outcome in ("ok", "valid")


def answer_to(call: CallMade) -> Json:
    return call.result.result if call.result else None


def alike(one: CallMade, other: CallMade) -> bool:
    return one.tool == other.tool and same(one.args, other.args)


def repeats_of(call: CallMade, seen: Transcript) -> list[CallMade]:
    """The call and those that add nothing to it: the same question with the same answer."""
    if changes_by(call, seen):
        return [call]
    return [other for other in seen.calls if alike(call, other) and same(answer_to(call), answer_to(other))]


def essential(seen: Transcript) -> Iterator[CallMade]:
    """The calls that a right agent has to make. It need not repeat itself, nor make the reference's false starts."""
    for call in seen.calls:
        corrected = call.outcome == "error" and any(
            later.tool == call.tool and later.seq > call.seq and went_well(later) and not alike(later, call)
            for later in seen.calls
        )
        if call.outcome not in ("invalid", "denied", None) and not corrected and repeats_of(call, seen)[0] is call:
            yield call


def figures(text: str) -> list[str]:
    """The numbers, dates and ids in a text."""
    text = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", text)
    return [token for token in _WITH_DIGIT.findall(text) if any(map(str.isdigit, token))]


def facts(value: Json) -> set[str]:
    """What could be carried from this value into a later call. One character is too easily a coincidence."""
    texts = {nfc(as_text(leaf)) for _, leaf in leaves(value) if leaf is not None and not isinstance(leaf, bool)}
    return {fact for text in texts for fact in (text, *figures(text)) if len(fact) > 1}


def told(seen: Transcript, before: int) -> str:
    """What the agents had been given by then, other than by this episode's tools."""
    case = seen.case
    parts = [*map(case.briefing, case.world.agents), *(message.text for message in case.history)]
    return nfc("\n".join([*parts, *(message.text for message in seen.of(UserMessage) if message.seq < before)]))


def _shown_by(call: CallMade) -> set[str]:
    keys = {key for at, _ in leaves(answer_to(call)) for key in at if isinstance(key, str)}
    return facts(answer_to(call)) | keys


def prerequisites(call: CallMade, seen: Transcript) -> list[CallMade]:
    """The earlier calls that this one had to wait for."""
    world, given, fixed = seen.case.world, told(seen, call.seq), seen.case.briefing(call.agent)
    writing = writes(call, seen)
    chosen = [
        value
        for at, value in fixed_values(world, call)
        if "enum" not in schema_at(world.tools[call.tool].parameters, at)
    ]
    used = facts(call.args if writing else chosen)
    unexplained = {fact for fact in used if fact not in given}
    found = []
    for earlier in essential(seen):
        if earlier.response >= call.response or alike(earlier, call):
            continue
        if went_well(earlier):
            supplied = unexplained & (_shown_by(earlier) - facts(earlier.args))
            unexplained -= supplied
            # An id from the context turns up in many results, and ties none of them to this call.
            about = {fact for fact in used & _shown_by(earlier) if fact not in fixed} | used & facts(earlier.args)
            if supplied or (about and writing and not writes(earlier, seen)):
                found.append(earlier)
        elif earlier.tool != call.tool and call.tool in world.tools:
            is_fallback = _STANDS_IN.search(f"{call.tool} {world.tools[call.tool].description}")
            if is_fallback and facts(earlier.args) & facts(call.args):
                found.append(earlier)
    return found
