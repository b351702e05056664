// Reloads a page that is out of date, keeps what was being typed, and says so if a new game has begun.

const TYPED = "textarea, input:is(:not([type]), [type=text], [type=number])";

const notice = document.getElementById("game-changed");
const fields = () => [...document.querySelectorAll(TYPED)];
const placeOf = ({ form, id, name }) => JSON.stringify([form?.dataset.post, form?.getAttribute("action"), id, name]);
const touched = new WeakSet();
let sending; // Its form may be the very one that begins the new game.

export function reload() {
  const typed = fields()
    .filter((it) => touched.has(it) && it.form !== sending && it.value.trim() && it.value !== it.defaultValue)
    .map((it) => ({ place: placeOf(it), value: it.value, isText: it.type !== "number" }));
  const left = { path: location.pathname, game: document.body.dataset.game, typed };
  sessionStorage.setItem("reloaded", JSON.stringify(left));
  location.reload();
}

// Says whether it is in view again.
function putBack({ place, value }) {
  const found = fields().filter((it) => placeOf(it) === place);
  if (found.length !== 1) return false;
  found[0].value = value;
  found[0].dispatchEvent(new Event("input", { bubbles: true }));
  return found[0].getClientRects().length > 0;
}

function pickUp() {
  const left = JSON.parse(sessionStorage.getItem("reloaded"));
  if (left?.path !== location.pathname) return; // Signing in may come between.
  sessionStorage.removeItem("reloaded");
  const unseen = left.typed.filter((it) => !putBack(it));
  if (!notice || !left.game || left.game === notice.dataset.game) return;
  const texts = unseen.filter((it) => it.isText).map((it) => it.value);
  notice.querySelector("q").textContent = texts.join("\n");
  notice.querySelector("[data-lost]").hidden = !texts.length;
  notice.querySelector("[data-kept]").hidden = unseen.length === left.typed.length;
  notice.querySelector("button").onclick = () => (notice.hidden = true);
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
}

addEventListener("input", ({ target }) => {
  touched.add(target);
  sending = undefined;
});
addEventListener("submit", ({ target }) => target.method === "dialog" || (sending = target));
document.addEventListener("posted", () => (sending = undefined));
addEventListener("DOMContentLoaded", pickUp); // By then the page's own scripts are listening.
