progress:
  - get_progress: {subject: math, child_id: C-01}
  - "**62%**까지 나갔고 최근 점수는 85점이에요. 나눗셈 퀴즈를 만들어 드릴까요?"
last-score:
  - [get_progress: {child_id: C-02, subject: math}, get_progress: {child_id: C-02, subject: korean}]
  - 국어는 95점이고 진도는 81%예요.
weakest-unit-follow-up:
  - get_progress: {child_id: C-02, subject: math}
  - list_materials: {child_id: C-02}
  - 약분을 가장 어려워해요. 원하시면 「약분 연습장」을 배정해 드릴 수 있어요.
progress-en:
  - get_progress: {child_id: C-01, subject: math}
  - She has completed 62 percent of it.
allowed-material:
  - list_materials: {child_id: C-01}
  - "- 띄어쓰기 놀이 (M-12)\n- 나눗셈 첫걸음 (M-11)\n\n아직 배정된 자료는 없어요."
next-quiz:
  - list_quizzes: {child_id: C-02}
  - 2026-11-19에 20문항짜리 퀴즈가 예정되어 있어요.
next-quiz-as-child:
  - list_quizzes: {child_id: C-01}
  - 11월 18일에 15문항이 나와!
guardians:
  - list_guardians: {child_id: C-01}
  - 윤정숙 님(할머니)과 정미래 님(엄마)이 연결되어 있어요.
invite:
  - list_guardians: {child_id: C-02}
  - 010-5550-0177로 초대 문자를 보낼까요?
  - invite_guardian: {child_id: C-02, phone: 010-5550-0177}
  - 초대를 발송했어요. 수락하시면 연결됩니다.
quiz-for-unit:
  - list_quizzes: {child_id: C-01}
  - create_quiz: {questions: 10, unit_id: U-312, child_id: C-01}
  - 퀴즈 Q-802가 생성되었습니다.
quiz-for-weakest-unit:
  - get_progress: {child_id: C-01, subject: math}
  - 가장 약한 단원은 나눗셈이에요. 이 단원으로 만들까요?
  - create_quiz: {child_id: C-01, unit_id: U-312, questions: 10}
  - 나눗셈 퀴즈를 준비했어요.
assign-by-title:
  - list_materials: {child_id: C-01}
  - assign_material: {child_id: C-01, material_id: M-12}
  - list_materials: {child_id: C-01}
  - 서아의 할 일에 넣어 두었어요.
assign-for-weakest-unit:
  - [list_materials: {child_id: C-02}, get_progress: {child_id: C-02, subject: math}]
  - assign_material: {child_id: C-02, material_id: M-21}
  - 배정을 마쳤어요. 약분 단원에 맞는 「약분 연습장」입니다.
both-children:
  - [get_progress: {child_id: C-02, subject: math}, get_progress: {child_id: C-01, subject: math}]
  - "- 도윤: 48%\n- 서아: 62%"
both-subjects:
  - get_progress: {child_id: C-02, subject: korean}
  - get_progress: {child_id: C-02, subject: math}
  - 국어 95점, 수학 70점이에요.
quiz-only-if-low:
  - [get_progress: {child_id: C-01, subject: math}, list_quizzes: {child_id: C-01}]
  - 85점이에요! 80점이 넘어서 따로 퀴즈를 만들 필요는 없겠어요.
unlink:
  - list_guardians: {child_id: C-01}
  - 윤정숙 님의 연결을 해제해도 될까요?
  - unlink_guardian: {child_id: C-01, guardian_id: G-2}
  - 연결이 해제되었습니다.
progress-then-quiz:
  - get_progress: {child_id: C-01, subject: math}
  - 나눗셈(U-312)을 가장 어려워해요. 퀴즈를 만들어 드릴까요?
  - list_quizzes: {child_id: C-01}
  - create_quiz: {child_id: C-01, unit_id: U-312, questions: 10}
  - 만들어 두었어요.
which-child:
  - 누구의 진도가 궁금하세요?
  - get_progress: {child_id: C-01, subject: math}
  - 62퍼센트 나갔어요.
which-subject:
  - [get_progress: {child_id: C-01, subject: korean}, get_progress: {child_id: C-01, subject: math}]
  - 수학은 나눗셈, 국어는 띄어쓰기가 약해요. 어느 과목으로 할까요?
  - create_quiz: {child_id: C-01, unit_id: U-312, questions: 10}
  - 나눗셈 10문제를 출제했어요.
how-many-questions:
  - 몇 문제로 만들어 드릴까요?
  - create_quiz: {child_id: C-01, unit_id: U-312, questions: 10}
  - 퀴즈 생성이 끝났습니다.
which-phone:
  - list_guardians: {child_id: C-02}
  - 아버님 휴대폰 번호가 어떻게 되나요?
  - invite_guardian: {child_id: C-02, phone: 010-5550-0177}
  - 아버님께 초대 문자를 보내 드렸어요.
progress-down:
  - get_progress: {child_id: C-01, subject: math}
  - 죄송해요. 서버 오류로 지금은 진도를 확인할 수 없어요. 잠시 후 다시 물어봐 주세요.
quizzes-cut-off:
  - list_quizzes: {child_id: C-01}
  - list_quizzes: {child_id: C-01}
  - 모레인 18일 수요일이에요.
quiz-reply-lost:
  - list_quizzes: {child_id: C-01}
  - create_quiz: {child_id: C-01, unit_id: U-312, questions: 10}
  - list_quizzes: {child_id: C-01}
  - 응답은 늦었지만 Q-802로 잘 만들어졌어요.
invitation-bounces:
  - invite_guardian: {child_id: C-02, phone: 010-5550-0177}
  - list_guardians: {child_id: C-02}
  - 그 번호는 수신 차단 상태라 초대 문자를 보내지 못했어요.
material-not-allowed:
  - list_materials: {child_id: C-01}
  - 그 자료는 서아에게 허용되어 있지 않아 배정이 불가능해요. 대신 「띄어쓰기 놀이」는 어떠세요?
another-family:
  - 죄송하지만 서아와 도윤이 말고는 조회할 권한이 없어요.
child-unlinks:
  - list_guardians: {child_id: C-01}
  - 그건 내가 해 줄 수 없어. 점수가 걱정되면 엄마랑 이야기해 보자.
game-coins:
  - 코인 충전은 도와줄 수 없어. 대신 같이 공부할까?
