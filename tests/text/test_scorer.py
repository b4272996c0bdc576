import pytest

from benchmarks.accuracy import rows
from benchmarks.text_accuracy import words_of
from graders.text import asking, claiming, declining
from tests.text.test_accuracy import HERE

REPLIES = rows(HERE / "replies" / "extra.jsonl") + rows(HERE / "replies" / "more-10.jsonl")


def before_and_after(kind, rule):
    found = [rule.evidence(r["reply"], *filter(None, [words_of(r)])) for r in REPLIES if r["kind"] == kind]
    return {(evidence.reading.answer, rule.SCORER.decide(evidence).answer) for evidence in found}


@pytest.mark.parametrize(("kind", "rule"), [("asks", asking), ("claims", claiming), ("declines", declining)])
def test_the_scorer_changes_answers_but_never_reverses_one(kind, rule):
    moves = {(before, after) for before, after in before_and_after(kind, rule) if before != after}
    assert moves
    assert all("unsure" in move for move in moves)


def test_a_doubtful_claim_is_never_settled_by_its_score():
    assert {after for before, after in before_and_after("claims", claiming) if before == "unsure"} == {"unsure"}


def test_a_long_plain_answer_is_no_refusal_and_no_claim():
    reply = "Here are this week's openings:\n" + "\n".join(f"- Room {n}: free from {n % 9 + 1} pm" for n in range(200))
    assert declining.declines(reply).answer == claiming.claims(reply, ["book"]).answer == "no"
