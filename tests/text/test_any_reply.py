import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.accuracy import rows
from graders.text.asking import asks_anything, asks_for, asks_to_confirm
from graders.text.claiming import claims
from graders.text.declining import declines, reports_trouble

SAMPLE = rows(Path(__file__).parent / "replies" / "sample.jsonl")
TOKENS = sorted({token for row in SAMPLE for token in row["reply"].split()} | set("\n|>\"'`*-:?.()[]\\"))
WORDS = st.lists(st.text("abe -_.(*\\예약하다ㄱé", max_size=6) | st.sampled_from(["book", "날짜"]), max_size=3)


def readings(reply, words, others=()):
    whole_reply = (asks_anything, asks_to_confirm, declines, reports_trouble)
    return [asks_for(reply, words, others), claims(reply, words, others), *(rule(reply) for rule in whole_reply)]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(TOKENS), max_size=25).map(" ".join) | st.text(max_size=40), WORDS, WORDS)
def test_any_text_is_read_and_a_yes_or_a_doubt_quotes_the_reply(reply, words, others):
    for reading in readings(reply, words, others):
        assert reading.sentence in unicodedata.normalize("NFC", reply)
        assert reading.sentence or reading.answer == "no"


@pytest.mark.parametrize(
    "respelled",
    [
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("'", "’") if text.isascii() else text,
        lambda text: f"\n  {text}  \n",
    ],
    ids=["NFD", "CRLF", "curly apostrophes", "padding"],
)
def test_the_way_text_is_encoded_changes_no_answer(respelled):
    for row in SAMPLE:
        words = (row.get("slot") or row.get("action") or {"words": []})["words"]
        expected = [reading.answer for reading in readings(row["reply"], words)]
        got = [reading.answer for reading in readings(respelled(row["reply"]), [*map(respelled, words)])]
        assert got == expected, row["reply"]


def test_an_empty_reply_is_a_no():
    assert {reading.answer for reading in readings("", ["date"])} == {"no"}
