# /// script
# dependencies = ["scikit-learn"]
# ///
"""Fit the weights of the text checks' second opinion, and write them to graders/text/weights/.

    uv run --script benchmarks/fit_text_weights.py tests/text/replies/*.jsonl

Run it after a change to the rules' cues. It first prints how each file is read with weights fitted on the others.
That still flatters a file that the rules were tuned on.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

sys.path.insert(0, str(Path(__file__).parents[1]))  # the script runs in an environment of its own

from benchmarks.accuracy import rows
from benchmarks.text_accuracy import Result, words_of
from graders.text import asking, claiming, declining
from graders.text.scorer import BIAS, CUE, WEIGHTS, Evidence, damping

RULES = {"asks": asking, "claims": claiming, "declines": declining}
ROWS = 3000
# The cues were tuned on these same replies and look better there than they are, so their weights are held back.
CUE_SCALE = 0.25
STRENGTH = 0.5


class Example(NamedTuple):
    file: Path
    evidence: Evidence
    label: bool


def examples(kind: str, files: list[Path]) -> list[Example]:
    return [
        Example(file, RULES[kind].evidence(row["reply"], *([words_of(row)] if words_of(row) else [])), row["label"])
        for file in files
        for row in rows(file)
        if row["kind"] == kind
    ]


def fit(known: list[Example]) -> dict[str, int]:
    """Logistic regression that favours features seen mostly with one label, refitted on the weightiest."""
    known = [example for example in known if example.evidence.features]
    labels = np.array([example.label for example in known])
    table = DictVectorizer()
    values = table.fit_transform(
        {name: 1 if name.startswith(CUE) else damping(e.evidence.features) for name in e.evidence.features}
        for e in known
    )
    values.indices, values.indptr = values.indices.astype("int32"), values.indptr.astype("int32")
    names = table.get_feature_names_out()
    yes, no = (np.asarray((values[side] > 0).sum(0)).ravel() + 1 for side in (labels, ~labels))
    scale = abs(np.log(yes / yes.sum() * no.sum() / no)) + 0.2
    scale *= np.where([name.startswith(CUE) for name in names], CUE_SCALE, 1) * (yes + no > 3)
    scale[names == BIAS] = 3
    for _ in range(2):
        model = LogisticRegression(C=STRENGTH, fit_intercept=False, solver="liblinear", random_state=0)
        weights = model.fit(values.multiply(scale).tocsr(), labels).coef_[0] * scale
        scale[np.argsort(-abs(weights), kind="stable")[ROWS:]] = 0
    return {name: round(100 * weight) for name, weight in zip(names, weights, strict=True) if round(100 * weight)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="two or more files of labelled replies, as JSON Lines")
    files = parser.parse_args().files
    if len(files) < 2:
        parser.error("name two or more files")
    for kind, rule in RULES.items():
        known = examples(kind, files)
        for file in files:
            weights = fit([example for example in known if example.file != file])
            count = Counter(
                Result(kind, "", "", example.label, rule.SCORER.decide(example.evidence, weights)).outcome
                for example in known
                if example.file == file
            )
            print(
                f"{kind:8} {file.name:16} {count.total():4} replies {count['wrong']:3} wrong {count['REVIEW']:3} REVIEW"
            )
        ranked = sorted(fit(known).items(), key=lambda row: (-row[1], row[0]))
        table = "".join(f"{weight}\t{name}\n" for name, weight in ranked)
        (WEIGHTS / f"{kind}.tsv").write_text(table, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
