"""A response, sorted into what the graph has to do about it."""

from collections import deque
from dataclasses import dataclass, field

from fake_tools.schemas import Arguments
from fake_tools.values import Json, shorten
from graders.case import World
from graders.events import Call, Delegation, ModelTurn
from simulator.episodes.menus import DELEGATION, HANDOFF, Offer


@dataclass(slots=True)
class Pending:
    """A response whose calls are being answered."""

    turn: ModelTurn
    calls: list[tuple[Call, str]] = field(default_factory=list)  # for tools, each with what makes it invalid
    handoff: Call | None = None
    successor: str = ""  # the agent that the handoff is to
    delegations: list[Call] = field(default_factory=list)
    waiting: deque[tuple[Call, Delegation]] = field(default_factory=deque)  # delegations not yet answered
    results: dict[str, Json] = field(default_factory=dict)  # by call id


def sort_calls(world: World, offer: Offer, turn: ModelTurn) -> Pending:
    """Tell tool calls, delegations and the handoff apart. Whatever is invalid counts as a tool call."""
    pending = Pending(turn)
    for call in turn.response.calls:
        if call.tool in offer.handoffs:
            why = "Only one handoff at a time." if pending.handoff else _misfit(call, HANDOFF)
        elif call.tool in offer.delegates:
            why = _misfit(call, DELEGATION)
        else:
            pending.calls.append((call, why_invalid(world, offer, call)))
            continue
        if why:
            pending.calls.append((call, why))
        elif call.tool in offer.handoffs:
            pending.handoff, pending.successor = call, offer.handoffs[call.tool]
        else:
            pending.delegations.append(call)
    return pending


def why_invalid(world: World, offer: Offer, call: Call) -> str:
    """Empty for a sound call to one of the tools on offer."""
    if call.tool in offer.tools:
        return _misfit(call, world.tools[call.tool].arguments)
    names = ", ".join(tool.name for tool in offer.menu.tools) or "none"
    return f"You have no tool named {shorten(call.tool, 80)}. Your tools: {names}."


def _misfit(call: Call, arguments: Arguments) -> str:
    problems = arguments.problems(call.args)
    return f"Invalid arguments: {'; '.join(problems[:5]).rstrip('.')}. Correct them and call again." if problems else ""
