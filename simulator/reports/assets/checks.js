// A check: its verdict, its evidence, and the form on which a person decides it.

const mark = (verdict) => el(`span.mark.${verdict}`, verdict);
const tag = (text, kind = "") => text && el(`span.tag.${kind}`, text);

function comparison(check) {
  const sides = [check.expected, check.actual];
  if (!sides.some(Boolean)) return null;
  const row = (name, cells, differs) =>
    el(`tr.${differs ? "differs" : ""}`, el("th", name, differs && " ≠"), cells.map((text) => longText("td", text ?? "–")));
  const head = el("tr", el("th"), el("th", t("Expected", "기대")), el("th", t("Actual", "실제")));
  if (!sides.every((side) => !side || side.tool)) {
    return el("table.comparison", head, row("", sides.map((side) => side && spell(side))));
  }
  const wrongTool = check.failure === "wrong_tool";
  const tools = sides.map((side) => side && (typeof side.tool === "string" ? side.tool : spell(side.tool)));
  return el(
    "table.comparison",
    head,
    row(t("tool", "도구"), tools, wrongTool),
    wrongTool && row(t("description", "설명"), sides.map((side) => side?.description)),
    check.rows.map(([name, expected, actual, differs]) => row(name, [expected, actual], differs)),
  );
}

function judgeFold(view, check) {
  const said = view.episode.events.find((event) => event.kind === "judgement" && event.check === check.index);
  if (!said) return null;
  const summary = t(`Judge ${said.model}: reason and prompt`, `심판 ${said.model}: 근거와 프롬프트`);
  return fold(summary, () => [el("p.said", said.reason), valueBlock(said.prompt)]);
}

function decisionForm(view, check) {
  const name = t("Your name", "이름");
  const by = el("input", { name: "by", placeholder: name, ariaLabel: name, required: true, maxLength: 200 });
  by.value = recall("reviewer") ?? run.reviewer ?? "";
  by.pattern = ".*\\S.*";
  const hint = t("Note", "메모");
  const note = el("input", { name: "note", placeholder: hint, ariaLabel: hint, maxLength: 10000 });
  const problem = el("p.problem", { role: "alert" });
  // They are not submit buttons, so that Enter in the note cannot pass an item by accident.
  const button = (verdict, text) => el(`button.${verdict}`, { type: "button", onclick: () => send(verdict) }, text);
  const form = el("form.decide", by, note, button("PASS", t("Pass", "통과")), button("FAIL", t("Fail", "실패")), problem);
  async function send(verdict) {
    if (!form.reportValidity()) return;
    form.inert = true;
    try {
      await decide(view.row, view.episode, check, verdict, by.value.trim(), note.value.trim());
      dispatchEvent(new Event("decided"));
    } catch (error) {
      fill(problem, t("Not saved: ", "저장되지 않았습니다: "), error.message);
      form.inert = false;
    }
  }
  return form;
}

function checkHeading(check) {
  const was = check.automatic;
  return [
    mark(check.verdict),
    el("strong", check.name),
    check.verdict !== "PASS" && tag(check.failure),
    check.by === "model" && tag(t("a judge model's verdict", "심판 모델의 판정"), "odd"),
    check.decisions.length > 0 && tag(t(`a person's verdict; automatic: ${was}`, `사람의 판정 · 자동 판정: ${was}`), "odd"),
    check.advisory && tag(t("advisory: no say in the verdict", "참고용: 판정에 반영되지 않음")),
  ];
}

function checkCard(view, check) {
  const open = check.verdict === "REVIEW";
  const decidable = !check.advisory && check.automatic !== "ERROR";
  const change = check.decisions.length ? t("Change this decision", "판정 바꾸기") : t("Dispute this verdict", "이의 제기");
  const seq = check.event === null ? undefined : view.stepAt(check.event)?.lead.seq;
  const step = seq !== undefined && t(`Step ${seq} ↓`, `${seq}단계 ↓`);
  return el(
    `div.check.${check.verdict}`,
    el("div.heading", checkHeading(check), step && el("a.aside", { href: view.link(check.event) }, step)),
    check.detail !== check.question && longText("p.said", check.detail),
    comparison(check),
    check.question && el("p.said.question", el("strong", t("Pass if yes: ", "맞으면 통과: ")), check.question),
    check.decisions.map((made) =>
      el("p.said.decision", mark(made.verdict), ` ${made.by}, ${new Date(made.at).toLocaleString(root.lang)}`, made.note && `: ${made.note}`),
    ),
    judgeFold(view, check),
    decidable && (open ? decisionForm(view, check) : fold(change, () => decisionForm(view, check))),
  );
}

/** A check at the step that it points at. */
function checkPin(check) {
  if (check.verdict === "PASS") return el("span.held", { title: check.detail }, `✓ ${check.name}`);
  return el(`div.pin.${check.verdict}`, el("div.heading", checkHeading(check)), longText("p.said", check.detail));
}
