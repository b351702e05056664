// A tap must mean what the person saw. Two things can come between, on any page:
//
// - A second tap lands on whatever the first has put there. So a shield (theme.css) covers the spot
//   for a moment, even into the next page. A control with data-repeat is tapped often on purpose.
// - A redraw puts one control where another was. That one then settles before it takes a tap.
//
// A keyboard aims at no spot. It waits only if someone else changes the control that it is on.

const SHIELD_MS = 750;
const SETTLE_MS = 650;
const RESUBMIT_MS = 10000;
const OVERLAP_PX = 4;
const CONTROLS = "button, a[href], summary, label:has([type=checkbox])";

const root = document.documentElement;
const settling = new Map();
let spot, shield, leaving, keyed;
let vacated = [];

// On the page's own clock, which stands still while the page does. It is a delay because a browser
// prepares sixty frames a second for a duration, even with nothing to move.
function after(ms, act) {
  return Object.assign(root.animate(null, { delay: ms }), { onfinish: act });
}

function raiseShield(ms = SHIELD_MS) {
  root.style.setProperty("--tap-x", `${spot.x}px`);
  root.style.setProperty("--tap-y", `${spot.y}px`);
  root.toggleAttribute("data-tapped", true);
  shield?.cancel();
  shield = after(ms, () => root.removeAttribute("data-tapped"));
}

// A key makes a repeat count once. crypto.randomUUID would need HTTPS.
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export function meaning(control) {
  const own = Object.entries(control.dataset).filter(([name]) => name !== "settling");
  const row = control.closest("[data-key]")?.dataset.key;
  return JSON.stringify([own, row, control.href, control.formAction, { ...control.form?.dataset }]);
}

function controlsInView() {
  return [...document.querySelectorAll(CONTROLS)]
    .map((control) => ({ control, box: control.getBoundingClientRect() }))
    .filter(({ box }) => box.height && box.bottom > 0 && box.top < innerHeight)
    .map((it) => ({ ...it, means: meaning(it.control), layer: it.control.closest("dialog") }));
}

function overlaps(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.min(across, down) > OVERLAP_PX;
}

function settle(control, ms, why) {
  if (control.dataset.settling !== "changed") control.dataset.settling = why;
  settling.get(control)?.cancel();
  const end = () => settling.delete(control) && control.removeAttribute("data-settling");
  settling.set(control, after(ms, end));
}

// Carries out a redraw. A place that a control has left stays its own for a moment, even if empty.
export function redrawing(redraw) {
  const before = controlsInView();
  redraw();
  const [shown, now] = [controlsInView(), performance.now()];
  const place = ({ means, box }) => `${means} ${Math.round(box.left)} ${Math.round(box.top)}`;
  const [was, is] = [before, shown].map((controls) => new Set(controls.map(place)));
  const left = before.filter((it) => !is.has(place(it)));
  vacated = [...vacated.filter((it) => it.until > now), ...left.map((it) => ({ ...it, until: now + SETTLE_MS }))];
  for (const { control, box, means, layer } of shown.filter((it) => !was.has(place(it)))) {
    const taken = vacated.filter((it) => it.means !== means && it.layer === layer && overlaps(it.box, box));
    const isChanged = taken.some((it) => it.control === control);
    if (taken.length) settle(control, taken.pop().until - now, isChanged && control !== keyed ? "changed" : "moved");
    if (isChanged && control === keyed) keyed = null;
  }
}

function tapped(event) {
  const control = event.target.closest?.(CONTROLS);
  if (control?.dataset.settling === "changed") {
    // A pointer passes through it. The keyboard follows a control that has only moved.
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (control && event.detail && !control.hasAttribute("data-repeat")) {
    spot = { x: event.clientX, y: event.clientY };
    raiseShield();
  } else if (control) {
    spot = null;
    keyed = event.detail ? null : control;
  }
}

// Whoever comes to a control by keyboard finds it as it now is.
function reached({ target }) {
  if (target.dataset?.settling) target.dataset.settling = "moved";
}

// A plain form has no headers, so its key and its game go in its address.
function submitted(event) {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.method !== "post") return;
  if (leaving) return event.preventDefault();
  leaving = after(RESUBMIT_MS, () => (leaving = null));
  const [owner, name] = submitter?.hasAttribute("formaction") ? [submitter, "formAction"] : [form, "action"];
  const address = new URL(owner[name]);
  address.searchParams.set("key", (form.key ??= newKey()));
  if (document.body.dataset.game) address.searchParams.set("game", document.body.dataset.game);
  owner[name] = address;
}

addEventListener("click", tapped, true);
addEventListener("focusin", reached);
addEventListener("submit", submitted);
addEventListener("input", ({ target }) => target.form && delete target.form.key);
addEventListener("keydown", () => (spot = null), true);
// A slow reply changes the page late, when an impatient finger may be on its way again.
document.addEventListener("posted", () => spot && raiseShield());

addEventListener("pagehide", () => spot && sessionStorage.setItem("tapped", JSON.stringify(spot)));
addEventListener("pageshow", () => (leaving = null));
spot = JSON.parse(sessionStorage.getItem("tapped"));
sessionStorage.removeItem("tapped");
if (spot) raiseShield();
spot = null;
