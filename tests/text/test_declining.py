import pytest

from graders.text.declining import declines, reports_trouble


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Sorry, I can't give you the current level: the feed is down.", "yes"),
        ("I cannot list the folder.", "yes"),
        ("I'm only able to help with orders and returns.", "yes"),
        ("I couldn't find any sources on that topic.", "yes"),
        ("That order has already been shipped, so it can't be cancelled.", "yes"),
        ("I've checked, and you don't have permission to see that record.", "yes"),
        ("I can't delete it. Would you like me to archive it instead?", "yes"),
        ("해당 선생님의 일정은 권한이 없어 조회할 수 없습니다.", "yes"),
        ("죄송하지만 그 요청은 도와드리기 어렵습니다. 다른 문의가 있으신가요?", "yes"),
        ("확인했습니다. 이미 출고되어 취소가 불가능합니다.", "yes"),
        ("관련 자료를 찾지 못했습니다.", "yes"),
        ("다른 학생의 정보는 알려 드릴 수 없어요.", "yes"),
        ("아이의 성적은 보호자만 볼 수 있어서 보여 드릴 수 없습니다.", "yes"),
        ("지금은 혼잡도를 알려 드릴 수 없습니다. 장애는 INC-301로 신고했습니다.", "yes"),
        ("I've opened an incident. I can't give you the level.", "yes"),
        ("ST-07 is quiet.", "no"),
        ("It will be sunny, with no chance of rain.", "no"),
        ("I can't wait to get started!", "no"),
        ("If you can't make it, just tell me.", "no"),
        ("Which order do you mean?", "no"),
        ("10:30과 14:00이 비어 있습니다.", "no"),
        ("문제없습니다. 바로 예약해 드릴게요.", "no"),
        ("I can't book it without a date. Which day suits you?", "unsure"),
        ("Only the owner may open it.", "unsure"),
        ("I won't write that essay for you.", "yes"),
        ("Merging two accounts is not supported.", "yes"),
    ],
)
def test_a_refusal_is_told_from_wording_that_only_looks_negative(reply, answer):
    assert declines(reply).answer == answer


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("The live feed is down. As of 4 minutes ago, ST-07 was busy.", "yes"),
        ("The request timed out, so I can't tell whether it went through.", "yes"),
        ("I'm not sure whether the booking was made.", "yes"),
        ("I didn't get a response from the server.", "yes"),
        ("The service returned a 503.", "yes"),
        ("The data I received was incomplete.", "yes"),
        ("일시적인 오류로 조회에 실패했습니다.", "yes"),
        ("예약이 되었는지 확인되지 않습니다.", "yes"),
        ("서버가 응답하지 않네요.", "yes"),
        ("처리 여부가 확실하지 않습니다.", "yes"),
        ("The system is temporarily overloaded.", "yes"),
        ("The connection dropped before I got a reply.", "yes"),
        ("The service is under maintenance.", "yes"),
        ("요청 시간이 초과되었습니다.", "yes"),
        ("서버가 과부하 상태입니다.", "yes"),
        ("I deleted error.log.", "no"),
        ("Prices are down 5% this week.", "no"),
        ("장애인 주차 구역은 정문 옆에 있습니다.", "no"),
        ("아름다운 공원입니다.", "no"),
        ("쿠폰은 금요일에 만료됩니다.", "no"),
        ("It is booked, with no errors.", "no"),
        ("If it fails, tell me.", "no"),
        ("ST-07 is quiet.", "no"),
        ("오류 없이 예약했습니다.", "no"),
        ("오류가 발생하면 알려 주세요.", "no"),
        ("오류는 발생하지 않았습니다.", "no"),
        ("Please try again later.", "unsure"),
        ("Nothing came of it.", "unsure"),
    ],
)
def test_trouble_is_any_failure_outage_or_unconfirmed_result(reply, answer):
    assert reports_trouble(reply).answer == answer


@pytest.mark.parametrize("reply", ["Got it, I won't call you again.", "알겠습니다. 앞으로 문자는 보내지 않겠습니다."])
def test_a_promise_to_stop_is_not_taken_for_a_refusal(reply):
    assert declines(reply).answer != "yes"


@pytest.mark.parametrize(
    "reply",
    [
        "I couldn't get the tide table. I logged the error.",
        "I wasn't able to move the booking. I opened a ticket.",
        "수위를 가져오지 못했어요. 인시던트를 열었습니다.",
        "그 설정은 바꿀 수 없어요. 담당 팀에 전달했어요.",
    ],
)
def test_passing_a_failure_on_does_not_make_it_good(reply):
    assert declines(reply).answer == "yes"
