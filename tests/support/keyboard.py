"""Someone who plays with a keyboard, and hears what a screen reader is told."""

from playwright.sync_api import expect

from tests.support.pages import await_replies
from tests.support.programs import wait_for

MOST_STOPS = 60
# Every line that is put in the live region, unless a dialog has shut the region out.
LISTEN = """() => {
  window.heard = [];
  new MutationObserver((changes) => {
    const dialog = document.querySelector("dialog[open]");
    for (const line of changes.flatMap((it) => [...it.addedNodes])) {
      const words = line.textContent.replace(/[\\u2068\\u2069]/g, "");
      if (!dialog || dialog.contains(line)) heard.push(words);
    }
  }).observe(document.getElementById("voice"), { childList: true });
}"""
KEY_TOWARDS = """(all) => {
  if (all.includes(document.activeElement)) return null;
  const where = document.activeElement.compareDocumentPosition(all[0]);
  return where & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
}"""
SHOWS_FOCUS = """(it) => {
  const { outlineStyle, outlineWidth } = getComputedStyle(it);
  return outlineStyle !== "none" && parseFloat(outlineWidth) >= 2;
}"""


class Keyboard:
    def __init__(self, page):
        self.page = page
        self.listen()

    def listen(self):
        """Again on each new page."""
        self.page.wait_for_load_state()
        self.page.evaluate(LISTEN)

    @property
    def heard(self):
        return self.page.evaluate("heard")

    def hears(self, words):
        wait_for(lambda: any(words in it for it in self.heard), f"{words!r} to be announced")

    def tab_to(self, control):
        """Or to the first of several that comes."""
        expect(control.first).to_be_enabled()
        for _ in range(MOST_STOPS):
            if not (key := control.evaluate_all(KEY_TOWARDS)):
                assert self.page.locator(":focus").evaluate(SHOWS_FOCUS)
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {control}")

    def use(self, control, key="Enter"):
        self.tab_to(control)
        self.page.keyboard.press(key)
        await_replies(self.page)

    def press(self, name, key="Enter"):
        self.use(self.page.get_by_role("button", name=name, exact=True), key)

    def type(self, label, text):
        self.tab_to(self.page.get_by_label(label, exact=True))
        self.page.keyboard.type(text)

    def is_in(self, name):
        expect(self.page.get_by_role("group", name=name, exact=True)).to_be_focused()
