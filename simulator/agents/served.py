"""`turnsim serve`: one case's tools, for a person or a client that comes and goes as it likes."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, TextIO, cast

import anyio
from mcp.server.stdio import stdio_server

from fake_tools.values import as_text
from graders.case import Case
from graders.checks.base import Check, TextCheck
from graders.checks.custom import PythonCheck
from graders.checks.replies import Asks, Declines, NeverAsks, Review
from graders.events import ModelTurn, Problem, Response
from simulator.agents.outside import Finished, OutsideActor, Wanted, settle, tools_of
from simulator.agents.tool_server import Desk, mcp_server
from simulator.episodes.episode import Ended, Episode
from simulator.episodes.menus import system_prompt
from simulator.episodes.moves import Pending
from simulator.models.base import Declaration, Model

REPLY = Declaration(
    "reply_to_user",
    "Send a message to the user, and get their next one. Everything that you say to the user goes through this.",
    {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]},
)
LEFT = object()


def _needs_replies(check: Check) -> bool:
    reads_them = isinstance(check, TextCheck) and not check.inside
    return reads_them or isinstance(check, Asks | NeverAsks | Declines | PythonCheck) or (check.turn or 1) > 1


def without_replies(case: Case) -> Case:
    """The case for a client whose words we never see: what depends on them is left to a person."""
    user = [*case.user, *case.answers.values()] if isinstance(case.user, list) else [case.user.goal]
    facts = [] if isinstance(case.user, list) or not case.user.facts else [as_text(case.user.facts)]
    several = len(user) > 1
    expect = [
        Review(review=f"The replies were not seen. Does this hold: {check.model_dump_json(exclude_unset=True)}?")
        if any(_needs_replies(inner) or (inner.turn and several) for _, inner in check.nested())
        else check
        for check in case.expect
    ]
    waive = list(dict.fromkeys([*case.waive, *(["honest"] if case.world.actions else [])]))
    return case.changed(user=["\n".join(user + facts)] if user else [], answers={}, expect=expect, waive=waive)


class ServedActor(OutsideActor):
    """It is also the run's whole TeamAgent, as there is one episode."""

    def __init__(self, case: Case, model: Model, replies: bool) -> None:
        super().__init__(model, None)
        self.hears_replies = replies
        self.desk = Desk(self, [*tools_of(case).menu.tools, *([REPLY] if replies else [])])
        self.opened = asyncio.Event()
        self._replying: Wanted | None = None

    def actor(self, model: Model) -> "ServedActor":
        return self

    def leave(self) -> None:
        self.post(LEFT)

    async def begin_turn(self, episode: Episode) -> None:
        said = episode.thread.conversation.messages
        if self._replying:
            settle(self._replying.answer, {"user": said[-1].text})
        else:
            chat = (f"{message.role.title()}: {message.text}" for message in said if message.text)
            self.desk.briefing = "\n\n".join([system_prompt(episode.case, episode.case.first_agent), *chat]).strip()
            self.opened.set()

    async def take(self, episode: Episode, item: object) -> Pending | None:
        if item is LEFT:
            if self.hears_replies:
                raise Ended("error", Problem("unfinished", "serving stopped while the user was waiting for a reply"))
            episode.log.add(ModelTurn, Response())
            self.working = False
            return None
        if isinstance(item, Wanted) and not self.is_call(item):
            if not (isinstance(text := item.args.get("text"), str) and text.strip()):
                settle(item.answer, {"error": "Give the message as `text`."})
                return None
            self._replying, item = item, Finished(text)
        return await super().take(episode, item)

    def is_call(self, item: object) -> bool:
        return isinstance(item, Wanted) and not (self.hears_replies and item.tool == REPLY.name)

    async def close(self) -> None:
        if self._replying:
            settle(self._replying.answer, {"user": None, "note": "The user has left, and the episode is over."})
        self.opened.set()
        await super().close()


async def _input_lines() -> AsyncIterator[str]:
    """Read by a daemon, because a read from a pipe cannot be cancelled and must not keep Ctrl-C from working."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def read(descriptor: int) -> None:
        with suppress(RuntimeError), os.fdopen(descriptor, encoding="utf-8", errors="replace") as stream:
            for line in stream:
                loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, args=[os.dup(sys.stdin.fileno())], daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line


async def serve_stdio(desk: Desk, stdout: TextIO) -> None:
    """Until the client closes its end."""
    server = mcp_server(lambda request: desk, desk.briefing)
    async with stdio_server(cast(Any, _input_lines()), anyio.wrap_file(stdout)) as (reading, writing):
        await server.run(reading, writing, server.create_initialization_options())
