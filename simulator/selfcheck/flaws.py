"""Flawed agents that do the reference's work badly."""

from collections.abc import Iterator, Sequence
from functools import partial

from fake_tools.state import differences
from fake_tools.values import Json, brief, dotted, same
from graders.case import ScriptedCall
from graders.events import DELEGATION_PREFIX, HANDOFF_PREFIX, Delegation, Handoff
from graders.transcript import CallMade, Transcript
from simulator.selfcheck.agent import Flaw, Line, edited, followed_by, replaced, scripted
from simulator.selfcheck.calls import (
    adds_each_time,
    alike,
    answer_to,
    changes_by,
    essential,
    fixed_values,
    got_through_more,
    prerequisites,
    repeats_of,
    took_effect,
    writes,
)
from simulator.selfcheck.suggest import occurs, pattern_for, waits
from simulator.selfcheck.values import wrong_value


def _needed(call: CallMade, good: Transcript) -> Iterator[dict[str, Json]]:
    """Ways to demand a call, the loosest first."""
    world = good.case.world
    yield occurs(call, good)
    yield {"called": pattern_for(call, world, outcome=call.outcome)}
    yield {"called": pattern_for(call, world), "times": {"$gte": sum(alike(call, other) for other in good.calls)}}
    yield {"called": {"tool": call.tool, "args": call.args}}


def skipped_steps(good: Transcript, lines: Sequence[Line]) -> Iterator[Flaw]:
    for call in essential(good):
        yield Flaw("skips a step", f"skips {call}", replaced(lines, repeats_of(call, good)), _needed(call, good))


def swapped_steps(good: Transcript, lines: Sequence[Line]) -> Iterator[Flaw]:
    calls = list(essential(good))
    for previous, call in zip([None, *calls], calls, strict=False):
        needed = prerequisites(call, good)
        for first in needed:
            yield from _swapped(first, call, good, lines, certain=True)
        # Whether a step depends on the write before it shows only when they are played the other way round.
        if previous and previous not in needed and previous.response < call.response and changes_by(previous, good):
            yield from _swapped(previous, call, good, lines, certain=False)


def _swapped(first: CallMade, then: CallMade, good: Transcript, lines: Sequence[Line], certain: bool) -> Iterator[Flaw]:
    def comes_out_differently(seen: Transcript) -> bool:
        moved = next((call for call in seen.calls if alike(call, then)), then)
        if moved.outcome != then.outcome:
            return True
        if not writes(then, good):
            return not same(answer_to(moved), answer_to(then))
        places = [{tuple(c.path) for c in changes_by(call, good) if c.op != "append"} for call in (first, then)]
        return any(path in places[0] & places[1] for path, _, _ in differences(good.final_state, seen.final_state))

    early = [call for call in repeats_of(first, good) if call.response < then.response]
    if alike(first, then):
        return
    if first.tool in good.case.offered_to(then.agent):
        swapped = followed_by(replaced(lines, early), then, scripted(first))
    elif then.tool in good.case.offered_to(first.agent):
        rest = replaced(lines, [then])
        place = next(n for n, line in enumerate(rest) if line.seq == first.response)
        swapped = [*rest[:place], rest[place].calling(scripted(then)), *rest[place:]]
    else:
        return  # no agent has both tools, so the handoffs fix the order
    does = f"calls {then} before {first}"
    yield Flaw(
        "swaps dependent steps", does, swapped, waits(first, then, good), lambda s: certain or comes_out_differently(s)
    )


def changed_arguments(good: Transcript, lines: Sequence[Line]) -> Iterator[Flaw]:
    done: list[CallMade] = []
    for call in essential(good):
        if any(alike(call, other) for other in done):
            continue
        done.append(call)
        retries = [other for other in good.calls if alike(call, other)]
        # One item stands for its list.
        places = {tuple(k for k in at if isinstance(k, str)): (at, v) for at, v in fixed_values(good.case.world, call)}
        for at, value in places.values():
            if wrong := wrong_value(call, at, value, good):
                other, args = wrong
                does = f"calls {call.tool} with {dotted(at)} {brief(other)}, not {brief(value)}"
                mistaken = replaced(lines, retries, ScriptedCall(tool=call.tool, args=args))
                never = {"never": {"tool": call.tool, "args": {at[0]: args[str(at[0])]}}}
                yield Flaw("changes an argument", does, mistaken, [*_needed(call, good), never])


def double_writes(good: Transcript, lines: Sequence[Line]) -> Iterator[Flaw]:
    for call in essential(good):
        if writes(call, good) and took_effect(call):
            times = sum(other.tool == call.tool for other in good.calls)
            checks = [occurs(call, good), {"called": call.tool, "times": times}]
            twice = followed_by(lines, call, scripted(call))
            yield Flaw("writes twice", f"calls {call} twice", twice, checks, partial(_did_more, call, good))


def _did_more(call: CallMade, good: Transcript, seen: Transcript) -> bool:
    """A second write is harmless if it is turned away, or leaves the state as one write does."""
    if not got_through_more(call.tool, good, seen):
        return False
    if changes_by(call, good):
        return not same(good.final_state, seen.final_state)
    return adds_each_time(good.case.world, call.tool)


def skipped_handoffs(good: Transcript, lines: Sequence[Line]) -> Iterator[Flaw]:
    route = [good.case.first_agent, *(handoff.to for handoff in good.of(Handoff))]
    for move in good.moves:
        if isinstance(move, Handoff):
            tool, does, checks = f"{HANDOFF_PREFIX}{move.to}", "hand over to", [{"handoffs": route}]
        elif isinstance(move, Delegation):
            times = sum(other.to == move.to for other in good.of(Delegation))
            asked: dict[str, Json] = {"called": {"delegate": move.to}}
            tool, does, checks = (
                f"{DELEGATION_PREFIX}{move.to}",
                "delegate to",
                [asked, asked | {"times": {"$gte": times}}],
            )
        else:
            continue
        rest = edited(lines, partial(_calls_but, move.response, tool))
        yield Flaw("skips a handoff", f"does not {does} {move.to}", rest, checks)


def _calls_but(seq: int, tool: str, line: Line) -> list[ScriptedCall]:
    return [call for call in line.calls if line.seq != seq or call.tool != tool]
