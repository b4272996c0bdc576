"""Runs a team's code in a thread and an event loop of its own, so that nothing it does can stop another episode."""

import asyncio
import contextvars
import ctypes
import queue
import threading
import uuid
from collections.abc import Callable, Sequence
from concurrent.futures import thread as pools
from contextlib import suppress
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables.config import var_child_runnable_config
from langsmith import tracing_context

from fake_tools.python_files import PythonFunction
from simulator.agents.outside import EpisodeOver, crash
from simulator.agents.shapes import Misshapen, Session, is_unfinished, outcome
from simulator.models.base import Message

MOST_STEPS = 10_000  # of the team's graph in one turn; the scenario's limits come long before


class AgentThread(threading.Thread):
    def __init__(
        self,
        source: PythonFunction,
        build: Callable[[], Any],
        watcher: BaseCallbackHandler,
        post: Callable[[object], None],
    ) -> None:
        super().__init__(name=f"turnsim {source}", daemon=True)
        self.source, self.build, self.watcher, self.post = source, build, watcher, post
        self.session: Session | None = None
        self.turns: queue.SimpleQueue[Sequence[Message] | None] = queue.SimpleQueue()
        self._waiting_in: asyncio.Task[Any] | None = None

    def run(self) -> None:
        # Every runnable that the agent invokes inherits this, whether or not it passes a config on.
        own_thread = {"thread_id": str(uuid.uuid4())}
        var_child_runnable_config.set(
            {"callbacks": [self.watcher], "recursion_limit": MOST_STEPS, "configurable": own_thread}
        )
        with suppress(BaseException), tracing_context(enabled=False), asyncio.Runner(loop_factory=_new_loop) as runner:
            try:
                self.session = Session(self._settled(runner, self.build()), self.post)
                while (news := self.turns.get()) is not None:
                    self.post(self.session.finish(self._settled(runner, self.session.start(news))))
            except Misshapen as error:
                self.post(crash(f"{self.source}: {error}"))
            except BaseException as error:  # sys.exit as well
                self.post(crash(self.source.blame(error)))

    def _settled(self, runner: asyncio.Runner, output: Any) -> Any:
        """Plain code runs outside any loop, so it is free to start one."""

        async def wait() -> Any:
            self._waiting_in = asyncio.current_task()
            return await outcome(output)

        while is_unfinished(output):
            output = runner.run(wait(), context=contextvars.copy_context())
        return output

    def stop(self, hung: bool) -> None:
        self.turns.put(None)
        if (task := self._waiting_in) and not task.done():
            with suppress(RuntimeError):  # its loop has just closed
                task.get_loop().call_soon_threadsafe(task.cancel)
        if hung and self.is_alive():
            # Ends a busy loop, which would slow every later episode.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident or 0), ctypes.py_object(EpisodeOver))
        # At exit Python waits for every pool's threads, even the daemons that a hung agent has left blocked.
        waited_for: Any = pools._threads_queues
        for worker in [ref() for ref in waited_for.keyrefs()]:
            if worker and worker.daemon:
                waited_for.pop(worker, None)


def _new_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    loop.set_exception_handler(lambda loop, context: None)  # what its tasks leave unsaid when they are cut off
    return loop
