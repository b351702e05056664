// A screen that is left standing follows its group to their next game. One that is opened to look
// back at an old game stays there.

const rematch = () => document.getElementById("rematch");

if (!rematch()) {
  new MutationObserver(() => rematch() && location.replace(rematch().href)).observe(
    document.getElementById("stage"),
    { childList: true, subtree: true },
  );
}
