"""Recorded responses, played back to the same requests. Resume, replay and the sweep all rest on this."""

from collections import deque
from collections.abc import Container, Iterable

from graders.events import Event, ModelAside, ModelTurn, Response


class Tape:
    def __init__(self) -> None:
        self._responses: dict[str, deque[Response]] = {}

    def load(self, events: Iterable[Event], *, without: Container[str] = ()) -> None:
        """Take in one transcript. `without` names asides to leave out."""
        found: dict[str, deque[Response]] = {}
        for event in events:
            if isinstance(event, ModelTurn) or (isinstance(event, ModelAside) and event.purpose not in without):
                found.setdefault(event.request, deque()).append(event.response)
        for request, responses in found.items():
            # Transcripts overlap where one was played back from another.
            if len(responses) > len(self._responses.get(request, ())):
                self._responses[request] = responses

    def take(self, request: str) -> Response | None:
        """Each recorded response is given once, so an agent that asks the same again is answered anew."""
        responses = self._responses.get(request)
        return responses.popleft() if responses else None
