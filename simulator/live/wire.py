"""Turns a call into a request to a real service. What a model wrote stays a value: it never shapes the request."""

import asyncio
import re
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode

import httpx2
import msgspec

from fake_tools.contracts import Reply
from fake_tools.endpoints import VARIABLE, Address
from fake_tools.templates import render
from fake_tools.values import Json, as_list, as_text, brief, shorten
from simulator.episodes.log import storable
from simulator.live.answers import ServiceBroke, Unreachable, value_of
from simulator.live.plan import expanded
from simulator.models.providers import reading
from simulator.models.providers.connections import Connections, cause, receive
from simulator.settings import is_url

if TYPE_CHECKING:
    from simulator.live.mcp_client import McpConnection

_EXPRESSION = re.compile(r"(\{\{.*?\}\})", re.DOTALL)
_ARGUMENT = re.compile(r"args(?:\.|\[['\"])(\w+)")
_SENDABLE = re.compile(r"[ -~]*")


class Unsendable(Exception):
    """An argument cannot go where the endpoint puts it. The agent is told so, and nothing is sent."""


def _filled(text: str, names: dict[str, Json], guard: Callable[[str, str], str]) -> str:
    """`guard` is given each value and the text before it. Variables are read in the author's text alone."""
    done = ""
    for index, piece in enumerate(_EXPRESSION.split(text)):
        done += guard(as_text(render(piece, names)), done) if index % 2 else expanded(piece)
    return done


def _in_url(value: str, before: str) -> str:
    # Many servers decode %2F before they route, so quoting is not enough in a path.
    if "?" not in before and (not value.strip(". ") or re.search(r"[/\\]|%(2e|2f|5c|25)|^\.\.;", value, re.IGNORECASE)):
        raise Unsendable(f"{brief(value)} cannot be part of an address")
    return quote(value, safe="")


def _in_header(value: str, before: str) -> str:
    if not _SENDABLE.fullmatch(value):
        raise Unsendable(f"{brief(value)} cannot be sent in a header")
    return value


def _headers(address: Address, names: dict[str, Json]) -> dict[str, str]:
    headers = {name: _filled(value, names, _in_header).strip() for name, value in address.headers.items()}
    for name, value in headers.items():
        if not _SENDABLE.fullmatch(value):
            raise Unreachable(f"the header {name} holds a character that no header may")
    return headers


def _body(written: Json, names: dict[str, Json]) -> Json:
    if isinstance(written, dict):
        return {key: _body(item, names) for key, item in written.items()}
    if isinstance(written, list):
        return [_body(item, names) for item in written]
    if isinstance(written, str) and VARIABLE.search(written):
        return _filled(written, names, lambda value, before: value)
    return render(written, names)


class Wires:
    """One episode's connections."""

    def __init__(self) -> None:
        self._hosts: dict[tuple[str, bytes], Connections] = {}
        self._servers: dict[bytes, McpConnection] = {}

    async def send(self, address: Address, tool: str, payload: Json, names: dict[str, Json], method: str) -> Reply:
        """`payload` and `method` are used unless the address has its own."""
        try:
            payload = _body(address.body, names) if address.has("body") else payload
            if address.mcp:
                server = self._server(address.mcp, address, names)
                return await server.call(address.tool or tool, payload or {}, address.timeout)
            return await self._http(address, address.method or method, payload, names)
        except Unsendable as error:
            return Reply(error=f"{error}. Nothing was sent.")

    def _server(self, target: str, address: Address, names: dict[str, Json]) -> "McpConnection":
        from simulator.live.mcp_client import McpConnection, command_words

        where: str | list[str]
        if is_url(where := expanded(target)):
            extras = _headers(address, names)
        else:
            where = [expanded(word) for word in command_words(target)]
            extras = {name: expanded(value) for name, value in address.env.items()}
        if (key := msgspec.json.encode([where, extras])) not in self._servers:
            self._servers[key] = McpConnection(where, extras)
        return self._servers[key]

    async def _http(self, address: Address, method: str, payload: Json, names: dict[str, Json]) -> Reply:
        assert address.url
        try:
            url = httpx2.URL(_filled(address.url, names, _in_url))
        except httpx2.InvalidURL as error:
            raise Unreachable(f"{address.url} does not give a web address: {error}") from None
        if url.scheme not in ("http", "https") or not url.host:
            raise Unreachable(f"{address.url} does not give an address that starts with http:// or https://")
        headers, content = httpx2.Headers({"Accept": "application/json"}), None
        if isinstance(payload, dict) and not address.has("body"):
            placed = _ARGUMENT.findall(address.url)
            payload = {name: value for name, value in payload.items() if name not in placed}
        if method in ("GET", "DELETE") and not address.has("body"):
            given = payload.items() if isinstance(payload, dict) else ()
            pairs = [(k, as_text(v)) for k, vs in given if k not in url.params for v in as_list(vs) if v is not None]
            url = url.copy_with(query=b"&".join(filter(None, [url.query, urlencode(pairs).encode()])) or None)
        else:
            headers["Content-Type"], content = "application/json", msgspec.json.encode(payload)
        headers.update(_headers(address, names))
        if (host := (url.scheme, url.netloc)) not in self._hosts:
            self._hosts[host] = Connections(str(url))
        request = httpx2.Request(method, url, headers=headers, content=content)
        return _reply(*await exchange(self._hosts[host], request, address.timeout))

    async def close(self) -> None:
        for connections in self._hosts.values():
            await connections.aclose()
        for server in self._servers.values():
            await server.close()


async def exchange(connections: Connections, request: httpx2.Request, seconds: float | None) -> tuple[int, str]:
    """The status and the text of the answer. Sent once, with no redirect followed and no cookie kept."""
    reply = reading.Reply()
    try:
        async with asyncio.timeout(seconds):
            response = await connections.handle_async_request(request)
            await receive(response, reply)
    except (httpx2.ConnectError, httpx2.ProxyError) as error:
        raise Unreachable(f"no connection: {cause(error)}") from None
    except TimeoutError:
        raise ServiceBroke(f"no answer came within {seconds:g} s") from None
    except (httpx2.RequestError, reading.Unreadable, OSError) as error:
        raise ServiceBroke(f"the answer broke off: {cause(error)}") from None
    if 300 <= response.status_code < 400:
        raise ServiceBroke(f"HTTP {response.status_code}: a redirect, which is not followed")
    try:
        text = storable(reply.body.decode(response.charset_encoding or "utf-8", "replace"))
    except (LookupError, ValueError):
        raise ServiceBroke(f"the answer is in an unknown charset, {brief(response.charset_encoding)}") from None
    return response.status_code, text.removeprefix("\ufeff")


def _reply(status: int, text: str) -> Reply:
    said = value_of(text)
    if status < 300:
        return Reply(returns=said) if text.strip() else Reply()
    message = f"HTTP {status}: {shorten(as_text(said), 2000) or 'no message'}"
    if status == 401:  # our own credentials, which the agent can do nothing about
        raise Unreachable(message)
    return Reply(error=message)
