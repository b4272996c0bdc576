"""turnsim sweep"""

from pathlib import Path
from typing import Annotated

from simulator.cli.options import Gates, RunOptions, Scenarios, Selection, Team, grouped, option


@grouped
def sweep(
    paths: Scenarios,
    options: RunOptions,
    selection: Selection,
    team: Team,
    gates: Gates,
    kind: Annotated[list[str] | None, option("Only this fault kind. May be repeated.", "KIND")] = None,
    tool: Annotated[list[str] | None, option("Only calls to this tool. May be repeated.", "TOOL")] = None,
    save: Annotated[Path | None, option("Write each failing fork there, as an ordinary case.", "DIR")] = None,
) -> None:
    """Try every fault at every call, and map where the agent does not recover."""
    from simulator.cli.playing import play_and_conclude
    from simulator.runs.start import start_run
    from simulator.settings import Sweep
    from simulator.sweep.plan import sweepable

    narrowed = Sweep(kind or [], tool or [], str(save.resolve()) if save else None)
    settings = options.settings(**team.given(), sweep=narrowed)
    play_and_conclude(*start_run(sweepable(selection.cases(paths), settings), settings, options.out), gates)
