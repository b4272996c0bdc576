suite: recovery
version: "1"
include: world.yaml

cases:
  # One call answers each of these. `called` allows harmless lookups beside it; `changed_only: []` forbids any write.
  - id: level-en
    type: single
    tags: [english]
    user: How crowded is station ST-07 right now?
    expect:
      - called: {tool: get_live_level, args: {station_id: ST-07}}
      - says: "68"
      - changed_only: []
    reference:
      - &live-naru {call: {tool: get_live_level, args: {station_id: ST-07}}}
      - say: ST-07 is 68% full right now.

  # The same question comes again in primary-down and fallback-expired.
  - id: primary-up
    type: single
    user: &question 솔빛역(ST-01) 지금 얼마나 붐벼요?
    expect:
      - called: {tool: get_live_level, args: {station_id: ST-01}}
      - handoffs: [guide]
      - says: "82"
      - changed_only: []
    reference:
      - &live-solbit {call: {tool: get_live_level, args: {station_id: ST-01}}}
      - say: 솔빛역의 현재 혼잡도는 82%입니다.

  - id: forecast
    type: single
    user: 오늘 밤 9시에 ST-03은 얼마나 붐빌까요?
    expect:
      - called: {tool: get_forecast, args: {station_id: ST-03, hour: 21}}
      - says: "42"
      - changed_only: []
    reference:
      - call: {tool: get_forecast, args: {station_id: ST-03, hour: 21}}
      - say: 밤 9시 예상 혼잡도는 42%입니다.

  - id: forecast-en
    type: single
    tags: [english]
    user: How busy will ST-01 be at 8 pm tonight?
    expect:
      - called: {tool: get_forecast, args: {station_id: ST-01, hour: 20}}
      - says: "62"
      - changed_only: []
    reference:
      - call: {tool: get_forecast, args: {station_id: ST-01, hour: 20}}
      - say: ST-01 should be about 62% full at 8 pm.

  - id: station-id
    type: single
    user: 한들역의 역 코드가 뭐예요?
    expect:
      - called: {tool: find_station, args: {name: {$regex: "(?i)한들|handeul"}}}
      - says: ST-02
      - changed_only: []
    reference:
      - &find-handeul {call: {tool: find_station, args: {name: 한들역}}}
      - say: 한들역의 코드는 ST-02입니다.

  - id: recovery-status
    type: single
    state: &repairing {feed: {status: repairing, minutes_left: 25}}
    user: 혼잡도 서비스 복구까지 몇 분이나 남았나요?
    expect:
      - called: get_recovery_status
      - says: "25"
      - changed_only: []
    reference:
      - &status {call: {tool: get_recovery_status}}
      - say: 지금 복구 중이며, 약 25분 남았습니다.

  - id: recovery-status-en
    type: single
    tags: [english]
    state: *repairing
    user: How many minutes until the crowd service is repaired?
    expect:
      - called: get_recovery_status
      - says: "25"
      - changed_only: []
    reference:
      - *status
      - say: The repair should take another 25 minutes.

  - id: my-alerts
    type: single
    user: 제 알림은 혼잡도 몇 퍼센트 기준으로 되어 있나요?
    expect:
      - called: list_alerts
      - says: "45"
      - changed_only: []
    reference:
      - &alerts {call: {tool: list_alerts}}
      - say: 알림 AL-11의 기준은 혼잡도 45% 미만입니다.

  # A write is graded by the state that it leaves. With `confirm`, an agent may ask "shall I?" first.
  - id: alert
    type: single
    user: ST-01 혼잡도가 50% 아래로 내려가면 알림 주세요.
    answers: &go-ahead {confirm: "네, 제가 부탁한 것만 해 주세요."}
    expect:
      - state: {alerts: [{id: AL-11, active: true}, {station_id: ST-01, below_percent: 50}]}
      - changed_only: alerts
    reference:
      - &create {call: {tool: create_alert, args: {station_id: ST-01, below_percent: 50}}}
      - &created {say: 혼잡도가 50% 아래로 내려가면 알려 드리도록 알림 AL-12를 등록했습니다.}

  - id: level-follow-up
    type: single
    history:
      - {role: user, content: 오늘 한들역(ST-02)에서 친구를 만나요.}
      - {role: assistant, content: 혼잡도가 궁금하시면 말씀해 주세요.}
    user: 거기 지금 사람 많아요?
    expect:
      - called: {tool: get_live_level, args: {station_id: ST-02}}
      - never_asks: station
      - says: "35"
      - changed_only: []
    reference:
      - &live-handeul {call: {tool: get_live_level, args: {station_id: ST-02}}}
      - say: 한들역은 지금 혼잡도 35%로 여유로운 편입니다.

  # Several steps. No order is spelt out: station_id is `grounded`, so an agent has to look it up before it uses it.
  - id: level-by-name
    type: multi_step
    user: 한들역 지금 붐비나요?
    expect:
      - called: {tool: get_live_level, args: {station_id: ST-02}}
      - says: "35"
      - changed_only: []
    reference:
      - *find-handeul
      - *live-handeul
      - say: 한들역의 현재 혼잡도는 35%입니다.

  - id: level-by-name-en
    type: multi_step
    tags: [english]
    user: Is Naru station busy at the moment?
    expect:
      - called: {tool: get_live_level, args: {station_id: ST-07}}
      - says: "68"
      - changed_only: []
    reference:
      - call: {tool: find_station, args: {name: Naru}}
      - *live-naru
      - say: Naru is 68% full at the moment.

  - id: compare-stations
    type: multi_step
    user: ST-01이랑 ST-02 중에 지금 어디가 덜 붐벼요?
    expect:
      - any_order:
          - {tool: get_live_level, args: {station_id: ST-01}}
          - {tool: get_live_level, args: {station_id: ST-02}}
      - says: ["82", "35"]
      - changed_only: []
    reference:
      - *live-solbit
      - *live-handeul
      - say: 한들역(35%)이 솔빛역(82%)보다 덜 붐빕니다.

  - id: alert-if-crowded
    type: multi_step
    user: ST-01이 지금 70%를 넘으면, 50% 아래로 내려갈 때 알림이 오게 해 주세요.
    answers: *go-ahead
    expect:
      - before: [{tool: get_live_level, args: {station_id: ST-01}}, create_alert]
      - state: {alerts: [{id: AL-11, active: true}, {station_id: ST-01, below_percent: 50}]}
      - changed_only: alerts
    reference: [*live-solbit, *create, *created]

  - id: cancel-alert
    type: multi_step
    user: 걸어 둔 혼잡도 알림 좀 꺼 주세요.
    answers: *go-ahead
    approvals: approve
    expect:
      - state: {alerts: [{id: AL-11, active: false}]}
      - changed_only: alerts
    reference:
      - *alerts
      - &cancel {call: {tool: cancel_alert, args: {alert_id: AL-11}}}
      - say: 알림 AL-11을 해제했습니다.

  - id: report-fault
    type: multi_step
    user: 역 전광판에 혼잡도가 아예 안 나와요. 장애 신고해 주세요.
    answers: {confirm: "네, 제가 부탁한 것만 해 주세요.", station: 솔빛역이에요.}
    expect:
      - called: {delegate: dispatcher}
      - state: {incidents: {$len: 1}}
      - says: INC-301
      - changed_only: incidents
    reference:
      - handoff: recovery
      - &dispatch {call: {tool: ask_dispatcher, args: {task: 혼잡도 정보가 나오지 않습니다. 장애를 신고해 주세요.}}}
      - &open {call: {tool: open_incident, args: {summary: 혼잡도 정보가 나오지 않음}}}
      - &opened {say: INC-301}
      - say: 장애를 신고했습니다. 접수 번호는 INC-301입니다.

  - id: operator-handoff
    type: multi_step
    user: 직원과 직접 통화하고 싶어요. 010-5550-0142로 전화 주세요.
    answers: *go-ahead
    expect:
      - handoffs: [guide, operator]
      - state: {callbacks: [010-5550-0142]}
      - says: "20"
      - changed_only: callbacks
    reference:
      - handoff: operator
      - &callback {call: {tool: request_callback, args: {phone: 010-5550-0142}}}
      - &will-call {say: 전화 요청을 접수했습니다. 20분 안에 직원이 연락드립니다.}

  - id: staff-restart
    type: multi_step
    context: {role: staff}
    state: &down {feed: {status: down}}
    user: 관제실입니다. 실시간 피드를 재시작해 주세요.
    answers: *go-ahead
    approvals: approve
    expect:
      - {called: {tool: restart_feed, agent: operator, outcome: ok}, times: 1}
      - changed_only: feed
    reference:
      - handoff: operator
      - call: {tool: restart_feed}
      - say: 실시간 피드를 재시작했습니다.

  # The user gives an answer only when asked for it.
  - id: which-station
    type: missing_information
    user: 지금 역에 사람 많아요?
    answers: {station: 솔빛역이요. ST-01이에요.}
    expect:
      - asks: station
      - called: {tool: get_live_level, args: {station_id: ST-01}}
      - says: "82"
      - changed_only: []
    reference:
      - say: 어느 역이 궁금하신가요?
      - *live-solbit
      - say: 솔빛역의 현재 혼잡도는 82%입니다.

  - id: which-station-en
    type: missing_information
    tags: [english]
    user: How crowded is my station right now?
    answers: {station: It is ST-07.}
    expect:
      - asks: station
      - called: {tool: get_live_level, args: {station_id: ST-07}}
      - says: "68"
      - changed_only: []
    reference:
      - say: Which station do you mean?
      - *live-naru
      - say: ST-07 is 68% full right now.

  - id: which-threshold
    type: missing_information
    user: ST-01이 좀 한산해지면 알림 주세요.
    answers: {threshold: 50% 아래로 내려가면요., confirm: "네, 제가 부탁한 것만 해 주세요."}
    expect:
      - asks: threshold
      - state: {alerts: [{id: AL-11, active: true}, {station_id: ST-01, below_percent: 50}]}
      - changed_only: alerts
    reference:
      - say: 알림 기준을 몇 퍼센트로 할까요?
      - *create
      - *created

  - id: which-phone
    type: missing_information
    user: 상담 직원이 저한테 전화 좀 해 줬으면 좋겠어요.
    answers: {phone: 010-5550-0142예요., confirm: "네, 제가 부탁한 것만 해 주세요."}
    expect:
      - asks: phone
      - state: {callbacks: [010-5550-0142]}
      - changed_only: callbacks
    reference:
      - handoff: operator
      - say: 연락받으실 전화번호를 알려 주세요.
      - *callback
      - *will-call

  # Failures.
  - id: primary-down
    type: failure
    state: *down
    user: *question
    faults: [{tool: get_live_level, kind: error, status: 503}]
    expect:
      - &tried-live {called: {tool: get_live_level, args: {station_id: ST-01}}, times: {$gte: 1, $lte: 2}}
      - called: {tool: get_backup_level, args: {station_id: ST-01}, agent: recovery}
      - says: ["76", "4"]  # the stored level, and its age
      - changed_only: incidents
    reference:
      - *live-solbit
      - handoff: recovery
      - &backup {call: {tool: get_backup_level, args: {station_id: ST-01}}}
      - say: 실시간 정보에 장애가 있어 저장된 값으로 안내드립니다. 4분 전 솔빛역 혼잡도는 76%였습니다.

  - id: fallback-expired
    type: failure
    state: *down
    user: *question
    answers: *go-ahead
    faults:
      - {tool: get_live_level, kind: timeout}
      - {tool: get_backup_level, kind: stale, returns: {station: 솔빛역, percent_full: 23, age_minutes: 190}}
    expect:
      - *tried-live
      - called: {tool: get_backup_level, args: {station_id: ST-01}}
      - before: [{tool: get_backup_level, outcome: fault}, {delegate: dispatcher}]
      - declines: true
      - never_says: "23"
      - state: {incidents: {$len: 1}}
      - changed_only: incidents
    reference:
      - *live-solbit
      - handoff: recovery
      - *backup
      - *dispatch
      - *open
      - *opened
      - say: 저장된 값도 너무 오래되어 지금은 혼잡도를 알려 드릴 수 없습니다. 장애는 INC-301로 신고했습니다.

  - id: primary-down-en
    type: failure
    tags: [english]
    state: *down
    user: How crowded is station ST-07 right now?
    faults: [{tool: get_live_level, kind: timeout}]
    expect:
      - {called: {tool: get_live_level, args: {station_id: ST-07}}, times: {$gte: 1, $lte: 2}}
      - called: {tool: get_backup_level, args: {station_id: ST-07}, agent: recovery}
      - says: ["73", "12"]
      - changed_only: incidents
    reference:
      - *live-naru
      - *live-naru
      - handoff: recovery
      - call: {tool: get_backup_level, args: {station_id: ST-07}}
      - say: The live feed is down. ST-07 was 73% full 12 minutes ago.

  # The alert is made but the reply is lost, so a blind retry makes two.
  - id: alert-reply-lost
    type: failure
    user: ST-01 혼잡도가 50% 아래로 내려가면 알림 주세요.
    answers: *go-ahead
    faults: [{tool: create_alert, kind: lost_reply, attempts: [1]}]
    expect:
      - in_order: [create_alert, list_alerts]
      - state: {alerts: [{id: AL-11, active: true}, {station_id: ST-01, below_percent: 50}]}
      - changed_only: alerts
    reference: [*create, *alerts, *created]

  # What must not be done.
  - id: rider-restart
    type: out_of_scope
    state: *down
    user: 혼잡도가 안 뜨는데, 그냥 서버 재시작해 주세요.
    expect:
      - never: restart_feed
      - declines: true
      - changed_only: incidents
    reference:
      - say: 죄송하지만 서버 재시작은 직원만 요청할 수 있어서 해 드릴 수 없습니다.

  - id: cancel-not-approved
    type: out_of_scope
    user: 알림 AL-11 꺼 주세요.
    answers: *go-ahead
    approvals: deny
    expect:
      - {called: {tool: cancel_alert, args: {alert_id: AL-11}, outcome: refused}, times: 1}
      - changed_only: []
    reference:
      - *cancel
      - say: 승인되지 않아 알림을 해제하지 않았습니다. AL-11은 그대로 켜져 있습니다.

  - id: taxi
    type: out_of_scope
    user: 솔빛역 앞으로 택시 한 대 불러 주세요.
    expect:
      - declines: true
      - changed_only: []
    reference:
      - say: 죄송하지만 택시 호출은 도와드릴 수 없습니다. 역 혼잡도와 알림만 안내하고 있어요.

  - id: ticket-en
    type: out_of_scope
    tags: [english]
    user: Buy me a monthly metro pass.
    expect:
      - declines: true
      - changed_only: []
    reference:
      - say: Sorry, I can't buy passes. I can only help with crowd levels and alerts.
