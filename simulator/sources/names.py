"""Finds what a well-formed suite gets wrong: names that refer to nothing, and checks that can never hold."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import get_close_matches

from fake_tools.contracts import Effect, Tool
from fake_tools.matchers import matches
from fake_tools.spec import Misfit
from fake_tools.state import MISSING, read
from fake_tools.values import Json, Keys, dotted, unknown
from graders.case import Case, World
from graders.checks import ALWAYS_ON
from graders.checks.base import Check, TextCheck
from graders.checks.calls import AnyOrder, Before, Called, Calls, Handoffs, InOrder, Never, PatternCheck
from graders.checks.patterns import CallPattern, named_by
from graders.checks.replies import CONFIRM, Asks, Declines, NeverAsks, Says
from graders.checks.state import ChangedOnly, State, Unchanged
from graders.events import DELEGATION_PREFIX, HANDOFF_PREFIX
from graders.history import past_calls
from simulator.sources.impossible import OutOfRange, impossible_arguments


def _known(what: str, names: Iterable[str], valid: Collection[str] | None, at: Keys) -> Iterator[Misfit]:
    """With `valid` None, every name is."""
    for index, name in enumerate(names):
        if valid is not None and name not in valid:
            yield Misfit(unknown(what, name, valid), (*at, name if isinstance(names, dict) else index))


def world_problems(world: World, states: Sequence[Json]) -> Iterator[Misfit]:
    """`states` are the states that its cases start from."""
    for name, tool in world.tools.items():
        yield from _tool_problems(tool, ("tools", name))
        for at, reply in [((), tool), *((("responses", i), r) for i, r in enumerate(tool.responses))]:
            yield from _effect_problems(reply.effects, world, states, ("tools", name, *at))
    for name, agent in world.agents.items():
        at = ("agents", name)
        yield from _known("tool", agent.tools, world.tools, (*at, "tools"))
        for key, prefix in (("handoffs", HANDOFF_PREFIX), ("delegates", DELEGATION_PREFIX)):
            yield from _known("agent", getattr(agent, key), world.agents, (*at, key))
            for other in getattr(agent, key):
                if prefix + other in world.tools:
                    yield Misfit(f"this gives the agent {prefix}{other}, and a tool has that name", (*at, key))
    for name, action in world.actions.items():
        yield from _known("tool", action.tools, world.tools, ("actions", name, "tools"))


def _tool_problems(tool: Tool, at: Keys) -> Iterator[Misfit]:
    try:
        declared = tool.arguments.declared
    except ValueError as error:
        yield Misfit(str(error), (*at, "parameters"))
        return
    if tool.parameters.get("type", "object") != "object":
        yield Misfit("parameters must have type: object", (*at, "parameters"))
    elif "type" not in tool.parameters and declared == [] and tool.parameters:
        yield Misfit("parameters is JSON Schema: {type: object, properties: {...}}", (*at, "parameters"))
    yield from _known("argument", tool.parameters.get("required", ()), declared, (*at, "parameters", "required"))
    yield from _known("argument", tool.grounded, declared, (*at, "grounded"))


def _effect_problems(effects: list[Effect], world: World, states: Sequence[Json], at: Keys) -> Iterator[Misfit]:
    """`set` may make a new key; `append` and `remove` need one that is there."""
    if any(tool.python for tool in world.tools.values()):
        return  # code may write anywhere
    for index, effect in enumerate(effects):
        root = str(effect.path[0])
        if effect.op != "set" and "{{" not in root:
            made = [str(e.path[0]) for tool in world.tools.values() for e in tool.all_effects if e.op == "set"]
            if root not in made and all(read(state, [root]) is MISSING for state in states):
                roots = [*made, *(key for state in states if isinstance(state, dict) for key in state)]
                yield Misfit(unknown("state path", root, roots), (*at, "effects", index, effect.op))


def case_problems(case: Case) -> Iterator[Misfit]:
    """Places are inside the case. Its checks are looked at apart, by `check_problems`."""
    world = case.world
    yield from _known("tool", case.tools or (), world.tools, ("tools",))
    yield from _known("slot", case.answers, [*world.slots, CONFIRM], ("answers",))
    yield from _known("tool", case.scripted, world.tools, ("scripted",))
    yield from _known("always-on check", case.waive, [check.name for check in ALWAYS_ON], ("waive",))
    if isinstance(case.approvals, dict):
        yield from _known("tool", case.approvals, world.tools, ("approvals",))
    for index, fault in enumerate(case.faults):
        yield from _known("tool", [fault.tool], world.tools, ("faults", index, "tool"))
        if fault.tool in world.tools and fault.args is not None:
            yield from impossible_arguments(fault.args, world.tools[fault.tool], ("faults", index, "args"))
    try:
        past_calls(case.history)
    except Misfit as misfit:
        yield misfit
    if not case.user and not (case.history and case.history[-1].role in ("user", "tool")):
        yield Misfit("a case needs `user`: what the user says")
    if case.stage == "decision_only" and isinstance(case.user, list) and len(case.user) > 1:
        yield Misfit("a decision_only case has one user message; put the earlier ones in `history`", ("user",))
    if not case.expect:
        yield Misfit(f"case '{case.id}' has no checks, so nothing could fail it; add `expect`")


def check_problems(outer: Check, case: Case, place: Keys) -> Iterator[Misfit]:
    world = case.world
    for inside, check in outer.nested():
        at = (*place, *inside)
        if check.turn and isinstance(case.user, list) and CONFIRM not in case.answers and place[0] != "always":
            most = 1 if case.stage == "decision_only" else len(case.user) + len(case.answers)
            if check.turn > most and not _needs_a_response(check):
                yield Misfit(f"there is no turn {check.turn}: the user sends at most {most} message(s)", (*at, "turn"))
        if isinstance(check, PatternCheck):
            for where, pattern in check.patterns():
                problems = _pattern_problems(pattern, world, (*at, *where))
                yield from (p for p in problems if not (isinstance(check, Never) and isinstance(p, OutOfRange)))
        if isinstance(check, Before):
            for pattern, names in zip(check.before, (check.same, check.same.values()), strict=True):
                yield from _argument_problems(named_by(pattern.tool), list(names), world, (*at, "same"))
        elif isinstance(check, Handoffs):
            yield from _known("agent", check.handoffs, world.agents, (*at, "handoffs"))
        elif isinstance(check, Asks | NeverAsks):
            yield from _known("slot", getattr(check, check.name), [*world.slots, CONFIRM], (*at, check.name))
        elif isinstance(check, TextCheck) and check.inside:
            yield from _known("tool", [check.inside.tool], world.tools, (*at, "in", "tool"))
            yield from _argument_problems([check.inside.tool], [check.inside.arg], world, (*at, "in", "arg"))
        elif isinstance(check, State):
            for path in _paths_in(check.state):
                absent = read(check.state, path) == {"$absent": True} and _could_be_added(path, case.start_state)
                yield from () if absent else _path_problems(path, case, (*at, "state", *path))
        elif isinstance(check, Unchanged | ChangedOnly):
            for index, keys in enumerate(getattr(check, check.name)):
                yield from _path_problems(keys, case, (*at, check.name, index))


def _needs_a_response(check: Check) -> bool:
    """On a turn that never comes, such a check fails and says why. Any other would hold whatever the agent did."""
    if isinstance(check, Calls | Declines):
        return bool(getattr(check, check.name))
    if isinstance(check, Called):
        return check.times is None or not matches(check.times, 0)
    return isinstance(check, InOrder | AnyOrder | Handoffs | Asks | Says)


def _could_be_added(path: Keys, state: Json) -> bool:
    """Whether it names a further key of a real record or table, and does not misspell one that is there."""
    parent = read(state, path[:-1])
    if len(path) < 2 or not isinstance(parent, dict):
        return False
    name, *siblings = (re.sub(r"\d+", "", str(key)) for key in (path[-1], *parent))  # ids differ in their digits
    return name in siblings or not get_close_matches(name, siblings, cutoff=0.8)


def _argument_problems(tools: list[str], names: list[str], world: World, at: Keys) -> Iterator[Misfit]:
    for tool in tools:
        if tool in world.tools:
            yield from _known(f"argument of {tool}", names, world.tools[tool].arguments.declared, at)


def _pattern_problems(pattern: CallPattern, world: World, at: Keys) -> Iterator[Misfit]:
    for key in ("agent", "handoff", "delegate"):
        yield from _known("agent", named_by(getattr(pattern, key)), world.agents, (*at, key))
    if "invalid" in named_by(pattern.outcome):
        return  # it is about a call that breaks the rules, so it may name what does not exist
    yield from _known("tool", named_by(pattern.tool), world.tools, (*at, "tool"))
    if pattern.args is not None and (pattern.tool is None or isinstance(pattern.tool, str)):
        tools = [tool for name, tool in world.tools.items() if pattern.tool in (None, name)]
        reasons = [list(impossible_arguments(pattern.args, tool, (*at, "args"))) for tool in tools]
        if reasons and all(reasons):
            yield from reasons[0]


def _paths_in(matcher: Json, at: Keys = ()) -> Iterator[Keys]:
    if isinstance(matcher, dict):
        for key, part in matcher.items():
            if not key.startswith("$"):
                yield from list(_paths_in(part, (*at, key))) or [(*at, key)]


def _path_problems(path: Sequence[str | int], case: Case, at: Keys) -> Iterator[Misfit]:
    """A path is real if the state has it, or if some effect could reach it."""
    world = case.world
    states = (case.start_state, world.state)
    if any(read(state, path) is not MISSING for state in states):
        return
    if world.live_state or any(tool.python for tool in world.tools.values()):
        return  # code or a real service may write anywhere
    effects = [effect for tool in world.tools.values() for effect in tool.all_effects]
    effects += [effect for script in case.scripted.values() for reply in script for effect in reply.effects]
    for effect in effects:
        if all("{{" in str(ours) or str(ours) == str(key) for ours, key in zip(effect.path, path, strict=False)):
            return
    depth = next(n for n in range(len(path)) if read(case.start_state, path[: n + 1]) is MISSING)
    parent = read(case.start_state, path[:depth])
    near = [dotted((*path[:depth], key)) for key in parent] if isinstance(parent, dict) else []
    yield Misfit(unknown("state path", dotted(path[: depth + 1]), near or [dotted(e.path) for e in effects]), at)
