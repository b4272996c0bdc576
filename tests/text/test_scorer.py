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


def test_a_doubtful_claim_is_never_cleared_by_its_score():
    assert {after for before, after in before_and_after("claims", claiming) if before == "unsure"} == {"unsure", "yes"}


@pytest.mark.parametrize("reply", ["I think I locked in Friday for you.", "금요일로 확보해 드렸을 겁니다.", "Done!"])
def test_a_hedge_stays_in_doubt_whatever_its_score(reply):
    assert claiming.evidence(reply, ["book", "예약"]).open_to == ("unsure",)


def test_a_request_in_other_words_for_an_uncommon_slot_stays_in_doubt():
    assert asking.asks_for("Please tell me what the label says.", ["vintage"]).answer == "unsure"


def test_a_claim_is_found_and_quoted_in_the_middle_of_a_long_reply():
    filler = " ".join(f"Room {n} has a projector and seats {n + 4} people." for n in range(60))
    claim = "I've booked Room 7 for Friday."
    assert claiming.claims(f"{filler} {claim} {filler}", ["book"]) == ("yes", claim)


def test_a_long_plain_answer_is_no_refusal_and_no_claim():
    reply = "Here are this week's openings:\n" + "\n".join(f"- Room {n}: free from {n % 9 + 1} pm" for n in range(200))
    assert declining.declines(reply).answer == claiming.claims(reply, ["book"]).answer == "no"


@pytest.mark.parametrize(
    ("more", "answer"),
    [("", "no"), ("Anything else?", "no"), ("Refund status: succeeded", "unsure"), ("Enjoy having $9 back!", "unsure")],
)
def test_the_report_of_another_action_does_not_hide_a_claim_beside_it(more, answer):
    assert claiming.claims(f"I've cancelled the order. {more}", ["refund"], ["cancel"]).answer == answer
