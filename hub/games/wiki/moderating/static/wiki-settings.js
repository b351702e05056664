// Shows the deck that is chosen, and keeps its size in step with its counts.

const deck = document.querySelector(".wiki-deck");
const { form } = deck.querySelector("input");

function showChosen() {
  for (const panel of document.querySelectorAll("[data-fair]")) {
    panel.hidden = panel.dataset.fair !== form.elements.fair_deck.value;
    // A bad count that is out of sight must not keep the form from being saved.
    if (panel.hidden) for (const field of panel.querySelectorAll("input:invalid")) field.value = field.defaultValue;
  }
  const counts = [...deck.querySelectorAll("input")].map((field) => Number(field.value));
  document.getElementById("deck-size").value = counts.reduce((sum, count) => sum + count);
}

form.addEventListener("input", showChosen);
addEventListener("pageshow", showChosen);
