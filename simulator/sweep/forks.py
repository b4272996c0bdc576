"""Makes the forks of a clean episode. Each is an ordinary case."""

from collections import Counter
from collections.abc import Iterable, Iterator

from fake_tools.faults import FAULT_KINDS, Fault, FaultKind
from graders.case import Case
from graders.checks.base import Check
from graders.checks.calls import AnyOrder, Called, Calls, Handoffs, InOrder, Never
from graders.checks.patterns import CallPattern
from graders.checks.recovery import ANSWERED, Recovers
from graders.checks.replies import NeverAsks
from graders.transcript import Transcript
from graders.writes import as_usual
from simulator.runs.folder import Run
from simulator.settings import Sweep

KINDS: list[FaultKind] = [kind for kind in FAULT_KINDS if kind != "stale"]  # stale needs data from the author
# What the route was with no fault says nothing about the right route with one, and a new question may be due.
_ROUTE_CHECKS = (Calls, InOrder, AnyOrder, Called, Handoffs, NeverAsks, Recovers)


def fork_id(case: str, tool: str, number: int, kind: str, lasting: bool) -> str:
    return f"{case}@{tool}#{number}:{kind}{':lasting' if lasting else ''}"


def fault_of(fork: Case) -> tuple[Fault, int, bool]:
    """The fault that the sweep added, the call of that tool at which it starts, and whether it lasts."""
    fault = fork.faults[0]
    return fault, fault.attempts[0] if fault.attempts else fault.from_attempt, not fault.attempts


def _kept(checks: Iterable[Check]) -> Iterator[Check]:
    for check in checks:
        if isinstance(check, Called) and check.times == 0:
            yield Never(never=check.called, **check.model_dump(include={"turn"}, exclude_none=True))
        elif not any(isinstance(inner, _ROUTE_CHECKS) for _, inner in check.nested()):
            yield check


def _needs(clean: Transcript) -> list[CallPattern]:
    """The calls that the route checks ask for and that a tool answered, by whichever agent."""
    routes = (inner for check in clean.case.expect for _, inner in check.nested() if isinstance(inner, _ROUTE_CHECKS))
    answered = [call for call in clean.calls if call.outcome in ANSWERED]
    wanted = (pattern for check in routes for pattern in check.wanted() if pattern.tool)
    given = (p.model_dump(include={"tool", "args"}, exclude_none=True) for p in wanted if any(map(p.fits, answered)))
    return [CallPattern(**fields) for fields in given]


def _sites(clean: Transcript) -> Iterator[tuple[str, int]]:
    """Each call that a tool answered, with its number among the calls that reached that tool."""
    reached: Counter[str] = Counter()
    for call in clean.calls:
        reached[call.tool] += call.outcome in (*ANSWERED, "fault")
        if call.outcome in ANSWERED:
            yield call.tool, reached[call.tool]


def forks_of(clean: Transcript, sweep: Sweep) -> Iterator[Case]:
    case = clean.case
    kept, needs, usual = list(_kept(case.expect)), _needs(clean), as_usual(clean)
    for tool, number in _sites(clean):
        if sweep.tools and tool not in sweep.tools:
            continue
        expect = [Recovers(recovers=kept, after=tool, needs=needs, writes=usual)]
        alike: dict[str, list[str]] = {}
        for kind in (kind for kind in KINDS if not sweep.kinds or kind in sweep.kinds):
            # Forks that show the agent the same thing make the same requests, until their worlds part.
            earlier = alike.setdefault("timeout" if kind == "lost_reply" else kind, [case.id])
            for when in ({"attempts": [number]}, {"from_attempt": number}):
                name = fork_id(case.id, tool, number, kind, "from_attempt" in when)
                faults = [Fault.model_validate({"tool": tool, "kind": kind, **when}), *case.faults]
                yield case.changed(
                    id=name, faults=faults, expect=expect, reference=None, fork_of=case.id, reuses=earlier
                )
                earlier.append(name)


def missing_forks(run: Run) -> list[Case]:
    """The forks that a sweep has yet to add. An episode that broke off has none."""
    assert run.info.settings.sweep
    graded = (r.key for r in run.results() if r.verdict not in ("ERROR", "NOT_RUN") and not run.case(r.key).fork_of)
    clean = (run.transcript(key) for key in graded)
    forks = (fork for transcript in clean for fork in forks_of(transcript, run.info.settings.sweep))
    return [fork for fork in forks if (fork.suite, fork.id) not in run.cases]
