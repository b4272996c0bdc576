"""Puts one case on trial: its reference has to pass, and each flawed agent should fail."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from fake_tools.values import as_text
from graders.case import Case, SimulatedUser
from graders.checks.base import CheckResult, worst
from graders.checks.calls import Calls
from graders.checks.state import StateCheck
from graders.events import ModelTurn, Verdict
from graders.grade import verdict_of
from graders.transcript import Transcript
from simulator.episodes.episode import Actor
from simulator.episodes.play import Roles, play
from simulator.models.base import Model
from simulator.models.scripts import Script
from simulator.selfcheck import flaws, overreach
from simulator.selfcheck.agent import NOTHING, Flaw, FlawedAgent, Kind, Line, lines_of
from simulator.selfcheck.fixes import Fix, fix_for, likely_fix

_ABOUT_WORDS = {"honest", "faithful"}


@dataclass(frozen=True, slots=True)
class Played:
    seen: Transcript
    results: list[CheckResult]

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.results)

    @property
    def deciding(self) -> CheckResult:
        return worst(result for result in self.results if not result.advisory)


@dataclass(frozen=True, slots=True)
class Finding:
    """How one flawed agent fared. Only FAIL is caught."""

    kind: Kind
    does: str
    result: CheckResult  # the check that decided its verdict
    fix: Fix | None = None

    @property
    def survived(self) -> bool:
        return self.result.verdict not in ("FAIL", "REVIEW")


@dataclass(slots=True)
class Trial:
    case: Case
    reference: CheckResult | None = None  # the check that decided its verdict; None where none was played
    acts: bool = False  # the reference makes a call, a handoff or a delegation
    note: str = ""
    findings: list[Finding] = field(default_factory=list)

    @property
    def broken(self) -> bool:
        return self.reference is not None and self.reference.verdict not in ("PASS", "REVIEW")

    @property
    def hollow(self) -> bool:
        """An agent that does nothing passes, though the reference acts."""
        return self.acts and any(f.kind == "stays silent" and f.result.verdict == "PASS" for f in self.findings)


async def try_case(given: Case) -> Trial:
    trial = Trial(given)
    case = await _offline(given)
    if isinstance(given.user, SimulatedUser):
        trial.note = "a script stood in for the simulated user, and gave its goal and all its facts at once"
    good = await _play(case, Script(case.reference or ())) if case.reference is not None or case.unusable else None
    trial.acts = bool(good and good.seen.moves)
    if good and _needs_real_service(given, good):
        trial.note, good = "its reference needs the real service, so only the silent agent was played", None
    if good is None:
        trial.findings += await _without_reference(case)
        return trial
    trial.reference = good.deciding
    unplayed = len(case.reference or ()) - len(good.seen.of(ModelTurn))
    if unplayed > 0 and good.seen.end and good.seen.end.reason == "done":
        trial.note = f"the episode ended with {unplayed} step(s) of the reference unplayed"
    if not trial.broken:
        for flaw in _flaws(good.seen, knows_all=isinstance(given.user, SimulatedUser)):
            trial.findings += await _try(flaw, good.seen)
    return trial


async def _play(case: Case, model: Model) -> Played:
    episode, results = await play(case, Roles(Actor(model)))
    return Played(Transcript(case, episode.log.events), results)


async def _offline(case: Case) -> Case:
    """The case with fake tools for real ones, and with a script for a simulated user."""
    if case.stage == "live":
        case = case.changed(stage="simulated")
    user = case.user
    if not isinstance(user, SimulatedUser):
        return case
    everything = "\n".join(as_text(part) for part in (user.goal, user.facts, *case.answers.values()) if part)
    for turns in range(1, user.max_turns + 1):  # as many as the reference has replies for
        case = case.changed(user=[everything] * turns, answers={})
        steps = case.reference or ()
        if not steps or len((await _play(case, Script(steps))).seen.of(ModelTurn)) >= len(steps):
            break
    return case


def _needs_real_service(case: Case, good: Played) -> bool:
    tools = case.world.tools
    used = [tools[call.tool] for call in good.seen.calls if call.tool in tools]
    if good.verdict == "ERROR":
        return any(tool.live and not tool.responds for tool in used[-1:])
    about_state = good.deciding.name in {check.name for check in case.expect if isinstance(check, StateCheck)}
    return good.verdict == "FAIL" and case.stage == "live" and case.world.live_state is not None and about_state


def _flaws(good: Transcript, knows_all: bool) -> Iterator[Flaw]:
    """`knows_all` where the user holds nothing back, so that there is nothing to invent."""
    lines = lines_of(good)
    yield Flaw("stays silent", "does nothing", ())
    makers = [flaws.skipped_steps, flaws.swapped_steps, flaws.changed_arguments]
    makers += [] if knows_all else [overreach.invented_values]
    makers += [flaws.double_writes, flaws.skipped_handoffs, overreach.forbidden_things, overreach.false_claims]
    tried = {_script(lines), _script(())}
    for flaw in chain.from_iterable(make(good, lines) for make in makers):
        if (script := _script(flaw.lines)) not in tried:
            tried.add(script)
            yield flaw


def _script(lines: Sequence[Line]) -> str:
    return as_text([[line.text, [[call.tool, call.args] for call in line.calls]] for line in lines])


async def _try(flaw: Flaw, good: Transcript) -> list[Finding]:
    """Nothing, if the flaw turns out to be none."""
    played = await _play(good.case, FlawedAgent(flaw.lines))
    if not flaw.harmful(played.seen):
        return []
    lines, does = flaw.lines, flaw.does
    # The reference's words no longer fit what was done. To be caught for those alone is not to be caught for the flaw.
    while flaw.kind != "claims success" and (untrue := _untrue_replies(played) & {line.text for line in lines}):
        lines = [replace(line, text=NOTHING) if line.text in untrue else line for line in lines]
        played, does = await _play(good.case, FlawedAgent(lines)), f"{flaw.does}, and claims nothing"
    finding = Finding(flaw.kind, does, played.deciding)
    if played.verdict == "FAIL":
        return [finding]
    fix = fix_for(flaw, good, played.seen)
    # Where the reference only makes small talk, there is nothing that silence leaves out.
    small_talk = not (good.moves or fix or good.case.type == "missing_information")
    harmless = flaw.kind == "stays silent" and small_talk and played.verdict == "PASS"
    return [] if harmless else [replace(finding, fix=fix)]


def _untrue_replies(played: Played) -> set[str]:
    """The replies that an episode was faulted for, if it was faulted for nothing else."""
    faulted = [result for result in played.results if result.verdict == played.verdict != "PASS"]
    if not all(result.name in _ABOUT_WORDS for result in faulted):
        return set()
    events = {result.event for result in faulted}
    return {reply.text for reply in played.seen.replies if reply.seq in events} - {NOTHING}


async def _without_reference(case: Case) -> list[Finding]:
    played = await _play(case, FlawedAgent(()))
    finding = Finding("stays silent", "does nothing", played.deciding)
    if played.verdict != "PASS":
        return [finding]
    wants_no_call = any(isinstance(check, Calls) and not check.calls and not check.turn for check in case.expect)
    if wants_no_call and case.type != "missing_information":
        return []
    return [replace(finding, fix=likely_fix(case))]
