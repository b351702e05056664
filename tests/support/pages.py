"""Waiting for a page in a real browser.

A live update may show a press's effect before its reply arrives. Until the reply, the page ignores
that button, and afterwards it resets the form, shuts the dialog or offers another Undo. So a test
that goes on with the same page must wait for both.
"""

from playwright.sync_api import expect

from tests.support.programs import wait_for

# The mark lasts from a press's first request until the page has none left. Without a press there
# is no mark, since some pages redraw themselves every second.
MARK_WAITS = """{
  let waits = 0, pressed = false;
  const later = setTimeout.bind(window); // Before a test stops the clock.
  const mark = () => document.documentElement.toggleAttribute("data-waiting", pressed);
  const rest = () => waits || ((pressed = false), mark());
  for (const type of ["click", "pointerup", "submit", "change"]) {
    addEventListener(type, () => (pressed = true), true);
  }
  const calls = [[window, "fetch"], [Response.prototype, "json"], [Response.prototype, "text"]];
  for (const [owner, name] of calls) {
    const call = owner[name];
    owner[name] = function (...given) {
      waits += 1;
      mark();
      return call.apply(this, given).finally(() => ((waits -= 1), later(rest)));
    };
  }
}"""

# With no GPU, the CPU paints sixty frames a second of each fade, pulse and smooth scroll.
# A page that is asked for less motion must see to that itself.
MOTION_ENDS_AT_ONCE = """{
  const sheet = new CSSStyleSheet({ media: "(prefers-reduced-motion: no-preference)" });
  sheet.replaceSync(`*, ::before, ::after {
    animation-duration: 0s !important; animation-delay: 0s !important;
    transition: none !important; scroll-behavior: auto !important;
  }`);
  document.adoptedStyleSheets.push(sheet);
}"""
TOO_WIDE = """() => [...document.querySelectorAll("html, .menu, .btn, h2 small")]
  .filter((it) => !it.matches(".btn:has(bdi)")) // What people typed may be cut short.
  .filter((it) => it.clientWidth && it.scrollWidth > it.clientWidth + (it.matches("html") ? 0 : 1))
  .map((it) => it.outerHTML.slice(0, 200))"""


def too_wide(page):
    """The page if it scrolls sideways, and any button or heading's hint that its words overrun."""
    return page.evaluate(TOO_WIDE)


# A finger cannot reach a field until the page's scripts have run, but Playwright's ``fill`` can.
NO_FILLING_WHILE_LOADING = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":is(input, select, textarea):not([autofocus]) { visibility: hidden }");
  document.adoptedStyleSheets.push(sheet);
  addEventListener("DOMContentLoaded", () => sheet.replaceSync(""));
}"""


# A notice goes, and a request is given up, after 5 to 10 s. A starved machine can take that long.
LONGER_PATIENCE = """{
  const later = setTimeout.bind(window);
  window.setTimeout = (act, ms, ...given) => later(act, ms >= 5000 ? 5 * ms : ms, ...given);
}"""


def watch_pages(context):
    context.add_init_script(LONGER_PATIENCE)
    context.add_init_script(MOTION_ENDS_AT_ONCE)
    context.add_init_script(MARK_WAITS)
    context.add_init_script(NO_FILLING_WHILE_LOADING)


def find_only_written_text(page):
    """News is said again for screen readers, a moment later, and would then be found twice."""
    find, written = page.get_by_text, page.locator(":not(#voice *)")
    page.get_by_text = lambda *text, **how: find(*text, **how).and_(written)


def await_replies(page):
    """Until the page has dealt with the replies to what was pressed, and redrawn after them."""
    expect(page.locator("html[data-waiting]")).to_have_count(0)


def click(control, **how):
    control.click(**how)
    await_replies(control.page)


def tap(control):
    control.tap()
    await_replies(control.page)


def press(within, name):
    click(within.get_by_role("button", name=name, exact=True))


class SlowLink:
    """Holds a page's requests that match, for as long as the test takes."""

    def __init__(self, page, pattern):
        self._page, self._held = page, []
        page.route(pattern, lambda request: self._held.append(request))

    def let_through(self, count):
        """The first ``count``. Returns how many more there are."""
        # Playwright hears of requests only during a call.
        wait_for(lambda: self._page.title() and len(self._held) >= count, "the page's requests")
        for request in self._held[:count]:
            request.continue_()
        return len(self._held) - count
