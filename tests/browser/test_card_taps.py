"""Second and late taps in the card game, and its pages on the smallest phone."""

import pytest
from playwright.sync_api import expect

from hub.games.wiki.rules.cards import CAST
from hub.sim.node import virtual_uid
from tests.support.finger import Finger
from tests.support.pages import press, tap
from tests.support.programs import wait_for

pytestmark = pytest.mark.long

TUNING = [
    "from hub.games.wiki.phones import dealer",
    "from tests.support.seeded import deal_into_a_wheel_war",
    "dealer.PACE_S = 600",
    "deal_into_a_wheel_war()",
]
SMALL = {"viewport": {"width": 320, "height": 640}, "has_touch": True}
LONG_NAME = "W" * 60
HOW_SHOWN = """(all) => all.map((it) => {
  const [line, list] = [it, it.parentElement].map((it) => it.getBoundingClientRect());
  if (line.left >= list.right - 1 || line.bottom <= list.top + 2) return "not";
  return line.top >= list.top - 1 ? "from its start" : "in part";
})"""


def moderate(hub, route, body=None):
    assert hub.request(f"/wiki/1/moderate/{route}", body or {})[0] == 200


def dealt_in(hub, visit, **settings):
    hub.post("wiki/settings", {"answer_s": 0, **settings})
    hub.post("wiki/games")
    page = visit("/wiki/1", moderator=False, **SMALL)
    page.get_by_label("Your name").fill(LONG_NAME)
    press(page, "Join")
    for _ in range(3):
        moderate(hub, "add-person", {"name": LONG_NAME})
    moderate(hub, "start")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 320, page.url


def test_neither_pass_nor_taking_a_seat_back_also_ends_the_turn(hub, visit):
    page = dealt_in(hub, visit)
    finger = Finger(button(page, "Pass"))
    finger.tap()
    expect(button(page, "End turn")).to_be_visible()
    finger.taps_in_vain()

    moderate(hub, "0/hand-over", {"bot": True})
    finger = Finger(button(page, "Take my seat back"))
    finger.tap()
    expect(button(page, "End turn")).to_be_visible()
    finger.taps_in_vain()
    assert hub.get("wiki/games")[0]["turn"] == 0
    tap(button(page, "End turn"))
    assert hub.get("wiki/games")[0]["turn"] == 1


@pytest.mark.parametrize("first", ["a tap", "the time running out"])
def test_a_late_pass_does_not_pass_the_rescue(hub, visit, first):
    page = dealt_in(hub, visit, rescue=True)
    finger = Finger(button(page, "Pass"))
    finger.tap() if first == "a tap" else moderate(hub, "skip")  # The same move as the timer's.
    expect(page.get_by_role("heading", name="Last chance!")).to_be_visible()
    finger.taps_in_vain()
    assert hub.get("wiki/games")[0]["question"] == "rescue"
    finger.tap()
    assert hub.get("wiki/games")[0]["seats"][0]["out"]


def test_a_card_opens_its_sheet_and_a_second_tap_neither_plays_nor_shuts_it(hub, visit):
    page = dealt_in(hub, visit)
    sheet = page.locator("dialog[open]")
    finger = Finger(page.locator(".pick.playable"))
    # So that the sheet's last button, which plays the card, comes up under the finger.
    page.set_viewport_size({"width": 320, "height": round(finger.spot[1]) + 35})
    finger.tap()
    finger.taps_in_vain()
    press(sheet, "Put it back")
    tap(page.locator(".pick.idle"))
    expect(sheet).to_contain_text("Only Block answers this")
    assert_fits(page)
    press(sheet, "Put it back")
    press(page, "Developers")
    expect(sheet).to_contain_text("Draw one card more each turn.")
    assert_fits(page)
    press(sheet, "Close")

    assert_fits(page)
    moderator = visit("/wiki", expected="404", **SMALL)
    for path in ("", "/settings", "/join", "/1/screen", "/1/moderate/1/code", "/9"):
        moderator.goto(f"/wiki{path}")
        assert_fits(moderator)


def test_a_game_is_opened_once(hub, visit):
    page = visit("/wiki", **SMALL)
    finger = Finger(button(page, "Open a game on phones"))
    finger.tap()
    finger.taps_in_vain()
    assert len(hub.get("wiki/games")) == 1
    moderate(hub, "add-person", {"name": LONG_NAME})
    for path in ("/wiki", "/wiki/join", "/wiki/1", "/wiki/1/screen", "/print/cards"):
        page.goto(path)
        assert_fits(page)


def test_a_virtual_badge_is_aimed_at_once_and_follows_its_owner(hub, visit):
    hub.post("players", {"name": LONG_NAME, "class": "thief"})
    page = visit("/virtual-table/cards", **SMALL)
    wait_for(lambda: hub.get("tables"), "the virtual table's node")
    hub.post("wiki/tables/virtual/assign")

    def play(piece, **body):
        assert hub.request(f"/virtual-table/{piece}", body)[0] == 200

    for role in CAST[:4]:
        play("person", player=1) if role == "rogue" else play("seat")
        play("role", role=role)
    play("seat", seat=0)
    hub.post("players/1/badges/remove", {"uid": virtual_uid("player", 1)})
    play("card", card="block")
    expect(page.locator(".next")).to_contain_text("tap the target's badge")
    finger = Finger(page.locator(".token[data-seat='1']"))
    finger.tap()
    expect(page.locator(".next")).to_contain_text("Tap Unblock")
    finger.taps_in_vain()
    assert hub.get("wiki/games")[0]["waiting_on"] == 1
    finger.tap()
    assert hub.get("wiki/games")[0]["seats"][1]["points"] == 3

    play("seat", seat=0)
    play("referee")
    moderate(hub, "1/new-badge", {"wanted": True})
    for path in ("/virtual-table/cards", "/wiki", "/wiki/table/virtual"):
        page.goto(path)
        assert_fits(page)


def test_the_latest_moves_are_shown_in_whole_sentences(hub, visit):
    page = dealt_in(hub, visit)
    lines = page.locator(".recent li")
    expect(lines).to_have_count(3)
    for width in (320, 390, 520):
        page.set_viewport_size({"width": width, "height": 640})
        shown = lines.evaluate_all(HOW_SHOWN)
        assert shown[-1] == "from its start"
        assert "in part" not in shown
