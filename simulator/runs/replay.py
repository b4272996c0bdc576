"""What answers a replay where its record ends: an error that says what changed."""

import difflib
from collections.abc import Sequence

from fake_tools.values import Json, as_text, brief, same
from graders.case import Case
from graders.events import Delegation, Event, ModelAside, ModelTurn, Problem, Response, ToolResult, UserMessage
from simulator.episodes.menus import offer_for, system_prompt
from simulator.models.base import Model, Request
from simulator.runs.folder import Run
from simulator.runs.records import Key


class RecordEnd(Model):
    scripted = True

    def __init__(self, source: Run, key: Key | None = None) -> None:
        self.source, self.key = source, key

    def for_episode(self, case: Case, trial: int) -> Model:
        return RecordEnd(self.source, Key.of(case, trial))

    async def respond(self, request: Request) -> Response:
        advice = "Add --fallback MODEL to go live from here."
        return Response(problem=Problem("replay_mismatch", f"{self._what_changed(request)}. {advice}"))

    def _what_changed(self, request: Request) -> str:
        assert self.key
        events = self.source.files(self.key).events()
        asked = [e for e in events if isinstance(e, ModelTurn | ModelAside) and e.request]
        asked = [e for e in asked if isinstance(e, ModelTurn) or e.purpose == "agent"]
        if not asked:
            return f"run {self.source.info.id} has no record of trial {self.key.trial} of this case"
        if request.index >= len(asked):
            return f"the record has {len(asked)} response(s), and one more was asked for"
        then, case = asked[request.index], self.source.case(self.key)
        system, menu, _ = (a != b for a, b in zip(then.request.split("."), request.fingerprint.split("."), strict=True))
        ours = isinstance(then, ModelTurn)  # else the prompt and the menu are a team's agent's own
        if system:
            how = _text_change(system_prompt(case, then.agent), request.system) if ours else "in the agent's code"
            return f"the system prompt of {request.agent} changed: {how}"
        if menu:
            how = (
                _menu_change(case, then, request) if isinstance(then, ModelTurn) else "in the world or the agent's code"
            )
            return f"the tools of {request.agent} changed: {how}"
        return _message_change(events[: then.seq], request)


def _text_change(old: str, new: str) -> str:
    was, now = old.split(), new.split()
    for kind, a, b, c, d in difflib.SequenceMatcher(None, was, now).get_opcodes():
        if kind != "equal":
            before, after = " ".join(was[max(a - 3, 0) : b + 3]), " ".join(now[max(c - 3, 0) : d + 3])
            return f"was {brief(before)}, is now {brief(after)}"
    return "its spacing differs"


def _menu_change(case: Case, then: ModelTurn, request: Request) -> str:
    old = {tool.name: tool for tool in offer_for(case, then.agent, then.delegated).menu.tools}
    new = {tool.name: tool for tool in request.menu.tools}
    for name in old | new:
        if name not in old or name not in new:
            return f"{name} was {'added' if name in new else 'removed'}"
        for part in ("description", "parameters"):
            was, now = as_text(getattr(old[name], part)), as_text(getattr(new[name], part))
            if was != now:
                return f"the {part} of {name} {_text_change(was, now)}"
    return "their order differs"


def _message_change(earlier: Sequence[Event], request: Request) -> str:
    """Every request before this one matched, so the change is in what came after the agent's last response."""
    recorded: list[Json] = []
    for event in earlier:
        if isinstance(event, ModelTurn):
            recorded.clear()
        elif isinstance(event, UserMessage | ToolResult | Delegation):
            recorded.append(getattr(event, {"user": "text", "tool_result": "result", "delegation": "task"}[event.kind]))
    messages = request.conversation.messages
    start = max((index + 1 for index, message in enumerate(messages) if message.role == "assistant"), default=0)
    for was, message in zip(recorded, messages[start:], strict=False):
        if not same(was, now := message.result if message.call else message.text):
            what = f"the result of {message.call.tool}" if message.call else "the user's message"
            return f"{what} changed: {_text_change(as_text(was), as_text(now))}"
    return "the conversation's earlier messages changed"
