// The list of episodes, with its filters. The review queue is the same list, narrowed.

const PAGE = 200; // rows drawn at a time
const FACETS = {
  suite: [() => t("Suite", "스위트"), (row) => [row.suite]],
  type: [() => t("Type", "유형"), (row) => [row.type]],
  failure: [() => t("Failure", "실패 분류"), (row) => [row.failure]],
  tag: [() => t("Tag", "태그"), (row) => row.tags],
  tool: [() => t("Tool", "도구"), (row) => row.tools],
  agent: [() => t("Agent", "에이전트"), (row) => row.agents],
};

class EpisodeList {
  constructor(tab) {
    this.tab = tab;
    this.filter = { verdict: "", search: "" };
    this.drawn = PAGE;
    this.items = el("ul.items");
    this.chips = el("div.chips");
    this.node = el("aside");
  }

  /** Decided items stay in the queue, so that it does not shift under the reviewer. */
  get members() {
    return this.tab === "review" ? rows.filter((row) => row.verdict === "REVIEW" || row.decided) : rows;
  }

  narrow(name, value) {
    this.filter[name] = value;
    if (name === "search") this.inside = null;
    this.drawn = PAGE;
    this.draw();
  }

  drawControls() {
    const hint = t("Search id, question, reason, tool", "ID, 질문, 이유, 도구 검색");
    this.search = el("input", { type: "search", placeholder: hint, ariaLabel: hint, value: this.filter.search });
    this.search.oninput = () => this.narrow("search", this.search.value);
    const selects = Object.entries(FACETS).map(([name, [label, valuesOf]]) => {
      const values = [...new Set(this.members.flatMap(valuesOf))].filter(Boolean).sort();
      const options = values.map((value) => el("option", { value, selected: value === this.filter[name] }, value));
      const select = el("select", { name, ariaLabel: label(), disabled: !values.length }, el("option", { value: "" }, label()), options);
      select.onchange = () => this.narrow(name, select.value);
      return select;
    });
    const keys = el("p.meta.keys", t("j / k next and previous · / search · Esc back", "j / k 다음·이전 · / 검색 · Esc 목록"));
    fill(this.node, el("div.controls", this.search, this.chips, el("div.facets", selects)), this.items, keys);
  }

  fitting() {
    let found = this.members;
    for (const [name, [, valuesOf]] of Object.entries(FACETS)) {
      if (this.filter[name]) found = found.filter((row) => valuesOf(row).includes(this.filter[name]));
    }
    const textOf = (row) =>
      (row.text ??= searchable([row.suite, row.case, row.type, row.question, row.reason, ...row.tags, ...row.tools].join("\n")));
    const { words, inside } = this;
    return words.length ? found.filter((row) => inside?.has(row.record) || words.every((word) => textOf(row).includes(word))) : found;
  }

  get words() {
    return searchable(this.filter.search).split(/\s+/).filter(Boolean);
  }

  /** On request only, as it unpacks the whole file. */
  async searchInside() {
    const asked = this.filter.search;
    const found = await recordsWith(this.words);
    if (asked === this.filter.search) this.inside = found;
    this.draw();
  }

  chip(verdict, count) {
    const on = this.filter.verdict === verdict;
    const onclick = () => this.narrow("verdict", on ? "" : verdict);
    return (count > 0 || on) && el(`button.${verdict}`, { onclick, ariaPressed: String(on) }, `${verdict} ${count}`);
  }

  item(row) {
    const link = el(
      "a",
      { href: `#${this.tab}/${pathOf(row)}`, ariaCurrent: row === this.current ? "true" : null },
      el("span.heading", mark(row.verdict), el("strong", row.case, run.repeats > 1 && ` #${row.trial}`), el("span.aside", row.suite)),
      el("span.gist", row.reason || row.question),
    );
    return el("li", link);
  }

  draw() {
    const fitting = this.fitting();
    const { verdict } = this.filter;
    this.shown = verdict ? fitting.filter((row) => row.verdict === verdict) : fitting;
    fill(this.chips, WORST_FIRST.map((name) => this.chip(name, fitting.filter((row) => row.verdict === name).length)));
    const left = this.shown.length - this.drawn;
    const onclick = () => {
      this.drawn += 5 * PAGE;
      this.draw();
    };
    const empty = this.members.length ? t("No episode fits.", "조건에 맞는 에피소드가 없습니다.") : t("Nothing is waiting for review.", "검토할 항목이 없습니다.");
    const deeper = el("button", { onclick: () => this.searchInside() }, t("Search the transcripts too", "대화 기록에서도 찾기"));
    fill(
      this.items,
      this.shown.slice(0, this.drawn).map((row) => this.item(row)),
      left > 0 && el("li.rest", el("button", { onclick }, t(`Show more (${left} left)`, `더 보기 (${left}개 남음)`))),
      !this.shown.length && el("li.rest", empty),
      this.words.length > 0 && !this.inside && el("li.rest", deeper),
    );
  }

  select(row) {
    const focused = this.items.contains(document.activeElement);
    this.current = row;
    this.draw();
    if (focused) this.items.querySelector("[aria-current]")?.focus();
    this.items.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  /** The current row may have left the filter, by being decided; the next is then the one after its place. */
  move(by) {
    const from = rows.indexOf(this.current);
    const shown = new Set(this.shown);
    const ahead = by > 0 ? rows.slice(from + 1) : rows.slice(0, Math.max(from, 0)).reverse();
    const next = ahead.find((row) => shown.has(row));
    if (!next) return;
    if (this.shown.indexOf(next) === this.drawn) this.drawn += PAGE;
    location.hash = `${this.tab}/${pathOf(next)}`;
  }
}
