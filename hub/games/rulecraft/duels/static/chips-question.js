// Only the moderator knows whether the players divided their chips as the wrong record says.

import { answerTo } from "/static/dialogs.js";

// Resolves to what a correction's body is to gain, or to null if it is called off.
// `handBack` is the sentences that would follow. With none, there is nothing to ask.
export async function askAboutChips(handBack) {
  if (!handBack) return {};
  document.getElementById("chips-due").textContent = handBack;
  const answer = await answerTo(document.getElementById("chips-question"));
  return answer ? { chips_moved: answer === "chips" } : null;
}
