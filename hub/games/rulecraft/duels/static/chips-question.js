// Only the moderator knows whether the players divided their chips as the wrong record says.

// Resolves to what a correction's body is to gain, or to null if it is called off.
// `handBack` is the sentences that would follow. With none, there is nothing to ask.
export async function askAboutChips(handBack) {
  if (!handBack) return {};
  const dialog = document.getElementById("chips-question");
  document.getElementById("chips-due").textContent = handBack;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  return dialog.returnValue ? { chips_moved: dialog.returnValue === "chips" } : null;
}
