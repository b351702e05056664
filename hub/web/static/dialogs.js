// A button's data-open is the id of a dialog to show; data-close shuts the one that it is in.
// One with data-menu also shuts at a tap outside it. A popover would need iOS 17.

const STOPS = "button, a[href], summary, input, select, textarea, [tabindex]";

// Tab goes round an open dialog. A browser would let it out, to its own bars.
function goRound(event) {
  const dialog = event.key === "Tab" && event.target.closest?.("dialog[open]");
  if (!dialog) return;
  const stops = [...dialog.querySelectorAll(STOPS)].filter((it) => it.tabIndex >= 0 && !it.disabled && it.getClientRects().length);
  const ahead = event.shiftKey ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  if (stops.some((it) => event.target.compareDocumentPosition(it) & ahead)) return;
  event.preventDefault();
  stops[event.shiftKey ? stops.length - 1 : 0]?.focus();
}

// A tap on the backdrop goes to the dialog. So does one on the shield of taps.js.
function isOutsideMenu({ target, clientX: x, clientY: y }) {
  if (!target.matches("dialog[data-menu]") || document.documentElement.hasAttribute("data-tapped")) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

// Shows a dialog, and resolves to the value of the button that shuts it: "" if none does.
export function answerTo(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("shut", () => resolve(dialog.returnValue), { once: true }));
}

// Scripts listen for "shut", not "close". That waits for the next frame, by when a busy phone may
// have opened the dialog again for something else.
new MutationObserver((changes) => {
  for (const { target, oldValue } of changes) {
    if (target.localName === "dialog" && oldValue !== null) target.dispatchEvent(new Event("shut", { bubbles: true }));
  }
}).observe(document.body, { subtree: true, attributeFilter: ["open"], attributeOldValue: true });

document.addEventListener("keydown", goRound);
document.addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("button");
  if (button?.dataset.open) document.getElementById(button.dataset.open).showModal();
  else if (button?.hasAttribute("data-close")) button.closest("dialog").close();
  else if (isOutsideMenu(event)) target.close();
});
