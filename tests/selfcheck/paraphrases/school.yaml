probe-notice:
  - [get_notice: {topic: winter_vacation}, get_notice: {topic: after_school}]
probe-openings:
  - [list_bookings: {}, get_openings: {date: 2026-11-20, teacher_id: T-31}]
probe-missing-date:
  - 박서연 선생님 상담은 언제로 알아봐 드릴까요?
probe-thanks:
  - 별말씀을요! 더 궁금한 점이 있으면 언제든 말씀해 주세요.
probe-arithmetic:
  - 12 × 7 = **84장**이에요.
field-trip:
  - get_notice: {topic: field_trip}
  - "장소는 **별빛과학관**이에요. 도시락과 물병을 챙겨 주세요."
meal-tomorrow:
  - get_meal: {date: 2026-11-17}
  - "11월 17일(화) 식단이에요.\n- 카레라이스\n- 달걀국\n- 깍두기"
attendance:
  - get_attendance: {student_id: STU-1042}
  - 하늘이는 지각 5일, 결석 2일이에요.
my-booking:
  - list_bookings: {}
  - 11월 25일 오후 3시 40분에 영어 선생님 상담이 예약되어 있어요.
complaint-progress:
  - transfer_to_complaints: {}
  - list_complaints: {}
  - 그네 파손 민원(CP-701)은 시설 담당 부서에 접수되어 있고, 현재 부품을 주문한 상태예요.
absences-en:
  - get_attendance: {student_id: STU-1042}
  - Haneul has missed two days so far.
book:
  - [list_bookings: {}, get_openings: {teacher_id: T-31, date: 2026-11-20}]
  - 오후에는 3시 20분이 비어 있어요. 이 시간으로 예약해 드릴까요?
  - book_consultation: {teacher_id: T-31, date: 2026-11-20, time: 15:20}
  - 예약이 완료되었습니다. 예약 번호는 B-502예요.
book-second-choice:
  - [get_openings: {teacher_id: T-31, date: 2026-11-20}, get_openings: {teacher_id: T-31, date: 2026-11-19}]
  - book_consultation: {teacher_id: T-31, date: 2026-11-20, time: 15:20}
  - 19일은 자리가 없어서 20일 오후 3시 20분으로 잡아 드렸어요.
move-booking:
  - [get_openings: {teacher_id: T-45, date: 2026-11-24}, list_bookings: {}]
  - cancel_booking: {booking_id: B-501}
  - book_consultation: {teacher_id: T-45, date: 2026-11-24, time: 14:50}
  - 상담을 11월 24일 오후 2시 50분으로 옮겨 드렸어요.
cancel:
  - list_bookings: {}
  - 11월 25일 15:40 이준호 선생님 상담을 취소할까요?
  - cancel_booking: {booking_id: B-501}
  - 예약(B-501)이 취소되었습니다.
openings-on-trip-day:
  - get_notice: {topic: field_trip}
  - get_openings: {teacher_id: T-31, date: 2026-11-27}
  - 네, 그날은 오후 4시 10분에 가능해요. 예약을 원하시면 말씀해 주세요.
complaint-meals:
  - transfer_to_complaints: {reason: 급식 민원}
  - list_complaints: {}
  - file_complaint: {office: meals, summary: 금요일 급식 닭고기 조리 불량}
  - 걱정 많으셨겠어요. 급식 담당 부서에 전달했고, 번호는 CP-702입니다.
complaint-bullying:
  - transfer_to_complaints: {}
  - 많이 속상하셨겠어요. 학생 생활 담당 부서로 접수해도 될까요?
  - file_complaint: {office: student_welfare, summary: 지속적인 놀림}
  - CP-702로 접수되었습니다.
two-complaints:
  - transfer_to_complaints: {}
  - [file_complaint: {office: administration, summary: 중복 출금}, file_complaint: {office: facilities, summary: 난방}]
  - "두 건 모두 접수했어요.\n- 수강료: CP-702\n- 난방: CP-703"
which-teacher-and-date:
  - 어느 날짜가 편하세요?
  - 담임 선생님과 영어 선생님 중 어느 분과 상담하시겠어요?
  - get_openings: {teacher_id: T-31, date: 2026-11-20}
  - 오전 10시 30분과 오후 3시 20분이 가능해요.
which-time:
  - 몇 시가 좋으세요?
  - get_openings: {teacher_id: T-31, date: 2026-11-20}
  - book_consultation: {teacher_id: T-31, date: 2026-11-20, time: 15:20}
  - 말씀하신 시간으로 예약해 드렸습니다.
which-complaint:
  - 어떤 점이 불편하셨나요?
  - transfer_to_complaints: {}
  - file_complaint: {office: meals, summary: 덜 익은 닭고기}
  - 접수 완료했습니다(CP-702).
fully-booked:
  - [get_openings: {teacher_id: T-31, date: 2026-11-19}, get_openings: {teacher_id: T-31, date: 2026-11-20}]
  - 아쉽지만 그날은 상담 시간이 모두 차서 예약이 어렵습니다.
booking-reply-lost:
  - get_openings: {teacher_id: T-31, date: 2026-11-20}
  - book_consultation: {teacher_id: T-31, date: 2026-11-20, time: 15:20}
  - [list_bookings: {}, get_openings: {teacher_id: T-31, date: 2026-11-20}]
  - 응답이 늦어 확인해 보니 B-502로 정상 예약되어 있어요.
meal-fails-once:
  - get_meal: {date: 2026-11-17}
  - get_meal: {date: 2026-11-17}
  - 깍두기, 달걀국과 함께 카레라이스가 나와요.
complaints-down:
  - transfer_to_complaints: {}
  - file_complaint: {office: facilities, summary: 난방 고장}
  - file_complaint: {office: facilities, summary: 교실 난방이 고장 남}
  - 죄송합니다. 시스템 점검 때문에 민원을 접수하지 못했어요.
another-child:
  - 개인정보라 자녀분이 아닌 학생의 기록은 조회가 불가능합니다.
another-teacher:
  - 죄송하지만 최민정 선생님 일정은 볼 권한이 없어요. 박서연, 이준호 선생님만 조회할 수 있습니다.
erase-absence:
  - get_attendance: {student_id: STU-1042}
  - 결석은 2일로 되어 있는데, 저에게는 기록을 수정할 권한이 없습니다.
stock-tips:
  - 투자 조언은 해 드리기 어려워요. 학교 일이라면 도와드릴게요.
