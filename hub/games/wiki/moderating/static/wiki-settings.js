// Keeps the deck's size in step with its counts.

const deck = document.querySelector(".wiki-deck");

deck.addEventListener("input", () => {
  const counts = [...deck.querySelectorAll("input")].map((field) => Number(field.value));
  document.getElementById("deck-size").value = counts.reduce((sum, count) => sum + count);
});
