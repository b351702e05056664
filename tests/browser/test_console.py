import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_desk import PHONE, button
from tests.support.accessibility import assert_accessible
from tests.support.finger import Finger
from tests.support.pages import await_replies

pytestmark = pytest.mark.long


def test_a_level_is_handed_over_and_then_its_duel_is_amended(hub, guests, visit):
    hub.post("patches", {"title": "Fast", "changes": [{"template": "wins-per-level", "value": 1}]})
    page = visit("/console", **PHONE)
    told = page.locator("#told")
    button(page, "Start the game").tap()
    expect(page.locator("#clock")).to_contain_text("In play")
    rounds = [{"a": {"red": 2}, "b": {"blue": 3}}]
    hub.post("duels", {"a": guests[0], "b": guests[2], "rounds": rounds})
    hub.post(f"players/{guests[1]}/awards", {"levels": 1})
    expect(page.locator("#owed li")).to_have_count(2)
    finger = Finger(button(page, "Hand over: Guest Fighter"))
    finger.tap()
    expect(told).to_contain_text("Handed over 1 chip and 1 sticker.")
    expect(page.locator("#owed li")).to_have_count(1)
    finger.taps_in_vain()
    assert [it["player"] for it in hub.get("owed")] == [guests[1]]
    assert_accessible(page)

    button(told, "Done").tap()
    page.get_by_role("link", name="Open duel 1").tap()
    page.get_by_role("link", name="Amend").tap()
    button(page.locator("#side-a"), "2 red: one fewer").tap()
    button(page, "Save amendment").tap()
    button(page, "The chips too").tap()
    expect(told).to_contain_text("Guest Fighter goes down from level 2 to 1.")
    expect(told).to_contain_text("Guest Fighter hands 1 chip and 1 sticker back to the desk.")
    assert_accessible(page)
    button(told, "Undo").tap()
    expect(told).to_contain_text("Undone.")
    expect(page.locator("#versions .duel")).to_have_count(2)
    assert hub.get("duels")[0]["winner"] == guests[0]


def test_two_moderators_correct_one_duel_and_are_asked_about_its_chips(hub, guests, visit):
    hub.post("game/start")
    duel = {"a": guests[0], "b": guests[2], "rounds": [{"a": {"red": 2}, "b": {"blue": 3}}]}
    hub.post("duels", duel)
    page = visit("/duels/1/amend", expected="409", **PHONE)
    button(page.locator("#side-a"), "2 red: one fewer").tap()
    button(page, "Save amendment").tap()
    expect(button(page, "The chips too")).to_contain_text("Guest Fighter hands 1 chip")
    assert_accessible(page)
    hub.post("duels/1/amend", duel | {"b": guests[1]})
    button(page, "Only the record").tap()
    expect(page.locator("#refusal")).to_contain_text("Side B is now Guest Wizard.")
    page.get_by_role("link", name="Start from the new version").tap()
    expect(page.locator("#side-b")).to_contain_text("Guest Wizard")

    page.goto("/duels/1")
    button(page, "Void").tap()
    button(page, "Only the record").tap()
    expect(page.locator("#told")).to_contain_text("No chips pass between the players.")
    button(page, "Undo").tap()
    expect(page.locator("#told")).to_contain_text(re.compile(r"Undone\.\s*No chips pass"))


def test_an_award_whose_answer_was_lost_counts_once_when_sent_again(hub, guests, visit):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = visit("/console", expected="net::ERR_FAILED")
    page.get_by_label("Find a player").fill("wiz")
    page.keyboard.press("Enter")
    page.get_by_label("Levels").fill("2")
    page.route("**/awards", lose_the_answer, times=1)
    button(page, "Award").click()
    expect(page.locator("#refusal")).to_contain_text("did not answer")
    expect(page.locator("#sheet")).to_contain_text("2 stickers")
    await_replies(page)
    button(page, "Award").click()
    expect(page.locator("#told")).to_contain_text("Award recorded.")
    assert [it["level"] for it in hub.get("players")] == [1, 3, 1]


def test_amending_and_the_way_back_to_a_game_fit_the_smallest_phone(hub, guests, visit):
    hub.post("game/start")
    hub.post("duels", {"a": 1, "b": 3, "rounds": [{"a": {"red": 2}, "b": {"blue": 3}}]})
    page = visit("/duels/1/amend", viewport={"width": 320, "height": 568})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    hub.post("game/end")
    page.goto("/games")
    button(page, "Start a new game").click()
    expect(page.locator("kbd")).to_contain_text("rulecraft restore --data")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
