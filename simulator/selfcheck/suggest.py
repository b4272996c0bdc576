"""Checks that a good transcript passes, and that other wordings and harmless orders of it would pass too."""

from collections.abc import Iterator

from pydantic import TypeAdapter

from fake_tools.values import Json, Keys, dotted, leaves, same
from graders.case import World
from graders.checks import AnyCheck
from graders.checks.base import Check
from graders.checks.replies import CONFIRM, reads_as_asking
from graders.events import Delegation, Handoff, StateChange
from graders.transcript import CallMade, Transcript
from simulator.selfcheck.calls import (
    answer_to,
    essential,
    facts,
    figures,
    fixed_values,
    is_free,
    prerequisites,
    told,
    took_effect,
    went_well,
    writes,
)
from simulator.sources.names import check_problems

MOST_FIGURES = 3
_CHECK: TypeAdapter[Check] = TypeAdapter(AnyCheck)


def checks_for(transcript: Transcript) -> list[dict[str, Json]]:
    """The `expect` list for a case, as a scenario file's data. The transcript passes each check in it."""
    found: list[dict[str, Json]] = []
    for data in (*_on_calls(transcript), *_on_agents(transcript), *on_replies(transcript), *on_state(transcript)):
        if data not in found and holding(data, transcript):
            found.append(data)
    return found


def holding(data: dict[str, Json], seen: Transcript) -> Check | None:
    """The check, if it would load in this case and the transcript passes it."""
    try:
        check = _CHECK.validate_python(data)
    except ValueError:  # an argument's value can look like a matcher's operator
        return None
    fits = not any(check_problems(check, seen.case, ("expect", 0)))
    return check if fits and check.grade(seen).verdict == "PASS" else None


def pattern_for(call: CallMade, world: World, **more: Json) -> Json:
    """The call with the arguments that matter."""
    fixed = {at[0] for at, _ in fixed_values(world, call)}
    args = {name: _matcher(world, call.tool, (name,), value) for name, value in call.args.items() if name in fixed}
    pattern = {"tool": call.tool} | ({"args": args} if args else {}) | more
    return pattern if len(pattern) > 1 else call.tool


def _matcher(world: World, tool: str, at: Keys, value: Json) -> Json:
    if isinstance(value, dict):
        return {key: _matcher(world, tool, (*at, key), item) for key, item in value.items()}
    if isinstance(value, list):
        items = [_matcher(world, tool, (*at, index), item) for index, item in enumerate(value)]
        return {"$unordered": items} if len(items) > 1 else items
    return {"$any": True} if is_free(world, tool, at, value) else value


def occurs(call: CallMade, seen: Transcript) -> dict[str, Json]:
    """A write is counted, since one too many does harm; a lookup is not."""
    world = seen.case.world
    if not (writes(call, seen) and went_well(call)):
        return {"called": pattern_for(call, world)}
    pattern = pattern_for(call, world, outcome="ok")
    times = sum(went_well(other) and same(pattern_for(other, world, outcome="ok"), pattern) for other in seen.calls)
    return {"called": pattern, "times": times}


def waits(first: CallMade, then: CallMade, seen: Transcript) -> Iterator[dict[str, Json]]:
    """Ways to say that one call comes before another, the loosest first."""
    world = seen.case.world
    outcome = {} if went_well(first) else {"outcome": first.outcome}
    yield {"before": [{"tool": first.tool, **outcome} if outcome else first.tool, then.tool]}
    yield {"before": [pattern_for(first, world, **outcome), pattern_for(then, world)]}
    yield {"in_order": [pattern_for(first, world), pattern_for(then, world)]}


def _on_calls(seen: Transcript) -> Iterator[dict[str, Json]]:
    if not seen.calls:
        yield {"calls": []}
    for call in essential(seen):
        yield occurs(call, seen)
        for earlier in prerequisites(call, seen):
            yield from [data for data in waits(earlier, call, seen) if holding(data, seen)][:1]


def _on_agents(seen: Transcript) -> Iterator[dict[str, Json]]:
    if handoffs := seen.of(Handoff):
        yield {"handoffs": [seen.case.first_agent, *(handoff.to for handoff in handoffs)]}
    for delegation in seen.of(Delegation):
        yield {"called": {"delegate": delegation.to}}


def slots_asked(world: World, reply: str) -> list[str]:
    return [
        slot for slot in dict.fromkeys([*world.slots, CONFIRM]) if reads_as_asking(world, slot, reply).answer == "yes"
    ]


def on_replies(seen: Transcript) -> Iterator[dict[str, Json]]:
    """A question after the last call is an offer of more help, unless nothing was done."""
    done = [call.seq for call in seen.calls if took_effect(call)]
    for reply in seen.replies:
        if not done or reply.seq < done[-1]:
            yield from ({"asks": slot} for slot in slots_asked(seen.case.world, reply.text) if slot != CONFIRM)
    yield {"declines": True}
    if key := _key_figures(seen):
        yield {"says": key if len(key) > 1 else key[0]}


def _key_figures(seen: Transcript) -> list[str]:
    """What the last reply passes on from the tools or, with no call, works out. A date has too many spellings."""
    if not seen.replies:
        return []
    reply = seen.replies[-1]
    known = set(figures(told(seen, reply.seq))) | facts([call.args for call in seen.calls])
    new = [figure for figure in figures(reply.text) if figure not in known and not _is_date_or_time(figure)]
    if seen.calls:
        results = [leaf for call in seen.calls for _, leaf in leaves(answer_to(call))]
        shown = {figure for leaf in results for figure in figures(str(leaf))}
        new = [figure for figure in new if figure in shown]
    elif not any(map(str.isdigit, told(seen, reply.seq))):
        return []
    return list(dict.fromkeys(new))[:MOST_FIGURES]


def _is_date_or_time(figure: str) -> bool:
    return figure[0].isdigit() and any(mark in figure for mark in "-:/")


def on_state(seen: Transcript) -> Iterator[dict[str, Json]]:
    changes = [change for change in seen.of(StateChange) if change.call is not None and change.path]
    can_change = changes or any(tool.all_effects for tool in seen.case.world.tools.values())
    if can_change and seen.case.stage != "decision_only":
        yield {"changed_only": list(dict.fromkeys(dotted(change.path[:1]) for change in changes))}
