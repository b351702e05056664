"""axe, on the states of a phone that the games of test_keyboard.py do not meet."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_keyboard import SHORT_PHONE, is_asked, join
from tests.support.accessibility import assert_accessible
from tests.support.pages import await_replies, press
from tests.support.processes import UNHURRIED

# With no pause at all, bots who are left alone with this deck would hold the hub for ever.
TUNING = [
    "from hub.games.wiki.phones import dealer",
    "from tests.support.seeded import seed_card_games",
    "dealer.PACE_S = 0.1",
    "seed_card_games()",
]


def check(page, words):
    expect(page.locator("main")).to_contain_text(words)
    assert_accessible(page)


@pytest.mark.long
def test_rulecraft(hub, visit):
    hub.post("game/start", {"timings": UNHURRIED})
    ana, bo = join(visit, "Ana"), join(visit, "Bo")
    tam = join(visit, "Tam", arrows=2)
    for answer in ("Refuse", "Accept"):
        ana.press("Challenge someone")
        ana.press("Challenge Bo")
        bo.press(answer)
        if answer == "Refuse":
            ana.hears("the challenge was refused")
            assert_accessible(ana.page)
    check(tam.page, "Duels under way")
    tam.press("Pickpocket")
    ana.hears("Pickpocket! Tam")
    check(tam.page, "Bidding")
    for player, color in ((ana, "red"), (bo, "white")):
        player.press(f"Add a {color} chip")
        player.press("Bid")
    check(ana.page, "You won!")
    hub.post("duels/1/void")
    ana.hears("Your duel was voided")
    assert_accessible(ana.page)

    code = bo.page.locator(".code").text_content()
    ana.page.goto(f"/play?code={code}")
    check(ana.page, "Change player?")
    stranger = visit("/play", expected="40", **SHORT_PHONE)
    stranger.get_by_label("Your name").fill("Ana")
    stranger.get_by_role("radio").first.check()
    stranger.keyboard.press("Enter")
    check(stranger, "already playing")


@pytest.mark.long
def test_the_card_game(hub, visit):
    others = dict.fromkeys(hub.get("wiki/settings")["deck"], 0)
    deck = others | {"block": 10, "new_feature": 40, "developers": 20}
    hub.post("wiki/settings", {"deck": deck, "answer_s": 0})
    page = visit("/wiki/join", **SHORT_PHONE | {"moderator": True})
    press(page, "Play against bots")
    page.wait_for_url("**/wiki/1")
    watcher = visit("/wiki/1", **SHORT_PHONE)
    check(watcher, "You are watching")
    while is_asked(page) and not page.get_by_role("heading", name="On offer").count():
        page.locator(".doing button").click()
        await_replies(page)
    check(page, "Take a card")
    hub.request("/wiki/1/moderate/0/hand-over", {"bot": True})
    check(page, "A bot is playing for you")
    hub.post("wiki/games/1/call-off")
    check(page, "This game was called off")
