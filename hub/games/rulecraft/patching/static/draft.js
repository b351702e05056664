// The draft page: its title, the templates and publishing. builder.js builds and changes rules.

import { once, post } from "/static/actions.js";
import { runBuilder } from "./builder.js";
import { read } from "./fields.js";

const ADDED_MS = 5000;

const draftId = document.getElementById("draft").dataset.id;
const route = `/api/v1/drafts/${draftId}`;
const titleForm = document.getElementById("title");
const catalogue = document.getElementById("templates");
const added = document.getElementById("added");
const cameFromConsole = document.referrer === `${location.origin}/console`;
const lastAdded = new WeakMap(); // The version that each template's form has put in the draft.
let savingTitle = Promise.resolve(true);
let publishing = false;
let titleSeen, addedTimer;

// Resolves to the change as the draft now has it, or to null. The list of changes may be far off
// the screen, so it is said here as well.
async function add(change, outlet, path = `${route}/changes`) {
  added.textContent = "";
  const draft = await post(path, change, outlet);
  if (!draft) return null;
  if (`${draft.id}` !== draftId) location.assign(`/drafts/${draft.id}`); // This one was published.
  const made = draft.changes.filter(({ key }) => draft.put.includes(key));
  const note = made.find((it) => it.new) ?? made[0];
  if (!note) return {};
  added.textContent = added.dataset[note.new ? "added" : "repealed"].replace("{}", () => note.new ?? note.old);
  clearTimeout(addedTimer);
  addedTimer = setTimeout(() => (added.textContent = ""), ADDED_MS);
  return note;
}

async function addTemplate(form) {
  const note = await add(read(form, { template: form.dataset.template, version: lastAdded.get(form) ?? 0 }));
  if (note) lastAdded.set(form, note.version);
}

async function saveTitle(field) {
  const title = field.value;
  if (title.trim()) {
    const draft = await post(`${route}/title`, { title, was: titleSeen });
    if (!draft) return false;
    field.defaultValue = draft.title;
  }
  titleSeen = undefined;
  // Once reset, the field follows other moderators' edits again.
  if (field.value === title) titleForm.reset();
  return true;
}

async function publish() {
  // The changes and the rules on the screen, so that nobody publishes what they never saw.
  const { revision, patch } = document.querySelector("[data-revision]").dataset;
  const emergency = document.getElementById("emergency")?.checked ?? false;
  if (!(await savingTitle)) savingTitle = saveTitle(titleForm.elements[0]);
  if (await savingTitle) return post(`${route}/publish`, { revision: Number(revision), patch: Number(patch), emergency });
  titleSeen = titleForm.elements[0].defaultValue; // The refusal has shown it.
  return false;
}

titleForm.addEventListener("change", ({ target }) => (savingTitle = saveTitle(target)));
titleForm.addEventListener("input", ({ target }) => (titleSeen ??= target.defaultValue));
titleForm.addEventListener("focusin", ({ target }) => {
  titleSeen = undefined;
  target.select();
});
titleForm.addEventListener("submit", (event) => {
  event.preventDefault();
  document.activeElement.blur();
});

catalogue.addEventListener("submit", (event) => {
  event.preventDefault();
  once(event.target, addTemplate);
});

document.addEventListener("click", async ({ target }) => {
  const asked = target.closest("button")?.dataset ?? {};
  if (asked.repeal) add({ repeal: asked.repeal, version: Number(asked.version) });
  if ("publish" in asked && !publishing) {
    publishing = true;
    if (await publish()) location.assign(cameFromConsole ? "/console" : "/patches");
    publishing = false;
  }
});

runBuilder(add);
