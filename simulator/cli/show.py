"""turnsim show"""

from typing import TYPE_CHECKING, Annotated

from typer import Argument

from simulator.cli.options import RunFolder, option
from simulator.errors import BadInput

if TYPE_CHECKING:
    from simulator.runs.folder import Run
    from simulator.runs.records import Result

SHOWN = 20  # transcripts printed when no case is named


def show(
    folder: RunFolder,
    case: Annotated[
        str | None, Argument(metavar="[CASE]", help="A case's id, or SUITE/ID. Without it, those that did not pass.")
    ] = None,
    trial: Annotated[int | None, option("Which trial.  [default: the worst]", "N", min=1)] = None,
    as_case: Annotated[bool, option("Print the episode as a YAML case to keep.", None, "--as-case")] = False,
) -> None:
    """Print a transcript: who spoke, calls, faults, handoffs, state changes, and each failed check at its step."""
    from simulator.reports.screen import new_console, plain
    from simulator.reports.transcript import print_transcript
    from simulator.runs.folder import Run

    run, console = Run(folder), new_console()
    results, total = _chosen(run, case, trial)
    if as_case:
        if case is None and len(run.cases) > 1:
            raise BadInput("--as-case needs a case: turnsim show RUN CASE --as-case")
        from simulator.authoring.as_case import case_from

        print(case_from(run, results[0].key).rstrip("\n"))
        return
    for number, result in enumerate(results):
        if number:
            console.print()
            console.rule(style="dim")
        print_transcript(run, result, console)
    if total > len(results):
        console.print(plain(f"\nShown: {len(results)} of {total} cases. For another: turnsim show RUN CASE", "dim"))


def _chosen(run: "Run", case: str | None, trial: int | None) -> "tuple[list[Result], int]":
    """One trial of each case to show, and how many cases there were to choose from."""
    from heapq import nsmallest
    from itertools import groupby

    from graders.checks.base import WORST_FIRST
    from simulator.review.decisions import final_results

    def rank(result: "Result") -> int:
        return WORST_FIRST.index(result.verdict)

    if trial and trial > run.info.settings.repeats:
        raise BadInput(f"there is no trial {trial}: this run has {run.info.settings.repeats} of each case")
    wanted = run.cases if case is None else {_find(run, case)}
    results = (r for r in final_results(run) if (r.suite, r.case) in wanted and trial in (None, r.trial))
    cases = (min(trials, key=rank) for _, trials in groupby(results, key=lambda result: result.key[:2]))
    worst = nsmallest(SHOWN, cases, key=rank)
    return [result for result in worst if result.verdict != "PASS"] or worst, len(wanted)


def _find(run: "Run", name: str) -> tuple[str, str]:
    from fake_tools.values import nfc, unknown

    name = nfc(name)
    found = [pair for pair in run.cases if name == nfc(pair[1])]
    found = found or [pair for pair in run.cases if name in (nfc("/".join(pair)), nfc(" / ".join(pair)))]
    if not found:
        raise BadInput(unknown("case", name, (case for _, case in run.cases)))
    if len(found) > 1:
        raise BadInput(f"more than one suite has that case; name one of: {', '.join(map('/'.join, found))}")
    return found[0]
