// Tries the draft on the last duels whenever it changes. A new duel alone moves nothing on the page.

import { morph } from "/static/morph.js";
import { timeout } from "/static/patience.js";

const PATIENCE_MS = 10000;

const panel = document.getElementById("tryout");
let latest = 0;

async function tryOut() {
  const turn = ++latest;
  const markup = await fetch(panel.dataset.path, { signal: timeout(PATIENCE_MS) })
    .then((response) => (response.ok && !response.redirected ? response.text() : ""))
    .catch(() => ""); // Better nothing than what an earlier draft would have done.
  if (turn !== latest) return;
  const wasOpen = panel.querySelector("details")?.open;
  morph(panel, markup.trim());
  panel.querySelector("details")?.toggleAttribute("open", Boolean(wasOpen));
}

new MutationObserver(tryOut).observe(document.getElementById("changes"), {
  subtree: true,
  attributeFilter: ["data-revision", "data-patch", "data-balance"],
});
tryOut();
