// Values as text, and the world's state at any step.

const LONGEST = 3000; // characters shown before the reader asks for more

const isContainer = (value) => typeof value === "object" && value !== null && !JSON.isRawJSON?.(value);

function spell(value) {
  const whole = JSON.stringify(value, null, 2) ?? "";
  const line = whole.length < 400 ? whole.replace(/,\n */g, ", ").replace(/\n */g, "") : whole;
  return line.length <= 100 ? line : whole;
}

function longText(selector, text) {
  if (text.length <= LONGEST) return el(selector, text);
  const more = el("button.quiet", t(`Show all ${text.length} characters`, `전체 ${text.length}자 보기`));
  const node = el(selector, text.slice(0, LONGEST), "… ", more);
  more.onclick = () => fill(node, text);
  return node;
}

const valueBlock = (value) => longText("pre", typeof value === "string" ? value : spell(value));

/** As fake_tools.state reads a key: a mapping's are text, and a list counts back from its end. */
function keyIn(container, key) {
  if (Array.isArray(container)) return key < 0 ? container.length + Number(key) : Number(key);
  const composed = String(key).normalize();
  return !Object.hasOwn(container, key) && Object.hasOwn(container, composed) ? composed : String(key);
}

/** The state after one recorded change. A container on its path is copied once, and is then among the `copies`. */
function changed(state, { op, path, value = null }, copies) {
  if (!path.length && op === "set") return value;
  let copy = state;
  if (!copies.has(state)) {
    copy = Array.isArray(state) || !path.length ? [...(state ?? [])] : Object.assign(Object.create(null), state);
    copies.add(copy);
  }
  const key = path.length && keyIn(copy, path[0]);
  if (!path.length) copy.push(value);
  else if (op !== "remove" || path.length > 1) copy[key] = changed(copy[key], { op, path: path.slice(1), value }, copies);
  else if (Array.isArray(copy)) copy.splice(key, 1);
  else delete copy[key];
  return copy;
}

async function stateAt(episode, seq) {
  const { state } = await shared(episode.case.state);
  const own = (await shared(episode.case.changes)) ?? [];
  const since = episode.events.filter((event) => event.kind === "state_change" && event.seq <= seq);
  const copies = new Set();
  return [...own, ...since].reduce((before, change) => changed(before, change, copies), state);
}

/** [path, old, new] for each place that a `set` altered. */
function* differences(before, after, path) {
  if (isContainer(before) && isContainer(after) && Array.isArray(before) === Array.isArray(after)) {
    const [old, fresh] = [before, after].map((side) => new Map(Object.entries(side)));
    for (const key of new Set([...old.keys(), ...fresh.keys()])) {
      yield* differences(old.get(key), fresh.get(key), [...path, key]);
    }
  } else if (JSON.stringify(before) !== JSON.stringify(after)) yield [path, before, after];
}

function stateDiff({ op, path, before, value = null }) {
  if (!path.length && before === undefined) return el("p", t("read from the service", "서비스에서 읽어 옴"));
  const MOST = 20;
  let found = [[path, before, undefined]];
  if (op === "append") found = [[[`${path.join(".")}[]`], undefined, value]];
  if (op === "set") found = [...differences(before, value, path)];
  const line = (kind, sign, at, held) =>
    held !== undefined && longText(`pre.${kind}`, `${sign} ${at.join(".") || "state"}: ${spell(held)}`);
  return el(
    "div.diff",
    found.slice(0, MOST).map(([at, old, fresh]) => [line("removed", "−", at, old), line("added", "+", at, fresh)]),
    found.length > MOST && el("pre", t(`and ${found.length - MOST} more`, `외 ${found.length - MOST}건`)),
    !found.length && el("pre", `${path.join(".")}: ${t("written, with no change", "같은 값으로 기록됨")}`),
  );
}
