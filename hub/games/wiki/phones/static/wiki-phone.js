// Nudges a player when the game turns to them, since their eyes are on the table.

const prompt = document.getElementById("prompt");
const isAsked = () => prompt.querySelector(".mine") !== null;
let asked = isAsked();

new MutationObserver(() => {
  if (isAsked() && !asked) {
    prompt.scrollIntoView({ block: "nearest" });
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
  }
  asked = isAsked();
}).observe(prompt, { childList: true, subtree: true });
