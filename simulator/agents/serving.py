"""Runs `turnsim serve`, from the first call to the run folder."""

import asyncio
import signal
from pathlib import Path
from typing import TextIO

from graders.case import Case
from simulator.agents.served import ServedActor, serve_stdio, without_replies
from simulator.agents.tool_server import ToolServer
from simulator.errors import BadInput, RunStopped
from simulator.reports.screen import new_console, plain
from simulator.runs.cast import Cast
from simulator.runs.folder import Run
from simulator.runs.runner import Runner
from simulator.runs.start import start_run
from simulator.settings import Settings

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


def serve_case(case: Case, settings: Settings, out: Path, replies: bool, stdout: TextIO) -> Run:
    server = ToolServer(settings.tools_at) if settings.tools_at else None
    if server:
        server.bind()
    run, cast = start_run([case if replies else without_replies(case)], settings, out)
    with run.writing():
        try:
            asyncio.run(_serve(run, cast, server, replies, stdout))
        except RunStopped as stop:
            raise BadInput(str(stop)) from None
    return run


async def _serve(run: Run, cast: Cast, server: ToolServer | None, replies: bool, stdout: TextIO) -> None:
    (case,) = run.cases.values()
    actor = cast.agent = ServedActor(case, cast.model, replies)
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in STOP_SIGNALS:  # a client that has left may send one while the reports are being written
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stopped.set))
    playing = asyncio.create_task(Runner(run, cast).finish())
    stopping = asyncio.create_task(stopped.wait())
    await asyncio.wait([playing, asyncio.create_task(actor.opened.wait())], return_when=asyncio.FIRST_COMPLETED)
    if actor.working:
        console = new_console()
        console.print(plain(actor.desk.briefing), soft_wrap=True)
        if server:
            server.mcp.instructions = actor.desk.briefing
            async with server.serving(actor.desk) as url:
                console.print(plain(f"\nMCP:  {url}/mcp\nHTTP: {url}/tools\nPress Ctrl-C to grade."), soft_wrap=True)
                await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
            await server.close()
        else:
            console.print("\nServing MCP over stdio. Close the connection or press Ctrl-C to grade.")
            talking = asyncio.create_task(serve_stdio(actor.desk, stdout))
            await asyncio.wait([talking, stopping], return_when=asyncio.FIRST_COMPLETED)
    actor.leave()
    await playing
