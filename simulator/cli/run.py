"""turnsim run"""

from simulator.cli.options import Gates, RunOptions, Scenarios, Selection, grouped


@grouped
def run(paths: Scenarios, options: RunOptions, selection: Selection, gates: Gates) -> None:
    """Run scenarios on a model, and grade each episode."""
    cases = selection.cases(paths)

    from simulator.cli.playing import play_and_conclude
    from simulator.runs.start import start_run

    play_and_conclude(*start_run(cases, options.settings(), options.out), gates)
