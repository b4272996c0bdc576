"""Any other LangChain chat model. LangChain hides their bodies, so its own messages are what is recorded and read."""

import contextlib
import json

import langsmith
import msgspec
from langchain_core.exceptions import ModelConnectionError, ModelTimeoutError
from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolMessage
from langchain_core.runnables import Runnable
from msgspec import Struct
from pydantic import SecretStr

from fake_tools.values import Json, as_json, as_text, nearest
from graders.events import Call, Response, Tokens
from simulator.errors import BadInput
from simulator.models.base import Declaration, Menu, Message, Request
from simulator.models.providers.access import unusable, without_redirects
from simulator.models.providers.attempts import Provider
from simulator.models.providers.openai import Body, OpenAIDraft, function_tool, read_error, without_thoughts
from simulator.models.providers.reading import Refusal, Reply, decode, ended, envelope, failed, finished
from simulator.models.providers.writing import Draft, Unsendable, encoded
from simulator.models.throttle import Throttle
from simulator.secrets import keep_secret
from simulator.settings import Settings

EXTRAS = {"anthropic": "anthropic", "ollama": "ollama", "azure_openai": "azure"}
FINISH_FIELDS = ("finish_reason", "stop_reason", "stopReason", "done_reason")
NORMAL_ENDS = ("stop", "end_turn", "stop_sequence", "complete", "tool_calls", "tool_call", "tool_use")
PROBLEMS = {
    **dict.fromkeys(["length", "model_length", "max_tokens", "model_context_window_exceeded"], "cut_off"),
    **dict.fromkeys(["content_filter", "content_filtered", "refusal", "safety", "guardrail_intervened"], "blocked"),
    "malformed_function_call": "unparseable",
}


class OtherDraft(Draft):
    allowed_name = OpenAIDraft.allowed_name

    def __init__(self, menu: Menu, origin: str) -> None:
        super().__init__(menu, origin)
        self.messages: list[BaseMessage] = []
        self.recorded: list[msgspec.Raw] = []

    def declare(self, tools: list[Declaration]) -> Json:
        return [function_tool(tool) for tool in tools]

    def _add(self, message: BaseMessage) -> None:
        self.messages.append(message)
        self.recorded.append(encoded({"type": message.type, **message.model_dump(exclude_defaults=True)}))

    def add_user(self, text: str) -> None:
        self._add(HumanMessage(text))

    def add_assistant(self, message: Message, native: dict[str, Json]) -> None:
        calls = [{"id": call.id, "name": self.names.wire[call.tool], "args": call.args} for call in message.calls]
        content = native.get("content", message.text)
        self._add(AIMessage(content, tool_calls=calls, additional_kwargs=native.get("extra", {})))

    def add_result(self, call: Call, result: Json) -> None:
        self._add(ToolMessage(as_text(result), tool_call_id=call.id))


class Other(Provider[OtherDraft]):
    drafts = OtherDraft
    key_advice = "Check the variable that holds it."

    def __init__(self, provider: str, model: str, settings: Settings, throttle: Throttle, base_url: str | None) -> None:
        super().__init__(f"{provider}:{model}", settings, throttle)
        if base_url:
            raise BadInput(
                f"--base-url is for gemini: and openai: models. For a compatible server, use openai:{model}."
            )
        self.origin, self.url = provider, f"langchain:{self.name}"
        self._chat = build(provider, model, settings)
        keys = {name: value.get_secret_value() for name, value in self._chat if isinstance(value, SecretStr)}
        for key in keys.values():
            keep_secret(key)
        if keys and not any(keys.values()):
            variable = next((self._chat.lc_secrets[name] for name in keys if name in self._chat.lc_secrets), "its key")
            raise BadInput(f"{self.name} needs a key. Set {variable}.")

    def _with_tools(self, draft: OtherDraft) -> Runnable[LanguageModelInput, AIMessage]:
        if not draft.tools:
            return self._chat
        if self not in draft.menu.converted:
            try:
                bound = self._chat.bind_tools(draft.tools, tool_choice="auto")
            except (NotImplementedError, ValueError, TypeError, KeyError) as error:
                raise Unsendable(f"its LangChain package cannot take these tools: {error!r}") from None
            passed_on = json.dumps(getattr(bound, "kwargs", {}), sort_keys=True, default=str)
            for tool in (item["function"] for item in draft.tools):
                if json.dumps(tool["parameters"], sort_keys=True) not in passed_on:
                    raise Unsendable(f"its LangChain package alters the schema of {draft.names.real[tool['name']]}")
            draft.menu.converted[self] = bound
        found: Runnable[LanguageModelInput, AIMessage] = draft.menu.converted[self]
        return found

    def write(self, request: Request, draft: OtherDraft) -> bytes:
        self._with_tools(draft)
        return msgspec.json.encode({"system": system(request), "messages": draft.recorded, "tools": draft.tools})

    async def send(self, request: Request, draft: OtherDraft, body: bytes, reply: Reply) -> None:
        first = [SystemMessage(text)] if (text := system(request)) else []
        try:
            with langsmith.tracing_context(enabled=False):
                answer = await self._with_tools(draft).ainvoke([*first, *draft.messages])
        except Exception as error:  # each package has exceptions of its own
            fill_from(error, reply)
        else:
            # The standard library writes NaN and lone surrogates as they are, so that reading refuses them.
            written = json.dumps({**answer.model_dump(), "text": answer.text}, default=str)
            reply.status, reply.body = 200, written.encode()

    def read(self, reply: Reply, draft: OtherDraft) -> Response:
        return read_reply(reply, draft)


def build(provider: str, model: str, settings: Settings) -> BaseChatModel:
    package = f"Install turnsim[{EXTRAS.get(provider, 'langchain')}]"
    try:
        from langchain.chat_models import init_chat_model
    except ImportError:
        raise BadInput(
            f"'{provider}' is neither gemini nor openai. If it is a LangChain provider: {package}."
        ) from None
    limit = "num_predict" if provider == "ollama" else "max_tokens"
    chosen = {"temperature": settings.temperature, limit: settings.max_tokens}
    options: dict[str, Json] = {name: value for name, value in chosen.items() if value is not None}
    try:
        with without_redirects():
            return init_chat_model(
                model,
                model_provider=provider,
                max_retries=0,
                timeout=settings.timeout,
                disable_streaming=True,
                **options,
            )
    except ImportError as error:
        raise BadInput(f"{provider}: needs a package. {package if provider in EXTRAS else error}.") from None
    except Exception as error:  # each package has exceptions of its own
        if known := str(error).partition("Supported model providers are: ")[2]:
            closest = nearest(provider, ["gemini", *known.split(", ")])
            raise BadInput(f"unknown model provider '{provider}'; did you mean '{closest}'?") from None
        raise unusable(f"{provider}:{model}", error) from None


def system(request: Request) -> str:
    """Providers share no way to demand a form of answer, so it is asked for in words."""
    if not request.answer_schema:
        return request.system
    return f"{request.system}\n\nAnswer with JSON alone, of this schema: {as_json(request.answer_schema)}".lstrip()


def fill_from(error: Exception, reply: Reply) -> None:
    """Recover the server's reply from a package's exception, or raise for a failure that had none."""
    response = getattr(error, "response", None)
    status = getattr(error, "status_code", None) or getattr(response, "status_code", None)
    if isinstance(status, int) and status >= 300:
        reply.status, reply.headers = status, getattr(response, "headers", {})
        reply.body = str(error).encode(errors="backslashreplace")
        with contextlib.suppress(RuntimeError):  # a streamed response that was never read
            reply.body = getattr(response, "content", reply.body)
        return
    # By name, because packages bring different HTTP libraries.
    kinds = {kind.__name__ for cause in causes(error) for kind in type(cause).__mro__}
    if kinds & {"ConnectError", "ConnectTimeout"}:
        raise Refusal("unreachable", f"no connection: {error}")
    if "TransportError" in kinds or isinstance(error, ModelConnectionError | ModelTimeoutError):
        raise Refusal("busy", f"the connection broke: {error}")
    raise Refusal("other", f"LangChain raised {error!r}")


def causes(error: BaseException | None) -> list[BaseException]:
    return [error, *causes(error.__cause__ or error.__context__)] if error else []


class ToolCall(Struct):
    name: str
    args: dict[str, Json]
    id: str | None = None


class Usage(Struct):
    input_tokens: int
    output_tokens: int


class Answer(Struct):
    text: str
    content: Json
    additional_kwargs: dict[str, Json]
    response_metadata: dict[str, Json]
    tool_calls: list[ToolCall]
    invalid_tool_calls: list[Json]
    usage_metadata: Usage | None


def read_reply(reply: Reply, draft: OtherDraft) -> Response:
    if reply.status != 200:
        raise read_error(reply, envelope(reply, Body).error)
    answer = decode(reply.body, Answer)
    facts = answer.response_metadata
    response = Response(
        text=without_thoughts(answer.text),
        finish=next((str(facts[field]) for field in FINISH_FIELDS if facts.get(field)), ""),
        model_version=str(facts.get("model_name") or ""),
    )
    if answer.usage_metadata:
        response.tokens = Tokens(answer.usage_metadata.input_tokens, answer.usage_metadata.output_tokens)
    finish = response.finish.lower()
    if refused := answer.additional_kwargs.get("refusal"):
        return failed(response, "blocked", f"the provider refused: {refused}")
    if finish not in NORMAL_ENDS:
        return ended(response, PROBLEMS.get(finish))
    if answer.invalid_tool_calls:
        return failed(response, "unparseable", f"a call cannot be read: {as_json(answer.invalid_tool_calls[0])}")
    response.calls = draft.calls([(call.id, call.name, call.args) for call in answer.tool_calls])
    # The content repeats the calls' ids, so it cannot go back once one of them has been replaced.
    if response.calls and [call.id for call in response.calls] == [call.id for call in answer.tool_calls]:
        response.native = {"origin": draft.origin, "content": answer.content, "extra": answer.additional_kwargs}
    return finished(response, meant_to_call=finish.startswith("tool_"))
