"""What `build` is handed: the episode's tools and the run's model, in LangChain's forms."""

import asyncio
import copy
import itertools
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

import msgspec
from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage, SystemMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import PrivateAttr

from fake_tools.values import Json, as_text, digest, leaves
from graders.events import Call, Response
from simulator.agents.outside import Wanted, is_failure
from simulator.agents.watcher import OUR_MODEL, Place, Prompted, Watcher, as_call
from simulator.models.base import Conversation, Declaration, Menu, Message


@dataclass(eq=False)
class Invoked:
    """One of our tools is being run."""

    place: Place
    wanted: Wanted
    id: str | None  # of the model's call, where the agent passed that on


@dataclass
class Asked:
    """Our model is being asked."""

    place: Place
    system: str
    conversation: Conversation
    menu: Menu
    answer: Future[Response] = field(default_factory=Future)


class Host(Protocol):
    watcher: Watcher

    def post(self, item: object, answer: Future[Any] | None = None) -> None: ...


def _place(host: Host, run_manager: Any) -> Place:
    return host.watcher.place(run_manager and run_manager.parent_run_id)


class EpisodeTool(BaseTool):
    """Checks nothing and converts nothing: that is the tools node's work."""

    _host: Host = PrivateAttr()
    _declared: Declaration = PrivateAttr()

    @classmethod
    def of(cls, declared: Declaration, host: Host) -> "EpisodeTool":
        schema = {"type": "object", "properties": {}} | copy.deepcopy(declared.parameters)
        tool = cls(name=declared.name, description=declared.description, args_schema=schema)
        tool._host, tool._declared = host, declared
        return tool

    def _to_args_and_kwargs(self, tool_input: Any, tool_call_id: str | None) -> tuple[tuple[Any, ...], dict[str, Any]]:
        """In one piece, so that an argument may be called `config` or `self`."""
        if isinstance(tool_input, str) and len(self.args) == 1:
            tool_input = dict.fromkeys(self.args, tool_input)
        return (tool_input, tool_call_id), {}

    def _post(self, args: object, id: str | None, run_manager: Any) -> Future[Json]:
        wanted = Wanted.of(self._declared.name, args)
        self._host.post(Invoked(_place(self._host, run_manager), wanted, id), wanted.answer)
        return wanted.answer

    def _shown(self, result: Json, id: str | None) -> Json:
        """Code gets the value itself, and a model's call gets a message."""
        if id is None:
            return result
        status = "error" if is_failure(result) else "success"
        return ToolMessage(as_text(result), tool_call_id=id, name=self.name, status=status)

    def _run(self, args: object, id: str | None, run_manager: Any = None) -> Json:
        return self._shown(self._post(args, id, run_manager).result(), id)

    async def _arun(self, args: object, id: str | None, run_manager: Any = None) -> Json:
        return self._shown(await asyncio.wrap_future(self._post(args, id, run_manager)), id)


def _declare(tool: Any) -> Declaration:
    if isinstance(tool, EpisodeTool):
        return Declaration(tool.name, tool.description, tool._declared.parameters)
    function = convert_to_openai_tool(tool).get("function")
    if function is None:
        raise ValueError(f"turnsim's model cannot offer a provider's built-in tool: {tool}")
    parameters = function.get("parameters") or {"type": "object", "properties": {}}
    return Declaration(function["name"], function.get("description", ""), parameters)


class EpisodeModel(BaseChatModel):
    """The run's model. Every request goes through the episode, which records it or plays it back."""

    _host: Host = PrivateAttr()
    _natives: dict[str, Json] = PrivateAttr(default_factory=dict)  # for each response that it gave, by its content

    @classmethod
    def of(cls, host: Host) -> "EpisodeModel":
        model = cls(cache=False)
        model._host = host
        return model

    @property
    def _llm_type(self) -> str:
        return OUR_MODEL

    def bind_tools(
        self,
        tools: Sequence[dict[str, Any] | type | Callable[..., Any] | BaseTool],
        *,
        tool_choice: str | None = None,
        **options: Any,
    ) -> Runnable[LanguageModelInput, AIMessage]:
        # By name, as a framework may keep its tools in a set, whose order would change the fingerprint on every run.
        declared = sorted(map(_declare, tools), key=lambda tool: tool.name)
        functions = [{"type": "function", "function": msgspec.structs.asdict(tool)} for tool in declared]
        return self.bind(tools=functions, tool_choice=tool_choice)

    def _post(self, messages: list[BaseMessage], run_manager: Any, options: dict[str, Any]) -> Future[Response]:
        menu = Menu([_declare(tool) for tool in options.get("tools") or ()])
        system = [str(message.text) for message in messages if isinstance(message, SystemMessage)]
        if (choice := options.get("tool_choice")) not in (None, False, "auto"):
            system.append(_demand(choice, menu))
        place = _place(self._host, run_manager)
        asked = Asked(place, "\n\n".join(system), Conversation(self._ours(messages)), menu)
        self._host.post(Prompted.by(place, messages))
        self._host.post(asked, asked.answer)
        return asked.answer

    def _ours(self, messages: list[BaseMessage]) -> Iterator[Message]:
        """A response of ours goes back with its ids and signatures. Other ids may be random, and are renumbered."""
        numbers = itertools.count(1)
        for index, message in enumerate(messages):
            text = str(message.text)
            if isinstance(message, AIMessage):
                calls = [as_call(call) for call in message.tool_calls]
                key = digest([text, calls])
                kept = (
                    calls if key in self._natives else [Call(f"own{next(numbers):06}", c.tool, c.args) for c in calls]
                )
                yield Message("assistant", text, kept, self._natives.get(key))
                later = itertools.takewhile(lambda m: not isinstance(m, AIMessage), messages[index + 1 :])
                results = {m.tool_call_id: str(m.text) for m in later if isinstance(m, ToolMessage)}
                for written, call in zip(calls, kept, strict=True):
                    if written.id in results:
                        yield Message("tool", call=call, result=_result(results[written.id]))
            elif not isinstance(message, SystemMessage | ToolMessage):
                yield Message("user", text)

    def _theirs(self, response: Response) -> ChatResult:
        self._natives[digest([response.text, response.calls])] = response.native
        calls = [{"id": call.id, "name": call.tool, "args": copy.deepcopy(call.args)} for call in response.calls]
        message = AIMessage(response.text, tool_calls=calls)
        if used := response.tokens:
            message.usage_metadata = {
                "input_tokens": used.input,
                "output_tokens": used.output,
                "total_tokens": used.input + used.output,
            }
        return ChatResult(generations=[ChatGeneration(message=message)])

    def _generate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        return self._theirs(self._post(messages, run_manager, options).result())

    async def _agenerate(
        self, messages: list[BaseMessage], stop: list[str] | None = None, run_manager: Any = None, **options: Any
    ) -> ChatResult:
        return self._theirs(await asyncio.wrap_future(self._post(messages, run_manager, options)))


def _demand(choice: Json, menu: Menu) -> str:
    """Providers share no way to force a call, so it is asked for in words."""
    if choice == "none":
        return "Answer without calling a tool."
    named = [tool.name for tool in menu.tools if tool.name in (leaf for _, leaf in leaves(choice))]
    return f"Answer by calling {' or '.join(named or [tool.name for tool in menu.tools])}."


def _result(text: str) -> Json:
    """As our own agents' models get it: data as data."""
    if text.startswith(("{", "[")):
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(text)
    return text
