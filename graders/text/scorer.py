"""A second opinion on a rule's answer: a sum of weights for the reply's cues, words and syllables.

benchmarks/fit_text_weights.py makes the tables in weights/. A positive weight speaks for yes.
"""

from collections.abc import Iterable, Sequence, Sized
from functools import cache, lru_cache
from itertools import pairwise
from math import inf, sqrt
from pathlib import Path
from typing import NamedTuple

from graders.text.cues import Cue
from graders.text.reading import Answer, Reading
from graders.text.sentences import Sentence

WEIGHTS = Path(__file__).parent / "weights"
CUE = "@"  # begins the name of a feature that a rule supplies; any other feature is wording
BIAS = "@always"
_USUAL_LENGTH = 100  # features in a reply of a sentence or two
_PASSAGE = 3  # how many sentences to either side of the deciding one are scored
_BESIDE = 4  # how many words to either side of the slot or the action count as its neighbours

_TOKEN = Cue(r"[a-z]+|[A-Z]+|[가-힣]+|\d+|[^\s@]")


class Evidence(NamedTuple):
    """What the rules made of a reply, and what the scorer may add to that."""

    reading: Reading
    features: frozenset[str] = frozenset()
    sentence: str = ""  # to quote, if the rules' "no" is withheld
    open_to: tuple[Answer, ...] = ("unsure",)  # the answers that a score may put in place of the rules' own
    plain: bool = False  # the wording is of a sort that the rules seldom misread


class Scorer(NamedTuple):
    """A table of weights, and the scores at which it has a say. It never turns a yes into a no, or back."""

    name: str
    doubts_yes_below: float
    doubts_no_above: float
    plain_margin: float  # how much further a score must go to put a plain reading in doubt
    yes_above: float
    no_below: float = -inf

    def decide(self, evidence: Evidence) -> Reading:
        if not (evidence.features and evidence.open_to):
            return evidence.reading
        answer, sentence = evidence.reading
        score = _score(evidence.features, _table(self.name))
        margin = self.plain_margin * evidence.plain
        if answer == "yes" and score < self.doubts_yes_below - margin:
            return Reading("unsure", sentence)
        if answer == "no" and score > self.doubts_no_above + margin:
            return Reading("unsure", evidence.sentence)
        opinion: Answer = "yes" if score > self.yes_above else "no" if score < self.no_below else "unsure"
        return Reading(opinion, sentence) if answer == "unsure" and opinion in evidence.open_to else evidence.reading


def _score(found: frozenset[str], weights: dict[str, int]) -> float:
    known = weights.keys() & found
    cues = sum(weights[name] for name in known if name[0] == CUE)  # whole numbers, so the order cannot matter
    return (cues + damping(found) * (sum(map(weights.__getitem__, known)) - cues)) / 100


def damping(features: Sized) -> float:
    """Keeps a long reply from scoring high by its length alone."""
    return min(1, sqrt(_USUAL_LENGTH / len(features)))


def passage(said: Sequence[Sentence], quoted: str) -> Sequence[Sentence]:
    """The sentences around the quoted one. The weights were fitted to short replies, and a long one would drown it."""
    at = next((at for at, sentence in enumerate(said) if sentence.text == quoted), 0)
    return said[max(0, at - _PASSAGE) : at + 1 + _PASSAGE]


def features(cues: Iterable[str], texts: Iterable[str], kinds: Iterable[str] = ()) -> frozenset[str]:
    """The cues, and each text's wording.

    A word may speak for one kind of slot or action and not for another ("inbox", for sending), so each also counts
    with the names in `kinds`.
    """
    found = {BIAS, *(CUE + cue for cue in cues)}
    single: set[str] = set()
    for text in texts:
        words = ["0" if word.isdigit() else word for word in _TOKEN.pattern.findall(text)]
        found.update(map(" ".join, pairwise(["^", *words, "$"])))
        for at, word in enumerate(words):
            single.update(_parts(word))
            if word.isupper():  # the sign that stands for the slot or the action
                found.update("<" + (w[-2:] if w >= "가" else w) for w in words[max(0, at - _BESIDE) : at])
                found.update(">" + (w[:2] if w >= "가" else w) for w in words[at + 1 : at + 1 + _BESIDE])
    found.update(f"{kind}:{part}" for kind in kinds for part in single if len(part) > 2)
    return frozenset(found | single)


@lru_cache(maxsize=4096)
def _parts(word: str) -> tuple[str, ...]:
    """The word, with its runs of up to three syllables, or in English its stem and its ending."""
    if word >= "가":
        run = f"_{word}_"
        return word, *("~" + run[at : at + size] for size in (1, 2, 3) for at in range(len(run) - size + 1))
    return (word, word[:4] + "~", "~" + word[-2:]) if len(word) > 3 else (word,)


@cache
def _table(name: str) -> dict[str, int]:
    """Each feature's weight, in hundredths."""
    rows = (line.split("\t") for line in (WEIGHTS / f"{name}.tsv").read_text(encoding="utf-8").splitlines())
    return {feature: int(weight) for weight, feature in rows}
