// The people page. The address's #id is the open card. A form or button has:
//
//   data-send  the path to post its data-body and filled fields to
//   data-done  what to say afterwards; {name} is filled from the reply
//   data-undo  the [path, body] that puts it back. A reply may offer a body for <path>/undo

import { once, post, watch } from "/static/actions.js";
import { clearSearch, drawFrom, onPulse } from "/static/own-parts.js";

const DONE_MS = 10000;

const done = document.getElementById("done");
let doneTimer;

function openCard() {
  return location.hash.match(/^#(\d+)$/)?.[1];
}

async function drawCard() {
  if (openCard()) await drawFrom(`/people/${openCard()}`);
}

async function turnPage() {
  document.getElementById("card").replaceChildren();
  document.body.classList.toggle("reading", Boolean(openCard()));
  await drawCard();
  if (openCard() && !document.getElementById("lists").offsetParent) scrollTo(0, 0);
}

function bodyOf(source) {
  const body = JSON.parse(source.dataset.body ?? "{}");
  for (const { name, type, value, checked } of source.elements ?? []) {
    if (!name || value === "" || (type === "radio" && !checked)) continue;
    const isNumber = type === "number" || type === "select-one"; // A menu chooses an id or a factor.
    body[name] = type === "checkbox" ? checked : isNumber ? Number(value) : value;
  }
  return body;
}

function announce(sentence, undo) {
  const button = done.querySelector("button");
  done.querySelector("span").textContent = sentence;
  button.hidden = !undo;
  button.onclick = async () => {
    done.hidden = true;
    if (await post(...undo)) announce(done.dataset.undone);
    await drawCard();
  };
  done.hidden = false;
  clearTimeout(doneTimer);
  doneTimer = setTimeout(() => (done.hidden = true), DONE_MS);
}

async function perform(source) {
  // Read first: the live update that follows may change or remove the source.
  const { send: path, done: sentence, undo } = source.dataset;
  const movedOn = watch(source);
  done.hidden = true; // Its Undo would seem to be for this.
  const reply = await post(path, bodyOf(source), source.querySelector(".refusal") ?? undefined);
  if (!reply) return false;
  announce(
    sentence.replace(/\{(\w+)\}/g, (_, name) => `\u2068${reply[name]}\u2069`), // As <bdi> does.
    reply.undo ? [`${path}/undo`, reply.undo] : undo && JSON.parse(undo),
  );
  if (!movedOn()) {
    source.reset?.();
    source.closest("dialog")?.close();
  }
  if (source.closest("#lists")) clearSearch();
  drawCard();
  return true;
}

async function performAndMoveOn(source) {
  // Naming a queue is type, Enter, type, Enter. The focus moves at once, so no letter is lost.
  const next = source.matches("#unnamed form") && source.nextElementSibling?.elements.name;
  if (next) next.focus();
  if (!(await perform(source)) && next) source.elements.name.focus();
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.send) return;
  event.preventDefault();
  once(event.target, performAndMoveOn);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[data-send]");
  if (button) once(button, perform);
});

addEventListener("hashchange", turnPage);
onPulse(drawCard);
turnPage();
