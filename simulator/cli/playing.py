"""Plays a run in the terminal: what it will cost, its progress, and how it ended."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn
from rich.text import Text

from graders.case import Case
from graders.events import Verdict
from simulator.cli.conclude import conclude
from simulator.cli.options import Gates
from simulator.errors import BadInput, RunStopped
from simulator.reports.screen import VERDICT_STYLES, new_console, plain, say
from simulator.reports.terminal import as_argument
from simulator.runs.cast import Cast
from simulator.runs.folder import Run
from simulator.runs.playing import calm_collector
from simulator.runs.records import Result
from simulator.runs.runner import Runner, expected_requests
from simulator.settings import Sweep

LOGGED_LINES = 100  # about as many progress lines as a log gets, where there is no terminal to redraw


def play_and_conclude(run: Run, cast: Cast, gates: Gates) -> NoReturn:
    stop = play_run(run, cast)
    if isinstance(stop, BadInput) and next(run.recorded(), None) is None:
        raise stop  # a bad key or model: there is nothing to report
    try:
        status = conclude(run, gates)
    except OSError as error:
        stop, status = stop or RunStopped(f"Cannot write the reports: {error.strerror}."), 3
    if stop:
        say(f"{stop}\nTo go on: turnsim resume {as_argument(run.path)}", stderr=True)
    raise typer.Exit(2 if isinstance(stop, BadInput) else status)


def play_run(run: Run, cast: Cast) -> Exception | None:
    """Returns what stopped it early, if anything did."""
    console = new_console(stderr=True)
    calm_collector()
    with run.writing():
        runner = Runner(run, cast)
        say(_forecast(runner))
        try:
            with _progress(runner, console):
                asyncio.run(runner.finish())
        except KeyboardInterrupt:
            return RunStopped("Interrupted. Every finished episode is saved.")
        except (BadInput, RunStopped) as stop:
            return stop
    return None


def _forecast(runner: Runner) -> str:
    cases = [runner.run.case(key) for key in runner.pending()]
    opening = f"{len(cases)} episode(s) on {runner.run.info.model}"
    if runner.run.info.regraded:
        cost = "they are graded again, and the agent is not called"
    elif runner.cast.settings.agent and not runner.cast.settings.model:
        cost = "your agent makes its own requests"
    elif runner.cast.model.scripted:
        cost = "0 requests expected: the model is scripted or replayed"
    else:
        likely, most = expected_requests(cases)
        cost = (
            f"{likely} request(s) expected" if likely == most else f"about {likely} requests expected, {most} at most"
        )
        cost += ", less those on record" if runner.done or runner.cast.record else ""
        if sweep := runner.run.info.settings.sweep:
            cost += _forks_forecast([case for case in cases if not case.fork_of], sweep)
    judge = "; the judge adds one for each open check" if runner.cast.settings.judge else ""
    return f"{opening}; {cost}{judge}."


def _forks_forecast(clean: list[Case], sweep: Sweep) -> str:
    from simulator.sweep.plan import expected_forks

    forks, requests = expected_forks(clean, sweep)
    return f"; then about {forks} forks, and about {requests} requests for them" if clean else ""


@contextmanager
def _progress(runner: Runner, console: Console) -> Iterator[None]:
    counts: Counter[Verdict] = Counter(result.verdict for result in runner.run.recorded())

    def total() -> int:
        return len(runner.run.cases) * runner.run.info.settings.repeats

    def tally() -> Text:
        parts = (Text(f"{counts[v]} {v}", style) for v, style in VERDICT_STYLES.items() if counts[v])
        return Text(f"[{counts.total()}/{total()}] ") + Text("  ").join(parts)

    class Tally(TextColumn):
        def render(self, task: object) -> Text:
            return tally()

    def on_result(result: Result) -> None:
        counts[result.verdict] += 1
        if console.is_terminal:
            bar.update(task, completed=counts.total(), total=total())
        elif total() <= LOGGED_LINES:
            console.print(plain(f"[{counts.total()}/{total()}] {result.verdict} {result.case}"), soft_wrap=True)
        elif counts.total() % (total() // LOGGED_LINES * 10) == 0:
            console.print(tally(), soft_wrap=True)

    columns = BarColumn(), Tally(""), TimeElapsedColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=total(), completed=counts.total())
        runner.on_result = on_result
        yield
