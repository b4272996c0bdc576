"""Follows a Python agent through LangChain's callbacks: which agent is at work, and what its own models answer."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Protocol
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, LLMResult

from fake_tools.values import Json, as_text, leaves
from graders.events import Call, Delegation, ModelTurn, Response
from simulator.agents.outside import NAMELESS, Wanted
from simulator.episodes.log import storable

OUR_MODEL = "turnsim"
UNNAMED_GRAPH = "LangGraph"


@dataclass(frozen=True)
class Place:
    """Where in the team's agent something happens."""

    agent: str = NAMELESS
    errand: "Errand | None" = None


@dataclass(eq=False)
class Errand:
    """One run of a tool of the agent's own. If another agent works inside it, that is a delegation."""

    asker: Place
    tool: str
    task: str
    turn: ModelTurn | None = None  # the response that called it, until a call from inside has been put down to that
    delegation: Delegation | None = None


@dataclass
class Entered:
    place: Place


@dataclass
class Returned:
    errand: Errand
    text: str


@dataclass
class Prompted:
    """A model is about to read the results of these calls."""

    place: Place
    answered: set[str]

    @classmethod
    def by(cls, place: Place, messages: Sequence[BaseMessage]) -> "Prompted":
        latest = takewhile(lambda message: not isinstance(message, AIMessage), reversed(messages))
        return cls(place, {message.tool_call_id for message in latest if isinstance(message, ToolMessage)})


@dataclass
class Responded:
    place: Place
    response: Response
    menu: set[str] = field(default_factory=set)  # the names of the tools that the model was offered
    counted: bool = False  # against the episode's limit


class Listener(Protocol):
    def post(self, item: object) -> None: ...


def as_call(written: Any) -> Call:
    tool = written.get("name") or "(no name)"
    return Call(written.get("id") or "", tool, Wanted.of(tool, written.get("args")).args)


def _words(value: Json) -> str:
    """A tool's arguments or result as text; a lone argument stands for itself."""
    if isinstance(value, BaseMessage):
        value = str(value.text)
    if isinstance(value, dict) and len(value) == 1:
        (value,) = value.values()
    try:
        return storable(as_text(value))
    except (TypeError, ValueError):
        return storable(str(value))


class Watcher(BaseCallbackHandler):
    run_inline = True  # in the agent's own order

    def __init__(self, listener: Listener, known: Container[str]) -> None:
        self.listener, self.known = listener, known
        self._places: dict[UUID | None, Place] = {}
        self._inner_names: dict[UUID | None, str] = {}
        self._menus: dict[UUID, set[str]] = {}

    def place(self, run: UUID | None) -> Place:
        return self._places.get(run, Place())

    def on_chain_start(
        self, serialized: Any, inputs: Any, *, run_id: UUID, parent_run_id: UUID | None = None, **more: Any
    ) -> None:
        """An agent is a node or a graph that has a name of the scenario's, or else any named graph within another."""
        name = more.get("name") or ""
        if any(tag.startswith("graph:step:") for tag in more.get("tags") or ()):  # so its parent is a graph
            graph = self._inner_names.pop(parent_run_id, UNNAMED_GRAPH)
            if graph != UNNAMED_GRAPH and self.place(parent_run_id).agent not in self.known:
                self._enter(parent_run_id, graph)
        self._places[run_id] = self.place(parent_run_id)
        if name in self.known:
            self._enter(run_id, name)
        elif name and parent_run_id:
            self._inner_names[run_id] = name

    def _enter(self, run: UUID | None, agent: str) -> None:
        if (outer := self.place(run)).agent != agent:
            self._places[run] = Place(agent, outer.errand)
            self.listener.post(Entered(self._places[run]))

    def on_tool_start(
        self, serialized: Any, input_str: str, *, run_id: UUID, parent_run_id: UUID | None = None, **more: Any
    ) -> None:
        errand = Errand(self.place(parent_run_id), serialized["name"], _words(more.get("inputs") or input_str))
        self._places[run_id] = Place(errand=errand)
        self.listener.post(errand)

    def on_tool_end(self, output: Any, *, run_id: UUID, **more: Any) -> None:
        if errand := self.place(run_id).errand:
            self.listener.post(Returned(errand, _words(output)))

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **more: Any) -> None:
        self.on_tool_end(f"{type(error).__name__}: {error}", run_id=run_id)

    def on_chat_model_start(
        self, serialized: Any, messages: Any, *, run_id: UUID, parent_run_id: UUID | None = None, **more: Any
    ) -> None:
        given = more.get("invocation_params") or {}
        if given.get("_type") != OUR_MODEL:  # which speaks for itself
            place = self._places[run_id] = self.place(parent_run_id)
            # Each provider nests its declarations in another way, and all call the name `name`.
            self._menus[run_id] = {str(leaf) for at, leaf in leaves(given.get("tools")) if at[-1:] == ("name",)}
            self.listener.post(Prompted.by(place, messages[0]))

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **more: Any) -> None:
        first = next((generation for choices in response.generations for generation in choices), None)
        if run_id in self._menus and isinstance(first, ChatGeneration) and isinstance(said := first.message, AIMessage):
            calls = [as_call(call) for call in (*said.tool_calls, *said.invalid_tool_calls)]
            self.listener.post(Responded(self.place(run_id), Response(_words(said), calls), self._menus.pop(run_id)))
