// Keeps a keyboard's place. If the control that has focus goes, is disabled, or is redrawn as
// another, focus moves to the nearest data-landing around it, or else to the heading above it.
// Neither can be pressed, and Tab goes on from there.

import { meaning } from "./taps.js";

const FOCUSABLE = "button, a[href], summary, input, select, textarea, [tabindex]";
const HEADINGS = "h1, h2, h3";

let held; // Where focus was last.
let opener; // Likewise, outside any dialog.

const isShown = (element) => element.isConnected && element.getClientRects().length > 0;
const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent.trim();

// What lay around it is noted now, since it has no parent once it has gone.
function placeOf(control) {
  const around = [];
  for (let it = control.parentElement; it; it = it.parentElement) around.push(it);
  const isAbove = (it) => it.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
  const above = [...document.querySelectorAll(HEADINGS)].filter(isAbove).reverse();
  return { control, around, above, means: meaning(control), name: nameOf(control), path: control.dataset.post };
}

// A button whose count or version has changed is still that button.
function isLost({ control, means, name, path }) {
  if (!isShown(control) || control.disabled) return true;
  if (!control.matches("button, a") || meaning(control) === means) return false;
  return nameOf(control) !== name || control.dataset.post !== path;
}

function landingFor({ around, above }) {
  const shown = around.filter(isShown);
  const landing = shown.find((it) => it.matches("[data-landing], dialog"));
  if (landing) return landing;
  for (const box of shown) {
    const headings = [...above, ...box.querySelectorAll(HEADINGS)];
    const heading = headings.find((it) => box.contains(it) && isShown(it));
    if (heading) return heading;
  }
  return document.querySelector("main");
}

function keepPlace() {
  const focused = document.activeElement;
  if (!held || (focused !== document.body && focused !== held.control)) return;
  if (!isLost(held)) return;
  const wasInShutDialog = [held.control, ...held.around].some((it) => it.matches("dialog") && !isShown(it));
  const place = wasInShutDialog && opener ? opener : held;
  const target = isLost(place) ? landingFor(place) : place.control;
  if (!target.matches(FOCUSABLE)) target.tabIndex = -1;
  held = undefined;
  target.focus({ preventScroll: true });
}

function note({ target }) {
  const control = target.closest?.(FOCUSABLE);
  if (!control) return;
  held = placeOf(control);
  if (!control.closest("dialog")) opener = held;
}

// A key that is held down presses once, wherever focus has got to meanwhile. It may go on counting.
function pressOnce(event) {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea, [data-repeat]:not([data-post])")) event.preventDefault();
}

addEventListener("focusin", note);
addEventListener("click", note, true); // Safari gives a button no focus when it is pressed.
addEventListener("pointerdown", () => (held = undefined), true);
addEventListener("keydown", pressOnce, true);
new MutationObserver(keepPlace).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
