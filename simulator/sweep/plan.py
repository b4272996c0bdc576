"""What a sweep accepts."""

from collections.abc import Sequence

from fake_tools.values import unknown
from graders.case import Case, ScriptedCall, Step
from simulator.errors import BadInput
from simulator.models.names import SCRIPTED
from simulator.settings import Settings, Sweep
from simulator.sweep.forks import KINDS

_UNKNOWN_CALL = Step(call=ScriptedCall(tool="?"))


def expected_forks(cases: Sequence[Case], sweep: Sweep) -> tuple[int, int]:
    """Forks, and the requests that they send. A case with no reference is taken to make two calls."""
    calls = requests = 0
    for case in cases:
        steps = case.reference or [_UNKNOWN_CALL, _UNKNOWN_CALL, Step(say="")]
        swept = {*(sweep.tools or case.world.tools), "?"}
        for index, step in enumerate(steps):
            count = sum(call.tool in swept for call in step.all_calls)
            calls += count
            requests += count * (len(steps) - index + 1)  # a retry and the rest of the run; then a lasting fork's end
    kinds = len(set(sweep.kinds or KINDS))
    return calls * kinds * 2, requests * kinds


def sweepable(cases: Sequence[Case], settings: Settings) -> list[Case]:
    """The cases whose tools are run, once it is clear that these settings can sweep them."""
    assert settings.sweep
    if settings.answering in SCRIPTED:
        raise BadInput(
            "A scripted model cannot react to a fault: it would go on with its script whatever the tool answered, "
            "and the map would say nothing. Sweep a real model, or see `turnsim demo` for a map with no key."
        )
    if settings.live:
        raise BadInput("A sweep plays each case many times over, so it does not run on real tools (--stage live).")
    if settings.repeats > 1:
        raise BadInput("A sweep forks one clean episode of each case, so it takes no --repeats.")
    tools = list(dict.fromkeys(name for case in cases for name in case.world.tools))
    for what, given, known in (("fault kind", settings.sweep.kinds, KINDS), ("tool", settings.sweep.tools, tools)):
        for name in given:
            if name not in known:
                raise BadInput(f"{unknown(what, name, known)} (a sweep can use {', '.join(known)})")
    if not (simulated := [case for case in cases if case.stage == "simulated"]):
        raise BadInput("No case selected: a sweep needs cases at the simulated stage, where tools are run.")
    return simulated
