"""What people decided. It is kept beside the automatic verdicts and laid over them; it never replaces them."""

from collections.abc import Container, Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from fake_tools.values import digest
from graders.grade import verdict_of
from simulator.errors import BadInput
from simulator.runs import lines
from simulator.runs.folder import Run
from simulator.runs.records import Key, Result
from simulator.sources.files import read_json_lines

DECISIONS = "decisions.jsonl"


class Decision(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    run: str  # see `run_mark`
    suite: str
    case: str
    trial: int
    check: Annotated[int, Meta(ge=0)]  # the check's place in the result
    name: str  # the check's
    verdict: Literal["PASS", "FAIL"]
    note: Annotated[str, Meta(max_length=10_000)] = ""
    by: Annotated[str, Meta(pattern=r"\S", max_length=200)]
    at: Annotated[datetime, Meta(tz=True)]

    @property
    def key(self) -> Key:
        return Key(self.suite, self.case, self.trial)


def run_mark(run: Run) -> str:
    """A run's id is only a time, which two runs can share."""
    info = run.info
    return f"{info.id}/{digest([info.runner, info.command, info.model, [suite.hash for suite in info.suites]])[:8]}"


def recorded_decisions(run: Run) -> dict[Key, list[Decision]]:
    """By episode, oldest first."""
    found: dict[Key, list[Decision]] = {}
    mark = run_mark(run)
    for decision in sorted(lines.read(run.path / DECISIONS, msgspec.json.Decoder(Decision).decode), key=lambda d: d.at):
        if decision.run == mark:
            found.setdefault(decision.key, []).append(decision)
    return found


def _objection(decision: Decision, result: Result | None) -> str:
    if result is None or not result.checks:
        return "the run has no result for that episode"
    if decision.check >= len(result.checks) or result.checks[decision.check].name != decision.name:
        return f"its check {decision.check} is not '{decision.name}'"
    check = result.checks[decision.check]
    if check.verdict == "ERROR":
        # The checks of an episode that broke off were never run, so a pass here would rest on nothing.
        return "an ERROR cannot be decided by hand; try it again with `turnsim resume --retry-errors`"
    return "that check is advisory, and has no say in the verdict" if check.advisory else ""


def decided(result: Result, decisions: Sequence[Decision]) -> Result:
    """The latest decision on each check stands, and the verdict follows from all the checks as it always does."""
    if not (standing := {d.check: d for d in decisions if not _objection(d, result)}):
        return result
    checks = list(result.checks)
    for index, decision in standing.items():
        was = checks[index]
        ruling = f"{decision.by} decided {decision.verdict} (was {was.verdict}){decision.note and ': ' + decision.note}"
        failure = (was.failure or "reviewed") if decision.verdict == "FAIL" else ""
        checks[index] = replace(
            was, verdict=decision.verdict, detail=f"{ruling} — {was.detail}", failure=failure, by="person"
        )
    return replace(result, checks=checks, verdict=verdict_of(checks))


def before_and_after(run: Run) -> Iterator[tuple[Result, Result]]:
    """Each automatic result, with that result as it stands after people's decisions."""
    decisions = recorded_decisions(run)
    for result in run.results():
        yield result, decided(result, decisions.get(result.key, ())) if decisions else result


def final_results(run: Run) -> Iterator[Result]:
    return (final for _, final in before_and_after(run))


def add_decisions(run: Run, decisions: Sequence[Decision], results: Iterable[Result]) -> int:
    """All or none, against the automatic `results`. Returns how many were not on record yet."""
    from filelock import FileLock

    keys, mark = {decision.key for decision in decisions}, run_mark(run)
    concerned = {result.key: result for result in results if result.key in keys}
    for decision in decisions:
        if decision.run != mark:
            raise BadInput(f"these decisions are for the run {decision.run}, and this is {mark}; none was added")
        if objection := _objection(decision, concerned.get(decision.key)):
            raise BadInput(f"the decision on '{decision.case}' does not fit: {objection}; none was added")
    try:
        with FileLock(run.path / ".review.lock"):
            known = {decision for group in recorded_decisions(run).values() for decision in group}
            new = [decision for decision in dict.fromkeys(decisions) if decision not in known]
            lines.drop_torn_line(run.path / DECISIONS)
            lines.append(run.path / DECISIONS, new)
    except OSError as error:
        raise BadInput(f"{run.path / DECISIONS}: cannot write it: {error.strerror}") from None
    return len(new)


def carry_decisions(parent: Run, run: Run, kept: Container[Key]) -> None:
    """For the results that a run takes over from its parent unchanged."""
    decisions = (d for key, group in recorded_decisions(parent).items() if key in kept for d in group)
    if carried := [replace(decision, run=run_mark(run)) for decision in decisions]:
        lines.append(run.path / DECISIONS, carried)


def read_decisions(path: Path) -> list[Decision]:
    """A file that the page downloaded, or another copy's decisions.jsonl."""
    decisions = []
    for number, record in read_json_lines(path):
        try:
            decisions.append(msgspec.convert(record, Decision))
        except msgspec.ValidationError as error:
            raise BadInput(f"{path}:{number}: this is not a decision: {error}") from None
    if not decisions:
        raise BadInput(f"{path}: there is no decision in this file")
    return decisions
