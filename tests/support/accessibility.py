"""axe's checks, on the page as it stands."""

from axe_playwright_python.base import AXE_SCRIPT

# Colours that are caught halfway through a fade have any contrast.
HOLD_STILL = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("*, ::before, ::after { animation: 0s !important; transition: 0s !important }");
  document.adoptedStyleSheets.push(sheet);
}"""
VIOLATIONS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  return violations.flatMap((it) => it.nodes.map((node) => [it.id, node.html]));
}"""


def assert_accessible(page):
    page.wait_for_load_state()
    page.evaluate(HOLD_STILL)
    if page.evaluate("!window.axe"):
        page.evaluate(AXE_SCRIPT)
    violations = page.evaluate(VIOLATIONS)
    page.evaluate("() => void document.adoptedStyleSheets.pop()")
    assert violations == []
