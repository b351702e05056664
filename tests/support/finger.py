"""Second taps, at gaps that are exact on any machine."""

from playwright.sync_api import expect

from tests.support.pages import await_replies

GAPS_MS = (0, 150, 300, 450, 600)
# The page's clock stands still but for this.
SET_CLOCK = """ms => new Promise((done) => {
  for (const it of document.getAnimations()) it.currentTime = ms;
  requestAnimationFrame(() => requestAnimationFrame(done));
})"""


class Finger:
    """It rests over a control. The page's clock stands still, so each gap is exact."""

    def __init__(self, control):
        self.page = page = control.page
        control.scroll_into_view_if_needed()
        expect(page.locator("[data-tapped], [data-settling]")).to_have_count(0)
        box = control.bounding_box()
        self.spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.clock = page.context.new_cdp_session(page)
        self.clock.send("Animation.setPlaybackRate", {"playbackRate": 0})

    def tap(self):
        self.page.touchscreen.tap(*self.spot)
        await_replies(self.page)

    def taps_in_vain(self):
        """At every gap. Then the clock runs again."""
        sent = []
        self.page.on("request", lambda it: it.method == "POST" and sent.append(it.url))
        for gap in GAPS_MS:
            self.page.evaluate(SET_CLOCK, gap)
            self.tap()
        assert sent == []
        self.clock.send("Animation.setPlaybackRate", {"playbackRate": 1})
        expect(self.page.locator("[data-tapped], [data-settling]")).to_have_count(0)
