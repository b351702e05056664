"""axe's checks, on the page as it stands."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.pages import await_replies

# Colours that are caught halfway through a fade have any contrast. Only "none" ends a fade that
# has begun: a duration of 0s lets it run on.
HOLD_STILL = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("*,::before,::after { animation: 0s !important; transition: none !important }");
  document.adoptedStyleSheets.push(sheet);
}"""
# axe pauses as it works, so it may judge half of a live page before a redraw and half after.
VIOLATIONS = """async () => {
  let violations, wasRedrawn;
  const watcher = new MutationObserver(() => (wasRedrawn = true));
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
  for (let tries = 3; tries--; ) {
    wasRedrawn = false;
    ({ violations } = await axe.run({ resultTypes: ["violations"] }));
    if (!violations.length || !wasRedrawn) break;
  }
  watcher.disconnect();
  return violations.flatMap((it) => it.nodes.map((node) => [it.id, node.html]));
}"""


def assert_accessible(page):
    page.wait_for_load_state()
    await_replies(page)  # A button that is kept waiting dims.
    page.evaluate(HOLD_STILL)
    if page.evaluate("!window.axe"):
        page.evaluate(AXE_SCRIPT)
    violations = page.evaluate(VIOLATIONS)
    page.evaluate("() => void document.adoptedStyleSheets.pop()")
    assert violations == []
