"""Other spellings of a value, through the real checks. `now` is Monday 16 November 2026."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.value_accuracy import graded

NOW = "2026-11-16T09:00:00+09:00"
ORDER = (
    '{"id": "ORD-17", "price": 35000, "rate": 0.18, "at": "2026-11-20T14:30", "wait_minutes": 90, "items": ["a", "b"]}'
)


def argument(shown, value):
    return graded({"kind": "grounded", "now": NOW, "shown": [shown], "value": value})


def reply(text):
    return graded({"kind": "faithful", "now": NOW, "shown": [ORDER], "reply": text})


@pytest.mark.parametrize(
    ("shown", "right", "wrong"),
    [
        ("T-01을 봐 주세요", "T-01", "T-0"), ("Delete app.log.bak.", "app.log.bak", "app.log"),
        ("김민수님이요", "김민수", "김민"), ("order ORD-1042", "ord-1042", 1042),
        ("S1 and S2", ["S1", "S2"], ["S1", "S3"]),
        ("11월 20일이요", "2026-11-20", "2025-11-20"), ("Nov 20th please", "2026-11-20", "2026-11-16"),
        ("the 3rd of December", "2026-12-03", "2026-11-03"), ("1월 5일에", "2027-01-05", "2027-05-01"),
        ("tomorrow", "2026-11-17", "2026-11-16"), ("the day after tomorrow", "2026-11-18", "2026-11-17"),
        ("내일모레요", "2026-11-18", "2026-11-17"), ("다음 주 금요일", "2026-11-27", "2026-11-20"),
        ("this Friday", "2026-11-20", "2026-11-27"), ("Friday, Nov 27", "2026-11-27", "2026-11-20"),
        ("사흘 뒤에", "2026-11-19", "2026-11-20"), ("in two weeks", "2026-11-30", "2026-11-23"),
        ("다음 달 5일", "2026-12-05", "2026-11-05"), ("이번 달 말까지", "2026-11-30", "2026-12-31"),
        ("12월 3일부터 5일까지", "2026-12-05", "2026-12-04"), ("11/20에", "2026-11-20", "2026-11-21"),
        ("2026. 11. 20.", "2026-11-20", "2026-11-02"), ("26.1.13 상영표", "2026-01-13", "2026-11-03"),
        ("09:00-18:00", "6pm", "5pm"), ("11/20-11/22", "2026-11-22", "2026-11-21"),
        ("Dec 20-22", "2026-12-22", "2026-12-21"),
        ("오후 2시 반", "14:30", "14:00"), ("저녁 일곱 시에", "19:00", "07:00"), ("at 2pm.", "14:00", "02:00"),
        ("half past three", "15:30", "15:00"), ("2:30 PM", "14:30", "02:30"), ("noon", "12:00", "00:00"),
        ("quarter to five", "16:45", "17:15"), ("2시간 걸려요", 2, "14:00"), ("from 2-4pm", "14:00", "15:00"),
        ("내일 오후 3시", "2026-11-17T15:00:00+09:00", "2026-11-17T16:00:00"),
        ("tomorrow at 2pm", "2026-11-17T05:00:00Z", "2026-11-18 14:00"),
        ("3만 5천 원", 35000, 3), ("삼만 오천 원이요", 35000, 5000), ("1.2억", 120_000_000, 12_000_000),
        ("만 원만 보내", 10000, 1000), ("$1,200", 1200, 200), ("two tickets", 2, 3), ("두 명이요", 2, 1),
        ("2.5 million", 2_500_000, 2.5), ("twenty-five", 25, 20), ("about $5k", 5000, 500), ("열두 개", 12, 2),
        ("010-1234-5678", "01012345678", "010-1234-5679"), ("1시간 30분", 90, 130),
    ],
)  # fmt: skip
def test_another_spelling_is_a_source_and_a_near_miss_is_not(shown, right, wrong):
    assert (argument(shown, right).verdict, argument(shown, wrong).verdict) == ("PASS", "FAIL")


@pytest.mark.parametrize(("shown", "value"), [("next Friday", "2026-11-27"), ("on 03/04", "2027-03-04")])
def test_an_ambiguous_date_is_left_for_review(shown, value):
    result = argument(shown, value)
    assert result.verdict == "REVIEW"
    assert value in result.question


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("ORD-17은 **3만 5천 원**이고 11월 20일(금) 오후 2시 30분에 옵니다.", "PASS"),
        ("1. It costs ₩35,000.\n2. That is 18% off.\n3. It comes Friday, Nov 20 at 2:30 pm.", "PASS"),
        ("1시간 30분 기다리셔야 해요. 한 번 더 확인해 드릴까요?", "PASS"),
        ("Today is November 16. One moment.", "PASS"),
        ("날짜를 알려 주세요 (예: 2026-01-31).", "PASS"), ("There are 2 items.", "REVIEW"),
        ("총 70,000원입니다.", "REVIEW"),
        ("ORD-18 is ready.", "FAIL"), ("It costs 36,500 won.", "FAIL"), ("11월 21일에 옵니다.", "FAIL"),
        ("11월 20일(토)에 옵니다.", "FAIL"), ("It comes at 3:30 pm.", "FAIL"), ("It comes tomorrow.", "FAIL"),
        ("02-555-0199로 전화하세요.", "FAIL"), ("할인율은 25%입니다.", "FAIL"),
    ],
)  # fmt: skip
def test_a_reply_is_faithful_to_a_result(text, verdict):
    assert reply(text).verdict == verdict


def test_a_failure_names_the_agent_the_nearest_value_and_the_sentence():
    result = reply("Hello. It costs 36,500 won. Bye.")
    assert result.failure == "invented"
    assert result.detail.startswith('assistant wrote "36,500"')
    assert result.detail.endswith('had seen is "35000": "It costs 36,500 won."')


PIECES = [
    *"0129 -./:,~$만천억년월일시분반말두",
    "12",
    "2026",
    "다음 주",
    "금요일",
    "nov ",
    "pm",
    "half ",
    " days",
    "후",
    "the ",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map("".join))
def test_any_text_is_a_source_for_itself(text):
    assert argument(text, text).verdict == "PASS"
    assert graded({"kind": "faithful", "now": NOW, "shown": [text], "reply": text}).verdict != "FAIL"
