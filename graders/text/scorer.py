"""A second opinion on a rule's answer: a sum of weights for the reply's cues, words and syllables.

benchmarks/fit_text_weights.py makes the tables in weights/. A positive weight speaks for yes.
"""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from math import inf, sqrt
from pathlib import Path
from typing import NamedTuple

from graders.text.cues import Cue
from graders.text.reading import Answer, Reading

WEIGHTS = Path(__file__).parent / "weights"
CUE = "@"  # begins the name of a feature that a rule supplies; any other feature is wording
BIAS = "@always"
_USUAL_LENGTH = 60  # features in a reply of a sentence or two

_TOKEN = Cue(r"[a-z]+|[A-Z]+|[가-힣]+|\d+|[^\s@]")


class Evidence(NamedTuple):
    """What the rules made of a reply, and what the scorer may add to that."""

    reading: Reading
    features: frozenset[str] = frozenset()
    sentence: str = ""  # to quote, if the rules' "no" is withheld
    open_to: tuple[Answer, ...] = ("unsure",)  # the answers that a score may put in place of the rules' own


class Scorer(NamedTuple):
    """A table of weights, and the scores at which it has a say. It never turns a yes into a no, or back."""

    name: str
    doubts_yes_below: float
    doubts_no_above: float
    no_below: float = -inf
    yes_above: float = inf

    def decide(self, evidence: Evidence, weights: dict[str, int] | None = None) -> Reading:
        """`weights` stand in for the table, to try a new fit."""
        if not (evidence.features and evidence.open_to):
            return evidence.reading
        answer, sentence = evidence.reading
        score = _score(evidence.features, weights or _table(self.name))
        if answer == "yes" and score < self.doubts_yes_below:
            return Reading("unsure", sentence)
        if answer == "no" and score > self.doubts_no_above:
            return Reading("unsure", evidence.sentence)
        opinion: Answer = "yes" if score > self.yes_above else "no" if score < self.no_below else "unsure"
        return Reading(opinion, sentence) if answer == "unsure" and opinion in evidence.open_to else evidence.reading


def _score(found: frozenset[str], weights: dict[str, int]) -> float:
    known = weights.keys() & found
    cues = sum(weights[name] for name in known if name[0] == CUE)  # whole numbers, so the order cannot matter
    return (cues + damping(found) * (sum(map(weights.__getitem__, known)) - cues)) / 100


def damping(features: frozenset[str]) -> float:
    """Keeps a long reply from scoring high by its length alone."""
    return min(1, sqrt(_USUAL_LENGTH / len(features)))


def features(cues: Iterable[str], texts: Iterable[str]) -> frozenset[str]:
    """The cues, with each text's words, pairs of words, English stems and runs of up to three syllables."""
    found = {BIAS, *(CUE + cue for cue in cues)}
    for text in texts:
        words = ["0" if word.isdigit() else word for word in _TOKEN.pattern.findall(text)]
        found.update(words, map(" ".join, pairwise(["^", *words, "$"])))
        for word in words:
            if word >= "가":
                run = f"_{word}_"
                found.update(["~" + run[at : at + size] for size in (1, 2, 3) for at in range(len(run) - size + 1)])
            elif len(word) > 3:
                found.update((word[:4] + "~", "~" + word[-2:]))
    return frozenset(found)


@cache
def _table(name: str) -> dict[str, int]:
    """Each feature's weight, in hundredths."""
    rows = (line.split("\t") for line in (WEIGHTS / f"{name}.tsv").read_text(encoding="utf-8").splitlines())
    return {feature: int(weight) for weight, feature in rows}
