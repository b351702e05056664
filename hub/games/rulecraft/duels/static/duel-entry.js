// Collects taps (data-tap) into an entry. The hub draws the form and scores it; nothing here does.

import { post } from "/static/actions.js";
import { askAboutChips } from "/static/chips-question.js";
import { EDITS, TYPED, newRound, recast } from "/static/entry-edits.js";
import { clearSearch, drawFrom, onPulse } from "/static/own-parts.js";
import { newKey } from "/static/taps.js";

const picker = document.getElementById("picker");
// A duel being amended starts as it was recorded.
const start = JSON.parse(document.querySelector("[data-start]")?.dataset.start ?? "{}");
// Its first fields were drawn with no key, and would be replaced under a finger by one that had.
let entry = start.amending ? { ...blank(), key: "" } : blank();
let recorded = null;
let recordedRolls = [];
let sending = false;
let drawing = 0;

function blank() {
  return { key: newKey(), sides: { a: [], b: [] }, rounds: [newRound()], ...structuredClone(start) };
}

function choose(place) {
  entry.choosing = place;
  document.getElementById("candidates").replaceChildren();
  clearSearch();
  if (!place) picker.close();
  else if (!picker.open) picker.showModal();
}

// The taps that open the list of players, begin again, or tell the hub.
const TAPS = {
  choose: ({ place }) => choose(place),
  pick({ place, player }) {
    const id = Number(player);
    if (place === "thief") entry.thief = id;
    else if (!entry.sides[place].includes(id)) entry.sides[place].push(id);
    if (place !== "thief") recast(entry);
    choose(picker.open ? ["a", "b"].find((side) => !entry.sides[side].length) : null);
  },
  clear: () => (entry = blank()),
  async record() {
    const { a, b } = entry.sides;
    const reply = a.length && (await send("duels", { ...entry, a: a[0], b: b[0] }));
    if (reply) moveOn(reply.rolls);
  },
  async amend({ duel, done, handBack }) {
    const { a, b } = entry.sides;
    const answer = await askAboutChips(handBack);
    const reply = answer && (await send(`duels/${duel}/amend`, { ...entry, ...answer, a: a[0], b: b[0], key: entry.key || null }));
    if (!reply) return;
    const body = { version: reply.version - 1, from_version: reply.version };
    const undo = { path: `/api/v1/duels/${duel}/revert`, body };
    const news = { done, says: reply.says, undo };
    sessionStorage.setItem("told", JSON.stringify(news)); // For told.js.
    sending = true;
    location.replace(`/duels/${duel}`);
  },
  // The duel comes back into an empty form, to be put right.
  async undo({ duel }) {
    const untouched = JSON.stringify({ ...blank(), key: entry.key }) === JSON.stringify(entry);
    if ((await send(`duels/${duel}/void`, { version: 1, chips_moved: false })) && untouched) {
      entry = { ...structuredClone(recorded), key: newKey() };
      // Its dice have been seen, and a new key would roll them again.
      entry.rounds.forEach((round, index) => {
        const of = ([captain]) =>
          recordedRolls.filter((it) => it.round === index + 1 && it.player === captain).map((it) => it.value);
        if (recordedRolls.length) round.rolls = { a: of(entry.sides.a), b: of(entry.sides.b) };
      });
    }
  },
};

async function send(route, body) {
  sending = true;
  const agreed = await post(`/api/v1/${route}`, body);
  sending = false;
  return agreed;
}

function moveOn(rolls = []) {
  [recorded, recordedRolls, entry] = [entry, rolls, blank()];
}

async function draw() {
  const { key } = entry;
  drawing += 1;
  const reply = await drawFrom("/enter-duel/preview", { ...entry, last: recorded?.key });
  drawing -= 1;
  const patch = document.getElementById("patch");
  if (reply && patch && patch.value !== String(entry.patch ?? "")) patch.value = entry.patch ?? "";
  if (reply?.recorded && entry.key === key && !sending) {
    moveOn(); // It did arrive, though its answer was lost.
    draw();
  }
}

document.addEventListener("click", async (event) => {
  const tapped = event.target.closest("[data-tap]")?.dataset;
  if (!tapped || sending) return;
  await (EDITS[tapped.tap] ? EDITS[tapped.tap](entry, tapped) : TAPS[tapped.tap](tapped));
  if (!sending) draw();
});

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.type) return;
  TYPED[target.dataset.type](entry, target);
  draw();
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "patch") return;
  entry.patch = target.value === "" ? null : Number(target.value);
  recast(entry);
  draw();
});

picker.addEventListener("shut", () => (entry.choosing = undefined));
// An open list is left alone, so that no name moves from under a finger.
onPulse(() => drawing || (picker.open && picker.querySelector(".people")) || draw());
