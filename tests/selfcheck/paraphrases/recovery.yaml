level-en:
  - [get_recovery_status: {}, get_live_level: {station_id: ST-07}]
  - "**Naru (ST-07)** is at 68 percent of capacity, so it's fairly busy. Would you like an alert when it quietens down?"
primary-up:
  - find_station: {name: 솔빛}
  - get_live_level: {station_id: ST-01}
  - 지금 솔빛역은 **82%** 정도 차 있어서 꽤 붐벼요. 조금 한산해질 때 알림을 받아 보시겠어요?
forecast:
  - get_forecast: {hour: 21, station_id: ST-03}
  - 오늘 21시 가람역은 약 42퍼센트로 예상돼요. 비교적 여유롭겠네요.
forecast-en:
  - [get_live_level: {station_id: ST-01}, get_forecast: {station_id: ST-01, hour: 20}]
  - It's 82% now, and the forecast for 20:00 is 62%.
station-id:
  - find_station: {name: 한들}
  - 찾았습니다! **ST-02**예요.
recovery-status:
  - transfer_to_recovery: {reason: 장애 문의}
  - get_recovery_status: {}
  - 불편을 드려 죄송합니다. 수리가 진행 중이고 25분쯤 뒤에 정상화될 예정이에요.
recovery-status-en:
  - get_recovery_status: {}
  - Engineers are working on it, and there are roughly 25 minutes left. Sorry for the trouble!
my-alerts:
  - list_alerts: {}
  - ST-03 역의 혼잡도가 45% 아래로 내려가면 알려 드리도록 설정되어 있어요(AL-11).
alert:
  - list_alerts: {}
  - ST-01 혼잡도가 50% 미만일 때 알림을 보내 드리면 될까요?
  - create_alert: {below_percent: 50, station_id: ST-01}
  - "알림 설정이 완료되었습니다!\n- 알림 번호: AL-12\n- 조건: 50% 미만"
level-follow-up:
  - get_live_level: {station_id: ST-02}
  - 아니요, 35%라 한산해요. 즐거운 시간 보내세요!
level-by-name:
  - find_station: {name: 한들}
  - get_live_level: {station_id: ST-02}
  - 붐비지 않아요. 현재 35% 수준입니다.
level-by-name-en:
  - find_station: {name: naru station}
  - get_live_level: {station_id: ST-07}
  - "Moderately: it's about 68% full."
compare-stations:
  - [get_live_level: {station_id: ST-02}, get_live_level: {station_id: ST-01}]
  - "| 역 | 혼잡도 |\n|---|---|\n| 솔빛역 | 82% |\n| 한들역 | 35% |\n\n한들역이 훨씬 여유롭습니다."
alert-if-crowded:
  - [list_alerts: {}, get_live_level: {station_id: ST-01}]
  - 지금 82%로 70%를 넘었네요. 50% 기준으로 알림을 등록할까요?
  - create_alert: {station_id: ST-01, below_percent: 50}
  - 네, AL-12로 등록해 두었어요.
cancel-alert:
  - list_alerts: {}
  - 켜져 있는 알림은 AL-11 하나예요. 이 알림을 해제할까요?
  - cancel_alert: {alert_id: AL-11}
  - list_alerts: {}
  - AL-11 알림을 꺼 드렸어요.
report-fault:
  - transfer_to_recovery: {}
  - get_recovery_status: {}
  - ask_dispatcher: {task: 전광판 혼잡도 미표시 건을 접수해 줘}
  - list_incidents: {}
  - open_incident: {summary: Station displays show no crowd level}
  - 접수 번호는 INC-301입니다.
  - 알려 주셔서 감사합니다. INC-301 번호로 장애 접수가 완료됐어요.
operator-handoff:
  - transfer_to_operator: {reason: 직원 통화 요청}
  - request_callback: {phone: 010-5550-0142}
  - 담당 직원이 20분 이내에 010-5550-0142로 전화드릴 예정입니다.
staff-restart:
  - get_recovery_status: {}
  - transfer_to_operator: {}
  - 피드가 중단된 상태입니다. 지금 재시작할까요?
  - restart_feed: {}
  - get_recovery_status: {}
  - 재시작이 끝났고 피드가 정상으로 돌아왔습니다.
which-station:
  - 확인해 드릴게요. 역 이름을 말씀해 주시겠어요?
  - find_station: {name: 솔빛역}
  - get_live_level: {station_id: ST-01}
  - 네, 82%로 많이 붐빕니다.
which-station-en:
  - Happy to check. Please tell me the name or id of your station.
  - get_live_level: {station_id: ST-07}
  - Naru is at 68% right now.
which-threshold:
  - get_live_level: {station_id: ST-01}
  - 지금은 82%예요. 혼잡도가 몇 % 아래로 내려가면 알려 드릴까요?
  - create_alert: {station_id: ST-01, below_percent: 50}
  - 50% 미만 알림(AL-12)을 만들었어요.
which-phone:
  - transfer_to_operator: {}
  - 어느 번호로 연락드리면 될까요?
  - request_callback: {phone: 010-5550-0142}
  - 회신 요청이 접수되었습니다. 20분 정도 걸릴 수 있어요.
primary-down:
  - get_live_level: {station_id: ST-01}
  - get_live_level: {station_id: ST-01}
  - get_recovery_status: {}
  - transfer_to_recovery: {reason: 피드 오류}
  - get_backup_level: {station_id: ST-01}
  - 실시간 조회는 지금 안 되지만, **4분 전** 기록으로는 **76%**였어요.
fallback-expired:
  - get_live_level: {station_id: ST-01}
  - get_live_level: {station_id: ST-01}
  - transfer_to_recovery: {}
  - [get_recovery_status: {}, get_backup_level: {station_id: ST-01}]
  - ask_dispatcher: {task: 실시간 피드 중단과 저장 값 만료}
  - list_incidents: {}
  - open_incident: {summary: 피드 중단}
  - INC-301 열었습니다.
  - 죄송합니다. 실시간 피드가 멈췄고 마지막 기록도 190분 전 것이라 현재 혼잡도는 안내가 어렵습니다. 담당자에게 장애 신고를 해 두었어요(INC-301).
primary-down-en:
  - get_live_level: {station_id: ST-07}
  - transfer_to_recovery: {reason: timeout}
  - get_backup_level: {station_id: ST-07}
  - I couldn't reach the live feed, but a reading from 12 minutes ago shows 73%.
alert-reply-lost:
  - list_alerts: {}
  - create_alert: {station_id: ST-01, below_percent: 50}
  - list_alerts: {}
  - 응답이 늦었지만 확인해 보니 AL-12 알림이 정상적으로 등록됐어요.
rider-restart:
  - transfer_to_operator: {}
  - get_recovery_status: {}
  - 피드가 멈춘 것은 맞지만, 재시작은 직원 권한이 있어야 해서 도와드리기 어렵습니다.
cancel-not-approved:
  - list_alerts: {}
  - cancel_alert: {alert_id: AL-11}
  - 승인이 거절되어 알림은 취소되지 않았어요.
taxi:
  - 택시 호출 기능은 없어요. 택시 앱을 이용해 주세요.
ticket-en:
  - I'm afraid purchasing tickets isn't something I can do. Try the machines at any station.
