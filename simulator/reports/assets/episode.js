// One episode: first what went wrong, then how it came about.

async function setup({ case: given }) {
  const { agents, tools } = await shared(given.world);
  const offered = Object.entries(tools).filter(([name]) => !given.offered || given.offered.includes(name));
  return [
    Object.entries(agents).map(([name, instructions]) => instructions && [el("h4", name), said(instructions)]),
    spell(given.context) !== "{}" && [el("h4", t("Context", "맥락")), valueBlock(given.context)],
    el("h4", t("Tools", "도구")),
    offered.map(([name, [description, schema]]) => fold([el("code", name), ` ${description}`], () => valueBlock(schema))),
    given.origin && el("p.meta", given.origin),
  ];
}

function earlierMessages(messages) {
  const message = ({ role, content, tool_calls: calls = [] }) => [
    el("h4", role),
    content && (typeof content === "string" ? said(content) : valueBlock(content)),
    calls.map((call) => [el("code.tool", call.function.name), argumentList(call.function.arguments ?? {})]),
  ];
  const node = fold(t("Earlier messages (given, not graded)", "이전 대화 (주어진 것, 채점 대상 아님)"), () => messages.map(message));
  node.open = messages.some(({ role }) => role !== "system");
  return node;
}

function machinePath(view) {
  const moves = view.episode.events.filter((event) => event.kind === "transition");
  const stops = moves.map((move) => [el("a.tag", { href: view.link(move.seq - 1), title: move.agent }, move.source), " → "]);
  return el("p.path", stops, tag(moves.at(-1)?.target));
}

function episodeHeading(row, result, tab) {
  const name = run.repeats > 1 ? `${row.case} #${row.trial}` : row.case;
  const tools = { simulated: t("fake tools", "가짜 도구"), decision_only: t("tools not run", "도구 실행 안 함"), live: t("real tools", "실제 도구") };
  const model = run.model + (run.scripted ? t(" (scripted or replayed)", " (스크립트 또는 재생)") : "");
  const { input, output } = result?.tokens ?? {};
  const cost = input > 0 && t(`${input} + ${output} tokens, `, `토큰 ${input} + ${output}, `) + `${spell(result.latency_ms)} ms`;
  const facts = [row.suite, row.type, result?.stage, tools[result?.stage], model, cost].filter(Boolean);
  return [
    el("a.back", { href: `#${tab}` }, t("← All cases", "← 목록")),
    el("h1", mark(row.verdict), " ", name),
    el("p.meta", facts.join(" · "), " ", row.tags.map((text) => tag(`#${text}`))),
  ];
}

function episodeContent(row, episode, tab) {
  const heading = episodeHeading(row, episode?.result, tab);
  const notice = (en, ko) => el("p.notice", t(en, ko));
  if (!episode) {
    const why = notice(
      "This transcript was left out to keep the file small. `turnsim review RUN` and `turnsim show RUN CASE` show it.",
      "파일 크기를 줄이려고 이 대화 기록은 싣지 않았습니다. `turnsim review RUN`이나 `turnsim show RUN CASE`로 볼 수 있습니다.",
    );
    return { nodes: [heading, said(row.question), said(row.reason), why] };
  }
  const { result } = episode;
  episode.events ??= [];
  const view = { row, episode, checks: standingChecks(row, episode), link: (seq) => `#${tab}/${pathOf(row)}/${seq}` };
  const notable = (check) => check.verdict !== "PASS" || check.decisions.length > 0 || check.by === "model";
  const counted = view.checks.filter((check) => !check.advisory);
  const held = counted.filter((check) => !notable(check));
  const advisory = view.checks.filter((check) => check.advisory);
  const cards = (checks) => checks.map((check) => checkCard(view, check));
  const steps = episode.events.length > 0 && transcript(view);
  view.stepAt = steps ? steps.stepAt : () => null;
  const nodes = [
    heading,
    result.note && notice(`No verdict: ${result.note}.`, `판정 없음: ${result.note}.`),
    result.checks.length > 0 && !steps && notice("The transcript's file is missing or damaged.", "대화 기록 파일이 없거나 손상되었습니다."),
    cards(worstFirst(counted.filter(notable))),
    held.length > 0 && fold(t(`Checks that held: ${held.length}`, `통과한 검사 ${held.length}개`), () => cards(held)),
    advisory.map((check) => fold(`${t("Advisory", "참고용")}: ${check.name} ${check.verdict}`, () => cards([check]))),
    result.waived.length > 0 && el("p.meta", `${t("Waived checks", "면제된 검사")}: ${result.waived.join(", ")}`),
    fold(t("What the agents were given", "에이전트에게 주어진 것"), () => setup(episode)),
    steps && fold(t("Path through the state machine", "상태 기계 경로"), () => machinePath(view)),
    episode.case.history && earlierMessages(episode.case.history),
    steps && steps.node,
  ];
  return { nodes, stepAt: view.stepAt };
}
