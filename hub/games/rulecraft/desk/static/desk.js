// The desk. The address's #id is the open sheet. A form posts to its data-send route: its
// data-body and every field that is filled in. Fields with a data-entry make up one object.

import { once, post, watch } from "/static/actions.js";
import { drawFrom, onPulse } from "/static/own-parts.js";
import { tell } from "/static/told.js";

const OPPOSITES = {
  award: ({ chips = 0, levels = 0, counters = {} }, note) => ({
    chips: -chips,
    levels: -levels,
    counters: Object.fromEntries(Object.entries(counters).map(([name, given]) => [name, -given])),
    note,
  }),
  trade: ({ a, b, a_gives, b_gives }) => ({ a, b, a_gives: b_gives, b_gives: a_gives }),
};

function openPlayer() {
  return location.hash.match(/^#(\d+)$/)?.[1];
}

async function drawSheet() {
  if (openPlayer()) await drawFrom(`/desk/${openPlayer()}`);
}

async function turnPage() {
  document.getElementById("sheet").replaceChildren();
  document.getElementById("told").hidden = true; // Its Undo was for the last sheet.
  document.body.classList.toggle("reading", Boolean(openPlayer()));
  await drawSheet();
  if (openPlayer()) scrollTo(0, 0);
}

function bodyOf(form) {
  const body = JSON.parse(form.dataset.body ?? "{}");
  for (const field of form.elements) {
    if (!field.name || field.value === "") continue;
    const value = field.matches("[type=number], [data-number]") ? Number(field.value) : field.value;
    if (field.dataset.entry) body[field.name] = { ...body[field.name], [field.dataset.entry]: value };
    else if (Array.isArray(body[field.name])) body[field.name].push(value);
    else body[field.name] = value;
  }
  return body;
}

async function perform(form) {
  const { send: route, done, undo: kind, undoNote } = form.dataset;
  const [path, body] = [`/api/v1/${route}`, bodyOf(form)];
  const movedOn = watch(form);
  document.getElementById("told").hidden = true; // Its Undo would seem to be for this.
  if (await post(path, body)) {
    if (!movedOn()) form.reset();
    tell({ done, undo: kind && { path, body: { ...OPPOSITES[kind](body, undoNote), undo: true } } });
  }
  drawSheet();
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.send) return;
  event.preventDefault();
  once(event.target, perform);
});

addEventListener("hashchange", turnPage);
onPulse(drawSheet);
turnPage();
