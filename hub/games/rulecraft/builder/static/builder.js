// Collects taps on the builder's form. The hub applies them, and draws the form and its sentence.

import { once, send, watch } from "/static/actions.js";
import { morph } from "/static/morph.js";

const dialog = document.getElementById("builder");
const form = dialog.querySelector("form");
const fields = document.getElementById("builder-form");
const outlet = form.querySelector("output");
const footer = form.querySelector("footer");
const undo = document.getElementById("builder-undo");
const address = `/drafts/${document.getElementById("draft").dataset.id}/builder`;

// `origin` is the key, rule and version that it began from, and `taps` all since. The hub has made
// `work` of the first `applied` of those.
let job;

const begin = (origin, taps = []) => (job = { origin, taps, applied: 0, work: { rule: origin.rule, key: origin.key } });
const asked = () => ({ work: job.work, taps: job.taps.slice(job.applied), version: job.origin.version });

function say(words, refused) {
  Object.assign(outlet, { textContent: words, hidden: false }).classList.toggle("bad", refused);
}

// One request at a time. Taps that come meanwhile go with the next, and only the last is shown.
async function draw() {
  const mine = job;
  mine.due = true;
  if (mine.drawing) return;
  mine.drawing = true;
  while (mine.due && mine === job) {
    mine.due = false;
    const count = mine.taps.length;
    const { reply, refusal } = await send(address, asked());
    if (reply) Object.assign(mine, { work: reply.work, applied: count });
    if (mine.due || mine !== job) continue;
    if (!mine.refused) say(refusal ?? reply.says, !reply || reply.refused);
    if (reply) show(reply.form);
  }
  mine.drawing = false;
}

function show(markup) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: markup });
  const folds = new Map([...fields.querySelectorAll("details")].map((it) => [it.dataset.key, it.open]));
  for (const it of fresh.content.querySelectorAll("details")) it.open = folds.get(it.dataset.key) ?? it.open;
  const before = new Set(fields.querySelectorAll(".part, section"));
  morph(fields, fresh.innerHTML);
  // A field that has been used no longer follows its markup. One being typed in is left alone.
  for (const it of fields.querySelectorAll("option[selected]")) it.selected = true;
  for (const it of fields.querySelectorAll("input")) {
    if (it.type === "checkbox") it.checked = it.defaultChecked;
    else if (it !== document.activeElement) it.value = it.defaultValue;
  }
  undo.classList.toggle("invisible", !job.taps.length);
  uncoverFocus();
  // A part that a tap has added may lie under the sentence. Several at once are a new form.
  const added = [...fields.querySelectorAll(".part, section")].filter((it) => !before.has(it));
  if (before.size && added.length < 3) added.pop()?.scrollIntoView({ block: "nearest" });
}

// The pinned sentence grows as the rule does, so no fixed padding can keep a field clear of it.
// One that has been scrolled out of sight altogether is left there.
function uncoverFocus() {
  dialog.style.scrollPaddingBottom = `${footer.offsetHeight + 8}px`;
  const field = document.activeElement;
  const [its, pinned] = [field, footer].map((it) => it.getBoundingClientRect());
  const isCovered = its.bottom > pinned.top && its.top < pinned.bottom;
  if (isCovered && fields.contains(field)) field.scrollIntoView({ block: "nearest" });
}

function tap(name, value) {
  job.taps.push({ name, value });
  job.refused = false;
  draw();
}

// Typing in one field is one step.
function takeBack() {
  const taps = [...job.taps];
  const last = taps.pop();
  while (last && taps.at(-1)?.name === last.name && form.elements[last.name]?.localName === "input") taps.pop();
  document.activeElement.blur();
  begin(job.origin, taps);
  draw();
}

// If someone else has changed the rule, this person's taps are made again on that.
function catchUp() {
  const { key, version } = job.origin;
  if (!key) return;
  const onPage = [...document.querySelectorAll("[data-edit]")].map((it) => JSON.parse(it.dataset.edit));
  const latest = onPage.find((it) => it.key === key) ?? { rule: job.origin.rule };
  if (latest.version === version) return;
  document.activeElement.blur();
  begin(latest, job.taps).refused = true;
  draw();
}

function open(origin) {
  const heading = document.getElementById("builder-heading");
  heading.textContent = heading.dataset[origin.key ? "old" : "new"];
  fields.replaceChildren();
  undo.classList.add("invisible");
  say("", false);
  begin(origin);
  draw();
  dialog.showModal();
}

// `add(body, outlet, path)` puts a change in the draft, and resolves to null if the hub refuses.
export function runBuilder(add) {
  async function putInDraft() {
    const [mine, movedOn] = [job, watch(form)];
    const agreed = await add(asked(), outlet, `${address}/put`);
    if (agreed) return movedOn() || mine !== job ? draw() : dialog.close();
    job.refused = true; // A late sentence must not hide the answer.
    say(outlet.textContent, true);
    catchUp();
  }

  document.addEventListener("click", ({ target }) => {
    const { build, edit } = target.closest("button")?.dataset ?? {};
    if (build !== undefined || edit) open(JSON.parse(edit ?? "{}"));
  });
  fields.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button) tap(button.name, "");
  });
  fields.addEventListener("input", ({ target }) => {
    if (target.type === "checkbox") tap(target.name, target.checked ? "on" : "");
    else if (target.type !== "number") tap(target.name, target.value);
    else if (target.validity.valid) tap(target.name, target.value && String(target.valueAsNumber));
  });
  // Not while a finger is down, which would move the control from under it.
  for (const it of ["click", "keyup"]) fields.addEventListener(it, uncoverFocus);
  addEventListener("resize", uncoverFocus);
  fields.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
  undo.addEventListener("click", takeBack);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    once(form, putInDraft);
  });
}

// A class or a counter that was drafted a moment ago is on offer.
new MutationObserver(() => dialog.open && draw()).observe(document.getElementById("changes"), {
  subtree: true,
  attributeFilter: ["data-revision", "data-patch"],
});
