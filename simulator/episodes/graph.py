"""The state machine. It alone decides who acts next.

START → user ⇄ agent ⇄ tools
         ↓       ⇅       ↓
        END      handoff ←
"""

from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

from graders.events import DelegateAnswer, Delegation, Handoff, Transition
from simulator.episodes.calls import count_repeat, run_calls
from simulator.episodes.episode import Ended, Episode, Thread
from simulator.episodes.untraced import untrace
from simulator.models.base import Conversation, Message


async def user(episode: Episode) -> str:
    if episode.service:
        await episode.service.read_state(episode)
    text = await episode.user.speak(episode)
    if text is None:
        # A history may stop at a question or a tool's result, which the agent has yet to answer.
        if not any(event.kind == "model" for event in episode.log.events):
            return "agent"
        if episode.service:
            episode.service.confirm_end(episode)
        return "end"
    episode.thread.conversation.add(Message("user", text))
    episode.last_call = None  # doing the same again for a new request is no loop
    return "agent"


async def agent(episode: Episode) -> str:
    if pending := await episode.actor.move(episode):
        episode.thread.pending = pending
        return "tools" if pending.calls else "handoff"
    return "handoff" if episode.delegated else _unless_decided(episode, "user")


async def tools(episode: Episode) -> str:
    pending = episode.thread.pending
    assert pending
    await run_calls(episode, pending)
    if pending.handoff or pending.delegations:
        return "handoff"
    episode.deliver_results()
    return _unless_decided(episode, "agent")


async def handoff(episode: Episode) -> str:
    """Passes the floor: to a delegate, back from one, or to the agent that takes over."""
    if episode.thread.pending is None:
        _take_answer(episode)
    else:
        _announce_delegations(episode)
    thread, log = episode.thread, episode.log
    pending = thread.pending
    assert pending
    simulating = episode.case.stage != "decision_only"
    if pending.waiting and simulating:
        delegation = pending.waiting[0][1]
        episode.threads.append(Thread(delegation.to, Conversation([Message("user", delegation.task)])))
    else:
        if call := pending.handoff:
            thread.agent, episode.last_call = pending.successor, None  # its successor's first call repeats nothing
            log.add(Handoff, thread.agent, pending.turn.seq, call.args.get("reason", ""))
            pending.results[call.id] = f"The conversation is now with {thread.agent}. You are {thread.agent}: go on."
        if simulating:
            episode.deliver_results()
    log.agent = episode.thread.agent
    return _unless_decided(episode, "agent")


def _announce_delegations(episode: Episode) -> None:
    pending = episode.thread.pending
    assert pending
    for call in pending.delegations:
        delegate = episode.actor.offer(episode).delegates[call.tool]
        pending.waiting.append((call, episode.log.add(Delegation, delegate, pending.turn.seq, call.args["task"])))
        count_repeat(episode, call)


def _take_answer(episode: Episode) -> None:
    answer = episode.threads.pop().conversation.messages[-1].text
    pending = episode.thread.pending
    assert pending
    call, delegation = pending.waiting.popleft()
    episode.log.add(DelegateAnswer, episode.thread.agent, delegation.seq, answer)
    pending.results[call.id] = answer


def _unless_decided(episode: Episode, node: str) -> str:
    return "end" if episode.case.stage == "decision_only" else node


NODES: dict[Callable[[Episode], Awaitable[str]], tuple[str, ...]] = {
    user: ("agent",),
    agent: ("user", "tools", "handoff"),
    tools: ("agent", "handoff"),
    handoff: ("agent",),
}


class State(TypedDict):
    episode: Episode


_GO_TO: dict[str, Command[str]] = {act.__name__: Command(goto=act.__name__) for act in NODES} | {
    "end": Command(goto=END)
}


def _node(act: Callable[[Episode], Awaitable[str]]) -> Any:
    async def node(state: State) -> Command[str]:
        episode, stop = state["episode"], None
        try:
            target = await act(episode)
        except Ended as ended:
            target, stop = "end", ended
        episode.log.add(Transition, act.__name__, target)
        if target == "end":
            episode.end(stop)
        return _GO_TO[target]

    return node


@cache
def state_machine() -> CompiledStateGraph[State, None, State, State]:
    """Compiled once, and shared by all episodes."""
    graph, nodes = StateGraph(State), {act.__name__: _node(act) for act in NODES}
    for act, targets in NODES.items():
        graph.add_node(act.__name__, nodes[act.__name__], destinations=(*targets, END))
    compiled = graph.add_edge(START, "user").compile(name="turnsim")
    untrace(compiled, nodes)
    return compiled


async def run_graph(episode: Episode) -> None:
    # The episode's own limits end it; LangGraph's only has to stay out of their way. The log is the only output.
    async for _ in state_machine().astream({"episode": episode}, {"recursion_limit": 10**9}, stream_mode=[]):
        pass
