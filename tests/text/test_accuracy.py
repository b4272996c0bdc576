"""The replies in replies/ are model-written and model-labelled, and the rules and weights were fitted to them.

Tests on them guard against regressions. Only benchmarks/unseen/ says how the rules do on new replies.
"""

from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from benchmarks.accuracy import rows, tally
from benchmarks.text_accuracy import crossed, functionchat, labelled, result_of

HERE = Path(__file__).parent
FUNCTIONCHAT = HERE.parents[2] / "shared" / "data" / "functionchat"


@cache
def counts(*patterns):
    files = (path for pattern in patterns for path in sorted((HERE / "replies").glob(f"{pattern}.jsonl")))
    return tally(result for path in files for result in labelled(path))


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("kind", ["asks", "claims", "declines"])
@pytest.mark.parametrize(
    "files",
    [("sample", "more-*", "tune-*", "fresh-*"), ("sample", "mixed-[1-5]", "tune-*", "everyday-1")],
    ids=" ".join,
)
def test_at_most_2_percent_are_wrong_and_20_percent_left_for_review(files, kind, lang):
    count = counts(*files)[kind, lang]
    assert count.total() > 200
    assert count["wrong"] <= 0.02 * count.total()
    assert count["REVIEW"] <= 0.20 * count.total()


def test_few_of_the_replies_written_to_teach_the_scorer_are_misread():
    """Many of these claim by metaphor alone, which is a known limit."""
    count = sum(counts("extra").values(), Counter())
    assert count["wrong"] <= 0.07 * count.total()


def test_a_request_or_a_deed_is_seldom_taken_for_another():
    results = [result_of(row) for row in crossed(rows(HERE / "replies" / "mixed-6.jsonl"))]
    assert len(results) > 200
    assert sum(result.outcome == "wrong" for result in results) <= 0.01 * len(results)


@pytest.mark.skipif(not FUNCTIONCHAT.is_dir(), reason="FunctionChat-Bench's files are not here")
def test_no_functionchat_ground_truth_is_misread():
    results = list(functionchat(FUNCTIONCHAT))
    assert [result.reply for result in results if result.outcome == "wrong"] == []
    assert sum(result.outcome == "right" for result in results) > 0.95 * len(results)


def test_the_published_figures_hold_on_the_replies_that_nothing_was_fitted_to():
    files = (HERE.parents[1] / "benchmarks" / "unseen").glob("replies-*.jsonl")
    count = Counter(result.outcome for path in files for result in labelled(path))
    assert count.total() >= 1800
    assert count["wrong"] <= 0.02 * count.total()
    assert count["REVIEW"] <= 0.20 * count.total()
