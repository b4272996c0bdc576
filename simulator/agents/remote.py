"""`--agent URL`. Each user turn is posted to a chat endpoint, with the address of that episode's tools."""

import asyncio
import uuid
from contextlib import AsyncExitStack

import httpx2
import msgspec

from fake_tools.values import Json, as_json, as_text
from simulator.agents.chat_answers import reply_in
from simulator.agents.outside import NAMELESS, Finished, OutsideActor, crash, tools_of
from simulator.agents.tool_server import Desk, ToolServer
from simulator.episodes.episode import Episode
from simulator.episodes.menus import system_prompt
from simulator.live.answers import ServiceBroke
from simulator.live.wire import exchange
from simulator.models.base import Message, Model
from simulator.models.providers.access import checked_url, find_key
from simulator.models.providers.connections import Connections
from simulator.settings import Settings

KEY = "TURNSIM_AGENT_KEY"


class RemoteAgent:
    def __init__(self, url: str, settings: Settings) -> None:
        self.url, self.timeout = url.strip(), settings.agent_timeout
        completions = checked_url(url, "--agent").endswith("/chat/completions")
        self.model_name = settings.agent_model or ("agent" if completions else None)
        key = find_key(KEY)[1]
        self.headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {key}"} if key else {})
        self.connections = Connections(self.url)
        known_as = settings.tools_url and checked_url(settings.tools_url, "--tools-url")
        self.server = ToolServer(settings.tools_at, known_as)

    def actor(self, model: Model) -> "RemoteActor":
        return RemoteActor(self, model)

    async def close(self) -> None:
        await self.connections.aclose()
        await self.server.close()


class RemoteActor(OutsideActor):
    def __init__(self, agent: RemoteAgent, model: Model) -> None:
        super().__init__(model, agent.timeout)
        self.agent = agent
        self.session, self.address = str(uuid.uuid4()), ""
        self._held = AsyncExitStack()
        self._turn: asyncio.Task[None] | None = None

    async def begin_turn(self, episode: Episode) -> None:
        if not self.address:
            desk = Desk(self, tools_of(episode.case).menu.tools)
            self.address = await self._held.enter_async_context(self.agent.server.serving(desk))
        self._turn = asyncio.create_task(self._converse(self._request(episode)))

    def _request(self, episode: Episode) -> httpx2.Request:
        case, said = episode.case, episode.thread.conversation.messages
        facts = system_prompt(case, NAMELESS)
        messages = [*([{"role": "system", "content": facts}] if facts else []), *map(_in_chat_form, said)]
        where = {"session_id": self.session, "mcp_url": f"{self.address}/mcp", "tools_url": f"{self.address}/tools"}
        body: dict[str, Json]
        if self.agent.model_name:
            # Nothing that a strict server would refuse: the addresses are in the headers.
            body = {"model": self.agent.model_name, "messages": messages, "user": self.session}
        else:
            latest = next((message.text for message in reversed(said) if message.role == "user"), "")
            body = {"message": latest, "messages": messages, "context": case.context, "now": case.now, **where}
        headers = self.agent.headers | {f"X-Turnsim-{name.replace('_', '-')}": value for name, value in where.items()}
        return httpx2.Request("POST", self.agent.url, headers=headers, content=msgspec.json.encode(body))

    async def _converse(self, request: httpx2.Request) -> None:
        try:
            reply = reply_in(*await exchange(self.agent.connections, request, None))
            await asyncio.sleep(self.together)  # a call that it sent off without waiting is a part of this turn
            self.post(Finished(reply))
        except ServiceBroke as error:
            self.post(crash(f"{self.agent.url}: {error}"))

    async def close(self) -> None:
        await super().close()
        if self._turn:
            if self.agent.server.fixed:  # whatever it still calls must not be taken for the next episode's
                await asyncio.wait([self._turn], timeout=0 if _interrupted() else self.timeout)
            self._turn.cancel()
        await self._held.aclose()


def _interrupted() -> bool:
    return bool((task := asyncio.current_task()) and task.cancelling())


def _in_chat_form(message: Message) -> dict[str, Json]:
    if message.call:
        return {"role": "tool", "tool_call_id": message.call.id, "content": as_text(message.result)}
    calls = [
        {"id": call.id, "type": "function", "function": {"name": call.tool, "arguments": as_json(call.args)}}
        for call in message.calls
    ]
    return {"role": message.role, "content": message.text} | ({"tool_calls": calls} if calls else {})
