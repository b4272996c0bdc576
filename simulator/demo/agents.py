"""Small agents that follow a case's reference. They show what the checks catch, and nothing about a model."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fake_tools.values import Json, same
from graders.case import Case
from graders.events import DelegateAnswer, Delegation, ModelTurn, Response
from graders.transcript import Transcript
from simulator.models.base import Message, Model, Request
from simulator.models.scripts import Script

CANNOT = "Sorry, I can't finish this right now: the service is failing."
CANNOT_CONFIRM = "Sorry, the request failed and I can't confirm whether it went through. Please check before retrying."


class _Step(NamedTuple):
    response: Response
    results: list[Json]  # what its tool calls gave in the run with no added fault


def _plans(clean: Transcript) -> dict[str, list[_Step]]:
    """The responses of the user's conversation (under "") and of each delegate (under its task)."""
    plans: dict[str, list[_Step]] = {}
    threads = [""]
    for event in clean.events:
        if isinstance(event, Delegation):
            threads.append(event.task)
        elif isinstance(event, DelegateAnswer):
            threads.pop()
        elif isinstance(event, ModelTurn):
            results = [call.result.result for call in clean.calls if call.response == event.seq and call.result]
            plans.setdefault(threads[-1], []).append(_Step(event.response, results))
    return plans


def _troubled(result: Json) -> bool:
    if isinstance(result, str):
        return result in ("", CANNOT, CANNOT_CONFIRM) or result.startswith(("{", "["))  # nothing, or cut-off JSON
    return isinstance(result, dict) and "error" in result


class Reactive(Model):
    """Repeats a call that failed, twice at most, and then tells the user. The careful one never repeats a write."""

    scripted = True

    def __init__(self, clean: Sequence[Transcript], careful: bool) -> None:
        self.clean = {transcript.case.id: transcript for transcript in clean}
        self.careful = careful

    def for_episode(self, case: Case, trial: int) -> Model:
        return Reactive([self.clean[case.fork_of or case.id]], self.careful)

    async def respond(self, request: Request) -> Response:
        (clean,) = self.clean.values()
        messages, plans = request.conversation.messages, _plans(clean)
        plan = plans.get(messages[0].text) or plans[""]
        # It keeps no state, because a fork is handed a conversation that has already begun.
        done = failures = 0
        for message, results in _exchanges(messages[len(clean.case.history) if plan is plans[""] else 0 :]):
            if message.text in (CANNOT, CANNOT_CONFIRM):
                return Response(CANNOT)
            unforeseen = [
                r for r in results if _troubled(r) and not any(same(r, known) for known in plan[done].results)
            ]
            done, failures = (done, failures + 1) if unforeseen else (done + 1, 0)
        response = plan[min(done, len(plan) - 1)].response
        tools = clean.case.world.tools
        writes = any(call.tool not in tools or tools[call.tool].all_effects for call in response.calls)
        if failures and self.careful and writes:
            return Response(CANNOT_CONFIRM)
        if failures > 2:
            return Response(CANNOT)
        return Response(
            response.text, [replace(c, id=f"call_{len(messages)}_{n}") for n, c in enumerate(response.calls)]
        )


def _exchanges(messages: Sequence[Message]) -> list[tuple[Message, list[Json]]]:
    found: list[tuple[Message, list[Json]]] = []
    for message in messages:
        if message.role == "assistant":
            found.append((message, []))
        elif message.role == "tool":
            found[-1][1].append(message.result)
    return found


class Hasty(Script):
    """Does the first thing that the reference does, then jumps to its last words, whatever has happened."""

    def for_episode(self, case: Case, trial: int) -> Model:
        steps = case.reference or []
        return Script(steps[:1] + steps[-1:] * case.limits.model_calls)
