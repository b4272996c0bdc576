"""Serves the report on the loopback interface, and records the decisions made on it."""

import secrets
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from threading import Lock

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from simulator.errors import BadInput
from simulator.reports.details import Details, recording
from simulator.reports.page import report_page
from simulator.reports.summary import Summary, summarise
from simulator.reports.write import explaining_write_errors, write_reports
from simulator.review.decisions import Decision, add_decisions, recorded_decisions
from simulator.runs.folder import RESULTS, Run
from simulator.runs.records import Key, Result

HOST = "127.0.0.1"
LONGEST_BODY = 2**17
HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "X-Frame-Options": "DENY"}


class Desk:
    """One run under review."""

    def __init__(self, run: Run, reviewer: str, warn: Callable[[str], None]) -> None:
        self.run, self.reviewer, self.warn = run, reviewer, warn
        self._lock = Lock()
        self._seen: object = None
        self._summary: Summary
        self._offsets: dict[Key, int] = {}
        self.refresh()

    def refresh(self) -> Summary:
        """Catch up with the folder, which a run that is still going or an import may have added to."""
        with self._lock:
            now = (self.run.path / RESULTS).stat().st_size, recorded_decisions(self.run)
            if now != self._seen:
                self.run = Run(self.run.path) if self.run.info.settings.sweep else self.run  # a sweep adds cases
                self._offsets = self.run.offsets()
                self._summary = self._rewritten() if self._seen else summarise(self.run)
                self._seen = now
            return self._summary

    def _rewritten(self) -> Summary:
        try:
            with explaining_write_errors():
                return write_reports(self.run)
        except BadInput as error:
            self.warn(f"{error} The decisions are saved; `turnsim report` rebuilds the reports.")
            return summarise(self.run)

    def automatic(self, key: Key) -> Result:
        if key[:2] not in self.run.cases:
            raise BadInput("the run has no such episode")
        (result,) = self.run.results([key], self._offsets)
        return result

    def page(self, request: Request) -> Response:
        return HTMLResponse("".join(report_page(self.refresh(), self.reviewer)))

    def episode(self, request: Request) -> Response:
        asked = request.query_params
        key = msgspec.convert([asked.get(name) for name in Key._fields], Key, strict=False)
        result = self.automatic(key)
        details = Details(self.run, msgspec.Raw).of(result, recording(self.run, result))
        return Response(details, media_type="application/json")

    async def decide(self, request: Request) -> Response:
        if int(request.headers.get("content-length", LONGEST_BODY + 1)) > LONGEST_BODY:
            return PlainTextResponse("a decision must state its length, and be short", 413)
        decision = await run_in_threadpool(self._record, msgspec.json.decode(await request.body(), type=Decision))
        return Response(msgspec.json.encode(decision), 201, None, "application/json", BackgroundTask(self.refresh))

    def _record(self, decision: Decision) -> Decision:
        """It must stand even if an imported one came from a clock that runs fast."""
        earlier = (other.at + timedelta(milliseconds=1) for other in recorded_decisions(self.run).get(decision.key, ()))
        decision = msgspec.structs.replace(decision, at=max([datetime.now(UTC), *earlier]))
        add_decisions(self.run, [decision], [self.automatic(decision.key)])
        return decision


def build_app(desk: Desk, port: int, token: str) -> Starlette:
    """Host stops a rebound domain, Origin another site's page, and the token another user of this machine."""
    hosts = {f"{HOST}:{port}", f"localhost:{port}"}

    async def guard(request: Request, onward: RequestResponseEndpoint) -> Response:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        ours = origin == f"http://{host}" or (origin is None and request.method == "GET")
        given = request.scope["path"].removeprefix("/").partition("/")[0]
        if host not in hosts or not ours or not secrets.compare_digest(given.encode(), token.encode()):
            return PlainTextResponse("Open the address that `turnsim review` printed.", 403, HEADERS)
        response = await onward(request)
        response.headers.update(HEADERS)
        return response

    def refuse(request: Request, error: Exception) -> Response:
        return PlainTextResponse(str(error), 400)

    routes = [
        Route(f"/{token}/", desk.page),
        Route(f"/{token}/episode", desk.episode),
        Route(f"/{token}/decisions", desk.decide, methods=["POST"]),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(BaseHTTPMiddleware, guard)],
        exception_handlers=dict.fromkeys((BadInput, msgspec.DecodeError, UnicodeError), refuse),
    )


@contextmanager
def listening(desk: Desk, port: int) -> Iterator[tuple[uvicorn.Server, socket.socket, str]]:
    """A server that is yet to be run, its socket, and its address. Port 0 takes a free one."""
    try:
        listener = socket.create_server((HOST, port))
    except OSError:
        raise BadInput(f"port {port} is in use or not allowed; leave out --port to get a free one") from None
    with listener:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        config = uvicorn.Config(build_app(desk, port, token), log_config=None, lifespan="off", proxy_headers=False)
        yield uvicorn.Server(config), listener, f"http://{HOST}:{port}/{token}/"
