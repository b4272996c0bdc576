// People's decisions. The server records them at once; in a lone file they wait in this browser to be downloaded.

const moment = (decision) => Date.parse(decision.at);
const identity = (decision) => `${pathOf(decision)}/${decision.check}/${moment(decision)}`;
const recorded = new Set(run.decisions.map(identity));
const stored = () => (served ? [] : (recall(run.run) ?? [])).filter((decision) => !recorded.has(identity(decision)));
let waiting = stored();
let overviewIsStale = false;
let onlyInMemory = false;

function decisionsOn(row, check) {
  const here = (d) => d.check === check && d.case === row.case && d.suite === row.suite && d.trial === row.trial;
  return [...run.decisions, ...waiting].filter(here).sort((a, b) => moment(a) - moment(b));
}

/** The checks, each with its automatic verdict and with the one that stands. */
function standingChecks(row, episode) {
  return episode.result.checks.map((check, index) => {
    const decisions = decisionsOn(row, index);
    const verdict = decisions.at(-1)?.verdict ?? check.verdict;
    return { ...check, index, decisions, verdict, automatic: check.verdict, rows: episode.arguments[index] };
  });
}

const worstFirst = (checks) => checks.toSorted((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));

function followDecisions(row, episode) {
  const [worst] = worstFirst(standingChecks(row, episode).filter((check) => !check.advisory));
  row.verdict = worst.verdict;
  row.reason = worst.verdict === "PASS" ? "" : worst.decisions.at(-1)?.note || worst.detail;
  row.failure = worst.verdict === "FAIL" ? (worst.failure ?? "reviewed") : "";
  row.decided = true;
  row.text = undefined;
}

async function decide(row, episode, check, verdict, by, note) {
  const latest = Math.max(Date.now(), ...check.decisions.map((earlier) => moment(earlier) + 1));
  const about = { run: run.run, suite: row.suite, case: row.case, trial: row.trial, check: check.index, name: check.name };
  const decision = { ...about, verdict, note, by, at: new Date(latest).toISOString() };
  if (served) {
    const headers = { "Content-Type": "application/json" };
    run.decisions.push(await ask("decisions", { method: "POST", headers, body: JSON.stringify(decision) }));
    overviewIsStale = true;
  } else {
    // Another tab may have stored some since this one was opened.
    waiting = [...new Map([...stored(), ...waiting, decision].map((d) => [identity(d), d])).values()];
    onlyInMemory = !remember(run.run, waiting);
  }
  remember("reviewer", by);
  followDecisions(row, episode);
}

function downloadDecisions() {
  const href = URL.createObjectURL(new Blob(waiting.map((decision) => `${JSON.stringify(decision)}\n`)));
  el("a", { href, download: `decisions-${run.id}.jsonl` }).click();
  onlyInMemory = false;
}

function waitingNotice() {
  const count = waiting.length;
  const text = t(
    `${count} decision(s) are kept in this browser only, and are not in the overview. To add them to the run: `,
    `판정 ${count}건이 이 브라우저에만 있고 개요에는 반영되지 않았습니다. 실행에 추가하려면: `,
  );
  const button = el("button", { onclick: downloadDecisions }, t("Download decisions", "판정 내려받기"));
  return count > 0 && el("p.notice", el("span", text, el("code", "turnsim review RUN --import FILE")), button);
}

addEventListener("beforeunload", (event) => onlyInMemory && event.preventDefault());

const decidedPaths = new Set(run.decisions.map(pathOf));
if (decidedPaths.size) for (const row of rows) row.decided = decidedPaths.has(pathOf(row));
for (const row of new Set(waiting.map(findRow))) {
  const episode = row && (await loadEpisode(row));
  if (episode) followDecisions(row, episode);
}
