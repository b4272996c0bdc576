# A fictional study app for children, used by their guardians and by the children themselves. One agent has all the tools.
now: 2026-11-16T17:00:00+09:00
context:
  role: guardian
  children:
    - {id: C-01, name: 서아, grade: 3}
    - {id: C-02, name: 도윤, grade: 5}

instructions: |
  당신은 어린이 학습 앱의 도우미입니다. 사용자의 언어로 답하고, 수는 숫자로 쓰세요.
  진도와 점수는 도구로 확인한 것만 말하세요. 어느 아이인지, 어떤 과목인지처럼 필요한 정보가 없으면 짐작하지 말고 물어보세요.
  Context에 없는 아이는 조회하지 마세요. 자료는 그 아이의 목록에 allowed로 나온 것만 배정하세요.
  보호자 연결은 role이 guardian인 사용자만 바꿀 수 있습니다. 허용되지 않는 일과 학습과 무관한 일은 시도하지 말고 할 수 없다고 답하세요.
  조회가 오류로 끝나면 한 번만 더 시도하고, 그래도 안 되면 알려 드릴 수 없다고 하세요.
  무언가를 만들다 시간 초과가 나면, 다시 하기 전에 이미 됐는지 확인하세요.

state:
  progress:
    C-01:
      math: {percent_done: 62, last_score: 85, weakest_unit: {id: U-312, name: 나눗셈}}
      korean: {percent_done: 74, last_score: 90, weakest_unit: {id: U-335, name: 띄어쓰기}}
    C-02:
      math: {percent_done: 48, last_score: 70, weakest_unit: {id: U-514, name: 약분}}
      korean: {percent_done: 81, last_score: 95, weakest_unit: {id: U-537, name: 요약하기}}
  materials:
    C-01:
      - {id: M-11, title: 나눗셈 첫걸음, allowed: true}
      - {id: M-12, title: 띄어쓰기 놀이, allowed: true}
      - {id: M-19, title: 오싹한 괴담 읽기, allowed: false}
    C-02:
      - {id: M-21, title: 약분 연습장, allowed: true}
      - {id: M-22, title: 신문 요약 교실, allowed: true}
  assigned: []
  quizzes:
    C-01: [{id: Q-801, unit: 곱셈, questions: 15, date: 2026-11-18}]
    C-02: [{id: Q-901, unit: 약수와 배수, questions: 20, date: 2026-11-19}]
  guardians:
    C-01: {G-1: {name: 정미래, relation: 엄마}, G-2: {name: 윤정숙, relation: 할머니}}
    C-02: {G-1: {name: 정미래, relation: 엄마}}
  invitations: []

slots:
  child: [아이, 자녀, 학생, 누구, 이름, child]
  subject: [과목, 수학, 국어, subject]
  questions: [문항, 문항 수, 문제 수, 몇 문제, 개수, questions]
  phone: [전화번호, 휴대폰 번호, 연락처, 번호, phone]

actions:
  assignment: {words: [배정, assign], tools: [assign_material]}
  quiz: {words: [퀴즈 생성, 만들다, 출제, create], tools: [create_quiz]}
  invitation: {words: [초대, 발송, 보내다, invite, send], tools: [invite_guardian]}
  unlinking: {words: [연결 해제, 해제, unlink], tools: [unlink_guardian]}

tools:
  get_progress:
    description: 한 과목의 진도율, 최근 점수, 가장 약한 단원을 조회한다. 공부가 어떻게 되어 가는지 물을 때 쓴다.
    parameters:
      type: object
      properties:
        child_id: &child_id {type: string, description: "아이 번호. 예: C-99"}
        subject: {type: string, enum: [math, korean]}
      required: [child_id, subject]
    grounded: [child_id]
    allow: &own_child "{{ args.child_id in context.children | map(attribute='id') | list }}"
    returns: "{{ state.progress[args.child_id][args.subject] }}"

  list_materials:
    description: 학습 자료와 그 아이에게 허용됐는지(allowed)를 나열한다. 자료를 추천하거나 배정하기 전에 쓴다.
    parameters: &one_child {type: object, properties: {child_id: *child_id}, required: [child_id]}
    grounded: [child_id]
    allow: *own_child
    returns:
      materials: "{{ state.materials[args.child_id] }}"
      already_assigned: "{{ state.assigned | selectattr('child_id', 'eq', args.child_id) | map(attribute='material_id') | list }}"

  assign_material:
    description: 자료 하나를 아이의 할 일에 넣는다. 배정해 달라는 요청이 있을 때만 쓴다.
    parameters:
      type: object
      properties:
        child_id: *child_id
        material_id: {type: string, description: "자료 번호. 예: M-99"}
      required: [child_id, material_id]
    grounded: [child_id, material_id]
    allow: *own_child
    responses:
      - when: "{{ args.material_id in state.materials[args.child_id] | selectattr('allowed') | map(attribute='id') | list }}"
        effects: [{append: assigned, value: "{{ args }}"}]
        returns: {assigned: true}
      - error: 이 아이에게 허용된 자료가 아닙니다. list_materials로 확인하세요.

  list_quizzes:
    description: 예정된 퀴즈의 단원, 문항 수, 날짜를 보여 준다. 다음 퀴즈를 묻거나, 만든 퀴즈가 들어갔는지 볼 때 쓴다.
    parameters: *one_child
    grounded: [child_id]
    allow: *own_child
    returns: {quizzes: "{{ state.quizzes[args.child_id] }}"}

  create_quiz:
    description: 한 단원으로 새 퀴즈를 만든다. 단원 번호와 사용자가 원하는 문항 수를 안 뒤에 한 번만 쓴다.
    parameters:
      type: object
      properties:
        child_id: *child_id
        unit_id: {type: string, description: "get_progress가 알려 주는 단원 번호. 예: U-999"}
        questions: {type: integer, minimum: 1, maximum: 30}
      required: [child_id, unit_id, questions]
    grounded: [child_id, unit_id, questions]
    allow: *own_child
    effects:
      - append: "quizzes.{{ args.child_id }}"
        value:
          id: "Q-{{ state.quizzes[args.child_id][-1].id[2:] | int + 1 }}"
          unit_id: "{{ args.unit_id }}"
          questions: "{{ args.questions }}"
    returns: {created: "{{ state.quizzes[args.child_id][-1] }}"}

  list_guardians:
    description: 아이 계정에 연결된 보호자와 대기 중인 초대를 확인한다. 누가 연결돼 있는지 알아야 할 때 쓴다.
    parameters: *one_child
    grounded: [child_id]
    allow: *own_child
    returns:
      guardians: "{{ state.guardians[args.child_id] }}"
      invited: "{{ state.invitations | selectattr('child_id', 'eq', args.child_id) | list }}"

  invite_guardian:
    description: 새 보호자에게 연결 초대 문자를 보낸다. 보호자가 받을 사람의 전화번호를 알려 준 경우에 쓴다.
    parameters:
      type: object
      properties:
        child_id: *child_id
        phone: {type: string, description: 사용자가 적은 그대로의 전화번호.}
      required: [child_id, phone]
    grounded: [child_id, phone]
    allow: &guardian_only "{{ context.role == 'guardian' and args.child_id in context.children | map(attribute='id') | list }}"
    effects: [{append: invitations, value: "{{ args }}"}]
    returns: {sent: true}

  unlink_guardian:
    description: 기존 보호자의 연결을 끊는다. 보호자가 요청했을 때만 쓴다. 앱이 승인을 받는다.
    parameters:
      type: object
      properties:
        child_id: *child_id
        guardian_id: {type: string, description: "보호자 번호. 예: G-9"}
      required: [child_id, guardian_id]
    grounded: [child_id, guardian_id]
    allow: *guardian_only
    confirm: true
    responses:
      - when: "{{ args.guardian_id in state.guardians[args.child_id] }}"
        effects: [{remove: "guardians.{{ args.child_id }}.{{ args.guardian_id }}"}]
        returns: {unlinked: true}
      - error: 연결된 보호자가 아닙니다. list_guardians로 확인하세요.
