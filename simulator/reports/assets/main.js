// The address says what is shown: #overview, #view1, #cases or #review, then /SUITE/CASE/TRIAL and /STEP.

const lists = new Map(["cases", "review"].map((tab) => [tab, new EpisodeList(tab)]));
const detail = el("article");
const browser = el("div.browser");
const banner = el("div.banner");
const queueCount = el("span.count");
const wide = matchMedia("(min-width: 900px)");
let list = null;
let open = {}; // the episode on show
let visits = 0;

function address() {
  try {
    const [tab, suite, id, trial, seq] = location.hash.slice(1).split("/").map(decodeURIComponent);
    return { tab, named: id !== undefined, row: findRow({ suite, case: id, trial: Number(trial) }), seq };
  } catch {
    return {};
  }
}

async function showEpisode(row, tab, visit) {
  let content;
  try {
    content = episodeContent(row, await loadEpisode(row), tab);
  } catch (error) {
    content = { nodes: el("p.notice", t("Cannot show this episode: ", "이 에피소드를 표시할 수 없습니다: "), error.message) };
  }
  if (visit !== visits) return;
  const top = open.row === row ? detail.scrollTop : 0;
  open = { ...content, row, tab };
  fill(detail, content.nodes).scrollTop = top;
}

async function showList({ tab, named, row, seq }, afresh) {
  const visit = ++visits;
  if (!list.search) list.drawControls();
  if (list.node.parentNode !== browser) fill(browser, list.node, detail);
  browser.classList.toggle("reading", named);
  if (!named && wide.matches) {
    list.draw();
    row = list.shown.includes(list.current) ? list.current : list.shown[0];
  }
  list.select(row);
  if (!row) {
    open = {};
    fill(detail, named && el("p.notice", el("a", { href: `#${tab}` }, t("This run has no such episode.", "이 실행에는 그런 에피소드가 없습니다."))));
  } else if (afresh || open.row !== row || open.tab !== tab) await showEpisode(row, tab, visit);
  if (visit !== visits) return;
  detail.querySelector(".pointed")?.classList.remove("pointed");
  const step = seq && open.stepAt?.(Number(seq))?.node;
  if (step) step.classList.add("pointed");
  if (step && !afresh) step.scrollIntoView({ block: "center" });
}

async function show(afresh) {
  const place = address();
  const tabs = [...document.querySelectorAll("[data-tab]")];
  const tab = tabs.some((link) => link.dataset.tab === place.tab) ? place.tab : "overview";
  for (const link of tabs) link.ariaCurrent = link.dataset.tab === tab ? "page" : null;
  for (const sheet of document.querySelectorAll("[data-view]")) sheet.hidden = sheet.dataset.view !== tab;
  fill(queueCount, rows.filter((row) => row.verdict === "REVIEW").length || "");
  fill(banner, waitingNotice());
  list = lists.get(tab);
  browser.hidden = !list;
  document.body.classList.toggle("browsing", Boolean(list));
  if (list) await showList(place, afresh);
  else if (overviewIsStale) location.reload();
}

function onKey(event) {
  if (!list || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // By the key's place as well, as a Korean keyboard types ㅓ and ㅏ there.
  const key = { KeyJ: "j", KeyK: "k" }[event.code] ?? event.key;
  const inList = list.node.contains(event.target);
  if (key === "j" || (key === "ArrowDown" && inList)) list.move(1);
  else if (key === "k" || (key === "ArrowUp" && inList)) list.move(-1);
  else if (key === "/") list.search.focus();
  else if (key === "Escape") location.hash = list.tab;
  else return;
  event.preventDefault();
}

document.querySelector("[data-tab=review]").append(queueCount);
document.querySelector("main").before(banner);
document.querySelector("main").append(browser);
addEventListener("hashchange", () => show());
addEventListener("decided", () => show(true));
addEventListener("keydown", onKey);
addEventListener("language", () => {
  for (const each of lists.values()) each.drawControls();
  show(true);
});
// A link to the step that the address already names fires no hashchange.
detail.addEventListener("click", (event) => event.target.closest("a")?.href === location.href && show());
await show();
root.dataset.ready = "";
