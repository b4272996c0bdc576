"""All that the page shows of one episode, as one line of JSON. The transcript goes in as the bytes on disk."""

import os
from collections.abc import Callable
from typing import NamedTuple

import msgspec

from fake_tools.state import MISSING, differences
from fake_tools.values import Json
from graders.case import Case
from simulator.reports.arguments import argument_rows
from simulator.runs.folder import EXCHANGES, Run
from simulator.runs.records import Result
from simulator.secrets import scrub

_encode = msgspec.json.Encoder().encode


class _Actor(msgspec.Struct, gc=False):
    """As much of an event as the page's filters need."""

    agent: str
    tool: str = ""


_ACTORS = msgspec.json.Decoder(list[_Actor])


def _as_array(path: str, longest: int | None = None) -> bytes | None:
    """The whole lines of a JSON Lines file. None where it is too long."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - a Path costs more than the read
            if longest and os.fstat(file.fileno()).st_size > longest:
                return None
            data = file.read()
    except FileNotFoundError:
        return b"[]"
    return b"[%b]" % data[: data.rfind(b"\n") + 1].rstrip().replace(b"\n", b",")


class Recording(NamedTuple):
    events: bytes
    wire: str  # the file of raw requests and responses
    tools: list[str]
    agents: list[str]


def recording(run: Run, result: Result) -> Recording:
    files = run.files(result.key)
    events = _as_array(files.transcript) or b"[]"
    try:
        actors = _ACTORS.decode(events)
    except (ValueError, RecursionError):  # one damaged transcript must not cost the run its report
        events, actors = b"null", []
    tools = {actor.tool for actor in actors}
    tools.update(check.expected.get("tool") for check in result.checks if _names_tool(check.expected))
    return Recording(events, files.wire, sorted(tools - {""}), sorted({actor.agent for actor in actors}))


def _names_tool(call: Json) -> bool:
    return isinstance(call, dict) and isinstance(call.get("tool"), str)


class Details:
    """`share` takes what many episodes have in common, and returns what is to stand for it in each."""

    def __init__(self, run: Run, share: Callable[[bytes], Json], longest_wire: int | None = None) -> None:
        self._run, self._share, self._longest_wire = run, share, longest_wire
        self._has_wire = next((run.path / EXCHANGES).glob("*"), None) is not None
        self._worlds: dict[int, Json] = {}
        self._last: tuple[Case, Json] | None = None  # a case's trials come together

    def of(self, automatic: Result, recorded: Recording) -> bytes:
        case = self._run.case(automatic.key)
        if self._last is None or self._last[0] is not case:
            self._last = case, self._setup(case)
        record = {
            "result": automatic,
            "arguments": [argument_rows(c) if c.expected or c.actual else None for c in automatic.checks],
            "case": self._last[1],
        }
        wire = _as_array(recorded.wire, self._longest_wire) if self._has_wire else b"[]"
        head = scrub(_encode(record))[:-1]
        return b'%b,"events":%b,"exchanges":%b}' % (head, recorded.events, wire or b"null")

    def _shared(self, value: Json) -> Json:
        return self._share(scrub(_encode(value)))

    def _setup(self, case: Case) -> Json:
        world = case.world
        if id(world) not in self._worlds:
            tools = {name: [tool.description, tool.parameters] for name, tool in world.tools.items()}
            agents = {name: agent.instructions for name, agent in world.agents.items()}
            self._worlds[id(world)] = {
                "world": self._shared({"tools": tools, "agents": agents}),
                "state": self._shared({"state": world.state}),
            }
        setup = {**self._worlds[id(world)], "offered": case.tools, "context": case.context, "origin": case.origin}
        if case.history:
            setup["history"] = [message.model_dump(exclude_defaults=True) for message in case.history]
        if case.state is not None:
            setup["changes"] = self._shared(_own_state(case))
        return setup


def _own_state(case: Case) -> list[Json]:
    """The case's state as changes to its world's, so that a large world is stored once."""
    found = list(differences(case.world.frozen_state, case.start_state))
    sets = [{"op": "set", "path": path, "value": new} for path, _, new in found if new is not MISSING]
    return sets + [{"op": "remove", "path": path} for path, _, new in reversed(found) if new is MISSING]
