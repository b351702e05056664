// A button's data-open is the id of a dialog to show; data-close shuts the one that it is in.
// One with data-menu also shuts at a tap outside it. A popover would need iOS 17.

// A tap on the backdrop goes to the dialog. So does one on the shield of taps.js.
function isOutsideMenu({ target, clientX: x, clientY: y }) {
  if (!target.matches("dialog[data-menu]") || document.documentElement.hasAttribute("data-tapped")) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const button = target.closest("button");
  if (button?.dataset.open) document.getElementById(button.dataset.open).showModal();
  else if (button?.hasAttribute("data-close")) button.closest("dialog").close();
  else if (isOutsideMenu(event)) target.close();
});
