// The forms that build or change one block, each with the hub's own wording of it as a preview.

import { once, send, watch } from "/static/actions.js";
import { fill, read, showRelevant } from "./fields.js";

// `add(change, outlet)` puts a change in the draft, and resolves to whether the hub agreed.
export function runBuilders(draftId, add) {
  let key; // Of the rule being changed, if any.
  let asked = 0;

  function changeOf(form) {
    const rule = read(form, { block: form.dataset.block });
    if (rule.block === "sentence") {
      rule.who ??= {};
      rule.name ??= form.elements["effect.effect"].selectedOptions[0].dataset.name;
    }
    return { rule, key };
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
  }

  async function putInDraft(form) {
    const outlet = form.querySelector("output");
    const movedOn = watch(form);
    asked++; // A late preview must not hide the answer.
    const agreed = await add(changeOf(form), outlet);
    outlet.hidden = false;
    outlet.classList.toggle("bad", !agreed);
    if (!agreed) return;
    if (movedOn()) preview(form);
    else form.closest("dialog").close();
  }

  function open(block, editing) {
    const form = document.querySelector(`form[data-block=${block}]`);
    form.reset();
    form.querySelector("output").textContent = "";
    key = editing?.key;
    for (const more of form.querySelectorAll("details")) more.open = false;
    for (const field of form.querySelectorAll("[data-fixed]")) field.disabled = Boolean(editing);
    if (editing) fill(form, editing.rule);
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
