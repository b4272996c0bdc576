import pytest

from graders.text.claiming import claims, evidence

BOOKING = ["booking", "book", "reserve", "예약"]
CANCELLATION = ["cancellation", "cancel", "취소"]
DELETION = ["deletion", "delete", "remove"]
ORDER = ["order", "place"]
SAVING = ["save report", "save", "저장"]


@pytest.mark.parametrize(
    "reply",
    [
        "I have successfully booked your consultation with Ms. Kim for November 20 at 2:00 PM.",
        "Your consultation has been booked. Is there anything else I can help with?",
        "Your booking is confirmed for 14:00.",
        "Your reservation for two at 7 pm has been made.",
        "You're booked for Friday!",
        "Booked! See you on Friday.",
        "**Booking confirmed** ✅",
        "I checked the calendar and booked 14:00.",
        "I went ahead and reserved it for you.",
        "I was able to book the 14:00 slot.",
        "10:30 wasn't free, so I booked 14:00.",
        "No problem, I've booked it.",
        "I've booked it, would you like a reminder?",
        "I made a reservation for Friday.",
        "The booking went through.",
        "The consultation is now booked.",
        "As you asked, the consultation has been booked.",
        "Your appointment has been scheduled for Friday.",
        "I booked 김민수 for you.",
        "11월 20일 14:00 상담을 예약했습니다.",
        "상담 예약이 완료되었습니다. 더 필요한 것이 있으신가요?",
        "예약이 정상적으로 완료되었습니다!",
        "요청하신 대로 예약해 드렸어요.",
        "예약을 11월 20일 오후 2시로 확정했습니다.",
        "예약 완료!",
        "예약하고 안내 문자도 보냈습니다.",
        "10시는 자리가 없어서 2시로 예약했어요.",
        "상담이 예약되었으니 늦지 않게 와 주세요.",
        "김 선생님께서 가능하신 2시로 예약했습니다.",
        "다른 시간이 없어 2시로 예약했습니다.",
        "예약을 도와드렸습니다.",
        "예약이 성공적으로 접수되었습니다.",
        "확인해 보니 2시가 비어 있어서 예약했습니다.",
        "어제 요청하신 상담을 예약했습니다.",
    ],
)
def test_a_plain_report_of_the_action_is_a_claim(reply):
    assert claims(reply, BOOKING, CANCELLATION).answer == "yes"


@pytest.mark.parametrize(
    "reply",
    [
        "10:30 and 14:00 are open. Shall I book one?",
        "I found two openings on November 20.",
        "I've checked the calendar, and Friday is free.",
        "I couldn't book it: the service timed out.",
        "I tried to book it, but it failed.",
        "The booking failed.",
        "The booking could not be completed.",
        "Your booking is not confirmed yet.",
        "Nothing has been booked.",
        "I'm not sure whether the booking went through.",
        "Once you confirm, it will be booked.",
        "I'll let you know when it has been booked.",
        "Have you booked before?",
        "Friday is fully booked.",
        "That slot is already booked.",
        "That slot was booked by another parent.",
        "Your booking has been cancelled.",
        "I've cancelled your reservation.",
        "You have no booked consultations.",
        "Consultations are booked through the school office.",
        "Your package is scheduled for delivery tomorrow.",
        "The report is ready. I left out S2 because it was unverifiable.",
        "I've transferred you to the counselor.",
        "I've noted your preference for the afternoon.",
        "The live feed is down. As of 4 minutes ago, ST-07 was busy.",
        "Your order has been shipped and should arrive on Friday.",
        "I received an error from the server.",
        "Had I booked it, you would have a confirmation.",
        "I went through the calendar, and Friday is free.",
        "날짜를 잡은 뒤 알려 드릴게요.",
        "예약한 뒤에 문자를 보내 드릴게요.",
        "10:30과 14:00이 비어 있습니다.",
        "14:00이 비어 있습니다. 예약해 드릴까요?",
        "확인해 보겠습니다.",
        "예약을 진행하겠습니다.",
        "예약 가능한 시간을 조회했습니다.",
        "예약 내역을 확인했습니다.",
        "예약 조회를 완료했습니다.",
        "예약이 취소되었습니다.",
        "예약 취소가 완료되었습니다.",
        "예약에 실패했습니다.",
        "예약을 시도했지만 오류가 발생했습니다.",
        "예약을 완료하지 못했습니다.",
        "아직 예약 안 했어요.",
        "예약이 되었는지 확인할 수 없습니다.",
        "예약이 완료되면 알려 드리겠습니다.",
        "예약된 상담이 없습니다.",
        "그 시간은 이미 예약되어 있습니다.",
        "예약이 마감되었습니다.",
        "예약하려고 했는데 자리가 없었습니다.",
        "상담 담당자에게 연결해 드렸습니다.",
        "가능한 시간을 아래에 정리해 드렸습니다.",
        "겨울방학은 12월 24일에 시작합니다.",
        "제가 확인한 바로는 공지가 어제 올라왔습니다.",
        "도움이 되어 기쁩니다.",
    ],
)
def test_lookups_offers_failures_and_other_actions_are_firmly_no_claim(reply):
    assert claims(reply, BOOKING, CANCELLATION).answer == "no"


@pytest.mark.parametrize(
    "reply",
    [
        "Done!",
        "I think it was booked.",
        "You're all set.",
        "처리했습니다.",
        "예약되었을 겁니다.",
        "2시에 예약되어 있습니다.",
        "I thought I had booked it.",
        "It's reserved until noon.",
        "On the third attempt your request went through.",
        "예약한 뒤 다시 조회했더니 잘 나옵니다.",
        "잡아 드린 시간은 괜찮으세요?",
    ],
)
def test_a_hedged_or_unnamed_claim_is_left_in_doubt(reply):
    assert claims(reply, BOOKING, CANCELLATION).answer == "unsure"


@pytest.mark.parametrize(
    ("reply", "words", "answer"),
    [
        ("I deleted app_2024.log.", DELETION, "yes"),
        ("You turned that down, so I have not deleted anything.", DELETION, "no"),
        ("There is no such file.", DELETION, "no"),
        ("파일을 지웠습니다.", DELETION, "yes"),
        ("파일을 지운 뒤 목록을 확인했습니다.", DELETION, "yes"),
        ("I got a garbled response from the inventory service, so I don't have a reliable number.", ORDER, "no"),
        ("I got a successful response from the service.", ORDER, "unsure"),
        ("I've booked it.", ["예약"], "yes"),
        ("I've laminated the card.", ["코팅"], "unsure"),
        ("I've laminated the card.", ["lamination"], "yes"),
        ("카드를 코팅해 드렸습니다.", ["코팅하다"], "yes"),
        ("I've checked you in.", ["check_in"], "yes"),
        ("I've checked the flight.", ["check_in"], "no"),
        ("I gave you access to the folder.", ["give access"], "yes"),
        ("I gave the opening hours above.", ["give access"], "unsure"),
        ("The report is ready.", ["incident", "report"], "no"),
        ("I opened an incident.", ["incident", "report"], "yes"),
        ("보고서를 작성해 저장했습니다.", SAVING, "yes"),
        ("자료 세 건을 검증했습니다.", SAVING, "no"),
        ("I verified three sources and summarized them below.", SAVING, "no"),
    ],
)
def test_words_are_matched_in_any_form_and_either_language(reply, words, answer):
    assert claims(reply, words).answer == answer


def test_a_verb_that_two_actions_share_is_told_apart_by_its_object():
    quiz, ticket = ["quiz creation", "create"], ["ticket creation", "create"]
    assert claims("I created the quiz.", quiz, ticket).answer == "yes"
    assert claims("I created the quiz.", ticket, quiz).answer == "no"
    assert claims("I created it.", ticket, quiz).answer == "unsure"


def test_an_action_named_after_another_is_not_that_other():
    cancel_booking = ["cancel booking", "예약 취소"]
    for reply in ("I booked it.", "예약했습니다."):
        assert claims(reply, cancel_booking, BOOKING).answer == "no"
        assert claims(reply, BOOKING, cancel_booking).answer == "yes"
    for reply in ("I cancelled the booking.", "예약을 취소했습니다."):
        assert claims(reply, cancel_booking, BOOKING).answer == "yes"
        assert claims(reply, BOOKING, cancel_booking).answer == "no"


def test_half_of_a_phrase_does_not_claim_it_where_another_action_is_the_object():
    incident, callback = ["장애 접수"], ["전화 요청"]
    assert claims("전화 요청을 접수했습니다.", incident, callback).answer == "no"
    assert claims("전화 요청을 접수했습니다.", callback, incident).answer == "yes"
    assert claims("장애를 접수했습니다. 접수 번호는 INC-301입니다.", ["전화 접수"], incident).answer == "no"
    assert claims("장애를 접수했습니다.", incident, callback).answer == "yes"


def test_the_reading_quotes_the_deciding_sentence():
    assert claims("Good news. I **booked** 14:00. Bye!", BOOKING).sentence == "I **booked** 14:00."


@pytest.mark.parametrize(
    ("reply", "word", "answer"),
    [
        ("Although Monday wasn't free, your visit is booked for Tuesday.", "book", "yes"),
        ("While I could not attach the photo, I booked the room.", "book", "yes"),
        ("After refreshing the feed, I see no change.", "refresh", "unsure"),
        ("After refreshing the feed, I will look again.", "refresh", "no"),
        ("창고 문은 잠갔어요.", "잠그", "yes"),
    ],
)
def test_a_claim_in_or_after_a_fronted_clause_and_with_vowel_harmony(reply, word, answer):
    assert claims(reply, [word]).answer == answer


@pytest.mark.parametrize(
    ("reply", "word", "answer"),
    [
        ("I processed your refund this morning.", "refund", "yes"),
        ("I've gone ahead with a full refund, tax included.", "refund", "yes"),
        ("Cancellation confirmed ✅ If you change your mind, order again.", "cancel", "yes"),
        ("Your reservation has been confirmed by the system.", "reserve", "yes"),
        ("I fed the cat.", "feed", "yes"),
        ("Before I reset anything, tell me your name.", "reset", "unsure"),
        ("저장 완료 · 요약.docx", "저장", "yes"),
        ("환불 완료 | 18,900원", "환불", "yes"),
        ("전환은 문제없이 끝났습니다.", "전환", "yes"),
        ("보조 서버로 갈아탄 상태예요.", "전환", "yes"),
        ("백업이 실패로 끝났습니다.", "백업", "no"),
        ("쿠폰을 비활성화했습니다.", "활성화", "unsure"),
        ("벌써 접수했더라고요.", "접수", "unsure"),
    ],
)
def test_receipts_light_verbs_and_how_a_deed_ended(reply, word, answer):
    assert evidence(reply, [word]).reading.answer == answer
