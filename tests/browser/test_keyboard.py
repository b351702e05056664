"""Both games with no pointer, and what a screen reader is told meanwhile."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.keyboard import Keyboard
from tests.support.pages import await_replies
from tests.support.processes import UNHURRIED
from tests.support.programs import wait_for

SHORT_PHONE = {"viewport": {"width": 320, "height": 568}, "moderator": False}
TUNING = [
    "from hub.games.wiki.phones import dealer",
    "from tests.support.seeded import seed_card_games",
    "dealer.PACE_S = 0",
    "seed_card_games()",
]


def join(visit, name, arrows=0):
    """The arrows go down the classes, from the fighter."""
    player = Keyboard(visit("/play", **SHORT_PHONE))
    player.type("Your name", name)
    player.use(player.page.get_by_role("radio"), "Space")
    for _ in range(arrows):
        player.page.keyboard.press("ArrowDown")
    player.press("Join")
    expect(player.page.get_by_role("heading", level=1)).to_have_text(name)
    player.listen()
    return player


def bid(player, color, chips):
    for _ in range(chips):
        player.press(f"Add a {color} chip", "Space")
    player.press("Bid")


def hold_enter(player):
    for _ in range(4):
        player.page.keyboard.down("Enter")
        await_replies(player.page)
    player.page.keyboard.up("Enter")


def assert_heard_no_clock(player):
    assert [it for it in player.heard if re.search(r"\d s\b|\d:\d\d", it)] == []


def all_accessible(*players):
    for player in players:
        assert_accessible(player.page)


@pytest.mark.long
def test_rulecraft_from_joining_to_the_bell(hub, visit):
    hub.set_timings(**UNHURRIED | {"concede": 600})
    ana, wen = join(visit, "Ana"), join(visit, "Wen", arrows=1)
    hub.post("game/start")

    # A challenge is heard even from inside a dialog, which then gives way to it.
    wen.press("Challenge someone")
    ana.press("Challenge someone")
    all_accessible(ana)
    ana.press("Challenge Wen")
    wen.hears("challenges you!")
    ana.is_in("Duels")
    wen.is_in("Duels")
    all_accessible(ana, wen)

    wen.press("Accept")
    ana.press("Add a red chip")
    expect(ana.page.get_by_role("heading", level=1)).to_have_text("Ana")
    bid(wen, "white", 2)
    ana.hears("Wen has bid.")
    expect(ana.page.get_by_role("button", name="Add a red chip")).to_be_focused()
    all_accessible(ana, wen)
    ana.press("Bid")
    wen.hears("You may change your hand")
    all_accessible(ana, wen)
    # The second press comes while a finger would still be kept off.
    wen.press("Add a white")
    wen.hears("Wen scores 4")
    wen.press("Take back a white")
    wen.press("Keep this hand")
    ana.hears("A tie, 3 all")
    all_accessible(ana)
    bid(ana, "red", 2)
    wen.press("Concede")
    wen.hears("Wen is conceding.")
    all_accessible(wen)
    bid(wen, "white", 1)
    wen.press("Keep this hand")
    wen.hears("You lost")
    wen.is_in("Duels")
    all_accessible(wen)

    hub.post("game/pause")
    ana.hears("The game is paused")
    all_accessible(ana)
    hub.post("game/resume")
    wait_for(lambda: ana.heard.count("Play is on.") == 2, "the end of the pause")
    hub.post("patches", {"title": "Small bids", "changes": [{"template": "max-bid"}]})
    ana.hears("Small bids")
    all_accessible(ana)
    hub.post("game/end")
    ana.hears("The bell has rung")
    all_accessible(ana)
    assert wen.heard[1] == "Ana, a level 1 fighter, challenges you!"
    assert {"You won!", "Up 1 chip", "Ana scored 5, and Wen scored 2."} <= {*ana.heard}
    # Only what happened twice was said twice, though the clock has ticked all along.
    assert {it for it, times in Counter(ana.heard).items() if times > 1} == {
        "Play is on.",
        "Red chips 1",
        "Wen scores 3 with 2 white chips",
        "A wizard may still change their hand.",
    }
    assert_heard_no_clock(ana)
    ana.use(ana.page.get_by_role("link", name="How was it?"))
    ana.page.wait_for_url("**/poll")
    all_accessible(ana)


@pytest.mark.long
def test_virtual_chips_offers_and_announcements(hub, visit):
    hub.post("game/settings", {"chips": "virtual"})
    hub.post("game/start", {"timings": UNHURRIED | {"phone_pick": 600}})
    hub.post("patches", {"title": "No desk", "changes": [{"template": "trading"}]})
    hub.post("game/resume")
    ana, tam = join(visit, "Ana"), join(visit, "Tam", arrows=2)

    ana.press("Challenge someone")
    ana.press("Challenge Tam")
    tam.press("Accept")
    bid(ana, "red", 3)
    bid(tam, "blue", 2)
    ana.hears("On offer:")
    tam.hears("Ana has won")
    all_accessible(ana, tam)
    ana.tab_to(ana.page.get_by_role("button", name="Take a red chip"))
    hold_enter(ana)
    ana.hears("You won! Take 2 chips.")
    ana.use(ana.page.locator("[data-key=rest]"))
    tam.hears("You lost")
    ana.is_in("Duels")
    all_accessible(ana)

    # Each step of the picker takes away the button that led to it.
    tam.press("Trade…")
    tam.press("Trade with Ana")
    expect(tam.page.locator("#picker")).to_be_focused()
    tam.use(tam.page.get_by_role("button", name="Add a blue chip"))
    tam.hears("Blue chips 1")
    all_accessible(tam)
    ana.press("Challenge someone")
    tam.press("Send the offer")
    expect(tam.page.locator("h2:focus, h3:focus")).to_be_visible()  # Its opener has gone too.
    ana.hears("Tam offers a trade")
    ana.press("Tam offers you a trade!")
    all_accessible(ana)
    ana.press("Accept")
    tam.hears("You gave Ana 1 blue chip")
    expect(ana.page.locator("h1")).to_be_focused()

    hub.post("announcements", {"text": "Five minutes left"})
    ana.hears("Five minutes left")
    all_accessible(ana)
    assert len(ana.heard) == len({*ana.heard})
    assert not [it for it in ana.heard + tam.heard if "wizard" in it]
    assert_heard_no_clock(ana)


def is_asked(page):
    """Waits until they are, or the game is over."""
    expect(page.locator(".mine, .verdict")).to_be_visible()
    return page.locator(".mine").count()


def make_a_move(player):
    """Attack if possible; or else pass or end the turn; or else discard."""
    page = player.page
    step = page.locator(".mine").get_attribute("data-step")
    attack = page.locator("li:has(#hand-block .target) .pick")
    if not attack.count() and page.locator(".doing button").count():
        player.use(page.locator(".doing button"))
    else:
        player.use(page.locator(".pick.playable"))
        player.use(page.locator("dialog[open] [data-post]"))
    expect(page.locator(f".mine[data-step='{step}']")).to_have_count(0)
    expect(page.locator("[data-landing]:focus")).to_have_count(1)


@pytest.mark.long
def test_the_card_game_from_joining_to_the_end(hub, visit):
    others = dict.fromkeys(hub.get("wiki/settings")["deck"], 0)
    hub.post("wiki/settings", {"deck": others | {"block": 40}, "answer_s": 600, "turn_s": 600})
    hub.post("wiki/games")
    ana = Keyboard(visit("/wiki/join", **SHORT_PHONE))
    page = ana.page
    all_accessible(ana)
    ana.use(page.get_by_role("link", name="Game 1"))
    page.wait_for_url("**/wiki/1")
    ana.listen()
    all_accessible(ana)
    ana.type("Your name", "Ana\n")
    for said in ("Needs 3 more players", "Needs 2 more players", "Needs 1 more player"):
        ana.hears(said)
        ana.press("Add a bot")
    all_accessible(ana)
    ana.press("Deal")
    ana.use(page.locator(".secret summary"))
    expect(page.locator("#role .wiki-card")).to_be_visible()

    checked = set()
    while is_asked(page):
        asked = page.locator(".mine h2").inner_text()
        if asked not in checked:
            checked.add(asked)
            ana.hears(asked)
            all_accessible(ana)
            check_a_sheet(ana)
        make_a_move(ana)

    ana.hears(page.locator(".verdict h2").inner_text())
    all_accessible(ana)
    assert_heard_no_clock(ana)
    attacks = [it for it in ana.heard if it.endswith("plays Block on Ana.")]
    assert len(attacks) == ana.heard.count("You are attacked!") > 0
    assert {"Your turn", "You are attacked!"} <= checked
    ana.press("Play again")
    expect(page.get_by_role("heading", level=1)).to_have_text("Wiki game 2")


def check_a_sheet(player):
    """A card's dialog keeps Tab inside, and gives focus back to the card."""
    page = player.page
    card = page.locator(".pick").first
    if not card.count():
        return
    player.use(card)
    all_accessible(player)
    for key in ["Tab"] * 5 + ["Shift+Tab"] * 5:
        page.keyboard.press(key)
        expect(page.locator("dialog[open] button:focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(card).to_be_focused()


@pytest.mark.long
def test_a_moderator_gives_more_time_and_a_held_key_presses_once(hub, visit, guests):
    moderator = Keyboard(visit(f"/people#{guests[0]}"))
    page = moderator.page
    moderator.tab_to(page.get_by_label("Length"))
    page.keyboard.type("3")
    moderator.press("Set timers")
    expect(page.locator("#done")).to_contain_text("No player is told.")
    assert hub.get("players")[0]["timer_factor"] == 3
    expect(page.get_by_role("button", name="Set timers")).to_be_focused()

    hub.post("wiki/games")
    ana = Keyboard(visit("/wiki/1", **SHORT_PHONE))
    ana.type("Your name", "Ana\n")
    ana.tab_to(ana.page.get_by_role("button", name="Add a bot"))
    hold_enter(ana)
    assert len(hub.get("wiki/games")[0]["seats"]) == 2
    ana.press("Remove a bot")  # Which is then disabled.
    ana.is_in("What to do")

    page.goto("/wiki")
    moderator.use(page.get_by_role("link", name="Timers"))
    moderator.tab_to(page.get_by_label("Timers"))
    page.keyboard.type("2")
    all_accessible(moderator)
    moderator.press("Save")
    page.wait_for_url("**/wiki")
    page.goto("/wiki/1/moderate/0/timers")
    expect(page.get_by_label("Timers")).to_have_value("2")
