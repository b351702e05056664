// A player's phone: the stacks of a bid, a list of players to choose from, and a nudge when a duel or an offer calls.

import { announce } from "/static/announcer.js";
import { morph } from "/static/morph.js";
import { reload } from "/static/reloading.js";

const picker = document.getElementById("picker");
const search = document.getElementById("search");
const arena = document.getElementById("arena");
const title = document.getElementById("picker-title");
// A button may ask for another list in its data attributes.
const OPPONENTS = { list: "/play/opponents?", title: title.textContent };
let asking, listing;

function step(button) {
  const form = button.form;
  const field = button.parentElement.querySelector("input");
  const total = [...form.querySelectorAll(".stacks input")].reduce((sum, it) => sum + Number(it.value), 0);
  if (button.dataset.step < 0) field.stepDown();
  else if (field.dataset.entry || total < form.dataset.most) field.stepUp();
  announce(`${field.getAttribute("aria-label")} ${field.value}`);
}

// Only on request, so that no row moves while a finger is on its way.
async function listPlayers() {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  try {
    const reply = await fetch(`${listing.list}search=${encodeURIComponent(search.value)}`, { signal });
    if (reply.ok) morph(document.getElementById("opponents"), await reply.text());
  } catch {
    // A newer search took over, or the hub is lost, which the page already says.
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.step) step(button);
  // One in the picker leads on to another list, or to a form, which has no search.
  if (button?.dataset.open !== picker.id && !button?.dataset.list) return;
  const wanted = { ...OPPONENTS, ...button.dataset };
  if (wanted.list !== listing?.list) document.getElementById("opponents").replaceChildren();
  listing = wanted;
  title.textContent = listing.title;
  search.value = "";
  search.hidden = "plain" in listing;
  listPlayers();
});
search.addEventListener("input", listPlayers);

// A row that was refused is out of date, as the rest may be.
document.addEventListener("posted", () => picker.open && listPlayers());

function nudge(part) {
  part.scrollIntoView({ block: "nearest" });
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
}

const duelShown = () => arena.querySelector(".bout")?.dataset.key;
const isPicking = () => Boolean(arena.querySelector("[data-key=pool]"));
let [duel, wasPicking] = [duelShown(), isPicking()];
new MutationObserver(() => {
  if ((duelShown() && duelShown() !== duel) || (isPicking() && !wasPicking)) {
    picker.close();
    nudge(arena);
  } else if (duel && !duelShown()) {
    scrollTo(0, 0); // Else the browser holds on to what lay below the duel, and the result is missed.
  }
  [duel, wasPicking] = [duelShown(), isPicking()];
}).observe(arena, { childList: true, subtree: true });

// An offer shuts nothing, since anyone could then interrupt. The picker has a line for it.
const isCard = (node) => node.matches?.("section");
new MutationObserver((changes) => {
  const card = changes.flatMap((it) => [...it.addedNodes]).find(isCard);
  if (card) nudge(card);
}).observe(document.getElementById("offers"), { childList: true });

const announced = document.getElementById("announced");
new MutationObserver(() => announced.querySelector("li") && !duelShown() && nudge(announced))
  .observe(announced, { childList: true, subtree: true });

new MutationObserver(reload).observe(document.getElementById("unlinked"), { childList: true });
