"""Every kind of control on every page is tapped twice, and the second tap must do nothing."""

from itertools import cycle

import pytest
from playwright.sync_api import Error, expect

from tests.support.bench import new_uid
from tests.support.pages import await_replies
from tests.support.processes import UNHURRIED

PHONE = {"viewport": {"width": 390, "height": 740}, "has_touch": True, "is_mobile": True}
GAPS_MS = (0, 150, 300, 450, 600)
# A busy machine may send the second tap later than was meant. It then proves nothing.
TOO_LATE_MS = 700
NOTE_TAPS = """addEventListener("click", ({ target, detail }) => {
  const control = Boolean(target.closest("button, a, summary, label"));
  if (detail) noteTap({ at: Date.now(), control });
}, true)"""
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
    def __init__(self, page):
        self.page, self.gaps, self.proven = page, cycle(GAPS_MS), 0
        self.taps, self.keys = [], []
        page.context.expose_function("noteTap", lambda tap: self.taps.append(tap))
        page.context.add_init_script(NOTE_TAPS)
        page.on("request", self._note)

    def _note(self, request):
        if request.headers.get("idempotency-key") or "key=" in request.url:
            self.keys.append(request.url)

    def tap_twice(self, control, gap):
        """The addresses of the actions that were sent."""
        page = self.page
        await_replies(page)
        expect(page.locator("[data-tapped], [data-settling]")).to_have_count(0)
        control.evaluate("it => it.scrollIntoView({block: 'center', behavior: 'instant'})")
        box = control.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        del self.taps[:], self.keys[:]
        page.touchscreen.tap(x, y)
        page.wait_for_timeout(gap)
        page.touchscreen.tap(x + 5, y - 5)
        page.wait_for_timeout(100)
        page.wait_for_load_state()
        await_replies(page)
        if self.taps and self.taps[-1]["at"] - self.taps[0]["at"] < TOO_LATE_MS:
            assert not [it for it in self.taps[1:] if it["control"]], (page.url, self.keys)
            assert len(self.keys) == len(set(self.keys))
            self.proven += self.taps[0]["control"]
        return self.keys

    def try_all(self, path):
        page, tried = self.page, []
        page.goto(path)
        page.wait_for_timeout(200)  # Some pages fetch a part of their own.
        while True:
            try:
                if kind := page.evaluate(NEXT_CONTROL, tried):
                    tried.append(kind)
                    self.tap_twice(page.evaluate_handle("chosen").as_element(), next(self.gaps))
                elif page.locator("dialog[open]").count():
                    page.keyboard.press("Escape")
                elif not page.url.endswith(path) and path not in tried:
                    tried.append(path)
                    page.goto(path)
                else:
                    break
            except (
                Error,
                TypeError,
            ):  # The last tap's page came late, and took the control.
                page.wait_for_load_state()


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


@pytest.mark.parametrize("pages", MODERATORS_PAGES)
def test_a_moderators_second_tap_does_nothing(room, visit, pages):
    thumb = Thumb(visit("/log", expected="Failed to load resource", **PHONE))
    for path in MODERATORS_PAGES[pages]:
        thumb.try_all(path)
    assert thumb.proven >= len(MODERATORS_PAGES[pages])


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
