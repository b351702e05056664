// The form for a ruling. It keeps the duel as it was when it opened, whatever the list does since.

import { once, post } from "/static/actions.js";

const dialog = document.getElementById("ruling");
const form = dialog.querySelector("form");
const refusal = form.querySelector(".refusal");
let seen;

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.step) button.parentElement.querySelector("input").stepUp(Number(button.dataset.step));
  if (!button?.dataset.seen) return;
  const { table, number } = seen ?? {};
  seen = JSON.parse(button.dataset.seen);
  // What was typed for this duel stays, for another try after a refusal.
  if (seen.table !== table || seen.number !== number) form.reset();
  refusal.hidden = true;
  for (const it of form.querySelectorAll("[data-shows]")) it.textContent = button.dataset[it.dataset.shows];
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { a, b, note } = form.elements;
  const declared = event.submitter?.value;
  const ruling = declared ? { declared } : { a: a.valueAsNumber, b: b.valueAsNumber };
  once(form, async () => {
    if (!(await post("/api/v1/rulings", { ...seen, ...ruling, note: note.value }, refusal))) return;
    form.reset();
    dialog.close();
  });
});
