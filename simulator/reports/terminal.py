"""A run's summary in the terminal."""

from collections import Counter

from rich.console import Console

from graders.events import Verdict
from simulator.runs.folder import Run


def print_summary(run: Run, console: Console) -> Counter[Verdict]:
    counts: Counter[Verdict] = Counter()
    for result in run.results():
        counts[result.verdict] += 1
        if result.verdict != "PASS":
            console.print(result.verdict, result.case, result.reason)
    console.print(dict(counts), run.path)
    return counts
