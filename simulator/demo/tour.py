"""Plays the tour's runs. They are ordinary runs, with ordinary folders."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from graders.case import Case
from graders.transcript import Transcript
from simulator.models.base import Model
from simulator.reports.summary import Summary
from simulator.reports.write import write_reports
from simulator.runs.cast import Cast
from simulator.runs.create import create_run
from simulator.runs.folder import Run
from simulator.runs.runner import Runner
from simulator.settings import Settings, Sweep


def play_with(model: Model, name: str, cases: Sequence[Case], out: Path, sweep: Sweep | None = None) -> Summary:
    class OneModel(Cast):
        def _connect(self, name: str, base_url: str | None) -> Model:
            return model

    cast = OneModel(Settings(model=name, sweep=sweep), cases)
    run = create_run(cases, cast.settings, out, model=name, scripted=True)
    with run.writing():
        asyncio.run(Runner(run, cast).finish())
    return write_reports(run)


def transcripts(run: Run) -> list[Transcript]:
    return [run.transcript(key) for key in run.planned()]
