// What is this phone's alone, and so not in the shared stream: its complaints and its votes.

import { morph } from "/static/morph.js";

const RETRY_MS = 3000;

const [own, board, stamp] = ["own", "board", "stamp"].map((id) => document.getElementById(id));
let asked = 0;

async function refresh() {
  const turn = ++asked;
  const markup = await fetch("/feedback/own")
    .then((reply) => (reply.ok ? reply.text() : null))
    .catch(() => null);
  if (turn !== asked) return;
  if (markup === null) return setTimeout(refresh, RETRY_MS);
  morph(own, markup);
  markVotes();
}

function markVotes() {
  const voted = own.querySelector("[data-voted]").dataset.voted.split(" ");
  for (const button of board.querySelectorAll("[data-vote]")) {
    const pressed = String(voted.includes(button.dataset.vote));
    if (button.getAttribute("aria-pressed") !== pressed) button.setAttribute("aria-pressed", pressed);
  }
}

const anyChange = { subtree: true, childList: true, characterData: true, attributes: true };
new MutationObserver(markVotes).observe(board, anyChange);
new MutationObserver(refresh).observe(stamp, anyChange);
document.addEventListener("posted", refresh);
markVotes();
