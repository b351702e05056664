// From a form to JSON. A field's name is its path ("chips.red"), and an empty field is left out.

export function read(form, into = {}) {
  for (const field of form.elements) {
    if (!field.name || field.value === "") continue;
    const keys = field.name.split(".");
    const last = keys.pop();
    keys.reduce((outer, key) => (outer[key] ??= {}), into)[last] = field.type === "number" ? field.valueAsNumber : field.value;
  }
  return into;
}
