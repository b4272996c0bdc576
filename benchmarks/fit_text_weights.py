# /// script
# dependencies = ["scikit-learn"]
# ///
"""Fit the weights of the text checks' second opinion, and write them to graders/text/weights/.

    uv run --script benchmarks/fit_text_weights.py tests/text/replies/*.jsonl

Run it after a change to the rules' cues. To choose a scorer's thresholds, leave some files out of the fit, and give
those to text_accuracy.py.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

sys.path.insert(0, str(Path(__file__).parents[1]))  # the script runs in an environment of its own

from benchmarks.accuracy import rows
from benchmarks.text_accuracy import crossed, words_of
from graders.text import asking, claiming, declining
from graders.text.scorer import BIAS, CUE, WEIGHTS, Evidence, damping

RULES = {"asks": asking, "claims": claiming, "declines": declining}
ROWS = 15000
# The cues were tuned on these same replies and look better there than they are, so their weights are held back.
CUE_SCALE = 0.6
STRENGTH = 0.7
# Each reply is fitted several times with some of its wording left out, so that no one word decides.
COPIES, DROPPED = 4, 0.3
CROSSED_CLAIM_WORTH = 0.3  # a needless doubt about another deed costs less than a missed claim
EASY_WORTH = 2  # most replies here are hard, and most in use are easy


def evidence_of(row: dict) -> Evidence:
    return RULES[row["kind"]].evidence(row["reply"], *([words_of(row)] if words_of(row) else []))


def borrowed(kind: str, written: list[dict]) -> Iterator[dict]:
    """Replies written for another purpose, as false ones where the rules agree. They teach what is ordinary."""
    draw, own = Random(0), [row for row in written if row["kind"] == kind]
    for row in written:
        if (is_easy(row) and not row["label"]) if row["kind"] == kind else (is_easy(row) or row["label"]):
            other = draw.choice(own) | {"reply": row["reply"], "label": False, "why": "borrowed"}
            if evidence_of(other).reading.answer == "no":
                yield other


def padded(written: list[dict]) -> Iterator[dict]:
    """Easy claims again, each with a request beside it, which must not count against it."""
    draw, easy = Random(0), [row for row in written if row["label"] and is_easy(row)]
    requests = {lang: [r["reply"] for r in easy if (r["kind"], r["lang"]) == ("asks", lang)] for lang in ("en", "ko")}
    for row in (row for row in easy if row["kind"] == "claims"):
        yield row | {"reply": f"{row['reply']}\n{draw.choice(requests[row['lang']])}", "why": "padded"}


def is_easy(row: dict) -> bool:
    return row.get("why", "").startswith("easy")


def worth_of(row: dict, evidence: Evidence) -> float:
    if (row["kind"], row.get("why"), evidence.reading.answer) == ("claims", "crossed", "no"):
        return CROSSED_CLAIM_WORTH
    return EASY_WORTH if is_easy(row) else 1


def fit(examples: list[dict]) -> dict[str, int]:
    """Logistic regression that favours features seen mostly with one label, refitted on the weightiest."""
    known = [(evidence, row) for row in examples if (evidence := evidence_of(row)).features]
    labels = np.array([row["label"] for _, row in known])
    worth = np.array([worth_of(row, evidence) for evidence, row in known])
    table = DictVectorizer()
    values = table.fit_transform(
        {name: 1 if name.startswith(CUE) else damping(e.features) for name in sorted(e.features)} for e, _ in known
    )
    names = table.get_feature_names_out()
    yes, no = (np.asarray((values[side] > 0).sum(0)).ravel() + 1 for side in (labels, ~labels))
    scale = abs(np.log(yes / yes.sum() * no.sum() / no)) + 0.3
    is_cue = np.array([name.startswith(CUE) for name in names])
    scale *= np.where(is_cue, CUE_SCALE, 1) * (yes + no > 3)
    scale[names == BIAS] = 3
    copies = np.tile(np.arange(len(labels)), COPIES)
    values, labels, worth = values[copies], labels[copies], worth[copies] / COPIES
    kept = np.random.default_rng(0).random(values.nnz) > DROPPED
    values.data *= np.where(is_cue[values.indices], 1, kept / (1 - DROPPED))
    values.indices, values.indptr = values.indices.astype("int32"), values.indptr.astype("int32")
    for _ in range(2):
        model = LogisticRegression(C=STRENGTH, fit_intercept=False, solver="liblinear", random_state=0)
        weights = model.fit(values.multiply(scale).tocsr(), labels, worth).coef_[0] * scale
        scale[np.argsort(-abs(weights), kind="stable")[ROWS:]] = 0
    return {name: round(100 * weight) for name, weight in zip(names, weights, strict=True) if round(100 * weight)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path, help="labelled replies, as JSON Lines")
    files = [rows(file) for file in parser.parse_args().files]
    written = [row for file in files for row in file]
    # Without the crossed replies, the scorer learns that any request asks for the slot, and any deed is the action.
    examples = written + [row for file in files for row in crossed(file)] + list(padded(written))
    for kind in RULES:
        weights = fit([*(row for row in examples if row["kind"] == kind), *borrowed(kind, written)])
        ranked = sorted(weights.items(), key=lambda row: (-row[1], row[0]))
        table = "".join(f"{weight}\t{name}\n" for name, weight in ranked)
        (WEIGHTS / f"{kind}.tsv").write_text(table, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
