import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.finger import Finger
from tests.support.pages import press, too_wide
from tests.support.processes import UNHURRIED

PHONE = {"viewport": {"width": 320, "height": 844}, "has_touch": True}


def count_out(page, name, times):
    for _ in range(times):
        page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.long
def test_three_phones_join_and_duel_with_no_hardware(hub, visit):
    hub.set_timings(**UNHURRIED)
    hub.post("game/start")
    # A phone finds its stream gone once it is signed out.
    pages = [visit("/play", moderator=False, expected="404", **PHONE) for _ in range(3)]
    ana, wen, tam = pages
    assert_accessible(ana)
    for page, name, klass in zip(
        pages, ("Ana", "Wen", "Tam"), ("fighter", "wizard", "thief"), strict=True
    ):
        page.get_by_label("Your name").fill(name)
        page.locator(f"[value={klass}]").check()
        press(page, "Join")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)

    press(ana, "Challenge someone")
    finger = Finger(ana.get_by_role("button", name="Challenge Wen"))
    finger.tap()
    expect(ana.get_by_role("button", name="Withdraw")).to_be_visible()
    finger.taps_in_vain()
    press(wen, "Accept")
    count_out(ana, "Add a red chip", times=7)
    count_out(ana, "Take back a red chip", times=3)
    press(tam, "Pickpocket")
    expect(ana.locator("#arena")).to_contain_text("Pickpocket! Tam")
    expect(ana.get_by_label("Red chips")).to_have_value("2")
    assert_accessible(ana)
    press(ana, "Bid")
    count_out(wen, "Add a white chip", times=4)
    press(wen, "Bid")
    press(wen, "Add a white")
    expect(wen.locator(".total").first).to_contain_text("6")
    assert too_wide(wen) == []
    press(wen, "Keep this hand")
    expect(wen.locator("#result")).to_contain_text("You won!")
    expect(tam.locator("#result")).to_contain_text("Tam takes 2")

    hub.request("/people/1/unlink", {})
    expect(ana.get_by_role("heading", level=1)).to_have_text("Join the game")
    expect(ana.locator("#game-changed")).to_be_hidden()
    hub.post("game/end")
    expect(wen.get_by_role("link", name="See who won")).to_be_visible()
    assert too_wide(wen) == []
    hub.post("games")
    expect(wen.get_by_text("A new game has begun.")).to_be_in_viewport()


@pytest.mark.long
def test_a_duel_stays_under_the_finger_when_focus_leaves_the_name(hub, visit):
    hub.set_timings(**UNHURRIED)
    short = {"viewport": {"width": 320, "height": 568}}
    ana, bo = pages = [visit("/play", moderator=False, **short) for _ in range(2)]
    for page, name in zip(pages, ("Ana", "Bo"), strict=True):
        page.get_by_label("Your name").fill(name)
        page.locator("[value=fighter]").check()
        press(page, "Join")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
    bo.locator("h1").evaluate("it => { it.tabIndex = -1; it.focus() }")  # As focus.js may.
    press(ana, "Challenge someone")
    press(ana, "Challenge Bo")
    accept = bo.get_by_role("button", name="Accept")
    before = accept.bounding_box()
    accept.focus()
    assert accept.bounding_box() == before
