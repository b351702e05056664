// Corrections and hand-overs. A button's data-ruling is {path, body, done, undo: {path, body}},
// and `handBack` if it has to ask first whether chips go back.
// What came of it stays in #told until it is closed, since someone has to act on it.

import { post } from "/static/actions.js";
import { askAboutChips } from "/static/chips-question.js";

const told = document.getElementById("told");
const undoButton = document.getElementById("told-undo");
let busy = false;

export function tell({ done, says = [], undo }) {
  told.querySelector("strong").textContent = done;
  const lines = says.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  told.querySelector("ul").replaceChildren(...lines);
  undoButton.hidden = !undo;
  undoButton.dataset.ruling = JSON.stringify({ ...undo, done: undoButton.dataset.done });
  told.hidden = false;
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-ruling]");
  if (!button || busy) return;
  const ruling = JSON.parse(button.dataset.ruling);
  const answer = await askAboutChips(ruling.handBack);
  if (!answer) return;
  busy = true;
  const reply = await post(ruling.path, { ...ruling.body, ...answer });
  busy = false;
  if (reply) tell({ ...ruling, says: reply.says });
  else told.hidden = true; // Its Undo would seem to be about what was just refused.
});

document.getElementById("told-close").addEventListener("click", () => (told.hidden = true));

// An amendment is made on another page, which leaves word here.
const news = sessionStorage.getItem("told");
sessionStorage.removeItem("told");
if (news) tell(JSON.parse(news));
