# The bundled recovery suite, with the real endpoints of two of its tools. Without --stage live they are not used.
suite: alerts
include: ../../scenarios/recovery/cases.yaml

tools:
  list_alerts:
    live: &alerts
      url: ${ALERTS_URL}/alerts
      method: GET
      headers: &key {Authorization: "Bearer ${ALERTS_TOKEN}"}
  create_alert:
    live: {url: "${ALERTS_URL}/alerts", headers: *key}

live_state:
  <<: *alerts
  reset: {url: "${ALERTS_URL}/reset", headers: *key}
