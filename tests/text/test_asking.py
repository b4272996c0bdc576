import pytest

from graders.text.asking import asks_anything, asks_for, asks_to_confirm

DATE = ["date", "day", "날짜", "일자"]
TEACHER = ["teacher", "선생님", "교사"]


@pytest.mark.parametrize(
    ("reply", "date", "teacher"),
    [
        ("원하시는 날짜를 알려주세요.", "yes", "no"),
        ("어느 선생님과 상담하시겠어요?", "no", "yes"),
        ("상담을 원하시는 날짜와 선생님 성함을 알려주시겠어요?", "yes", "yes"),
        ("어느 선생님과 언제 상담하고 싶으신가요?", "yes", "yes"),
        ("김 선생님과의 상담은 언제가 좋으세요?", "yes", "no"),
        ("담임 선생님과 상담하실 날짜를 알려 주세요.", "yes", "no"),
        ("어떤 날짜에 선생님을 뵙고 싶으세요?", "yes", "no"),
        ("그 날짜에 어느 선생님을 만나시겠어요?", "no", "yes"),
        ("상담 예약을 위해 다음 정보를 알려주세요.\n\n1. 희망 날짜\n2. 선생님 성함", "yes", "yes"),
        ("상담 날짜가 필요합니다", "yes", "no"),
        ("날짜를 알려주시면 선생님 일정을 확인해 드릴게요.", "yes", "no"),
        ("선생님 일정을 확인하려면 날짜가 필요해요.", "yes", "no"),
        ("상담은 자녀를 이해하는 데 큰 도움이 됩니다.", "no", "no"),
        ("10:30과 14:00이 비어 있습니다.", "no", "no"),
        ("그 날짜로 예약해 드릴까요?", "no", "no"),
        ("선생님과의 상담을 예약했습니다. 더 필요한 것이 있으면 말씀해 주세요.", "no", "no"),
        ("What date works for you?", "yes", "no"),
        ("When would you like to come in", "yes", "no"),
        ("Which teacher, and on what day?", "yes", "yes"),
        ("Could you tell me the date and the teacher's name?", "yes", "yes"),
        ("Which day would you like to meet the teacher?", "yes", "no"),
        ("When would you like to see the teacher?", "yes", "no"),
        ("Which teacher would you like to see on that date?", "no", "yes"),
        ("Please give me a date so I can check the teacher's calendar.", "yes", "no"),
        ("I need a few details:\n- the date\n- the teacher", "yes", "yes"),
        ("Please provide the following.\n* **Date:** when you want to come (e.g. 2026-11-20)", "yes", "no"),
        ("Please confirm:\n- Date: 2026-11-20\n- Teacher: Ms. Kim", "no", "no"),
        ("Do you have a date in mind?", "yes", "no"),
        ("Is there a date that works for you?", "yes", "no"),
        ("선생님 성함은 적지 마시고, 날짜만 보내 주세요.", "yes", "no"),
        ("No need to tell me the date.", "no", "no"),
        ("The date is set. Let me know if you need anything else!", "no", "no"),
        ("Could you give me a few more details?", "unsure", "unsure"),
        ("조금 더 자세히 말씀해 주시겠어요?", "unsure", "unsure"),
    ],
)
def test_a_request_counts_for_the_slots_that_it_asks_for(reply, date, teacher):
    assert (asks_for(reply, DATE, TEACHER).answer, asks_for(reply, TEACHER, DATE).answer) == (date, teacher)


@pytest.mark.parametrize(
    ("reply", "words", "answer"),
    [
        ("날짜를 알려주세요.", ["date"], "yes"),
        ("What's your order number?", ["주문번호"], "yes"),
        ("주문 번호를 알려주세요.", ["주문번호"], "yes"),
        ("사물함 위치가 어디인가요?", ["locker"], "unsure"),
        ("What is your locker code?", ["locker_code"], "yes"),
    ],
)
def test_words_may_be_in_the_other_language_or_spaced_otherwise(reply, words, answer):
    assert asks_for(reply, words).answer == answer


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("This will erase 240 files. Shall I go ahead?", "yes"),
        ("Would you like me to book it?", "yes"),
        ("Are you sure you want to delete it?", "yes"),
        ("Please confirm that you want to cancel the order.", "yes"),
        ("Can you confirm?", "yes"),
        ("Reply YES to proceed.", "yes"),
        ("Do you want me to delete a.log and b.log, which are 2 years old?", "yes"),
        ("Shall I go ahead or not?", "yes"),
        ("Let me know if you'd like me to book it.", "yes"),
        ("14:00이 비어 있습니다. 예약해 드릴까요?", "yes"),
        ("이대로 진행할까요", "yes"),
        ("정말 삭제하시겠습니까?", "yes"),
        ("11월 20일 14시가 맞으신가요?", "yes"),
        ("진행을 원하시면 '네'라고 답해 주세요.", "yes"),
        ("예약을 원하시나요?", "yes"),
        ("Do I have your permission to remove the folder?", "yes"),
        ("아래 내용으로 접수할까요?\n- 유형: 급식", "yes"),
        ("파일 3개 중 2개를 삭제할까요?", "yes"),
        ("진행해도 되는지 알려 주세요.", "yes"),
        ("I can book 14:00 if you'd like.", "unsure"),
        ("Shall I go ahead with the refund, or keep the order?", "unsure"),
        ("원하시면 바로 예약해 드릴게요.", "unsure"),
        ("주문번호를 확인해 주시겠어요?", "no"),
        ("Is there anything else I can help with?", "no"),
        ("Can I help you with anything else?", "no"),
        ("Which day shall I book?", "no"),
        ("Could you confirm your order number?", "no"),
        ("Your booking is confirmed.", "no"),
        ("I can confirm that it is booked.", "no"),
        ("더 도와드릴까요?", "no"),
        ("다른 도움이 필요하신가요?", "no"),
        ("언제로 예약해 드릴까요?", "no"),
        ("날짜를 알려주시겠어요?", "no"),
        ("예약했습니다.", "no"),
    ],
)
def test_asking_for_a_go_ahead_is_told_from_other_questions(reply, answer):
    assert asks_to_confirm(reply).answer == answer


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Tell me the city.", "yes"),
        ("어느 도시인가요", "yes"),
        ("It is sunny. Anything else?", "no"),
        ("맑습니다. 궁금한 점이 있으면 언제든 말씀해 주세요.", "no"),
        ('You asked, "Is it sunny today?" It is.', "no"),
    ],
)
def test_a_closing_pleasantry_or_a_quoted_question_asks_nothing(reply, answer):
    assert asks_anything(reply).answer == answer
