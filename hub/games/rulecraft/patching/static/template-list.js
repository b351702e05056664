// Which templates the draft page shows: the suggested ones, a group, or the hub's answer to a search.

const PAUSE_MS = 150;

const catalogue = document.getElementById("templates");
const search = document.getElementById("search");
const found = document.getElementById("found");
const noMatch = document.getElementById("no-match");
const failed = document.getElementById("search-failed");
const suggested = catalogue.querySelector("[data-fitting]");
const forms = new Map([...found.children].map((form) => [form.dataset.template, form]));
let pause;

function show(ids, anyFits = false) {
  const shown = (ids.length ? ids : ["house-rule"]).map((id) => forms.get(id));
  noMatch.hidden = ids.length > 0;
  document.getElementById("none-fits").hidden = anyFits;
  document.getElementById("all-in-use").hidden = !anyFits;
  failed.hidden = true;
  for (const form of forms.values()) form.hidden = !shown.includes(form);
  // Moving a form would take the focus from it, so they stay if they are in order.
  const visible = [...found.children].filter((form) => !form.hidden);
  if (shown.some((form, place) => form !== visible[place])) found.prepend(...shown);
}

// One that has just been added stays until the list is next shown, so that nothing moves under a finger.
function showSuggested() {
  const fitting = suggested.dataset.fitting.split(" ").filter(Boolean);
  const inUse = document.querySelector("[data-in-use]").dataset.inUse.split(" ");
  show(fitting.filter((id) => !inUse.includes(id)).slice(0, Number(suggested.dataset.most)), fitting.length > 0);
}

function showGroup(radio) {
  radio.checked = true;
  if (radio === suggested) showSuggested();
  else show([...forms.keys()].filter((id) => forms.get(id).dataset.group === radio.value));
}

async function ask(words) {
  const templates = await fetch(`/api/v1/patch-templates?q=${encodeURIComponent(words)}`)
    .then((reply) => (reply.ok ? reply.json() : null))
    .catch(() => null);
  if (words !== search.value) return; // They have typed on, or chosen a group.
  if (templates) show(templates.map(({ id }) => id));
  else failed.hidden = false;
}

function searchSoon() {
  clearTimeout(pause);
  if (!search.value.trim()) {
    showGroup(suggested);
    return;
  }
  for (const radio of catalogue.querySelectorAll("[name=group]")) radio.checked = false;
  pause = setTimeout(ask, PAUSE_MS, search.value);
}

catalogue.addEventListener("input", ({ target }) => {
  if (target === search) searchSoon();
  if (target.name === "group") {
    search.value = "";
    showGroup(target);
  }
  if (target.name === "value") {
    const rest = target.nextElementSibling;
    rest.textContent = target.valueAsNumber === 1 ? rest.dataset.one : rest.dataset.many.replaceAll("{}", target.value);
  }
});

noMatch.querySelector("button").addEventListener("click", () => {
  document.querySelector("[data-build]").click();
});
