// A button's data-open is the id of a dialog to show; data-close shuts the one that it is in.
// A menu also shuts at a tap outside it.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.open) document.getElementById(button.dataset.open).showModal();
  else if (button?.hasAttribute("data-close")) button.closest("dialog").close();
  else if (target.id === "more" && !document.documentElement.hasAttribute("data-tapped")) target.close();
});
