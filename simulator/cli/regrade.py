"""turnsim regrade"""

from pathlib import Path
from typing import Annotated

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
    from simulator.cli.playing import play_and_conclude
    from simulator.runs.folder import Run
    from simulator.runs.regrade import start_regrade
    from simulator.settings import Settings

    parent = Run(folder)
    edited = Selection(world=world, encoding=encoding).cases(scenarios) if scenarios else None
    judging = Settings(judge=judge, judge_base_url=base_url, rpm=rpm, max_requests=max_requests)
    play_and_conclude(*start_regrade(parent, edited, judging, out or parent.beside), gates)
