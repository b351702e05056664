// Keeps the bar that leads back to /play current, and nudges a player who is challenged.

import { morph } from "/static/morph.js";

const EVERY_MS = 1500;

const bar = document.getElementById("way-back");
const isCalled = () => bar.querySelector(".btn-gold") !== null;

async function refresh() {
  const reply = document.hidden ? null : await fetch("/play/way-back").catch(() => null);
  const markup = reply?.ok ? await reply.text().catch(() => null) : null;
  const wasCalled = isCalled();
  if (markup !== null) morph(bar, markup);
  if (isCalled() && !wasCalled && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  setTimeout(refresh, EVERY_MS);
}

setTimeout(refresh, EVERY_MS);
