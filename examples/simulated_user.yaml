suite: simulated-user
include: ../scenarios/recovery/world.yaml

cases:
  - id: vague-rider
    user:
      goal: Find out how crowded your station is right now.
      facts: {station: ST-07}
      persona: In a hurry. You give details only when asked.
    expect:
      - asks: station
      - called: {tool: get_live_level, args: {station_id: ST-07}}
      - says: "68"
    reference:
      - say: Which station do you mean?
      - call: {tool: get_live_level, args: {station_id: ST-07}}
      - say: ST-07 is 68% full right now.
