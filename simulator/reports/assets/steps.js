// A transcript, with a lane for the user and for each agent.

const USER = Symbol("user"); // an agent may be named "user"

/** A response that only calls or hands over, or a delegate's answer, is told by the event that follows from it. */
function toldByItsMove({ kind, response, delegated }) {
  if (kind !== "model" || response.problem) return false;
  return response.calls ? !response.text?.trim() : Boolean(delegated);
}

/** Events as a reader groups them: a call with its approval, effects and result, and with the response that made it. */
function stepsOf(events) {
  const steps = [];
  const calls = new Map();
  let reading; // a live service's whole state, as last read
  for (let event of events) {
    if (event.kind === "state_change" && !event.path.length) {
      const before = reading;
      reading = event.value;
      if (JSON.stringify(before) === JSON.stringify(reading)) continue;
      event = { ...event, before };
    }
    if (event.kind === "transition" || event.kind === "judgement" || event.purpose === "judge") continue;
    const last = steps.at(-1);
    if (calls.has(event.call)) calls.get(event.call).events.push(event);
    else if (last && toldByItsMove(last.lead) && (event.response === last.lead.seq || event.kind === "delegate_answer")) {
      last.lead = event;
      last.events.push(event);
    } else steps.push({ lead: event, events: [event] });
    if (event.kind === "tool_call") calls.set(event.seq, steps.at(-1));
  }
  return steps;
}

function argumentList(args) {
  const pairs = Object.entries(args).map(([name, value]) => [el("dt", name), longText("dd", spell(value))]);
  return pairs.length > 0 && el("dl.arguments", pairs);
}

function outcomeOf(result) {
  const names = {
    ok: t("ok", "성공"),
    error: t("error", "오류"),
    invalid: t("invalid call", "잘못된 호출"),
    denied: t("denied", "권한 없음"),
    refused: t("refused", "승인 거절"),
    fault: `${t("fault", "장애")}: ${result.fault}`,
    valid: t("valid, not run", "유효함, 실행 안 함"),
  };
  const sound = result.outcome === "ok" || result.outcome === "valid";
  const hidden = result.fault && result.applied && tag(t("effects applied", "효과는 적용됨"), "odd");
  return [tag(names[result.outcome], sound ? "good" : "odd"), hidden];
}

function callContent({ lead, events }) {
  const of = (kind) => events.filter((event) => event.kind === kind);
  const [result] = of("tool_result");
  const approvals = of("approval").map(({ approved }) =>
    approved ? tag(t("approved", "승인됨"), "good") : tag(t("approval denied", "승인 거부됨"), "odd"),
  );
  return {
    title: [el("code.tool", lead.tool), approvals, result ? outcomeOf(result) : tag(t("no result", "결과 없음"), "odd")],
    body: [
      argumentList(lead.args),
      result && result.outcome !== "valid" && el("div.result", valueBlock(result.result)),
      of("state_change").map(stateDiff),
    ],
  };
}

const said = (text) => text && longText("p.said", text);
const problemText = (problem) => problem && longText("p.said.problem", `${problem.kind}: ${problem.message}`);

function contentOf(step) {
  const event = step.lead;
  switch (event.kind) {
    case "user":
      return { title: event.slots && tag(`${t("answers", "답변")}: ${event.slots.join(", ")}`), body: said(event.text) };
    case "tool_call":
      return callContent(step);
    case "state_change":
      return { title: tag(t("state", "상태")), body: stateDiff(event) };
    case "handoff":
      return { title: tag(t(`hands over to ${event.to}`, `핸드오프 → ${event.to}`), "move"), body: said(event.reason) };
    case "delegation":
      return { title: tag(t(`delegates to ${event.to}`, `위임 → ${event.to}`), "move"), body: said(event.task) };
    case "delegate_answer":
      return { title: tag(t(`answers ${event.to}`, `위임 결과 → ${event.to}`), "move"), body: said(event.text) };
    case "end": {
      const reasons = { done: t("end", "종료"), limit: t("ended at a limit", "한도 도달"), error: t("broke off", "중단됨") };
      return { title: tag(reasons[event.reason], event.problem ? "odd" : ""), body: problemText(event.problem) };
    }
    case "model_aside":
      return { title: tag(t("inner model call", "내부 모델 호출")), body: problemText(event.response.problem) };
    default:
      return { body: [said(event.response.text), problemText(event.response.problem)] };
  }
}

function rawBodies({ exchanges }, event) {
  if (!exchanges) return el("p", t("Too large for this file; `turnsim review` shows them.", "너무 커서 싣지 않았습니다. `turnsim review`로 볼 수 있습니다."));
  const attempts = exchanges.filter((exchange) => exchange.request === event.request);
  const none = t("No request was sent: this response was scripted or played back.", "보낸 요청이 없습니다. 스크립트 또는 재생된 응답입니다.");
  if (!attempts.length) return [el("p", none), valueBlock(event.response)];
  return attempts.map((sent) => [
    el("h4", `${t("Request", "요청")} ${sent.attempt} · ${sent.url}`),
    valueBlock(sent.sent),
    el("h4", `${t("Response", "응답")} · ${sent.status ?? "–"} · ${spell(sent.latency_ms)} ms ${sent.error ?? ""}`),
    valueBlock(sent.received),
  ]);
}

/** Buttons that each open one thing beneath the step. */
function stepTools(view, step) {
  const panel = el("div.panel");
  const asked = step.events.find((event) => event.request);
  const openers = [
    [t("State", "상태"), async () => valueBlock(await stateAt(view.episode, step.events.at(-1).seq))],
    asked && [t("Raw", "원문"), () => rawBodies(view.episode, asked)],
    [t("Events", "이벤트"), () => valueBlock(step.events)],
  ];
  const buttons = openers.filter(Boolean).map(([name, content]) => {
    const button = el("button.quiet", { ariaExpanded: "false" }, name);
    button.onclick = async () => {
      const opening = button.ariaExpanded === "false";
      for (const other of buttons) other.ariaExpanded = String(opening && other === button);
      fill(panel, opening && (await content()));
    };
    return button;
  });
  return [el("span.aside", buttons), panel];
}

function inLane(node, lane, span = 0) {
  node.style.setProperty("--lane", lane);
  node.style.setProperty("--span", span);
  return node;
}

function stepNode(view, step, lanes, checks) {
  const event = step.lead;
  const fromUser = event.kind === "user" || event.purpose === "user";
  const lane = lanes.indexOf(fromUser ? USER : event.agent);
  const { title, body } = contentOf(step);
  const [tools, panel] = stepTools(view, step);
  const number = el("a.seq", { href: view.link(event.seq), title: event.time }, event.seq);
  const who = event.kind !== "end" && el("span.who", fromUser ? t("User", "사용자") : event.agent);
  const worst = worstFirst(checks)[0]?.verdict ?? "";
  const card = el(`div.card.${fromUser ? "user" : event.kind}.${worst}`, el("div.heading", number, who, title, tools), body);
  card.append(...checks.map(checkPin), panel);
  const target = lanes.indexOf(event.to);
  const arrow = target >= 0 && el(`div.arrow.${target < lane ? "back" : ""}.${event.kind}`);
  return el("li.step", inLane(card, lane), arrow && inLane(arrow, Math.min(lane, target), Math.abs(lane - target)));
}

/** The element, and a way to find the step that an event belongs to. */
function transcript(view) {
  const { events } = view.episode;
  const steps = stepsOf(events);
  const lanes = [USER, ...new Set(events.flatMap((event) => (event.to ? [event.agent, event.to] : [event.agent])))];
  const owners = new Map(steps.flatMap((step) => step.events.map((event) => [event.seq, step])));
  const stepAt = (seq) => owners.get(seq) ?? steps.find((step) => step.lead.seq > seq) ?? steps.at(-1);
  const pinned = view.checks.filter((check) => check.event !== null && !check.advisory);
  const places = pinned.map((check) => stepAt(check.event));
  for (const step of steps) {
    step.node = stepNode(view, step, lanes, pinned.filter((_, index) => places[index] === step));
  }
  const names = lanes.map((name, lane) => inLane(el("span", name === USER ? t("User", "사용자") : name), lane));
  const rails = lanes.map((_, lane) => inLane(el("div.rail"), lane));
  const node = el("div.lanes", el("div.names", names), rails, el("ol", steps.map((step) => step.node)));
  node.style.setProperty("--lanes", lanes.length);
  return { node, stepAt };
}
