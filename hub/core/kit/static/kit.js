// The kit's import form, which says what the file changed.

import { post } from "/static/actions.js";

const form = document.getElementById("import");
const outcome = form.querySelector("output");

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { file, replace } = form.elements;
  outcome.textContent = "";
  const path = replace.checked ? "/kit/import?replace" : "/kit/import";
  const reply = await post(path, file.files[0], form.querySelector(".refusal"));
  // Even after a refusal: a browser will not read a chosen file again once it has been edited.
  file.value = "";
  if (!reply) return;
  replace.checked = false;
  outcome.textContent = outcome.dataset.sentence.replace(/\{(\w+)\}/g, (_, name) => reply[name]);
});
