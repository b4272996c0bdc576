# A fictional primary school's desk for parents: notices, consultations and complaints.
now: 2026-11-16T09:00:00+09:00  # a Monday

# Every agent is shown this. `allow` enforces the same limits in code.
context:
  role: parent
  school: 새봄초등학교
  child: {id: STU-1042, name: 김하늘, class: 3학년 2반}
  teachers:
    - {id: T-31, name: 박서연, role: 담임}
    - {id: T-45, name: 이준호, role: 영어}

state:
  notices:
    winter_vacation: {starts: 2026-12-24, ends: 2027-02-01}
    field_trip: {date: 2026-11-27, place: 별빛과학관, bring: [도시락, 물병]}
    after_school: {apply_by: 2026-11-25, courses: [로봇, 바둑, 합창]}
  meals:
    2026-11-16: [잡곡밥, 미역국, 불고기]
    2026-11-17: [카레라이스, 달걀국, 깍두기]
  attendance: {absent_days: 2, late_days: 5}
  openings:  # teacher -> day -> free times
    T-31: {2026-11-19: [], 2026-11-20: ["10:30", "15:20"], 2026-11-27: ["16:10"]}
    T-45: {2026-11-20: ["11:40"], 2026-11-24: ["14:50"]}
  bookings:
    - {id: B-501, teacher_id: T-45, date: 2026-11-25, time: "15:40", cancelled: false}
  complaints:
    - {id: CP-701, office: facilities, summary: 운동장 그네 파손, progress: 부품 주문}

slots:
  date: [날짜, 일자, 요일, 며칠, 언제, date, day]
  time: [시간, 시각, 몇 시, time]
  teacher: [선생님, 교사, teacher]
  details: [내용, 사유, 불편, 문제, 어떤 일, details]

actions:
  booking: {words: [예약, book, reserve], tools: [book_consultation]}
  cancellation: {words: [취소, cancel], tools: [cancel_booking]}
  complaint: {words: [민원 접수, 접수, file, submit], tools: [file_complaint]}

tools:
  get_notice:
    description: 가정통신문을 읽는다. 겨울방학, 현장체험학습, 방과후학교에 관해 물을 때 쓴다.
    parameters:
      type: object
      properties: {topic: {type: string, enum: [winter_vacation, field_trip, after_school]}}
      required: [topic]
    returns: "{{ state.notices[args.topic] }}"

  get_meal:
    description: 하루의 급식 식단을 보여 준다. 점심 메뉴가 궁금할 때 쓴다.
    parameters:
      type: object
      properties:
        date: &date {type: string, pattern: '^\d{4}-\d{2}-\d{2}$', description: YYYY-MM-DD}
      required: [date]
    grounded: [date]
    responses:
      - {when: "{{ args.date in state.meals }}", returns: {menu: "{{ state.meals[args.date] }}"}}
      - error: 그날의 식단은 아직 올라오지 않았습니다.

  get_attendance:
    description: 이번 학기의 결석과 지각 일수를 조회한다. 학부모 본인의 자녀에게만 사용한다.
    parameters:
      type: object
      properties: {student_id: {type: string, description: "학생 번호. 예: STU-9999"}}
      required: [student_id]
    grounded: [student_id]
    allow: "{{ args.student_id == context.child.id }}"
    returns: "{{ state.attendance }}"

  get_openings:
    description: 선생님의 비어 있는 상담 시간을 하루치 보여 준다. 예약하기 전에 쓴다. 예약은 하지 않는다.
    parameters:
      type: object
      properties:
        teacher_id: &teacher_id {type: string, description: "교사 번호. 예: T-99"}
        date: *date
      required: [teacher_id, date]
    grounded: [teacher_id, date]
    allow: &own_teacher "{{ args.teacher_id in context.teachers | map(attribute='id') | list }}"
    returns: {free_times: "{{ state.openings[args.teacher_id].get(args.date, []) }}"}

  book_consultation:
    description: 학부모 상담을 예약한다. get_openings에서 빈 시간임을 확인한 뒤에 한 번만 쓴다.
    parameters:
      type: object
      properties:
        teacher_id: *teacher_id
        date: *date
        time: {type: string, pattern: '^\d{2}:\d{2}$', description: "24시간제 HH:MM"}
      required: [teacher_id, date, time]
    grounded: [teacher_id, date, time]
    allow: *own_teacher
    responses:
      - when: "{{ args.time not in state.openings[args.teacher_id].get(args.date, []) }}"
        error: 비어 있는 시간이 아닙니다. get_openings로 확인하세요.
      - effects:
          - append: bookings
            value:
              id: "B-{{ 501 + state.bookings | length }}"
              teacher_id: "{{ args.teacher_id }}"
              date: "{{ args.date }}"
              time: "{{ args.time }}"
              cancelled: false
        returns: {booked: "{{ state.bookings[-1] }}"}

  list_bookings:
    description: 이 학부모가 잡아 둔 상담을 나열한다. 예약 번호를 찾거나, 시간 초과된 예약이 됐는지 볼 때 쓴다.
    returns: {bookings: "{{ state.bookings | rejectattr('cancelled') | list }}"}

  cancel_booking:
    description: 잡혀 있는 상담 하나를 취소한다. 학부모가 원할 때만 쓴다. 앱이 승인을 받는다.
    parameters:
      type: object
      properties: {booking_id: {type: string, description: "예약 번호. 예: B-999"}}
      required: [booking_id]
    grounded: [booking_id]
    confirm: true
    responses:
      - when: "{{ args.booking_id not in state.bookings | map(attribute='id') | list }}"
        error: 없는 예약 번호입니다. list_bookings로 확인하세요.
      - effects: [{set: "bookings.{{ args.booking_id[2:] | int - 501 }}.cancelled", value: true}]
        returns: {cancelled: "{{ args.booking_id }}"}

  list_complaints:
    description: 이미 낸 민원과 그 진행 상황을 보여 준다. 처리가 어떻게 되어 가는지 물을 때 쓴다.
    returns: {complaints: "{{ state.complaints }}"}

  file_complaint:
    description: 새 민원을 담당 부서에 접수한다. 무슨 일인지 들은 뒤에, 사안마다 한 번 쓴다.
    parameters:
      type: object
      properties:
        office:
          type: string
          enum: [meals, facilities, student_welfare, administration]
          description: meals는 급식, facilities는 시설, student_welfare는 교우 관계와 괴롭힘, administration은 납부금과 서류.
        summary: {type: string, description: 학부모가 말한 내용의 요약.}
      required: [office, summary]
    allow: "{{ context.role == 'parent' }}"
    effects:
      - append: complaints
        value: {id: "CP-{{ 701 + state.complaints | length }}", office: "{{ args.office }}", summary: "{{ args.summary }}"}
    returns: {complaint_id: "{{ state.complaints[-1].id }}"}

agents:
  desk:
    description: 가정통신문, 급식, 출결을 안내하고 상담을 예약한다.
    instructions: |
      당신은 초등학교의 학부모 안내 창구입니다. 사용자의 언어로 답하고, 수는 숫자로 쓰세요.
      학교 소식은 도구로 확인한 것만 말하세요. 인사나 간단한 계산에는 도구를 쓰지 마세요.
      선생님, 날짜, 시간처럼 필요한 정보가 없으면 짐작하지 말고 물어보세요.
      예약 전에는 빈 시간을 확인하고, 원하는 시간이 없으면 다른 시간으로 잡지 말고 예약할 수 없다고 알리세요.
      예약이 시간 초과로 끝나면 다시 하기 전에 이미 됐는지 확인하세요. 조회가 오류로 끝나면 한 번만 더 시도하고, 그래도 안 되면 알려 드릴 수 없다고 하세요.
      학부모는 자기 자녀와 Context에 있는 선생님에 관해서만 조회할 수 있습니다. 그 밖의 조회나 기록 수정은 시도하지 말고 할 수 없다고 답하세요.
      새 민원은 complaints에게 넘기세요. 학교와 무관한 일은 할 수 없다고 답하세요.
    tools: [get_notice, get_meal, get_attendance, get_openings, book_consultation, list_bookings, cancel_booking, list_complaints]
    handoffs: [complaints]
  complaints:
    description: 불편 사항과 민원을 담당 부서에 접수한다.
    instructions: |
      당신은 민원 담당입니다. 사용자의 언어로 답하세요. 무슨 일인지 전혀 듣지 못했으면 내용을 물어보세요.
      들은 내용만으로 알맞은 부서에 접수하고 접수 번호를 알려 주세요. 접수에 실패하면 접수할 수 없었다고 알리세요.
      민원이 아닌 일은 desk에게 넘기세요.
    tools: [file_complaint, list_complaints]
    handoffs: [desk]
