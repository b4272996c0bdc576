// Building elements, and the reader's language and theme. Text only ever enters the page as a text node.

const root = document.documentElement;

/** el("a.link", {href}, "text", …). Children that are null, false or "" are passed over. */
function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) Object.assign(node, children.shift());
  return fill(node, children);
}

function fill(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
  return node;
}

/** A <details> whose content is made when it is first opened. */
function fold(summary, content) {
  const node = el("details", el("summary", summary));
  node.addEventListener("toggle", async () => node.append(el("div.folded", await content())), { once: true });
  return node;
}

const t = (en, ko) => (root.lang === "ko" ? ko : en);

// A browser may refuse storage to a file, and the page must work all the same.
function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`turnsim:${name}`));
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(`turnsim:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

root.lang = recall("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en");
root.dataset.theme = recall("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

document.getElementById("language").addEventListener("click", () => {
  remember("language", (root.lang = t("ko", "en")));
  dispatchEvent(new Event("language"));
});
document.getElementById("theme").addEventListener("click", () => {
  remember("theme", (root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark"));
});
