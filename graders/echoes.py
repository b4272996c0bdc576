"""Tells what a tool knew by itself from what it only handed back to the model."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from fake_tools.contracts import Reply
from fake_tools.values import Json, as_text
from graders.events import StateChange, ToolCall, ToolResult
from graders.text.values.passage import Exactly, Loosely, Passage, Support, Wanted, loosely
from graders.transcript import Transcript

_UNKNOWN = "{{ args }} {{ state }}"  # the template of a result that came from code, a service or a fault


class Piece(NamedTuple):
    """A part of a result, with what the template that made it can have put there."""

    passage: Passage
    from_args: bool
    state: frozenset[str] | None  # the top-level keys that it reads; None for any


class Write(NamedTuple):
    seq: int
    call: int
    key: str  # the top-level key of the state
    passage: Passage


class Echoes:
    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.case = transcript.case
        self._pieces: dict[int, list[list[Piece]]] = {}

    def trace(self, wanted: Wanted, result: ToolResult) -> tuple[Support, list[int]]:
        """How far a value in a result is the tool's own, and the calls whose arguments may have put it there."""
        asked = _holds(self._arguments[result.call], wanted)
        if asked and result.outcome != "ok":
            return Support.NO, [result.call]
        writes = [
            write
            for write in self._writes
            if write.seq < result.seq and wanted.support(write.passage) and _holds(self._arguments[write.call], wanted)
        ]
        if not asked and not writes:
            return Support.YES, []
        if result.seq not in self._pieces:
            self._pieces[result.seq] = list(self._readings(result))
        own = min(
            max((self._own(piece, wanted, asked, writes) for piece in pieces), default=Support.NO)
            for pieces in self._pieces[result.seq]
        )
        return own, [*([result.call] if asked else []), *(write.call for write in writes)]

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
        tool = self.case.world.tools.get(result.tool)
        templates = [_UNKNOWN]
        if tool and result.outcome == "ok" and not (tool.python or (tool.live and self.case.stage == "live")):
            replies: list[Reply] = [*self.case.scripted.get(result.tool, ()), tool, *tool.responses]
            templates = [reply.returns for reply in replies if reply.has("returns")]
        fitting = [pairs for template in templates if (pairs := _paired(template, result.result)) is not None]
        for pairs in fitting or [[(_UNKNOWN, result.result)]]:
            yield [Piece(Passage(value, self.case.now), *_reads(template)) for template, value in pairs]

    @cached_property
    def _arguments(self) -> dict[int, Passage]:
        return {call.seq: Passage([call.tool, call.args], self.case.now) for call in self.transcript.of(ToolCall)}

    @cached_property
    def _writes(self) -> list[Write]:
        now, found = self.case.now, []
        for change in self.transcript.of(StateChange):
            if change.call is not None and change.op != "remove":
                key = str(change.path[0]) if change.path else ""
                found.append(Write(change.seq, change.call, key, Passage([change.path[1:], change.value], now)))
        return found

    @cached_property
    def _start(self) -> dict[str, Passage]:
        state = self.transcript.start_state
        parts = state.items() if isinstance(state, dict) else [("", state)]
        return {key: Passage(value, self.case.now) for key, value in parts}


def _holds(arguments: Passage, wanted: Wanted) -> bool:
    """A tool may hand an argument back in another letter case."""
    return bool((Loosely(loosely(wanted.text)) if isinstance(wanted, Exactly) else wanted).support(arguments))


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


@lru_cache(maxsize=1024)
def _reads(template: str) -> tuple[bool, frozenset[str] | None]:
    """Whether a template can output an argument, and the state that it reads. To look up by one is not to output it."""
    code = " ".join(part.partition("}}")[0] for part in template.split("{{")[1:])
    output = re.sub(r"(?<=[\w\])])\[[^\[\]]*\]|\b(?:(?:select|reject)(?:attr)?\([^()]*\)|get\([^(),]*)", "", code)
    keys = re.findall(r"""\bstate\b(?:\.(?!get\()|\[['"])?(\w*)""", code)
    return re.search(r"\bargs\b", output) is not None, frozenset(keys) if all(keys) else None
