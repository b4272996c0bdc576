"""The shapes that a Python agent may have: what it is given on each turn, and where its replies are found."""

import inspect
import uuid
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from langchain_core.language_models import BaseLanguageModel
from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    ToolMessage,
    convert_to_messages,
    convert_to_openai_messages,
)
from langchain_core.runnables import Runnable, RunnableBinding, RunnableLambda, RunnableSequence
from langgraph.graph import StateGraph
from langgraph.pregel import Pregel
from langgraph.types import Command

from fake_tools.values import as_text, brief
from simulator.agents.outside import REPLY_NAMES, Finished
from simulator.episodes.log import storable
from simulator.models.base import Message

TEXT_NAMES = ("message", "text", "input", "user_input", "user_message", "query", "question", "prompt")
LIST_NAMES = ("messages", "conversation", "msgs")
EARLIER_NAMES = ("history", "chat_history")
OURS = "turnsim-"  # starts the id of a message that the agent did not write
INTERRUPT = "__interrupt__"
HANDOFF_BACK = "__is_handoff_back"  # langgraph-supervisor's note to itself


class Misshapen(Exception):
    """The agent takes or returns something that we cannot work with."""


class Draft(NamedTuple):
    key: object
    text: str
    calls: set[str]  # the ids of the calls beside it


@dataclass
class Drafted:
    """The agent's messages in its conversation, as they now stand. It may yet rewrite the latest."""

    drafts: list[Draft]


def call_with(function: Callable[..., Any], named: Mapping[str, Any], by_place: Sequence[Any]) -> Any:
    """Gives a function what it asks for by name. A required parameter of another name is filled by its place."""
    signature = inspect.signature(function)
    bound = signature.bind_partial()
    for index, (name, parameter) in enumerate(signature.parameters.items()):
        if parameter.kind is parameter.VAR_POSITIONAL:
            bound.arguments[name] = tuple(by_place[index:])
        elif name in named:
            bound.arguments[name] = named[name]
        elif parameter.default is parameter.empty and parameter.kind is not parameter.VAR_KEYWORD:
            if index >= len(by_place):
                raise Misshapen(f"nothing can be given for the parameter '{name}'; there are: {', '.join(named)}")
            bound.arguments[name] = by_place[index]
    return function(*bound.args, **bound.kwargs)


def _our_id() -> str:
    return f"{OURS}{uuid.uuid4()}"


def _theirs(message: Message) -> BaseMessage:
    id = _our_id()
    if message.call:
        return ToolMessage(as_text(message.result), tool_call_id=message.call.id, name=message.call.tool, id=id)
    calls = [{"id": call.id, "name": call.tool, "args": call.args} for call in message.calls]
    return (
        HumanMessage(message.text, id=id)
        if message.role == "user"
        else AIMessage(message.text, tool_calls=calls, id=id)
    )


def _drafted(messages: Sequence[BaseMessage]) -> Drafted:
    return Drafted(
        [
            Draft((message.id or index, text), text, {call["id"] or "" for call in message.tool_calls})
            for index, message in enumerate(messages)
            if isinstance(message, AIMessage)
            and (text := storable(message.text)).strip()
            and not ((message.id or "").startswith(OURS) or message.response_metadata.get(HANDOFF_BACK))
        ]
    )


def _text_of(output: Any) -> str:
    """A reply that is given as such, and not as one of a list of messages."""
    if isinstance(output, str):
        return output
    if isinstance(output, BaseMessage):
        return str(output.text)
    for name in REPLY_NAMES:
        found = output.get(name) if isinstance(output, Mapping) else getattr(output, name, None)
        if isinstance(found, str | BaseMessage) and (text := _text_of(found)):
            return text
        if name == "structured_response" and found is not None:
            return str(found.model_dump_json()) if hasattr(found, "model_dump_json") else as_text(found)
    return ""


class Session:
    """One conversation with whatever `build` returned."""

    def __init__(self, agent: Any, post: Callable[[object], None]) -> None:
        self.agent = agent.compile() if isinstance(agent, StateGraph) else agent
        if not (isinstance(self.agent, Runnable) or callable(self.agent)):
            raise Misshapen(f"it returned {brief(repr(agent))}, not a compiled graph, a runnable or a function")
        self.post = post
        self.messages: list[BaseMessage] = []
        self.state: dict[str, Any] = {}
        self.paused = False
        self.heard = ""  # the user's latest words

    @property
    def is_graph(self) -> bool:
        inner = self.agent
        while isinstance(inner, RunnableBinding):
            inner = inner.bound
        return isinstance(inner, Pregel)

    def start(self, news: Sequence[Message]) -> Any:
        """Returns the agent's output, or something that `finish` must wait for."""
        fresh = [_theirs(message) for message in news]
        self.messages += fresh
        text = self.heard = next((str(m.text) for m in reversed(self.messages) if isinstance(m, HumanMessage)), "")
        if self.is_graph:
            return self._stream(self._graph_input(fresh, text))
        if isinstance(self.agent, Runnable):
            return self.agent.ainvoke(self._runnable_input(text))
        named = self._forms(text, self.agent)
        return call_with(self.agent, named, [self._by_first_parameter(self.agent, named, text), named["history"]])

    def _forms(self, text: str, function: Callable[..., Any] | None = None) -> dict[str, Any]:
        parameters = inspect.signature(function).parameters.values() if function else ()
        plain = any("list[dict" in str(parameter.annotation).lower() for parameter in parameters)
        messages: list[Any] = convert_to_openai_messages(self.messages) if plain else self.messages
        forms = dict.fromkeys(TEXT_NAMES, text) | dict.fromkeys(LIST_NAMES, messages)
        # Beside a parameter for the new message, a history is what came before it.
        earlier = messages if len(parameters) == 1 else messages[:-1]
        return forms | dict.fromkeys(EARLIER_NAMES, earlier) | {"state": self.state | {"messages": messages}}

    def _by_first_parameter(self, function: Callable[..., Any], named: dict[str, Any], otherwise: Any) -> Any:
        for name, parameter in list(inspect.signature(function).parameters.items())[:1]:
            kind = getattr(parameter.annotation, "__name__", str(parameter.annotation)).lower()
            for starts, form in (("str", "text"), (("list", "sequence"), "messages"), (("dict", "mapping"), "state")):
                if kind.startswith(starts):
                    return named[form]
            return named.get(name, otherwise)
        return otherwise

    def _runnable_input(self, text: str) -> Any:
        first = self.agent
        while isinstance(first, RunnableBinding | RunnableSequence):
            first = first.bound if isinstance(first, RunnableBinding) else first.first
        if isinstance(first, BaseLanguageModel):
            return self.messages
        function = (getattr(first, "func", None) or first.afunc) if isinstance(first, RunnableLambda) else None
        named = self._forms(text, function)
        everything = {name: value for name, value in named.items() if name != "state"}
        return self._by_first_parameter(function, named, everything) if function else everything

    def _graph_input(self, fresh: list[BaseMessage], text: str) -> Any:
        """Without a checkpointer of its own, a graph gets back the state in which it ended the last turn."""
        remembers = bool(self.agent.checkpointer)
        if self.paused and remembers:
            return Command(resume=text)
        keys = self.agent.channels
        given: dict[str, Any] = {name: text for name in TEXT_NAMES if name in keys and "messages" not in keys}
        if "messages" in keys:
            given["messages"] = fresh if remembers else list(self.messages)
        if not given:
            raise Misshapen(f"the graph's state has no key for the user's words: messages, {', '.join(TEXT_NAMES)}")
        return given if remembers else self.state | given

    async def _stream(self, given: Any) -> dict[str, Any]:
        state: dict[str, Any] = {}
        async for values in self.agent.astream(given, stream_mode="values"):
            state = state | dict(values) if INTERRUPT in values else dict(values)
            self.post(_drafted(convert_to_messages(state.get("messages") or ())))
        return state

    def _mark_earlier(self) -> None:
        """As dicts, messages come back without the ids that tell the case's history from the agent's own words."""
        asked = [n for n, m in enumerate(self.messages) if isinstance(m, HumanMessage) and m.text == self.heard]
        for message in self.messages[: max(asked, default=0)]:
            message.id = message.id or _our_id()

    def finish(self, output: Any) -> Finished:
        if isinstance(output, Iterator):
            output = "".join(map(_text_of, output))
        if isinstance(self.agent, Runnable) and isinstance(output, Mapping) and output.get("text") == self.heard:
            output = {key: value for key, value in output.items() if key != "text"}  # our input, passed through
        written = output.get("messages") if isinstance(output, Mapping) else output
        if isinstance(written, list | tuple) and written:
            messages = convert_to_messages(written)
            whole = self.is_graph or any(isinstance(message, HumanMessage) for message in messages)
            self.messages = messages if whole else self.messages + messages
            self._mark_earlier()
            self.post(_drafted(self.messages))
            # A tool that returns directly has the last word.
            text = _text_of(output) or (str(messages[-1].text) if isinstance(messages[-1], ToolMessage) else "")
        else:
            text = _text_of(output)
            if not (text or output is None or isinstance(output, str | BaseMessage) or self.is_graph):
                raise Misshapen(f"no reply can be found in what it returned: {brief(repr(output))}")
            if isinstance(last := self.messages[-1], AIMessage) and last.text == text:
                self.messages.pop()  # the function added its reply to the list as well
            self.messages.append(_theirs(Message("assistant", text)))
        if isinstance(output, Mapping):
            self.state = {key: value for key, value in output.items() if key not in (*REPLY_NAMES, INTERRUPT)}
            questions = [as_text(interrupt.value) for interrupt in output.get(INTERRUPT, ())]
            self.paused, text = bool(questions), "\n".join(questions) or text
        return Finished(storable(text), self.paused)


def is_unfinished(output: Any) -> bool:
    return inspect.isawaitable(output) or isinstance(output, AsyncIterator)


async def outcome(output: Any) -> Any:
    return iter([chunk async for chunk in output]) if isinstance(output, AsyncIterator) else await output
