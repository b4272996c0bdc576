"""Pass rates over repeated trials. Trials of one case are not independent, so the case is the unit."""

from collections import Counter
from math import comb, sqrt

Z = 1.959964  # 95%


def pass_k(cases_by_passes: Counter[int], trials: int, k: int) -> float:
    """The chance that k trials of a case all pass, averaged over the cases. For k = 1 it is the pass rate."""
    ways = sum(cases * comb(passes, k) for passes, cases in cases_by_passes.items())
    return ways / (comb(trials, k) * cases_by_passes.total())


def interval(rate: float, cases: int) -> tuple[float, float]:
    """Wilson's. A case's share of passes varies no more than one trial does, so this errs on the wide side."""
    pull = Z * Z / cases
    centre, reach = rate + pull / 2, Z * sqrt((rate * (1 - rate) + pull / 4) / cases)
    return max(0, (centre - reach) / (1 + pull)), min(1, (centre + reach) / (1 + pull))


def percent(rate: float) -> str:
    """Only all is 100%, and only none is 0%."""
    if 0 < rate < 0.01:
        return "<1%"
    return ">99%" if 0.99 < rate < 1 else f"{rate:.0%}"


def with_interval(rate: float, cases: int) -> str:
    low, high = interval(rate, cases)
    return f"{percent(rate)} ({low * 100:.0f}–{high * 100:.0f})"
