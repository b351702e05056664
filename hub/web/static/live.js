// Keeps a page's live parts current from its one stream, and says so when the hub is lost.

import { morph } from "./morph.js";
import { timeout } from "./patience.js";
import { reload } from "./reloading.js";

const SILENCE_MS = 7500; // The hub sends something every 3 s.
const GRACE_MS = 2000; // A stream that ends in good order is back within a second.
const AIM_MS = 1500;
const OWN_CHANGE_MS = 700;

const banner = document.getElementById("lost");
const { stream, game, way, forTheRoom } = document.body.dataset;
const language = { [forTheRoom === undefined ? "language" : "room-language"]: document.documentElement.lang };
const edition = document.getElementById("join-edition")?.value; // Of a join code that the page shows.
const address = `${stream}?${new URLSearchParams({ ...(game && { game }), ...(edition && { edition }), way, ...language })}`;
const latest = new Map();
const waiting = new Map();
let source, watchdog, redraw;
let erring = false;
let aimingUntil = 0;
let expectingUntil = 0;

function connect() {
  source?.close();
  clearTimeout(watchdog);
  if (document.hidden) return; // A browser allows only six connections to a host.
  erring = false;
  source = new EventSource(address);
  source.onmessage = hear;
  source.onerror = stumble;
  expectNewsWithin(SILENCE_MS);
}

function expectNewsWithin(ms) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    banner.hidden = false;
    connect();
  }, ms);
}

function hear(event) {
  banner.hidden = true;
  erring = false;
  expectNewsWithin(SILENCE_MS);
  for (const [id, part] of Object.entries(JSON.parse(event.data))) {
    latest.set(id, Array.isArray(part) ? patched(latest.get(id), part) : part);
    waiting.set(id, latest.get(id));
  }
  draw();
}

// A delta (hub/web/transport/deltas.py) has new lines as text, and runs of old ones as [first, count].
function patched(old, delta) {
  const lines = old.split("\n");
  return delta.flatMap((it) => (Array.isArray(it) ? lines.slice(it[0], it[0] + it[1]) : it)).join("\n");
}

function stumble() {
  if (!erring) expectNewsWithin(GRACE_MS);
  erring = true;
  if (source.readyState === EventSource.CLOSED) reloadIfLapsed();
}

async function reloadIfLapsed() {
  const signal = timeout(GRACE_MS);
  const reply = await fetch(address, { signal }).catch(() => null);
  // Signed out, a view that has gone, a new game, way, language or join code: the page says what to do.
  if ([401, 404, 204].includes(reply?.status)) reload();
}

// While someone is aiming at a control, only parts that cannot shift it (data-steady) change.
function draw() {
  const now = performance.now();
  const holding = now < aimingUntil && now > expectingUntil;
  for (const [id, markup] of waiting) {
    // A part that is drawn in several places is named by data-copy-of.
    const places = [...document.querySelectorAll(`[id="${id}"], [data-copy-of="${id}"]`)];
    if (holding && !places.every((place) => place.hasAttribute("data-steady"))) continue;
    for (const place of places) morph(place, markup);
    waiting.delete(id);
  }
  clearTimeout(redraw);
  if (waiting.size) redraw = setTimeout(draw, 100);
}

function aim(event) {
  const control = event.target.closest?.("button, select, input, a");
  aimingUntil = control && !control.closest("dialog") ? performance.now() + AIM_MS : 0;
}

document.addEventListener("pointermove", aim);
document.addEventListener("pointerdown", aim);
// What a person has just asked for shows at once.
document.addEventListener("posted", () => {
  aimingUntil = 0;
  expectingUntil = performance.now() + OWN_CHANGE_MS;
});
document.addEventListener("visibilitychange", connect);
connect();
