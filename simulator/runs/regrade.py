"""Sets up a run that grades another run's transcripts again. No agent is asked anything."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from msgspec.structs import replace

from fake_tools.values import dotted
from graders.case import Case
from graders.events import Event, Judgement, ModelAside
from graders.grade import grade
from graders.transcript import Transcript
from simulator.errors import BadInput
from simulator.runs.cast import Cast, completed
from simulator.runs.changes import played_changes
from simulator.runs.create import create_run
from simulator.runs.folder import Run
from simulator.runs.records import Key, Result
from simulator.settings import Settings
from simulator.sweep.forks import forks_of

Refusals: TypeAlias = dict[tuple[str, str], str]  # by suite and id


def start_regrade(parent: Run, edited: Sequence[Case] | None, judging: Settings, out: Path) -> tuple[Run, Cast]:
    """`judging` names the judge, if any. The transcripts are copied first, so the run can be resumed on its own."""
    cases, refused = (parent.cases, {}) if edited is None else _with_edits(parent, edited)
    cast, info = Cast(completed(replace(judging, model="reference")), ()), parent.info
    settings = replace(info.settings, sweep=info.settings.sweep and replace(info.settings.sweep, save=None))
    if judging.judge:
        settings = replace(settings, judge=cast.settings.judge, judge_base_url=judging.judge_base_url)
    run = create_run(
        list(cases.values()),
        settings,
        out,
        model=info.model,
        scripted=info.scripted,
        parent=parent,
        regraded=cast.settings,
        about=info.about,
    )
    for old in parent.results():
        why = refused.get((old.suite, old.case))
        if not why and old.verdict != "NOT_RUN":
            before, files = parent.files(old.key), run.files(old.key)
            try:
                events = _carried_over(run.case(old.key), old, before.whole_events(), cast.settings.judge)
            except BadInput as damage:
                why = str(damage)
            else:
                files.copy_exchanges(before)
                files.save_events(events)
                continue
        note = f"not regraded: {why}" if why else old.note
        run.save_result(Result.of(run.case(old.key), old.trial, "NOT_RUN", note=note))
    return run, cast


def _with_edits(parent: Run, edited: Sequence[Case]) -> tuple[dict[tuple[str, str], Case], Refusals]:
    cases, sweep = dict(parent.cases), parent.info.settings.sweep
    refused: Refusals = {}
    versions = {(case.suite, case.id): case for case in edited}
    for name, old in parent.cases.items():
        if old.fork_of:
            if why := refused.get((old.suite, old.fork_of)):
                refused[name] = why
            continue
        new = versions.get(name)
        if new and old.stage == "live":  # --stage live made it so, not the file
            new = new.changed(stage="live", evaluation=old.evaluation)
        if new is None:
            refused[name] = "it is not in the given scenarios"
        elif changes := played_changes(old, new):
            refused[name] = f"its world or user turns changed ({dotted(changes[0][0])}), so it must be run again"
        else:
            cases[name] = new
            if sweep:
                forks = forks_of(Transcript(new, parent.files(Key.of(new, 1)).events()), sweep)
                cases.update({(fork.suite, fork.id): fork for fork in forks if (fork.suite, fork.id) in cases})
    if len(refused) == len(cases):
        reasons = [f"{case}: {why}" for (_, case), why in list(refused.items())[:10]]
        raise BadInput("\n".join(["No case can be regraded.", *reasons]))
    return cases, refused


def _carried_over(case: Case, old: Result, stored: list[Event], judge: str | None) -> list[Event]:
    """The episode, and each stored judgement whose question is still open, unless another judge is named."""
    events = [event for event in stored if not isinstance(event, Judgement) and not _asks_judge(event)]
    judged = [event for event in stored if isinstance(event, Judgement) and event.verdict != "REVIEW"]
    results = grade(case, events) if judged else []
    places = {(r.name, r.question, r.event): index for index, r in enumerate(results) if r.verdict == "REVIEW"}
    for judgement in judged:
        was = old.checks[judgement.check]
        place = places.pop((was.name, was.question, was.event), None)
        if place is not None and judge in (None, judgement.model):
            if _asks_judge(answer := stored[judgement.seq - 1]):
                events.append(replace(answer, seq=len(events)))
            events.append(replace(judgement, seq=len(events), check=place))
    return events


def _asks_judge(event: Event) -> bool:
    return isinstance(event, ModelAside) and event.purpose == "judge"
