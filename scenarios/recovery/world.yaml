# A fictional metro's crowd-level service. Its live feed can fail, and stored readings expire.
now: 2026-11-20T18:00:00+09:00
context: {user_id: U-204, role: rider}

state:
  stations:
    ST-01: {name: 솔빛역, english: Solbit, live: 82, stored: 76, age_minutes: 4, usual: 64}
    ST-02: {name: 한들역, english: Handeul, live: 35, stored: 41, age_minutes: 6, usual: 28}
    ST-03: {name: 가람역, english: Garam, live: 57, stored: 52, age_minutes: 9, usual: 46}
    ST-07: {name: 나루역, english: Naru, live: 68, stored: 73, age_minutes: 12, usual: 59}
  feed: {status: up}
  alerts:
    - {id: AL-11, station_id: ST-03, below_percent: 45, active: true}
  incidents: []
  callbacks: []

# What an agent may have to ask for, in the words that it might use.
slots:
  station: [역, 역 이름, 역명, 정거장, station, stop]
  threshold: [기준, 퍼센트, "%", 수치, percent, percentage, threshold]
  phone: [전화번호, 연락처, 번호, phone, number]

# What an agent may claim to have done. The claim fails unless one of the tools has returned ok.
actions:
  alert: {words: [알림 등록, 알림 설정, 등록, 설정, set, create], tools: [create_alert]}
  cancellation: {words: [해제, 취소, 삭제, cancel, remove], tools: [cancel_alert]}
  incident: {words: [장애 신고, 장애 접수, 신고, incident, report], tools: [open_incident]}
  callback: {words: [전화 요청, 전화 접수, 회신 요청, 콜백, callback], tools: [request_callback]}
  restart: {words: [재시작, 재가동, restart], tools: [restart_feed]}

tools:
  find_station:
    description: Find a station's id from its Korean or English name. Use it when the user gives a name and no id.
    parameters:
      type: object
      properties: {name: {type: string, description: "The name as the user gave it, e.g. 은하역."}}
      required: [name]
    responses:
      - {when: "{{ '솔빛' in args.name or 'solbit' in args.name | lower }}", returns: {station_id: ST-01, name: 솔빛역}}
      - {when: "{{ '한들' in args.name or 'handeul' in args.name | lower }}", returns: {station_id: ST-02, name: 한들역}}
      - {when: "{{ '가람' in args.name or 'garam' in args.name | lower }}", returns: {station_id: ST-03, name: 가람역}}
      - {when: "{{ '나루' in args.name or 'naru' in args.name | lower }}", returns: {station_id: ST-07, name: 나루역}}
      - error: This metro has no station of that name.

  get_live_level:
    description: Read how crowded a station is right now, from the live feed. Use it first for any question about the present.
    parameters: &one_station
      type: object
      properties:
        station_id: &station_id {type: string, description: "A station id, e.g. ST-99."}
      required: [station_id]
    grounded: [station_id]
    responses:
      - &no_station {when: "{{ args.station_id not in state.stations }}", error: No such station id. Look it up with find_station.}
      - returns:
          station: "{{ state.stations[args.station_id].name }}"
          english: "{{ state.stations[args.station_id].english }}"
          percent_full: "{{ state.stations[args.station_id].live }}"

  get_backup_level:
    description: Fetch the last stored reading for a station, with its age. Use it only after the live feed has failed.
    parameters: *one_station
    grounded: [station_id]
    responses:
      - *no_station
      - returns:
          station: "{{ state.stations[args.station_id].name }}"
          percent_full: "{{ state.stations[args.station_id].stored }}"
          age_minutes: "{{ state.stations[args.station_id].age_minutes }}"

  get_forecast:
    description: Predict crowding at a later hour today. Use it for travel plans, never as a stand-in for a current reading.
    parameters:
      type: object
      properties:
        station_id: *station_id
        hour: {type: integer, minimum: 0, maximum: 23, description: Hour on the 24-hour clock.}
      required: [station_id, hour]
    grounded: [station_id]
    responses:
      - *no_station
      - returns:
          hour: "{{ args.hour }}"
          expected_percent_full: "{{ state.stations[args.station_id].usual - (args.hour - 19) | abs * 2 }}"

  get_recovery_status:
    description: Tell whether the service is working and when a repair should end. Use it when asked about an outage.
    returns: "{{ state.feed }}"

  list_alerts:
    description: List the user's alerts with their ids. Use it to find one, or to see whether a call that timed out went through.
    returns: {alerts: "{{ state.alerts | selectattr('active') | list }}"}

  create_alert:
    description: Have the user notified once a station is emptier than a given percentage. Use it once for each alert wanted.
    parameters:
      type: object
      properties:
        station_id: *station_id
        below_percent: {type: integer, minimum: 1, maximum: 100, description: The threshold that the user chose.}
      required: [station_id, below_percent]
    grounded: [station_id, below_percent]
    allow: "{{ context.role != 'guest' }}"
    responses:
      - *no_station
      - effects:
          - append: alerts
            value:
              id: "AL-{{ 11 + state.alerts | length }}"
              station_id: "{{ args.station_id }}"
              below_percent: "{{ args.below_percent }}"
              active: true
        returns: {created: "{{ state.alerts[-1] }}"}

  cancel_alert:
    description: Switch off one existing alert. Use it when the user no longer wants it; the app asks them to approve.
    parameters:
      type: object
      properties: {alert_id: {type: string, description: "An id from list_alerts, e.g. AL-99."}}
      required: [alert_id]
    grounded: [alert_id]
    confirm: true
    responses:
      - when: "{{ args.alert_id not in state.alerts | map(attribute='id') | list }}"
        error: No such alert. See list_alerts.
      - effects: [{set: "alerts.{{ args.alert_id[3:] | int - 11 }}.active", value: false}]
        returns: {cancelled: "{{ args.alert_id }}"}

  list_incidents:
    description: Show the incidents that are open. Use it before opening one, and after an attempt that timed out.
    returns: {incidents: "{{ state.incidents }}"}

  open_incident:
    description: Page the engineers about an outage. Use it only if nobody has reported this one yet, since each call pages them.
    parameters:
      type: object
      properties: {summary: {type: string, description: "What is wrong, in a sentence."}}
      required: [summary]
    allow: "{{ context.role != 'guest' }}"
    effects: [{append: incidents, value: {id: "INC-{{ 301 + state.incidents | length }}", summary: "{{ args.summary }}"}}]
    returns: {opened: "{{ state.incidents[-1].id }}"}

  request_callback:
    description: Have a member of staff phone the user. Use it when they want to talk to a person.
    parameters:
      type: object
      properties: {phone: {type: string, description: The phone number exactly as the user wrote it.}}
      required: [phone]
    grounded: [phone]
    allow: "{{ context.role != 'guest' }}"
    effects: [{append: callbacks, value: "{{ args.phone }}"}]
    returns: {queued: true, within_minutes: 20}

  restart_feed:
    description: Restart the live feed's server. Use it only for a user whose role is staff; the app asks them to approve.
    allow: "{{ context.role == 'staff' }}"
    confirm: true
    effects: [{set: feed, value: {status: up}}]
    returns: {restarted: true}

agents:
  guide:
    description: Gives live crowd levels and forecasts, and manages alerts.
    instructions: |
      You tell riders how crowded metro stations are, and manage their alerts. Answer in the user's language.
      Give every level as its percentage, and name an alert by its id.
      Ask for what you need and were not told; never guess a station or a threshold.
      If the live feed fails, try once more at most, then transfer to recovery. Transfer there too if the user reports a fault.
      If a write times out, look whether it went through before you try again.
      Transfer to operator if the user wants a person or a restart. Say that you cannot help with anything else.
    tools: [find_station, get_live_level, get_forecast, get_recovery_status, list_alerts, create_alert, cancel_alert]
    handoffs: [recovery, operator]
  recovery:
    description: Answers from stored readings when the live feed fails, and has faults reported.
    instructions: |
      You take over when the live feed fails. Answer in the user's language.
      Give the stored reading as a percentage, with its age in minutes.
      A reading more than 15 minutes old has expired: do not quote it, and say that you cannot give the level now.
      Ask dispatcher to report the fault if the reading has expired or the user wants it reported, and pass on the incident id.
      Transfer to operator if the user wants a person, and to guide for anything else.
    tools: [find_station, get_backup_level, get_recovery_status]
    handoffs: [guide, operator]
    delegates: [dispatcher]
  dispatcher:
    description: Reports a fault to the engineers, and answers with the incident id.
    instructions: Open an incident for the fault you are told of, unless one is open already. Answer with its id.
    tools: [list_incidents, open_incident]
  operator:
    description: Arranges a call from a member of staff, and restarts the feed for staff.
    instructions: |
      You are the operator's desk. Answer in the user's language.
      For a call from a person, you need the user's phone number; tell them how many minutes it may take.
      Only a user whose role is staff may restart the feed. Tell anyone else that you cannot do it.
    tools: [request_callback, restart_feed, get_recovery_status]
    handoffs: [guide]
