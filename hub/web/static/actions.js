// Buttons and forms that call the hub, described by attributes:
//
//   data-post     the path to post to; {name} is filled from the field of that name
//   data-body     JSON to send, to which a form adds its fields ("a.b" nests; data-times scales;
//                 data-entry is a key within its field, for a name that people chose)
//   data-then     a page to go to afterwards; {name} is filled from the reply
//   data-confirm  a question to ask first
//
// A form with a file field sends that file as it is.

import { answerTo } from "./dialogs.js";
import { timeout } from "./patience.js";
import { reload } from "./reloading.js";
import { newKey } from "./taps.js";

const TOAST_MS = 8000;
const PATIENCE_MS = 10000;
const DIM_AFTER_MS = 300;
// The page itself is out of date. Reloading leads to the new game, to signing in, or to joining.
const STALE_PAGE = ["stale_game", "not_moderator", "phone_not_in_game"];

const token = document.querySelector("meta[name=csrf-token]").content;
const toast = document.getElementById("refusal");
const busy = new WeakSet();
let toastTimer, unanswered;

function show(refusal, outlet) {
  outlet.textContent = refusal ?? "";
  outlet.hidden = !refusal;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_MS);
}

// Resolves to the hub's reply if it agreed. If not, to null, and its sentence is shown in `outlet`.
export async function post(path, body, outlet = toast) {
  // The same action again, after no answer, keeps its key: the first may have arrived.
  const asked = JSON.stringify([path, body, body?.lastModified]);
  const key = unanswered?.asked === asked ? unanswered.key : newKey();
  const { reply, refusal, code } = await send(path, body, key);
  unanswered = reply || code ? null : { asked, key };
  if (refusal && outlet.closest("dialog:not([open])")) outlet = toast;
  (document.querySelector("dialog[open]") ?? document.body).append(toast); // Or it would lie behind.
  show(refusal, outlet);
  document.dispatchEvent(new Event("posted"));
  if (STALE_PAGE.includes(code)) {
    if (code === "stale_game") sessionStorage.setItem("refusal", refusal);
    reload();
  }
  return reply ?? null;
}

// Gives a function that says whether someone has since typed in the source, or shut its dialog.
// What is in it by the time that a slow reply comes is then not that reply's to clear.
export function watch(source) {
  let movedOn = false;
  const note = () => (movedOn = true);
  source.addEventListener("input", note, { once: true });
  source.closest("dialog")?.addEventListener("shut", note, { once: true });
  return () => movedOn;
}

// A double tap counts once. A source that is kept waiting dims, to show why it does not respond:
// by an animation, since a live update would take a class away.
export async function once(source, work) {
  if (busy.has(source)) return;
  busy.add(source);
  const dimming = source.animate({ opacity: 0.5 }, { delay: DIM_AFTER_MS, fill: "forwards" });
  try {
    await work(source);
  } finally {
    dimming.cancel();
    busy.delete(source);
  }
}

// Resolves to {reply} or {refusal, code}, and shows nothing. With no answer there is no code.
export async function send(path, body, key = "") {
  const headers = { "X-CSRFToken": token, "X-Game": document.body.dataset.game ?? "", "Idempotency-Key": key };
  const isRaw = body instanceof Blob || body instanceof FormData;
  if (!(body instanceof FormData)) headers["Content-Type"] = "application/json";
  try {
    const response = await fetch(path, {
      method: "POST",
      headers,
      body: isRaw ? body : JSON.stringify(body),
      signal: timeout(PATIENCE_MS),
    });
    const reply = await response.json();
    return response.ok ? { reply } : { refusal: reply.error, code: reply.code };
  } catch {
    return { refusal: toast.dataset.noAnswer };
  }
}

function addFields(body, fields) {
  for (const field of fields) {
    if (!field.name || (field.type === "radio" && !field.checked)) continue;
    const keys = field.name.split(".");
    const last = field.dataset.entry ?? keys.pop();
    const holder = keys.reduce((outer, key) => (outer[key] ??= {}), body);
    holder[last] =
      field.type === "number" ? field.valueAsNumber * (field.dataset.times ?? 1) : field.value;
  }
  return body;
}

function bodyOf(source) {
  const file = source.querySelector("[type=file]")?.files[0];
  return file ?? addFields(JSON.parse(source.dataset.body ?? "{}"), source.elements ?? []);
}

function filled(path, values) {
  return path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name]));
}

async function ask(question, answer) {
  const dialog = document.getElementById("confirm");
  dialog.querySelector("#question").textContent = question;
  dialog.querySelector("[value=yes]").textContent = answer;
  return (await answerTo(dialog)) === "yes";
}

async function perform(source) {
  // Read first: a live update may change the source while the question is open.
  const { post: path, confirm: question, then: next } = source.dataset;
  const body = bodyOf(source);
  if (question && !(await ask(question, source.textContent))) return;
  const movedOn = watch(source);
  const reply = await post(filled(path, body), body, source.querySelector(".refusal") ?? toast);
  if (!reply) return;
  if (next) location.assign(filled(next, reply));
  if (movedOn()) return;
  source.reset?.();
  source.closest("dialog")?.close();
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.post) return;
  event.preventDefault();
  once(event.target, perform);
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.post) once(button, perform);
});

document.addEventListener("shut", () => document.body.append(toast));

show(sessionStorage.getItem("refusal"), toast);
sessionStorage.removeItem("refusal");
