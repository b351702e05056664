// The draft page: its title, the templates and publishing. builder.js has the bare blocks.

import { once, post } from "/static/actions.js";
import { runBuilders } from "./builder.js";
import { read } from "./fields.js";

const draftId = document.getElementById("draft").dataset.id;
const route = `/api/v1/drafts/${draftId}`;
const titleForm = document.getElementById("title");
const catalogue = document.getElementById("templates");
const search = document.getElementById("search");
let savingTitle = Promise.resolve(true);
let publishing = false;

async function add(change, outlet) {
  const agreed = await post(`${route}/changes`, change, outlet);
  if (agreed) scrollTo({ top: 0, behavior: "instant" });
  return agreed;
}

async function saveTitle(field) {
  const title = field.value;
  if (title.trim()) {
    if (!(await post(`${route}/title`, { title }))) return false;
    field.defaultValue = title;
  }
  // Once reset, the field follows other moderators' edits again.
  if (field.value === title) titleForm.reset();
  return true;
}

async function publish() {
  // The revision of the changes on the screen, so that nobody publishes what they never saw.
  const revision = Number(document.querySelector("[data-revision]").dataset.revision);
  const emergency = document.getElementById("emergency")?.checked ?? false;
  if (!(await savingTitle)) savingTitle = saveTitle(titleForm.elements[0]);
  if (!(await savingTitle)) return false;
  return post(`${route}/publish`, { revision, emergency });
}

function filterTemplates() {
  const words = search.value.toLowerCase().split(/\s+/);
  const group = catalogue.querySelector("[name=group]:checked").value;
  for (const form of catalogue.querySelectorAll("form")) {
    const text = `${form.dataset.template} ${form.dataset.group} ${form.textContent}`.toLowerCase();
    const inGroup = !group || group === form.dataset.group;
    form.hidden = !(inGroup && words.every((word) => text.includes(word)));
  }
}

titleForm.addEventListener("change", ({ target }) => (savingTitle = saveTitle(target)));
titleForm.addEventListener("focusin", ({ target }) => target.select());
titleForm.addEventListener("submit", (event) => {
  event.preventDefault();
  document.activeElement.blur();
});

catalogue.addEventListener("input", ({ target }) => {
  if (target === search) catalogue.querySelector("[name=group]").checked = true;
  if (target.name === "group") search.value = "";
  if (!target.form) filterTemplates();
  if (target.name === "value") {
    const rest = target.nextElementSibling;
    rest.textContent = target.valueAsNumber === 1 ? rest.dataset.one : rest.dataset.many;
  }
});

catalogue.addEventListener("submit", (event) => {
  event.preventDefault();
  once(event.target, (form) =>
    add(read(form, { template: form.dataset.template }), form.querySelector(".refusal")),
  );
});

document.addEventListener("click", async ({ target }) => {
  const asked = target.closest("button")?.dataset ?? {};
  if (asked.repeal) add({ repeal: asked.repeal });
  if ("publish" in asked && !publishing) {
    publishing = true;
    if (await publish()) location.assign("/patches");
    publishing = false;
  }
});

runBuilders(draftId, add);
