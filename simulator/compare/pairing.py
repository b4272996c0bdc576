"""Pairs the cases of two runs, and says which got worse or better."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from graders.case import Case
from graders.events import Verdict
from simulator.errors import BadInput
from simulator.review.decisions import final_results
from simulator.runs.changes import graded_changes
from simulator.runs.folder import Run


@dataclass
class Side:
    """One case in one run."""

    case: Case
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    trials: dict[Verdict, int] = field(default_factory=dict)  # the first with each verdict
    reason: str = ""

    @property
    def rate(self) -> Fraction | None:
        """Among the trials that were decided. An outage or an open review is no evidence either way."""
        decided = self.verdicts["PASS"] + self.verdicts["FAIL"]
        return Fraction(self.verdicts["PASS"], decided) if decided else None


@dataclass
class Pair:
    before: Side
    after: Side
    edited: bool  # its expectations were

    @property
    def change(self) -> Literal["broke", "fixed", "undecided", "same"]:
        before, after = self.before.rate, self.after.rate
        if before is None or after is None:
            return "same" if self.before.verdicts.keys() == self.after.verdicts.keys() else "undecided"
        return "broke" if after < before else "fixed" if after > before else "same"


def _sides(run: Run) -> dict[tuple[str, str], Side]:
    sides = {name: Side(case) for name, case in run.cases.items()}
    for result in final_results(run):
        side = sides[result.suite, result.case]
        side.verdicts[result.verdict] += 1
        side.trials.setdefault(result.verdict, result.trial)
        if result.verdict != "PASS" and (not side.reason or side.verdicts["FAIL"] == (result.verdict == "FAIL")):
            side.reason = result.reason
    return sides


class Comparison:
    def __init__(self, before: Run, after: Run) -> None:
        self.before, self.after = before, after
        old, new = _sides(before), _sides(after)
        shared = [name for name in old if name in new and old[name].case.stage == new[name].case.stage]
        # A fork's checks also describe the clean episode that it came from, which nobody edited.
        written = {name: (name[0], new[name].case.fork_of or name[1]) for name in shared}
        edited = {name for name in {*written.values()} & old.keys() if graded_changes(old[name].case, new[name].case)}
        self.pairs = [Pair(old[name], new[name], written[name] in edited) for name in shared]
        self.unpaired = len(old) - len(shared), len(new) - len(shared)
        if not any(_related(pair.before.case, pair.after.case) for pair in self.pairs):
            suites = (", ".join(suite.name for suite in run.info.suites) for run in (before, after))
            raise BadInput(
                "These runs have no case in common at the same stage, so they cannot be ranked: "
                "the first ran {} and the second {}.".format(*suites)
            )

    @property
    def exit_status(self) -> int:
        """1 on a regression; 3 where a case that passed is now undecided; else 0."""
        if any(pair.change == "broke" for pair in self.pairs):
            return 1
        return 3 if any(pair.change == "undecided" and pair.before.rate for pair in self.pairs) else 0


def _related(a: Case, b: Case) -> bool:
    """A name in common is not enough: two suites may both be called `cases`."""
    return a.user == b.user or bool(a.world.tools.keys() & b.world.tools.keys())


def changed_cases(pairs: Iterable[Pair]) -> tuple[int, int]:
    """How many got worse, and better, edited ones aside. A case's forks go together, so they count as that one case."""
    gains: Counter[str] = Counter()
    for pair in pairs:
        if not pair.edited:
            gains[pair.after.case.fork_of or pair.after.case.id] += (pair.change == "fixed") - (pair.change == "broke")
    return sum(gain < 0 for gain in gains.values()), sum(gain > 0 for gain in gains.values())


def sign_test(worse: int, better: int) -> float:
    """The exact two-sided p-value, with the case as the unit. With one trial a case, it is McNemar's test."""
    n = worse + better
    logs = (math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1) for k in range(min(worse, better) + 1))
    return min(1.0, 2 * math.fsum(math.exp(log - n * math.log(2)) for log in logs))
