// Tells a screen reader what is new. An element with data-announce is read out once: when it
// appears, when its words change, or when the nearest data-key does. It may be hidden, to say in
// a sentence what the page shows in a picture. What is there as the page loads is not news.

const GATHER_MS = 200; // A reader must have found the region, and dealt with any move of focus.
const KEPT_LINES = 12;
const SILENT = "[role=timer], [aria-hidden=true], [hidden], button, .btn, input, select, textarea, dialog";
const BLOCKS = "h1, h2, h3, p, li, div, small";

const voice = document.getElementById("voice");
const waiting = [];
let shown = marked();
let timer;

function spelt(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/\s+/g, " ");
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches(SILENT)) return "";
  if (node.matches("[role=img]")) return ` ${node.getAttribute("aria-label")} `;
  return node.matches(BLOCKS) ? `\n${within(node)}\n` : within(node);
}

function within(element) {
  return [...element.childNodes].map(spelt).join("");
}

// The words of each marked element, by what makes them the same news. A second of a kind is news too.
function marked() {
  const found = new Map();
  for (const it of document.querySelectorAll("[data-announce]")) {
    const words = within(it).replace(/ +/g, " ").replace(/\s*\n\s*/g, "\n").trim();
    let news = JSON.stringify([it.closest("[data-key]")?.dataset.key, words]);
    while (found.has(news)) news += "+";
    found.set(news, words);
  }
  return found;
}

// For what a script has done, and no template can mark.
export function announce(words) {
  waiting.push(...words.split("\n").filter(Boolean));
  timer ??= setTimeout(speak, GATHER_MS);
}

function speak() {
  // All that lies behind an open dialog is silent, so the region goes inside it.
  const home = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  if (voice.parentNode !== home) {
    voice.replaceChildren();
    home.append(voice);
    timer = setTimeout(speak, GATHER_MS);
    return;
  }
  timer = undefined;
  while (voice.children.length > KEPT_LINES) voice.firstChild.remove();
  voice.append(...waiting.splice(0).map((line) => Object.assign(document.createElement("p"), { textContent: line })));
}

new MutationObserver(() => {
  const before = shown;
  shown = marked();
  for (const [news, words] of shown) if (!before.has(news)) announce(words);
}).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["data-announce", "data-key"] });
