"""An episode's record, written as it happens."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from fake_tools.clock import Clock
from graders.events import Event
from simulator.models.base import Exchange

E = TypeVar("E", bound=Event)


def storable(text: str) -> str:
    """Python's text may hold half a character, as from an emoji that was cut in two, and JSON cannot."""
    return text.encode(errors="replace").decode()


class Recorder(Protocol):
    def save_events(self, events: list[Event]) -> None: ...
    def save_exchange(self, exchange: Exchange) -> None: ...
    def earlier_tries(self) -> list[list[Event]]: ...


class Log:
    """Events are saved before anything is waited for and as soon as a paid response is in, not one by one."""

    def __init__(self, clock: Clock, agent: str, recorder: Recorder | None) -> None:
        self.clock = clock
        self.agent = agent  # who has the floor
        self.recorder = recorder
        self.events: list[Event] = []
        self.requests = 0
        self._saved = 0

    def add(self, kind: Callable[..., E], *args: Any, **fields: Any) -> E:
        event = kind(*args, seq=len(self.events), agent=self.agent, time=self.clock.now, **fields)
        self.events.append(event)
        return event

    def save(self) -> None:
        if self.recorder and self._saved < len(self.events):
            unsaved, self._saved = self.events[self._saved :], len(self.events)
            self.recorder.save_events(unsaved)

    def exchanged(self, fingerprint: str, exchange: Exchange) -> None:
        self.requests += 1
        exchange.request = fingerprint
        if self.recorder:
            self.recorder.save_exchange(exchange)
