// The forms that build or change one block, each with the hub's own wording of it as a preview.

import { once, send, watch } from "/static/actions.js";
import { fill, read, showRelevant } from "./fields.js";

// `add(change, outlet)` puts a change in the draft, and resolves to null if the hub refuses.
export function runBuilders(draftId, add) {
  let editing; // The key, rule and version that the form was filled from, if any.
  let filled; // Each field's value then.
  let asked = 0;

  function changeOf(form) {
    const rule = read(form, { block: form.dataset.block });
    if (rule.block === "sentence") {
      rule.who ??= {};
      rule.name ??= form.elements["effect.effect"].selectedOptions[0].dataset.name;
    }
    return { rule, key: editing?.key, version: editing?.version ?? 0 };
  }

  async function preview(form) {
    showRelevant(form);
    const outlet = form.querySelector("output");
    const turn = ++asked;
    const { reply, refusal } = form.checkValidity()
      ? await send(`/api/v1/patches/preview?draft=${draftId}`, changeOf(form))
      : { reply: [{ new: outlet.dataset.unfilled }] };
    if (turn !== asked) return;
    outlet.textContent = refusal ?? reply.map((note) => note.new).join(" ");
    outlet.classList.toggle("bad", Boolean(refusal));
    if (refusal) catchUp(form);
  }

  async function putInDraft(form) {
    const outlet = form.querySelector("output");
    const movedOn = watch(form);
    asked++; // A late preview must not hide the answer.
    const agreed = await add(changeOf(form), outlet);
    outlet.hidden = false;
    outlet.classList.toggle("bad", !agreed);
    if (!agreed) return catchUp(form);
    if (movedOn()) preview(form);
    else form.closest("dialog").close();
  }

  function load(form, source) {
    editing = source;
    form.reset();
    if (editing) fill(form, editing.rule);
    filled = new Map([...form.querySelectorAll("[name]")].map((field) => [field, field.value]));
  }

  // If someone else has changed the rule, the form takes their edits and keeps this person's own.
  function catchUp(form) {
    const onPage = [...document.querySelectorAll("[data-edit]")].map((it) => JSON.parse(it.dataset.edit));
    const latest = onPage.find((it) => it.key === editing?.key);
    if (!latest || latest.version === editing.version) return;
    const own = [...filled].filter(([field, value]) => field.value !== value).map(([field]) => [field, field.value]);
    const outlet = form.querySelector("output");
    const refusal = outlet.textContent;
    load(form, latest);
    for (const [field, value] of own) field.value = value;
    showRelevant(form);
    outlet.textContent = refusal;
  }

  function open(block, source) {
    const form = document.querySelector(`form[data-block=${block}]`);
    for (const more of form.querySelectorAll("details")) more.open = false;
    for (const field of form.querySelectorAll("[data-fixed]")) field.disabled = Boolean(source);
    load(form, source);
    form.querySelector("output").textContent = "";
    preview(form);
    form.closest("dialog").showModal();
  }

  document.addEventListener("click", ({ target }) => {
    const { build, edit } = target.closest("button")?.dataset ?? {};
    if (build) open(build);
    else if (edit) open(JSON.parse(edit).rule.block, JSON.parse(edit));
  });

  for (const form of document.querySelectorAll("form[data-block]")) {
    form.addEventListener("input", () => preview(form));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      once(form, putInDraft);
    });
  }
}
