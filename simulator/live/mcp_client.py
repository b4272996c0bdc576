"""A connection to a team's MCP server."""

import asyncio
import os
import shlex
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import TextIO, TypeVar

import httpx2
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from fake_tools.contracts import Reply
from fake_tools.values import Json, shorten
from simulator.errors import BadInput
from simulator.live.answers import ServiceBroke, Unreachable, value_of
from simulator.models.base import Declaration
from simulator.models.providers.connections import Connections, cause
from simulator.secrets import scrub
from simulator.settings import is_url

T = TypeVar("T")
START_SECONDS = 60  # `npx` and `uvx` may have to fetch the server first
MOST_TOOLS = 10_000


def command_words(line: str, windows: bool = os.name == "nt") -> list[str]:
    """No shell runs it. On Windows a backslash or an apostrophe is part of a path."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if windows:
        words.escape, words.quotes = "", '"'
    return list(words)


class McpConnection:
    """To a URL, or to a command that is started for it. `extras` are headers for the one, variables for the other."""

    def __init__(self, target: str | list[str], extras: Mapping[str, str] | None = None) -> None:
        self.target, self.extras = target, dict(extras or {})
        self._holder: asyncio.Task[None] | None = None
        self._client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._closing = asyncio.Event()

    @asynccontextmanager
    async def _connected(self, complaints: TextIO) -> AsyncIterator[Client]:
        async with AsyncExitStack() as stack:
            if isinstance(self.target, str):
                http = httpx2.AsyncClient(transport=Connections(self.target), headers=self.extras, timeout=None)
                transport = streamable_http_client(self.target, http_client=await stack.enter_async_context(http))
            else:
                server = StdioServerParameters(command=self.target[0], args=self.target[1:], env=self.extras)
                transport = stdio_client(server, complaints)
            yield await stack.enter_async_context(Client(transport, validate_tool_results=False))

    async def _hold(self) -> None:
        """The library must be entered and left by one task, and every node of the graph is a task of its own."""
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as complaints:
            try:
                async with self._connected(complaints) as client:
                    self._client.set_result(client)
                    await self._closing.wait()
            except Exception as error:  # the transports have exceptions of their own
                if not self._client.done():
                    complaints.seek(0)
                    last = "".join(f"; it said: {shorten(scrub(line))}" for line in complaints.read().splitlines()[-1:])
                    self._client.set_exception(Unreachable(f"no connection to the MCP server: {cause(error)}{last}"))

    async def _ask(self, question: Callable[[Client], Awaitable[T]], seconds: float) -> T:
        self._holder = self._holder or asyncio.create_task(self._hold())
        if not (await asyncio.wait([self._client], timeout=START_SECONDS))[0]:
            raise Unreachable(f"the MCP server did not start within {START_SECONDS} s")
        client = self._client.result()
        try:
            return await asyncio.wait_for(question(client), seconds)
        except TimeoutError:
            raise ServiceBroke(f"the MCP server gave no answer within {seconds:g} s") from None
        except Exception as error:  # as above
            raise ServiceBroke(f"the MCP server failed: {cause(error)}") from error

    async def tools(self) -> list[Declaration]:
        async def every_page(client: Client) -> list[Declaration]:
            found: list[Declaration] = []
            cursor = None
            while len(found) <= MOST_TOOLS:
                page = await client.list_tools(cursor=cursor)
                found += [Declaration(tool.name, tool.description or "", tool.input_schema) for tool in page.tools]
                if not (cursor := page.next_cursor):
                    return found
            raise ValueError(f"it lists more than {MOST_TOOLS} tools")

        return await self._ask(every_page, START_SECONDS)

    async def call(self, tool: str, args: dict[str, Json], seconds: float) -> Reply:
        async def answer(client: Client) -> Reply:
            try:
                return _reply(await client.call_tool(tool, args))
            except MCPError as error:
                if error.code != types.INVALID_PARAMS:
                    raise
                return Reply(error=scrub(error.message))

        return await self._ask(answer, seconds)

    async def close(self) -> None:
        if self._holder:
            self._closing.set()
            if not self._client.done():
                self._holder.cancel()
            await asyncio.wait([self._holder])


def _reply(result: types.CallToolResult) -> Reply:
    data = result.structured_content
    if data is None or result.is_error:
        texts = (part.text if isinstance(part, types.TextContent) else f"[{part.type}]" for part in result.content)
        parts = [value_of(text) for text in texts]
        data = parts[0] if len(parts) == 1 else parts
    else:
        # The official SDK puts whatever is not an object under this one key.
        data = value_of(data["result"] if isinstance(data, dict) and data.keys() == {"result"} else data)
    return Reply(error=data) if result.is_error else Reply(returns=data)


async def list_tools(target: str) -> list[Declaration]:
    """The tools of the server at a URL, or of the one that a command line starts. Raises BadInput."""
    try:
        where = target if is_url(target) else command_words(target)
    except ValueError as error:
        raise BadInput(f"the MCP server's command cannot be read: {error}") from None
    if not where:
        raise BadInput("name an MCP server by its URL, or by the command that starts it")
    connection = McpConnection(where)
    try:
        return await connection.tools()
    except ServiceBroke as error:
        raise BadInput(str(error)) from None
    finally:
        await connection.close()
