"""HTTP for the providers whose bodies we write and read ourselves."""

import ssl
import urllib.request
from collections.abc import AsyncIterator, Callable
from typing import cast

import httpx2

from simulator.errors import BadInput
from simulator.models.providers.reading import MOST_BYTES, Refusal, Reply, Unreadable

# Local servers close an idle connection after five seconds; a request sent just then would be lost.
ONE_CONNECTION = httpx2.Limits(max_connections=1, keepalive_expiry=4)
CONNECT_SECONDS = 15
KEPT_OF_OVERSIZE = 2000


class Connections(httpx2.AsyncBaseTransport, httpx2.BaseTransport):
    """Keep-alive connections to one server, as many as are needed at once.

    httpx's own pool inspects every connection twice a request, which at hundreds of them costs more than all the rest.
    It is a BaseTransport only because the Gemini library also builds a blocking client on it, which is never used.
    """

    def __init__(self, address: str) -> None:
        url = httpx2.URL(address)
        secure = url.scheme == "https"
        # Loading the certificates is slow, and plain HTTP has no use for them.
        self.tls = httpx2.create_ssl_context() if secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        # A proxy only tunnels HTTPS. It could read plain HTTP, key and all, so that always goes direct.
        self._proxy = system_proxy(url.host) if secure else None
        self._all: list[httpx2.AsyncHTTPTransport] = []
        try:
            self._idle = [self._open()]
        except (ValueError, ImportError, httpx2.InvalidURL):
            raise BadInput("The proxy in HTTPS_PROXY or ALL_PROXY cannot be used. Name an http:// proxy.") from None

    def _open(self) -> httpx2.AsyncHTTPTransport:
        self._all.append(httpx2.AsyncHTTPTransport(verify=self.tls, limits=ONE_CONNECTION, proxy=self._proxy))
        return self._all[-1]

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        connection = self._idle.pop() if self._idle else self._open()
        try:
            response = await connection.handle_async_request(request)
        except BaseException:
            self._idle.append(connection)
            raise
        response.stream = Lent(cast(httpx2.AsyncByteStream, response.stream), lambda: self._idle.append(connection))
        return response

    async def aclose(self) -> None:
        for connection in self._all:
            await connection.aclose()


class Lent(httpx2.AsyncByteStream):
    """A response's body, which hands its connection back when it is closed."""

    def __init__(self, stream: httpx2.AsyncByteStream, hand_back: Callable[[], None]) -> None:
        self._stream = stream
        self._hand_back = hand_back

    def __aiter__(self) -> AsyncIterator[bytes]:
        return aiter(self._stream)

    async def aclose(self) -> None:
        await self._stream.aclose()
        self._hand_back()


def system_proxy(host: str) -> str | None:
    proxies = urllib.request.getproxies()
    proxy = proxies.get("https") or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


class Endpoint:
    """One address that takes POSTs."""

    def __init__(self, client: httpx2.AsyncClient, url: str, headers: dict[str, str], timeout: float) -> None:
        self._client = client
        self._url = httpx2.URL(url)
        self._headers = httpx2.Headers(headers)
        # Shorter than the attempt's deadline, so that a host that is not there is told from a model that is slow.
        self._extensions = {"timeout": {"connect": min(CONNECT_SECONDS, timeout * 0.9)}}

    async def post(self, body: bytes, reply: Reply) -> None:
        request = httpx2.Request("POST", self._url, headers=self._headers, content=body, extensions=self._extensions)
        try:
            # A redirect would carry the key and the conversation to a host that the user did not name.
            response = await self._client.send(request, stream=True, follow_redirects=False)
            reply.status, reply.headers = response.status_code, response.headers
            await receive(response, reply)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            raise Refusal("unreachable", f"no connection: {cause(error)}") from None
        except (httpx2.RequestError, httpx2.InvalidURL, ssl.SSLError) as error:
            raise Refusal("busy", f"the connection broke: {cause(error)}") from None


def cause(error: BaseException) -> str:
    """Network errors often have no text, or come in a group."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return str(error) or type(error).__name__


async def receive(response: httpx2.Response, reply: Reply) -> None:
    received = bytearray()
    try:
        async for chunk in response.aiter_bytes():
            received += chunk
            if len(received) > MOST_BYTES:
                del received[KEPT_OF_OVERSIZE:]
                raise Unreadable(f"the response is larger than {MOST_BYTES // 2**20} MB")
    finally:
        reply.body = bytes(received)
        await response.aclose()
