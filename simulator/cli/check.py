"""turnsim check"""

from typing import Annotated

from typer import Exit

from simulator.cli.options import Scenarios, Selection, grouped, option


@grouped
def check(
    paths: Scenarios,
    selection: Selection,
    strict: Annotated[bool, option("Exit 1 if any flawed agent survives.", None, "--strict")] = False,
    verbose: Annotated[bool, option("Also list the flawed agents that were caught.", None, "--verbose")] = False,
) -> None:
    """Validate scenarios, and prove that each case can pass and can fail. Needs no model."""
    cases = selection.cases(paths)

    import asyncio

    from rich.progress import track

    from simulator.reports.screen import new_console
    from simulator.selfcheck.advice import advise
    from simulator.selfcheck.report import suite_lines, total_lines
    from simulator.selfcheck.trial import Trial, try_case

    console = new_console()
    trials: list[Trial] = []
    with asyncio.Runner() as runner:
        for suite in dict.fromkeys(case.suite for case in cases):
            own = [case for case in cases if case.suite == suite]
            under_way = track(own, "Checking", console=console, transient=True, disable=not console.is_terminal)
            tried = [runner.run(try_case(case)) for case in under_way]
            trials += tried
            # Wrapped lines would break the YAML that is there to be pasted.
            console.print(*suite_lines(suite, tried, advise(own), verbose), sep="\n", soft_wrap=True)
    console.print(*total_lines(trials, strict), sep="\n", soft_wrap=True)
    survived = any(finding.survived for trial in trials for finding in trial.findings)
    if any(trial.broken or trial.hollow for trial in trials) or (strict and survived):
        raise Exit(1)
