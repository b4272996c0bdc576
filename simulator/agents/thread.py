"""Runs a team's code in a thread and an event loop of its own, so that nothing it does can stop another episode."""

import asyncio
import ctypes
import queue
import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from concurrent.futures import thread as pools
from contextlib import contextmanager, suppress
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables.config import var_child_runnable_config
from langsmith import tracing_context

from fake_tools.python_files import PythonFunction
from simulator.agents.outside import EpisodeOver, OutsideActor, crash, settle
from simulator.agents.shapes import Misshapen, Session, is_unfinished, outcome
from simulator.models.base import Message

MOST_STEPS = 10_000  # of the team's graph in one turn; the scenario's limits come long before
WIND_DOWN_SECONDS = 1

# Model libraries keep their connections for as long as the process lives, and each works only on the loop that made it.
_idle_loops: queue.LifoQueue[asyncio.AbstractEventLoop] = queue.LifoQueue()


@contextmanager
def _borrowed_loop() -> Iterator[asyncio.AbstractEventLoop]:
    try:
        loop = _idle_loops.get_nowait()
    except queue.Empty:
        loop = asyncio.new_event_loop()
        loop.set_exception_handler(lambda loop, context: None)  # what tasks leave unsaid when they are cut off
    yield loop
    if left := asyncio.all_tasks(loop):
        for task in left:
            task.cancel()
        loop.run_until_complete(asyncio.wait(left))
    _idle_loops.put(loop)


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
        self._ended: Future[None] = Future()
        self._waiting_in: asyncio.Task[Any] | None = None

    def run(self) -> None:
        # Every runnable that the agent invokes inherits this, whether or not it passes a config on.
        own_thread = {"thread_id": str(uuid.uuid4())}
        var_child_runnable_config.set(
            {"callbacks": [self.watcher], "recursion_limit": MOST_STEPS, "configurable": own_thread}
        )
        with suppress(BaseException), tracing_context(enabled=False), _borrowed_loop() as loop:
            try:
                self.session = Session(self._settled(loop, self.build()), self.post)
                while (news := self.turns.get()) is not None:
                    finished = self.session.finish(self._settled(loop, self.session.start(news)))
                    if left := asyncio.all_tasks(loop):  # a call that it did not wait for is a part of this turn
                        loop.run_until_complete(asyncio.wait(left, timeout=OutsideActor.together))
                    self.post(finished)
            except Misshapen as error:
                self.post(crash(f"{self.source}: {error}"))
            except BaseException as error:  # sys.exit as well
                self.post(crash(self.source.blame(error)))
        settle(self._ended)

    def _settled(self, loop: asyncio.AbstractEventLoop, output: Any) -> Any:
        """Plain code runs outside any loop, so it is free to start one."""
        while is_unfinished(output):
            self._waiting_in = loop.create_task(outcome(output))
            output = loop.run_until_complete(self._waiting_in)
        return output

    async def stop(self) -> None:
        self.turns.put(None)
        if (task := self._waiting_in) and not task.done():
            task.get_loop().call_soon_threadsafe(task.cancel)
        _leave_daemons()
        await asyncio.wait([asyncio.wrap_future(self._ended)], timeout=WIND_DOWN_SECONDS)
        if self.is_alive() and not self._ended.done():
            # Ends a busy loop, which would slow every later episode.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident or 0), ctypes.py_object(EpisodeOver))


def _leave_daemons() -> None:
    """At exit Python waits for every pool's threads, even the daemons that a hung agent has left blocked."""
    waited_for: Any = pools._threads_queues
    for worker in [ref() for ref in waited_for.keyrefs()]:
        if worker and worker.daemon:
            waited_for.pop(worker, None)
