// The roster page holds the file: it sends it once for each preview, and once more to load it.

import { send } from "/static/actions.js";
import { newKey } from "/static/taps.js";

const TYPING_MS = 400;
// The choices that mean nothing once another has changed, and are guessed afresh.
const OUTDATES = {
  encoding: "#layout select, .kept",
  sheet: "#layout select, .kept, [type=hidden]",
  heading_row: "[name$=_column]",
};

const [source, picker, pasted, form, preview, chosen, encodingChoice, loaded] = [
  "source", "file", "pasted", "choices", "preview", "chosen", "encoding-choice", "loaded",
].map((id) => document.getElementById(id));
const refusal = form.querySelector(".refusal");
const invitation = chosen.textContent;
let roster, key;
let latest = 0;
let typing;

function refuse(sentence) {
  refusal.textContent = sentence ?? "";
  refusal.hidden = !sentence;
}

// Resolves to the hub's reply; to null if it refused, or if a later request has overtaken it.
async function ask(path, key) {
  const mine = ++latest;
  const body = new FormData(form);
  body.set("file", roster, "roster");
  document.getElementById("load")?.setAttribute("disabled", "");
  const { reply, refusal, code } = await send(path, body, key);
  if (mine !== latest) return null;
  document.getElementById("ended").hidden = code !== "game_ended";
  refuse(refusal);
  return reply;
}

async function show() {
  const focused = document.activeElement.id;
  const reply = await ask("/roster/preview");
  key = newKey();
  if (!reply) return;
  const choosing = document.getElementById("layout")?.open;
  preview.innerHTML = reply.html;
  if (choosing) document.getElementById("layout").open = true;
  document.getElementById(focused)?.focus({ preventScroll: true });
}

function forget(label = invitation) {
  latest += 1;
  chosen.textContent = label;
  form.reset();
  preview.replaceChildren();
  encodingChoice.hidden = true;
  refuse(null);
}

async function take(file) {
  if (!file) return;
  forget(file.name);
  pasted.value = "";
  if (file.size > Number(source.dataset.mostBytes)) return refuse(source.dataset.tooLarge);
  // A copy, so that what is loaded is what was previewed, even if the file is saved again.
  const bytes = new Uint8Array(await file.arrayBuffer());
  roster = new Blob([bytes]);
  picker.value = ""; // Choosing the same file again, once mended, must count as a change.
  encodingChoice.hidden = /\.(xlsx|ods)$/i.test(file.name) || bytes.every((byte) => byte < 128);
  await show();
}

picker.addEventListener("change", () => take(picker.files[0]));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  take(event.dataTransfer.files[0]);
});

pasted.addEventListener("input", () => {
  clearTimeout(typing);
  forget();
  roster = new Blob(["\ufeff", pasted.value]);
  if (pasted.value.trim()) typing = setTimeout(show, TYPING_MS);
});

form.addEventListener("change", (event) => {
  const outdated = OUTDATES[event.target.name] ?? (event.target.matches("#layout select") && ".kept");
  if (outdated) for (const field of preview.querySelectorAll(outdated)) field.disabled = true;
  show();
});

preview.addEventListener("click", (event) => {
  const { row, field } = event.target.closest("[data-row]")?.dataset ?? {};
  if (!row) return;
  for (const earlier of preview.querySelectorAll(`[type=hidden][value="${row}"]`)) earlier.remove();
  preview.append(Object.assign(document.createElement("input"), { type: "hidden", name: field, value: row }));
  show();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const reply = await ask("/api/v1/roster", key);
  if (!reply) return;
  forget();
  pasted.value = "";
  preview.append(loaded.content.cloneNode(true));
  const sentence = reply.updated ? loaded.dataset.updated : loaded.dataset.added;
  preview.querySelector("strong span").textContent = sentence.replace(/\{(\w+)\}/g, (_, name) => reply[name]);
  preview.querySelector("strong").focus();
});
