"""Runs cases from Python. A run made here is an ordinary run folder, and nothing is printed."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, TypeAlias, TypedDict, Unpack

import msgspec
from msgspec import Meta

from fake_tools.values import nfc, unknown
from graders.case import Case
from graders.events import Verdict
from graders.transcript import Transcript
from simulator.errors import BadInput, RunStopped
from simulator.review.decisions import final_results
from simulator.runs.folder import Run
from simulator.runs.records import Result
from simulator.secrets import scrub
from simulator.settings import Settings
from simulator.sources.load import distinct, load_cases, select

Where: TypeAlias = str | os.PathLike[str]
Cases: TypeAlias = Where | Case | Iterable[Where | Case]


class Options(TypedDict, total=False):
    """The options of `turnsim run`, with the same meanings and defaults."""

    base_url: str
    fallback: str
    judge: str
    judge_base_url: str
    agent: str
    agent_timeout: Annotated[float, Meta(gt=0)]
    agent_model: str
    tools_at: str
    tools_url: str
    user_model: str
    user_base_url: str
    live: bool
    repeats: Annotated[int, Meta(ge=1)]
    concurrency: Annotated[int, Meta(ge=1)]
    rpm: Annotated[float, Meta(gt=0)]
    max_requests: Annotated[int, Meta(ge=0)]
    retries: Annotated[int, Meta(ge=0)]
    timeout: Annotated[float, Meta(gt=0)]
    temperature: Annotated[float, Meta(ge=0)]
    max_tokens: Annotated[int, Meta(ge=1)]
    seed: int


class Results:
    """A run's results: one for each selected episode, with any decisions that people have made."""

    def __init__(self, run: Run, stopped: str = "") -> None:
        self._run = run
        self._results = list(final_results(run))
        self.path: Path = run.path
        self.model: str = run.info.model
        self.scripted: bool = run.info.scripted
        self.stopped: str = stopped  # why the run ended early, if it did

    def __iter__(self) -> Iterator[Result]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __bool__(self) -> bool:
        """So that `assert results` cannot pass a run that failed."""
        return self.passed

    def __getitem__(self, case: str) -> Result:
        """By `ID` or `SUITE/ID`."""
        found = [result for result in self if nfc(case) in (nfc(result.case), nfc(f"{result.suite}/{result.case}"))]
        if len(found) > 1:
            raise KeyError(f"'{case}' has {len(found)} results, from several trials or suites; iterate over them")
        if not found:
            raise KeyError(unknown("case", case, (result.case for result in self)))
        return found[0]

    @property
    def passed(self) -> bool:
        """Whether every episode got PASS."""
        return self.counts.keys() == {"PASS"}

    @property
    def counts(self) -> Counter[Verdict]:
        return Counter(result.verdict for result in self)

    def transcript(self, case: Result | str) -> Transcript:
        key = (self[case] if isinstance(case, str) else case).key
        return self._run.transcript(key)

    def __repr__(self) -> str:
        counts = ", ".join(f"{count} {verdict}" for verdict, count in self.counts.items())
        return f"<Results on {self.model}{' (scripted)' * self.scripted}: {counts}; in {self.path}>"


def load(
    *paths: Where,
    world: Where | None = None,
    encoding: str | None = None,
    case: str | Iterable[str] = (),
    tag: str | Iterable[str] = (),
) -> list[Case]:
    """The cases of scenario files, folders or tables. `world` is the YAML file with a table's tools."""
    ids, tags = ([wanted] if isinstance(wanted, str) else list(wanted) for wanted in (case, tag))
    return select(load_cases(map(Path, paths), Path(world) if world else None, encoding), ids, tags)


def open_run(path: Where) -> Results:
    """Read a run folder, finished or not."""
    return Results(Run(path))


def checked_settings(model: str | None, options: Options) -> Settings:
    from simulator.runs.start import settings_from

    for name in options.keys() - Options.__annotations__.keys():
        raise BadInput(unknown("option", name, Options.__annotations__))
    try:
        given = msgspec.convert({name: value for name, value in options.items() if value is not None}, Options)
    except msgspec.ValidationError as error:
        raise BadInput(f"bad option: {error}".replace("$.", "")) from None
    return settings_from(model=model or "", **given)


async def run_async(
    cases: Cases, model: str | None = None, *, out: Where = "results", **options: Unpack[Options]
) -> Results:
    """As `run`. If it is cancelled, every finished episode is on disk."""
    from simulator.reports.write import write_reports
    from simulator.runs.runner import Runner
    from simulator.runs.start import start_run

    given = [cases] if isinstance(cases, str | os.PathLike | Case) else list(cases)
    loaded = [*(c for c in given if isinstance(c, Case)), *load(*(p for p in given if not isinstance(p, Case)))]
    run, cast = start_run(distinct(loaded), checked_settings(model, options), Path(out))
    stopped = ""
    try:
        with run.writing():
            await Runner(run, cast).finish()
    except RunStopped as stop:
        stopped = scrub(str(stop))
    except BadInput as error:
        raise BadInput(scrub(str(error))) from None
    finally:
        write_reports(run)
    return Results(run, stopped)


def run(cases: Cases, model: str | None = None, *, out: Where = "results", **options: Unpack[Options]) -> Results:
    """Play cases, or the paths that hold them, on a model, into a new folder under `out`. Raises BadInput."""
    from anyio.from_thread import start_blocking_portal

    # On a loop of its own, in another thread, because in a notebook this thread's loop is already running.
    with start_blocking_portal() as portal:
        return portal.call(partial(run_async, cases, model, out=out, **options))
