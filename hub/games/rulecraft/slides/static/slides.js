// On a moderator's projector, the keys of a keyboard or a presenter's clicker step the slides.

import { post } from "./actions.js";

const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const CATCH_UP_MS = 1000;
// The screen lags behind quick presses, so each counts from the one before.
let asked = { number: 0, at: -Infinity };
let sending = Promise.resolve();

function turn(number, playing) {
  asked = { number, at: performance.now() };
  sending = sending.then(() => post("/slides/turn", { number, playing }));
}

document.addEventListener("keydown", (event) => {
  const slide = document.querySelector("[data-slide]")?.dataset;
  if (!slide || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  const number = performance.now() - asked.at < CATCH_UP_MS ? asked.number : Number(slide.slide);
  if (event.key in STEPS) turn(Math.max(1, number + STEPS[event.key]), false);
  else if (event.key === " ") turn(number, !("playing" in slide));
  else if (event.key === "Escape") post("/slides/stop", {});
  else return;
  event.preventDefault();
});
