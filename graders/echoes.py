"""Tells what a tool knew by itself from what it only handed back to the model."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from fake_tools.contracts import Reply
from fake_tools.values import Json, as_text
from graders.events import StateChange, ToolResult
from graders.text.values.index import Index
from graders.text.values.passage import Exactly, Loosely, Passage, Support, Wanted, loosely
from graders.transcript import CallMade, Transcript

_UNKNOWN = "{{ args }} {{ state }}"  # the template of a result that came from code, a service or a fault


class Piece(NamedTuple):
    """A part of a result, with what the template that made it can have put there."""

    passage: Passage
    from_args: bool
    state: frozenset[str] | None  # the top-level keys that it reads; None for any


class Write(NamedTuple):
    seq: int
    key: str  # the top-level key of the state
    passage: Passage


class Echoes:
    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.case = transcript.case
        self._pieces: dict[int, list[list[Piece]]] = {}

    def trace(self, wanted: Wanted, result: ToolResult) -> tuple[Support, list[int]]:
        """How far a value in a result is the tool's own, and the calls whose arguments may have put it there."""
        passers = self._passers(wanted, result.call)
        asked = any(call.seq == result.call for call in passers)
        if asked and result.outcome != "ok":
            return Support.NO, [result.call]
        writers = {
            call.seq: found
            for call in passers
            if (
                found := [w for w in self._writes.get(call.seq, ()) if w.seq < result.seq and wanted.support(w.passage)]
            )
        }
        if not asked and not writers:
            return self._kept(wanted, result, passers)
        writes = [write for found in writers.values() for write in found]
        if result.seq not in self._pieces:
            self._pieces[result.seq] = list(self._readings(result))
        own = min(
            max((self._own(piece, wanted, asked, writes) for piece in pieces), default=Support.NO)
            for pieces in self._pieces[result.seq]
        )
        return own, [*([result.call] if asked else []), *writers]

    def _passers(self, wanted: Wanted, last: int) -> list[CallMade]:
        """The calls up to this one whose arguments hold the value. A tool may hand it back in another letter case."""
        calls = self.transcript.calls
        loose = Loosely(loosely(wanted.text)) if isinstance(wanted, Exactly) else wanted
        stop = bisect_right(calls, last, key=lambda call: call.seq)
        return [calls[place] for place, _ in self.arguments.holding(loose, stop)]

    def _kept(self, wanted: Wanted, result: ToolResult, passers: list[CallMade]) -> tuple[Support, list[int]]:
        """Code or a service may keep what an earlier call gave it, in a place that no transcript shows."""
        reached = (call for call in passers if call.result and (call.result.applied or call.outcome == "error"))
        keepers = [call.seq for call in reached if self._is_opaque(call.tool)] if self._is_opaque(result.tool) else []
        if not keepers or any(wanted.support(passage) for passage in self._start.values()):
            return Support.YES, []
        return Support.MAYBE, keepers

    def _is_opaque(self, name: str) -> bool:
        """Whether its results come from code or a service, and not from the scenario's templates."""
        tool = self.case.world.tools.get(name)
        return tool is None or bool(tool.python or (tool.live and self.case.stage == "live"))

    def _own(self, piece: Piece, wanted: Wanted, asked: bool, writes: list[Write]) -> Support:
        if not wanted.support(piece.passage):
            return Support.NO
        handed_back = asked and piece.from_args
        if not handed_back and not any(piece.state is None or write.key in piece.state for write in writes):
            return Support.YES
        readable = (passage for key, passage in self._start.items() if piece.state is None or key in piece.state)
        if not any(wanted.support(passage) for passage in readable):
            return Support.NO
        # The world held the value before any model wrote it, and this piece may show either of the two.
        return Support.MAYBE if handed_back or piece.state is None else Support.YES

    def _readings(self, result: ToolResult) -> Iterator[list[Piece]]:
        """The result in pieces, once for each template that can have made it."""
        from fake_tools.template_reads import reads

        templates = [_UNKNOWN]
        if result.outcome == "ok" and not self._is_opaque(result.tool):
            tool = self.case.world.tools[result.tool]
            replies: list[Reply] = [*self.case.scripted.get(result.tool, ()), tool, *tool.responses]
            templates = [reply.returns for reply in replies if reply.has("returns")]
        fitting = [pairs for template in templates if (pairs := _paired(template, result.result)) is not None]
        for pairs in fitting or [[(_UNKNOWN, result.result)]]:
            yield [Piece(Passage(value, self.case.now), *reads(template)) for template, value in pairs]

    @cached_property
    def arguments(self) -> Index:
        """Of each call, in order."""
        index = Index()
        index.passages += [Passage([call.tool, call.args], self.case.now) for call in self.transcript.calls]
        return index

    @cached_property
    def _writes(self) -> dict[int, list[Write]]:
        """By the call that made them."""
        found: dict[int, list[Write]] = {}
        for change in self.transcript.of(StateChange):
            if change.call is not None and change.op != "remove":
                key = str(change.path[0]) if change.path else ""
                passage = Passage([change.path[1:], change.value], self.case.now)
                found.setdefault(change.call, []).append(Write(change.seq, key, passage))
        return found

    @cached_property
    def _start(self) -> dict[str, Passage]:
        state = self.transcript.start_state
        parts = state.items() if isinstance(state, dict) else [("", state)]
        return {key: Passage(value, self.case.now) for key, value in parts}


def _paired(template: Json, value: Json) -> list[tuple[str, Json]] | None:
    """Each part of a result with the template text that made it. None if this template cannot have made it."""
    if isinstance(template, str) and "{{" in template:
        return [(template, value)]
    if "{{" not in as_text(template):
        return [("", value)] if template == value else None
    if isinstance(template, dict) and isinstance(value, dict):
        template, value = ([part for item in each.items() for part in item] for each in (template, value))
    if not (isinstance(template, list) and isinstance(value, list) and len(template) == len(value)):
        return None
    parts = list(map(_paired, template, value))
    return None if None in parts else [pair for part in parts for pair in part or ()]
