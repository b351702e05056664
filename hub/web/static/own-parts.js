// What the console, desk and duel entry share: parts drawn for one viewer, and finding a player by name.

import { morph } from "./morph.js";
import { timeout } from "./patience.js";

const PATIENCE_MS = 5000;

const token = document.querySelector("meta[name=csrf-token]").content;
const search = document.getElementById("search");
let latest = 0;

// Resolves to the hub's reply, or to null if there was none or a later request has overtaken it.
export async function drawFrom(path, body) {
  const turn = ++latest;
  const reply = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(body),
    signal: timeout(PATIENCE_MS),
  })
    .then((response) => response.json())
    .catch(() => null); // live.js says that the hub is lost, and its return is a pulse.
  if (!reply || turn !== latest) return null;
  for (const [id, markup] of Object.entries(reply.parts ?? {})) {
    morph(document.getElementById(id), markup);
  }
  if (reply.error) {
    Object.assign(document.getElementById("refusal"), { textContent: reply.error, hidden: false });
  }
  return reply;
}

// Calls back when the room has changed, or the hub is back in reach. Pulses during a call make one
// more after it: on a slow link each would overtake the last, and nothing would ever be drawn.
export function onPulse(redraw) {
  let running = false;
  let due = false;
  async function callback() {
    due = true;
    if (running) return;
    running = true;
    while (due) {
      due = false;
      await redraw();
    }
    running = false;
  }

  const observer = new MutationObserver(callback);
  const changes = { childList: true, characterData: true, subtree: true };
  observer.observe(document.getElementById("pulse"), changes);
  const lost = document.getElementById("lost");
  let wasLost = false;
  new MutationObserver(() => {
    if (wasLost && lost.hidden) callback();
    wasLost = !lost.hidden;
  }).observe(lost, { attributeFilter: ["hidden"] });
}

// A data-name also has its name in plain letters, from the filter search_text.
function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[‘’]/g, "'").toLowerCase().trim();
}

function filter() {
  const people = [...document.querySelectorAll("[data-name]")];
  const words = plain(search.value).split(/\s+/);
  for (const person of people) {
    const name = plain(person.dataset.name);
    person.toggleAttribute("hidden", !words.every((word) => name.includes(word)));
  }
  const none = people.length > 0 && people.every((person) => person.hidden);
  document.getElementById("nobody").toggleAttribute("hidden", !none);
}

export function clearSearch() {
  search.value = "";
  filter();
}

search.addEventListener("input", filter);
search.addEventListener("keydown", ({ key, isComposing }) => {
  const found = document.querySelectorAll("[data-name]:not([hidden])");
  if (key === "Enter" && !isComposing && found.length === 1) setTimeout(() => found[0].click());
});
// A redrawn list comes unfiltered.
new MutationObserver(filter).observe(document.getElementById("nobody").previousElementSibling, {
  childList: true,
  subtree: true,
  attributeFilter: ["hidden"],
});
