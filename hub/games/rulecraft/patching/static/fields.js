// Between a form and the JSON of a rule. A field's name is its path ("who.klass"), an empty field
// is left out, and a fieldset with data-if counts only while that field has a value in data-is.

const fieldsOf = (form) => [...form.elements].filter((field) => field.name);

export function showRelevant(form) {
  for (const group of form.querySelectorAll("[data-if]")) {
    const value = form.elements[group.dataset.if].value;
    group.hidden = group.disabled = !group.dataset.is.split(" ").includes(value);
  }
}

export function read(form, into = {}) {
  for (const field of fieldsOf(form)) {
    if (field.value === "" || field.closest("fieldset:disabled")) continue;
    const keys = field.name.split(".");
    const last = keys.pop();
    keys.reduce((outer, key) => (outer[key] ??= {}), into)[last] = valueOf(field);
  }
  return into;
}

function valueOf(field) {
  if (field.type === "number") return field.valueAsNumber;
  return "json" in field.dataset ? JSON.parse(field.value) : field.value;
}

export function fill(form, rule) {
  const valueAt = (name) => name.split(".").reduce((outer, key) => outer?.[key], rule);
  for (const { dataset } of form.querySelectorAll("[data-if]")) {
    form.elements[dataset.if].value = valueAt(dataset.if);
  }
  showRelevant(form);
  for (const field of fieldsOf(form)) {
    if (field.type === "hidden" || field.closest("fieldset:disabled")) continue;
    const value = valueAt(field.name) ?? "";
    field.value = value;
    if (field.selectedIndex < 0) choose(field, value);
    if (field.value) field.closest("details")?.setAttribute("open", "");
  }
}

// A rule from a file may hold a number that the list does not offer. It must not be lost.
function choose(select, value) {
  if (value !== false) select.add(new Option(wordsFor(select, value), value));
  select.value = value === false ? "" : value;
}

const wordsFor = (select, value) =>
  select.name.endsWith("max_level")
    ? document.getElementById("below-level").content.textContent.replace("{}", value + 1)
    : value;
