"""Grades stored transcripts again, into a new run. No agent is asked anything."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from fake_tools.values import dotted
from graders.case import Case
from graders.events import Event, Judgement, ModelAside
from graders.grade import grade
from graders.transcript import Transcript
from simulator.episodes.episode import Actor, Episode
from simulator.episodes.play import Roles, settle
from simulator.episodes.tape import Tape
from simulator.episodes.user import ScriptedUser
from simulator.errors import BadInput, RunStopped
from simulator.runs.cast import Cast, completed
from simulator.runs.changes import played_changes
from simulator.runs.create import create_run
from simulator.runs.folder import Run
from simulator.runs.playing import result_of
from simulator.runs.records import Key, Result
from simulator.settings import Settings
from simulator.sweep.forks import forks_of


class Regrade:
    def __init__(self, parent: Run, edited: Sequence[Case] | None, judging: Settings, out: Path) -> None:
        """`judging` names the judge, if any, and how to reach it."""
        self.parent = parent
        self.refused: dict[tuple[str, str], str] = {}
        self.stop: Exception | None = None
        cases = dict(parent.cases) if edited is None else self._with_edits(edited)
        self.cast = Cast(completed(replace(judging, model="reference")), ())
        settings, info = parent.info.settings, parent.info
        if judging.judge:
            settings = replace(settings, judge=self.cast.settings.judge, judge_base_url=judging.judge_base_url)
        if settings.sweep:  # nothing is saved this time
            settings = replace(settings, sweep=replace(settings.sweep, save=None))
        self.run = create_run(
            list(cases.values()),
            settings,
            out,
            model=info.model,
            scripted=info.scripted,
            parent=parent,
            regraded=True,
            about=info.about,
        )

    def _with_edits(self, edited: Sequence[Case]) -> dict[tuple[str, str], Case]:
        cases, sweep = dict(self.parent.cases), self.parent.info.settings.sweep
        versions = {(case.suite, case.id): case for case in edited}
        for name, old in self.parent.cases.items():
            if old.fork_of:
                if why := self.refused.get((old.suite, old.fork_of)):
                    self.refused[name] = why
                continue
            new = versions.get(name)
            if new and old.stage == "live":  # --stage live made it so, not the file
                new = new.changed(stage="live", evaluation=old.evaluation)
            if new is None:
                self.refused[name] = "it is not in the given scenarios"
            elif changes := played_changes(old, new):
                self.refused[name] = (
                    f"its world or user turns changed ({dotted(changes[0][0])}), so it must be run again"
                )
            else:
                cases[name] = new
                if sweep:
                    forks = forks_of(Transcript(new, self.parent.files(Key.of(new, 1)).events()), sweep)
                    cases.update({(fork.suite, fork.id): fork for fork in forks if (fork.suite, fork.id) in cases})
        if len(self.refused) == len(cases):
            reasons = [f"{case}: {why}" for (_, case), why in list(self.refused.items())[:10]]
            raise BadInput("\n".join(["No case can be regraded.", *reasons]))
        return cases

    async def finish(self) -> None:
        try:
            with self.run.writing():
                for old in self.parent.results():
                    self.run.save_result(await self._again(old))
        finally:
            await self.cast.close()

    async def _again(self, old: Result) -> Result:
        case, before, files = self.run.case(old.key), self.parent.files(old.key), self.run.files(old.key)
        why = self.refused.get((old.suite, old.case))
        if why or old.verdict == "NOT_RUN":
            return Result.of(case, old.trial, "NOT_RUN", note=f"not regraded: {why}" if why else old.note)
        files.copy_exchanges(before)
        judge = self.cast.judge.for_episode(case, old.trial) if self.cast.judge and not self.stop else None
        roles = Roles(Actor(self.cast.model), judge=judge, judge_name=self.cast.judge_name)
        episode = Episode(case, old.trial, roles.actor, ScriptedUser(case, []), self.run.info.seed, Tape(), files)
        log = episode.log
        log.events += self._carried_over(case, old, before.whole_events())
        try:
            checks = await settle(episode, roles)
        except (BadInput, RunStopped) as stop:
            self.stop, checks = stop, grade(case, log.events)  # the rules still grade the rest
        except asyncio.CancelledError:
            self.stop, checks = RunStopped("Interrupted."), grade(case, log.events)
        log.save()
        return result_of(case, old.trial, log.events, checks, requests=log.requests, transcript=files.name)

    def _carried_over(self, case: Case, old: Result, stored: list[Event]) -> list[Event]:
        """The episode, and each stored judgement whose question is still open, unless another judge is named."""
        events = [event for event in stored if not isinstance(event, Judgement) and not _asks_judge(event)]
        judged = [event for event in stored if isinstance(event, Judgement) and event.verdict != "REVIEW"]
        results = grade(case, events) if judged else []
        places = {(r.name, r.question, r.event): index for index, r in enumerate(results) if r.verdict == "REVIEW"}
        for judgement in judged:
            was = old.checks[judgement.check]
            place = places.pop((was.name, was.question, was.event), None)
            if place is not None and self.cast.settings.judge in (None, judgement.model):
                if _asks_judge(answer := stored[judgement.seq - 1]):
                    events.append(replace(answer, seq=len(events)))
                events.append(replace(judgement, seq=len(events), check=place))
        return events


def _asks_judge(event: Event) -> bool:
    return isinstance(event, ModelAside) and event.purpose == "judge"
