"""Every kind of control on every page is tapped twice, and the second tap must do nothing."""

from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.bench import new_uid
from tests.support.finger import GAPS_MS, SET_CLOCK
from tests.support.pages import await_replies
from tests.support.processes import UNHURRIED

PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}
MOST_CONTROLS = 60
# As a finger does: it presses whatever is on top at that spot. Says whether that was a control.
TAP = """([x, y]) => {
  const target = document.elementFromPoint(x, y);
  const how = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
  const isControl = Boolean(target.closest("button, a, summary, label"));
  for (const type of ["pointerdown", "pointerup", "click"]) {
    target.dispatchEvent(new PointerEvent(type, how));
  }
  return isControl;
}"""
AIM = """() => {
  chosen.scrollIntoView({ block: "center", behavior: "instant" });
  const { x, y, width, height } = chosen.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""
# Marks a control of a kind that has not been tried, and fills in its form.
NEXT_CONTROL = r"""tried => {
  const within = document.querySelector("dialog[open]") ?? document.querySelector("main");
  const kindOf = (it) => JSON.stringify([
    it.className, Object.keys(it.dataset), it.dataset.post, it.dataset.send, it.dataset.tap,
    it.dataset.piece, it.dataset.open, it.dataset.ruling && JSON.parse(it.dataset.ruling).path,
    it.formAction, it.form?.dataset.post, it.form?.dataset.send,
  ]).replace(/\?[^"]*|\d+/g, "");
  const found = [...within.querySelectorAll("button:enabled:not([data-repeat]), summary")]
    .filter((it) => it.checkVisibility() && !tried.includes(kindOf(it)));
  const isLast = (it) => it.matches("[data-close], [value=''], [data-confirm], [data-publish]");
  const control = found.find((it) => !isLast(it)) ?? found[0];
  if (!control) return null;
  for (const field of control.form?.elements ?? []) {
    if (!field.validity?.valueMissing) continue;
    if (field.type === "radio") field.checked = true;
    else if (field.options) field.selectedIndex = 1;
    else if (field.type !== "file") field.value = field.type === "number" ? 1 : "Typed in";
  }
  window.chosen = control;
  return kindOf(control);
}"""
MODERATORS_PAGES = {
    "play": ["/duels/1", "/duels/2/amend", "/enter-duel", "/balance", "/console"],
    "people": ["/desk#1", "/people#2", "/people", "/kit", "/invite"],
    "patches": ["/drafts/1", "/complaints", "/patches"],
    "tables": ["/virtual-table", "/virtual-table/cards", "/wiki", "/wiki/settings", "/add-table"],
}


class Thumb:
    """``proven`` counts the controls that it has tapped twice."""

    def __init__(self, page):
        self.page, self.proven, self.sent = page, 0, []
        page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
        page.on("request", self._note)

    def _note(self, request):
        if request.headers.get("idempotency-key") or "key=" in request.url:
            self.sent.append(request.url)

    def run(self, script, given=None):
        """In whichever page the last tap leads to."""
        for _ in range(5):
            self.page.wait_for_load_state()
            with suppress(Error):
                return self.page.evaluate(script, given)
        return self.page.evaluate(script, given)

    def tap_twice(self):
        del self.sent[:]
        x, y = self.page.evaluate(AIM)
        if not self.run(TAP, [x, y]):
            return
        hits = [self.run(TAP, [x + 5, y - 5])]
        await_replies(self.page)
        for gap in GAPS_MS[1:]:
            self.run(SET_CLOCK, gap)
            hits.append(self.run(TAP, [x + 5, y - 5]))
        assert not any(hits), (self.page.url, self.sent)
        assert len(self.sent) == len(set(self.sent))
        self.proven += 1

    def try_all(self, path):
        page, tried = self.page, []
        page.goto(path)
        if "#" in path:  # That part of the page is fetched afterwards.
            expect(page.locator("#sheet *, #card *").first).to_be_attached()
        for _ in range(MOST_CONTROLS):
            self.run(SET_CLOCK, 1000)
            if kind := self.run(NEXT_CONTROL, tried):
                tried.append(kind)
                with suppress(Error):  # The last tap's page came late, and took the control.
                    self.tap_twice()
            elif page.locator("dialog[open]").count():
                page.keyboard.press("Escape")
            elif not page.url.endswith(path) and path not in tried:
                tried.append(path)
                page.goto(path)
            else:
                return
        pytest.fail(f"{path} has no end of controls: {tried}")


@pytest.fixture
def room(hub):
    hub.set_timings(**UNHURRIED)
    for name, klass in {"Ana": "fighter", "Bo": "thief", "Cy": "thief", "Di": "fighter"}.items():
        hub.post("players", {"name": name, "class": klass, "badge": new_uid()})
    changes = [{"template": it} for it in ("refill", "trading", "teams", "class-change")]
    hub.post("patches", {"title": "Desk", "changes": changes})
    hub.post("game/start")
    for loser in (2, 3, 4):
        hub.post("duels", {"a": 1, "b": loser, "rounds": [{"a": {"red": 3}, "b": {"red": 1}}]})
    hub.post("drafts", {"title": "Fix"})
    for template in ("max-bid", "rainbow", "underdog"):
        hub.post("drafts/1/changes", {"template": template})
        hub.post("complaints", {"text": f"We want {template}"})
    for text in ("Too slow", "Too fast", "Too red"):
        hub.post("feedback", {"text": text})
    hub.post("wiki/games")
    return hub


@pytest.mark.long
@pytest.mark.parametrize("pages", MODERATORS_PAGES)
def test_a_moderators_second_tap_does_nothing(room, visit, pages):
    thumb = Thumb(visit("/log", expected="Failed to load resource", **PHONE))
    for path in MODERATORS_PAGES[pages]:
        thumb.try_all(path)
    assert thumb.proven >= 2 * len(MODERATORS_PAGES[pages])


@pytest.mark.long
def test_a_players_second_tap_does_nothing(room, visit):
    thumb = Thumb(visit("/rules", moderator=False, expected="Failed to load resource", **PHONE))
    for path in ("/play", "/feedback", "/wiki/join", "/wiki/1"):
        thumb.try_all(path)
    assert [it["name"] for it in room.get("players")[4:]] == ["Typed in"]
    room.post("game/end")
    thumb.try_all("/poll")
    thumb = Thumb(visit("/log", expected="Failed to load resource", **PHONE))
    thumb.try_all("/games")
    thumb.try_all("/ready")
    assert thumb.proven
