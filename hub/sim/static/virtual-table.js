// A piece (data-piece) is played by a click, or by dragging it to a tray with mouse or finger.

import { post } from "/static/actions.js";

const DRAG_PX = 8;

let moves = Promise.resolve();
let drag = null;

// One at a time, so that pieces reach the reader in the order that they were played.
function play({ piece, player, seat, ...words }, tray) {
  const numbers = { player: player && Number(player), seat: seat && Number(seat) };
  const body = { ...words, ...numbers, tray: tray?.dataset.tray };
  moves = moves.then(() => post(`/virtual-table/${piece}`, body));
}

function trayAt({ clientX, clientY }) {
  return document.elementFromPoint(clientX, clientY)?.closest("[data-tray]");
}

function highlight(target) {
  for (const tray of document.querySelectorAll("[data-tray]")) {
    tray.classList.toggle("target", tray === target);
  }
}

function endDrag() {
  drag?.ghost?.remove();
  drag = null;
  highlight(null);
}

// For keyboards only. A pointer plays on release, as a browser can drop the click after a flick.
document.addEventListener("click", (event) => {
  const piece = event.target.closest("[data-piece]");
  if (piece && event.detail === 0) play(piece.dataset, piece.closest("[data-tray]"));
});

document.addEventListener("pointerdown", (event) => {
  endDrag();
  const piece = event.target.closest("[data-piece]");
  if (piece && event.button === 0) drag = { piece, x: event.clientX, y: event.clientY };
});

document.addEventListener("pointermove", (event) => {
  if (!drag) return;
  if (!drag.ghost) {
    if (Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < DRAG_PX) return;
    drag.ghost = document.body.appendChild(drag.piece.cloneNode(true));
    drag.ghost.classList.add("ghost");
  }
  drag.ghost.style.left = `${event.clientX}px`;
  drag.ghost.style.top = `${event.clientY}px`;
  highlight(trayAt(event));
});

document.addEventListener("pointerup", (event) => {
  if (drag?.ghost) {
    const tray = trayAt(event);
    if (tray) play(drag.piece.dataset, tray);
  } else if (drag) {
    play(drag.piece.dataset, drag.piece.closest("[data-tray]"));
  }
  endDrag();
});

document.addEventListener("pointercancel", endDrag);
