"""Runs a compiled graph's nodes without LangChain's callback machinery, which is a third of the cost of a step.

LangGraph still schedules each step and routes each `Command`. This sets one attribute that is not part of its public
interface, `PregelNode.node`: pyproject.toml bounds the version, and tests/core/test_graph.py guards it.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from langchain_core.runnables import Runnable, RunnableConfig
from langgraph.pregel import Pregel


class Untraced(Runnable[Any, Any]):
    def __init__(self, act: Callable[[Any], Awaitable[Any]], writers: list[Any]) -> None:
        self.act, self.writers = act, writers

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        raise TypeError("the graph runs only with await")

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        command = await self.act(input)
        for writer in self.writers:
            writer.func(command, config)
        return command


def untrace(graph: Pregel[Any, Any, Any, Any], nodes: dict[str, Callable[[Any], Awaitable[Any]]]) -> None:
    for name, act in nodes.items():
        graph.nodes[name].node = Untraced(act, graph.nodes[name].flat_writers)
