"""turnsim report"""

import typer

from simulator.cli.options import Gates, RunFolder, grouped


@grouped
def report(folder: RunFolder, gates: Gates) -> None:
    """Rebuild a run's reports and print its summary, following what reviewers decided."""
    from simulator.cli.conclude import conclude
    from simulator.reports.write import explaining_write_errors
    from simulator.runs.folder import Run

    with explaining_write_errors():
        status = conclude(Run(folder), gates)
    raise typer.Exit(status)
