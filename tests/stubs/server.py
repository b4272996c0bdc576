"""The HTTP side of a stub. It owns its sockets, because it has to break the protocol on demand."""

import asyncio
import contextlib
import socket
import threading
import traceback
from collections import deque

import h11
import msgspec

from tests.stubs.answers import Asked, Raw, Rejected


class Stub:
    """A subclass has `failures`, and says how to `read` a request, `write` a step and word an `error`."""

    def __init__(self, *queue, answer=None, latency=0.0, port=0, keep=True):
        self.queue = deque(queue)
        self.answer = answer  # used once the queue is empty; it may be changed at any time
        self.latency = latency  # seconds, or a function of the request
        self.keep = keep  # False keeps memory flat in a long benchmark: `requests` stays empty
        self.requests = []
        self.rejections = []  # each rule that a request broke
        self.count = self.bytes_received = self.connections = self.in_flight = self.most_in_flight = 0
        self._socket = socket.create_server(("127.0.0.1", port), backlog=2048)
        self.origin = f"http://127.0.0.1:{self._socket.getsockname()[1]}"

    @property
    def options(self):
        """The command-line options that point a run here."""
        return ["--model", self.model, "--base-url", self.url]

    def __enter__(self):
        self._ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)
        self._thread.start()
        self._ready.wait()
        return self

    def __exit__(self, *_):
        if self._thread.is_alive():  # a test may stop the server early
            self._loop.call_soon_threadsafe(self._closing.set)
            self._thread.join()

    async def _serve(self):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._talk, sock=self._socket, backlog=2048)
        self._ready.set()
        await self._closing.wait()
        server.close()

    async def _talk(self, reader, writer):
        self.connections += 1
        writer.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with (
            contextlib.closing(writer),
            contextlib.suppress(ConnectionError, h11.RemoteProtocolError, asyncio.CancelledError),
        ):
            while (asked := await receive(reader)) and await self._reply(asked, reader, writer):
                pass

    async def _reply(self, asked, reader, writer):
        """Returns whether the connection stays open."""
        self.count += 1
        self.bytes_received += len(asked.body)
        if self.keep:
            self.requests.append(asked)
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            raw = self._decide(asked)
            if delay := self.latency(asked) if callable(self.latency) else self.latency:
                await asyncio.sleep(delay)
            await deliver(raw, asked, reader, writer)
        finally:
            self.in_flight -= 1
        return raw.delivery == "whole"

    def _decide(self, asked):
        try:
            self.read(asked)
            if not (self.queue or self.answer):
                raise Rejected("The stub has no answer left.")
            step = self.queue.popleft() if self.queue else self.answer(asked)
            if isinstance(step, Raw):
                return step
            return self.failures[step["fail"]] if "fail" in step else self.write(step, asked)
        except Rejected as rejected:
            self.rejections.append(str(rejected))
            return rejected.reply or self.error(400, str(rejected))
        except Exception:  # a request of the wrong shape, or a fault in the test's own function
            self.rejections.append(traceback.format_exc())
            return self.error(400, self.rejections[-1])


async def receive(reader):
    """The next request, or None when the client has left."""
    parser, head, body = h11.Connection(h11.SERVER), None, []
    while not isinstance(event := parser.next_event(), h11.EndOfMessage):
        if event is h11.NEED_DATA:
            parser.receive_data(await reader.read(1 << 20))
        elif isinstance(event, h11.Request):
            head = event
        elif isinstance(event, h11.Data):
            body.append(event.data)
        else:
            return None
    headers = {name.decode(): value.decode() for name, value in head.headers}
    return Asked(head.method.decode(), head.target.decode(), headers, b"".join(body))


async def deliver(raw, asked, reader, writer):
    if raw.delivery == "hang":
        await reader.read()
    if raw.delivery in ("hang", "drop"):
        return
    body = raw.body if isinstance(raw.body, bytes) else msgspec.json.encode(raw.body)
    asked.status, asked.reply = raw.status, body
    headers = {"content-type": "application/json", "content-length": len(body), **raw.headers}
    lines = [f"HTTP/1.1 {raw.status} Stub", *(f"{name}: {value}" for name, value in headers.items()), "", ""]
    head = "\r\n".join(lines).encode()
    if raw.delivery == "drip":
        writer.write(head)
        for byte in body:
            writer.write(bytes([byte]))
            await writer.drain()
            await asyncio.sleep(0.02)
    else:
        writer.write(head + (body[: len(body) // 2] if raw.delivery == "cut" else body))
        await writer.drain()
