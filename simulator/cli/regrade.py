"""turnsim regrade"""

from pathlib import Path
from typing import Annotated

import typer

from simulator.cli.options import Gates, MaxRequests, Rpm, RunFolder, Selection, grouped, option


@grouped
def regrade(
    folder: RunFolder,
    gates: Gates,
    scenarios: Annotated[
        list[Path] | None, option("Take the checks from these files. May be repeated.", "PATH")
    ] = None,
    world: Annotated[Path | None, option("The world of a table given as --scenarios.", "WORLD", "--with")] = None,
    encoding: Annotated[str | None, option("That table's encoding.", "NAME")] = None,
    judge: Annotated[str | None, option("A model that decides what the rules leave as REVIEW.", "M")] = None,
    base_url: Annotated[
        str | None, option("Another server for the judge.", "URL", "--base-url", "--judge-base-url")
    ] = None,
    rpm: Rpm = None,
    max_requests: MaxRequests = None,
    out: Annotated[Path | None, option("Where the new run is made.  [default: beside RUN]", "DIR")] = None,
) -> None:
    """Grade a run's transcripts again, into a new run. The agent is not called."""
    import asyncio

    from simulator.cli.conclude import conclude
    from simulator.errors import BadInput
    from simulator.reports.screen import say
    from simulator.reports.terminal import as_argument
    from simulator.runs.folder import Run
    from simulator.runs.regrade import Regrade
    from simulator.settings import Settings

    parent = Run(folder)
    edited = Selection(world=world, encoding=encoding).cases(scenarios) if scenarios else None
    judging = Settings(judge=judge, judge_base_url=base_url, rpm=rpm, max_requests=max_requests)
    job = Regrade(parent, edited, judging, out or parent.path.resolve().parent)
    asyncio.run(job.finish())
    status = conclude(job.run, gates)
    if job.stop:
        command = f"turnsim regrade {as_argument(job.run.path)} --judge {judge}"
        command += f" --base-url {base_url}" if base_url else ""
        say(f"{job.stop}\nThe judge's answers so far are kept. To go on: {command}", stderr=True)
    raise typer.Exit(2 if isinstance(job.stop, BadInput) else status)
