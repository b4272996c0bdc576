// The run's data, as archive.py packed it into the page or as the review server hands it out.

const run = JSON.parse(document.getElementById("run").textContent);
const served = run.reviewer !== null;
const WORST_FIRST = ["FAIL", "ERROR", "REVIEW", "NOT_RUN", "PASS"];

/** Keeps a number as it was written: 2.0 is not shown as 2, and a long id loses no digit. */
function parseExactly(text) {
  const exact = (key, value, found) =>
    typeof value === "number" && String(value) !== found.source ? JSON.rawJSON(found.source) : value;
  return JSON.parse(text, JSON.rawJSON && exact);
}

async function unpack(element) {
  const binary = atob(element.textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).text()).split("\n");
}

const pathOf = (of) => [of.suite, of.case, of.trial].map(encodeURIComponent).join("/");

/** A row for every episode, the worst first. */
async function loadRows() {
  const chunks = await Promise.all([...document.querySelectorAll("script.index")].map(unpack));
  const rows = JSON.parse(`[${chunks.flat()}]`).map(
    ([suite, id, trial, verdict, type, tags, tools, agents, failure, reason, question, record]) =>
      ({ suite, case: id, trial, verdict, type, tags, tools, agents, failure, reason, question, record }),
  );
  return rows.sort((a, b) => WORST_FIRST.indexOf(a.verdict) - WORST_FIRST.indexOf(b.verdict));
}

const rows = await loadRows();
const findRow = (of) => rows.find((row) => row.case === of.case && row.suite === of.suite && row.trial === of.trial);

const chunkElements = [...document.querySelectorAll("script.records")];
const openChunks = new Map();
const MOST_OPEN = 8;

async function recordText(number) {
  const element = chunkElements.findLast((chunk) => Number(chunk.dataset.first) <= number);
  if (!openChunks.has(element)) {
    if (openChunks.size >= MOST_OPEN) openChunks.delete(openChunks.keys().next().value);
    openChunks.set(element, unpack(element));
  }
  return (await openChunks.get(element))[number - element.dataset.first];
}

const searchable = (text) => text.normalize().toLowerCase();

/** The numbers of the records that hold all these words. */
async function recordsWith(words) {
  const spelt = words.map((word) => JSON.stringify(word).slice(1, -1));
  const found = new Set();
  for (const element of chunkElements) {
    (await unpack(element)).map(searchable).forEach((text, place) => {
      if (spelt.every((word) => text.includes(word))) found.add(Number(element.dataset.first) + place);
    });
  }
  return found;
}

/** What episodes have in common stands in the file as a record's number, and comes from the server whole. */
const shared = async (value) => (typeof value === "number" ? parseExactly(await recordText(value)) : value);

async function ask(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error(t("The review server is not running.", "검토 서버가 실행 중이 아닙니다."));
  });
  if (!response.ok) throw new Error(await response.text());
  return parseExactly(await response.text());
}

/** Null where the details were left out of this file. */
function loadEpisode(row) {
  if (served) return ask(`episode?${new URLSearchParams({ suite: row.suite, case: row.case, trial: row.trial })}`);
  return shared(row.record);
}
