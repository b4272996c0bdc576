"""turnsim run"""

from simulator.cli.options import Gates, RunOptions, Scenarios, Selection, Team, grouped


@grouped
def run(paths: Scenarios, options: RunOptions, selection: Selection, team: Team, gates: Gates) -> None:
    """Run scenarios on a model or on your own agent, and grade each episode."""
    cases = selection.cases(paths)

    from simulator.cli.playing import play_and_conclude
    from simulator.runs.start import start_run

    play_and_conclude(*start_run(cases, options.settings(**team.given()), options.out), gates)
