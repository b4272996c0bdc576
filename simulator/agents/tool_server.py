"""Serves episodes' tools over MCP and plain HTTP."""

import asyncio
import hmac
import ipaddress
import secrets
import socket
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import msgspec
import uvicorn
from mcp import types
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from fake_tools.values import Json, as_text
from simulator.agents.outside import EpisodeOver, OutsideActor, Wanted, is_failure
from simulator.errors import BadInput
from simulator.models.base import Declaration
from simulator.models.providers.access import find_key
from simulator.secrets import SHORTEST

TOKEN = "TURNSIM_TOOLS_TOKEN"
LOOPBACK = "127.0.0.1"
MOST_BYTES = 4 * 2**20
OVER = {"error": "This episode is over. Make no more calls."}


@dataclass
class Desk:
    """Where one episode takes calls."""

    actor: OutsideActor
    tools: list[Declaration]
    briefing: str = ""

    async def call(self, tool: str, args: object) -> Json:
        wanted = Wanted.of(tool, args)
        self.actor.post(wanted, wanted.answer)
        try:
            return await asyncio.wrap_future(wanted.answer)
        except EpisodeOver:
            return OVER


def mcp_server(find: Callable[[Any], Desk | None], briefing: str = "") -> Server[Any]:
    """`find` is given the HTTP request, if there is one."""

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        declared = desk.tools if (desk := find(context.request)) else []
        listed = [
            types.Tool(name=tool.name, description=tool.description, input_schema={"type": "object"} | tool.parameters)
            for tool in declared
        ]
        return types.ListToolsResult(tools=listed)

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        desk = find(context.request)
        result = await desk.call(params.name, params.arguments or {}) if desk else OVER
        return types.CallToolResult(content=[types.TextContent(text=as_text(result))], is_error=is_failure(result))

    return Server("turnsim", instructions=briefing or None, on_list_tools=list_tools, on_call_tool=call_tool)


def _is_loopback(host: str | None) -> bool:
    try:
        return ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return host == "localhost"


def _json(value: Json, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C is the command's


class ToolServer:
    """With no address, it takes a free port on loopback and gives each episode a path that cannot be guessed."""

    def __init__(self, address: str | None = None, known_as: str | None = None) -> None:
        host, _, port = (address or "0").rpartition(":")
        if not (port.isascii() and port.isdigit() and int(port) < 2**16):
            raise BadInput(f"'{address}' is not an address to serve at. Write a port, or HOST:PORT.")
        self.host, self.port, self.fixed = host.strip("[]") or LOOPBACK, int(port), address is not None
        self.known_as = known_as
        self.token = find_key(TOKEN)[1]
        local = _is_loopback(self.host) and (not known_as or _is_loopback(urlsplit(known_as).hostname))
        if (self.token or not local) and len(self.token) < SHORTEST:
            raise BadInput(f"Serving tools beyond this machine needs a token: set {TOKEN} to {SHORTEST}+ characters.")
        self.desks: dict[str, Desk] = {}
        self.mcp = mcp_server(self._find)
        self._mcp = StreamableHTTPSessionManager(self.mcp, json_response=True, stateless=True)
        base = "" if self.fixed else "/{episode}"
        self._routes = Starlette(
            routes=[
                Route(f"{base}/mcp", StreamableHTTPASGIApp(self._mcp), methods=["POST"]),
                Route(f"{base}/tools", self._list),
                Route(base + "/tools/{tool:path}", self._call, methods=["POST"]),
            ]
        )
        self._socket: socket.socket | None = None
        self._serving: tuple[_Uvicorn, asyncio.Task[None]] | None = None
        self._up = asyncio.Event()
        self._alone = asyncio.Lock()

    def bind(self) -> socket.socket:
        if not self._socket:
            try:
                family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
                self._socket = socket.create_server((self.host, self.port), family=family)
            except (OSError, TypeError) as error:  # the latter for a host name that cannot be encoded
                why = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
                raise BadInput(f"Cannot serve tools at {self.host}:{self.port}: {why}.") from None
        return self._socket

    @property
    def url(self) -> str:
        host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(self.host, self.host)
        return self.known_as or f"http://{f'[{host}]' if ':' in host else host}:{self.bind().getsockname()[1]}"

    async def _serve(self, server: _Uvicorn) -> None:
        async with self._mcp.run():
            self._up.set()
            await server.serve([self.bind()])

    @asynccontextmanager
    async def serving(self, desk: Desk) -> AsyncIterator[str]:
        """Yields the episode's address. A fixed one is held by one episode at a time."""
        if not self._serving:
            self.bind()
            config = uvicorn.Config(
                self._guarded,
                interface="asgi3",
                lifespan="off",
                ws="none",
                log_config=None,
                log_level="critical",
                proxy_headers=False,
                timeout_graceful_shutdown=1,
            )
            self._serving = (server := _Uvicorn(config)), asyncio.create_task(self._serve(server))
        await self._up.wait()
        name = "" if self.fixed else secrets.token_urlsafe(16)
        async with self._alone if self.fixed else asyncio.Lock():
            self.desks[name] = desk
            try:
                yield f"{self.url}/{name}".rstrip("/")
            finally:
                del self.desks[name]

    def _refusal(self, headers: Headers) -> Response | None:
        """A web page must not reach the tools, whether from its own origin or by a name that it has pointed here."""
        host = headers.get("host", "")
        if headers.get("origin", f"://{host}").partition("://")[2] != host:
            return _json({"error": "Requests from other origins are refused."}, 403)
        if self.token:
            sound = hmac.compare_digest(headers.get("authorization", "").encode(), f"Bearer {self.token}".encode())
            return None if sound else _json({"error": f"Send the header Authorization: Bearer <{TOKEN}>."}, 401)
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        return None if _is_loopback(name.lower()) else _json({"error": "This server answers only as localhost."}, 421)

    async def _guarded(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._refusal(Headers(scope=scope)) or self._routes)(scope, receive, send)

    def _find(self, request: Request) -> Desk | None:
        return self.desks.get(request.path_params.get("episode", ""))

    def _desk(self, request: Request) -> Desk:
        if desk := self._find(request):
            return desk
        raise HTTPException(404, "No episode is being played at this address.")

    async def _list(self, request: Request) -> Response:
        return _json({"tools": self._desk(request).tools})

    async def _call(self, request: Request) -> Response:
        """Whatever its outcome, a call's result is for the agent to read, so it comes with status 200."""
        desk, body = self._desk(request), bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BYTES:
                raise HTTPException(413, f"The arguments are larger than {MOST_BYTES // 2**20} MB.")
        return _json(await desk.call(request.path_params["tool"], bytes(body.strip()) or b"{}"))

    async def close(self) -> None:
        if self._serving:
            self._serving[0].should_exit = True
            await self._serving[1]
        if self._socket:
            self._socket.close()
