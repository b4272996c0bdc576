"""The calls of an episode that changed the state, and which of them did the same work again."""

from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from fake_tools.state import differences
from fake_tools.values import Json, same
from graders.events import StateChange
from graders.transcript import CallMade, Transcript

Usual: TypeAlias = dict[str, list[dict[str, Json]]]  # tool -> the arguments of each write in a run with no fault


class Write(NamedTuple):
    call: CallMade
    changes: list[StateChange]

    def overlaps(self, other: "Write") -> bool:
        return not {change.path[0] for change in self.changes}.isdisjoint(change.path[0] for change in other.changes)

    @property
    def adds_to(self) -> set[tuple[str | int, ...]]:
        """The lists and mappings that it gave a new entry."""
        appended = {tuple(change.path) for change in self.changes if change.op == "append"}
        return appended | {tuple(c.path[:-1]) for c in self.changes if c.op == "set" and c.before is None}


class Repeat(NamedTuple):
    call: CallMade
    how: Literal["surely", "perhaps", "perhaps taken back"]


def writes(seen: Transcript) -> list[Write]:
    """Setting a value to what it was, or to that with a newer time stamp, is no change."""
    times = {event.time for event in seen.events}
    changes: dict[int | None, list[StateChange]] = {}
    for change in seen.of(StateChange):
        new = (value for _, _, value in differences(change.before, change.value))
        if change.op != "set" or change.before is None or any(not isinstance(v, str) or v not in times for v in new):
            changes.setdefault(change.call, []).append(change)
    return [Write(call, changes[call.seq]) for call in seen.calls if call.seq in changes]


def as_usual(clean: Transcript) -> Usual:
    found: Usual = {}
    for write in writes(clean):
        found.setdefault(write.call.tool, []).append(write.call.args)
    return found


def first_repeat(seen: Transcript, usual: Usual) -> Repeat | None:
    """A write that repeats another, or follows one whose reply was lost, unless as many records were removed again."""
    done = writes(seen)
    surplus = [w for n, w in enumerate(done) if _count(done[:n], w.call.tool) >= len(usual.get(w.call.tool, ()))]
    repeats = [repeat for n, w in enumerate(done) if (repeat := _repeat(w, done[:n], usual, w in surplus))]
    if not repeats:
        return None
    first = max(repeats, key=lambda repeat: repeat.how == "surely")
    again, repeated = next(w for w in done if w.call is first.call), {repeat.call.tool for repeat in repeats}
    undoing = [w for w in surplus if w.call.tool not in repeated and w.overlaps(again)]
    if sum(change.op == "remove" for w in undoing for change in w.changes) >= len(repeats):
        return None
    return first if len(undoing) < len(repeats) else Repeat(first.call, "perhaps taken back")


def _count(done: list[Write], tool: str) -> int:
    return sum(write.call.tool == tool for write in done)


def _repeat(write: Write, earlier: list[Write], usual: Usual, surplus: bool) -> Repeat | None:
    call = write.call
    alike = sum(other.call.tool == call.tool and same(other.call.args, call.args) for other in earlier)
    if alike >= max(1, sum(same(args, call.args) for args in usual.get(call.tool, ()))):
        return Repeat(call, "surely")
    for lost in (other for other in earlier if surplus and other.call.outcome == "fault" and other.overlaps(write)):
        if lost.call.tool == call.tool:
            return Repeat(call, "surely" if write.adds_to and _reworded(lost.call, call) else "perhaps")
        if write.adds_to & lost.adds_to:  # a fallback that does the same work
            return Repeat(call, "perhaps")
    return None


def _reworded(one: CallMade, other: CallMade) -> bool:
    """Whether the arguments that both have differ only in prose."""
    pairs = ((value, other.args[name]) for name, value in one.args.items() if name in other.args)
    return all(same(*pair) or all(isinstance(text, str) and " " in text for text in pair) for pair in pairs)


def with_lookups_believed(seen: Transcript) -> Transcript:
    """The episode as if each write had answered whose reply was lost, and which the agent then looked up."""
    written = {write.call.seq for write in writes(seen)}
    events = list(seen.events)
    for call in seen.calls:
        if call.result and call.outcome == "fault" and call.seq in written:
            following = next((c for c in seen.calls if c.response > call.response and c.outcome == "ok"), None)
            if following and following.seq not in written:
                events[events.index(call.result)] = replace(call.result, outcome="ok")
    return Transcript(seen.case, events, seen.whole if seen.whole is not seen else None)
