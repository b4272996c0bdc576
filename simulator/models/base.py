"""What a model is asked, and what every model offers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import msgspec
import xxhash
from msgspec import Struct

from fake_tools.values import Json, digest
from graders.events import Call, Response

if TYPE_CHECKING:
    from graders.case import Case


class Message(Struct, omit_defaults=True):
    """One message. The results of an assistant's calls follow it directly, in the order of the calls."""

    role: Literal["user", "assistant", "tool"]
    text: str = ""
    calls: list[Call] = []
    native: Json = None  # `Response.native`; None for a message that no provider wrote, such as a case's history
    call: Call | None = None  # for a tool message: the call that it answers
    result: Json = None  # for a tool message; a failure is {"error": ...}


class Conversation:
    """Messages that are only ever added to, so that nothing has to be worked out twice."""

    def __init__(self, messages: Iterable[Message] = ()) -> None:
        self.messages: list[Message] = []
        self.converted: dict[object, Any] = {}  # each provider's own form of the messages so far
        self._hash = xxhash.xxh3_64()
        for message in messages:
            self.add(message)

    def add(self, message: Message) -> None:
        self.messages.append(message)
        self._hash.update(msgspec.json.encode(message))

    @property
    def fingerprint(self) -> str:
        return self._hash.hexdigest()


class Declaration(Struct):
    name: str  # the real name; a provider that rejects it uses an alias on the wire and maps it back
    description: str
    parameters: dict[str, Json]


@dataclass(eq=False)
class Menu:
    """The tools on offer. One menu serves many requests and episodes."""

    tools: list[Declaration] = field(default_factory=list)
    converted: dict[object, Any] = field(default_factory=dict)  # each provider's own form of them

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.tools)


class Exchange(Struct, omit_defaults=True):
    """One attempt at the provider, with the exact bodies. Headers are never kept."""

    attempt: int
    url: str
    sent: str
    status: int | None  # None where no answer came
    received: str
    latency_ms: float
    error: str = ""
    waited: float = 0  # seconds waited before the next attempt
    aliases: dict[str, str] = {}  # name on the wire -> real name
    request: str = ""  # the request's fingerprint, as in the transcript


@dataclass(slots=True)
class Request:
    system: str  # empty for none
    conversation: Conversation
    menu: Menu
    agent: str = ""
    index: int = 0  # how many responses the episode's agents have had before this one
    answer_schema: dict[str, Json] | None = None  # ask for JSON of this form
    record: Callable[[Exchange], None] = lambda exchange: None  # told of each attempt as soon as it ends

    @property
    def fingerprint(self) -> str:
        return (
            f"{xxhash.xxh3_64_hexdigest(self.system.encode())}.{self.menu.fingerprint}.{self.conversation.fingerprint}"
        )


class Model(ABC):
    scripted = False  # its answers were written or recorded beforehand, so it shows nothing about a model
    not_sent: tuple[str, ...] = ()  # settings that this model ignores, and that its requests therefore leave out

    @abstractmethod
    async def respond(self, request: Request) -> Response:
        """Answer. A failure of this one request is a response with a `problem`.

        Raises BadInput where no request can succeed (a bad key, an unknown model), RunStopped where none can for now.
        """

    def for_episode(self, case: "Case", trial: int) -> "Model | None":
        """The model that plays this episode, or None if it has nothing for it."""
        return self

    async def close(self) -> None:  # noqa: B027 - most models hold nothing
        """Let go of connections."""
