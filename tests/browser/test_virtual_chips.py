import pytest
from playwright.sync_api import expect

from tests.browser.test_phone import PHONE, count_out
from tests.support.accessibility import assert_accessible
from tests.support.pages import click, press, too_wide
from tests.support.processes import UNHURRIED


def expect_stash(page, red, white, blue):
    expect(page.get_by_label("Your stash").locator("b")).to_have_text(
        [f"{red}", f"{white}", f"{blue}"]
    )


@pytest.mark.long
def test_three_phones_bid_from_their_stashes_and_pick_from_the_pool(hub, visit):
    hub.set_timings(**UNHURRIED, phone_pick=600)
    hub.post("game/settings", {"chips": "virtual"})
    hub.post("game/start")
    ana, tam, sly = pages = [visit("/play", moderator=False, **PHONE) for _ in range(3)]
    classes = {"Ana": "fighter", "Tam": "thief", "Sly": "thief"}
    for page, (name, klass) in zip(pages, classes.items(), strict=True):
        page.get_by_label("Your name").fill(name)
        page.locator(f"[value={klass}]").check()
        press(page, "Join")
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect_stash(ana, 3, 1, 1)

    press(ana, "Challenge someone")
    press(ana, "Challenge Tam")
    press(tam, "Accept")
    press(sly, "Pickpocket")
    count_out(ana, "Add a red chip", times=5)
    expect(ana.get_by_label("Red chips", exact=True)).to_have_value("3")
    count_out(ana, "Add a white chip", times=1)
    press(ana, "Bid")
    sly.get_by_text("Changing phones?").scroll_into_view_if_needed()
    count_out(tam, "Add a blue chip", times=3)
    count_out(tam, "Add a white chip", times=1)
    press(tam, "Bid")

    expect(sly.get_by_role("button", name="Take a blue chip", exact=True)).to_be_disabled()
    expect(ana.locator("#arena")).to_contain_text("Sly, the pickpocket, picks first.")
    expect(sly.get_by_role("button", name="Take a white chip", exact=True)).to_be_in_viewport()
    press(sly, "Take a white chip")
    expect(sly.locator("#arena")).to_contain_text("Yours so far")
    press(sly, "Take a red chip")
    press(ana, "Take a blue chip")
    expect(ana.locator("#arena")).to_contain_text("You won! Take 3 chips.")
    assert too_wide(ana) == []
    assert_accessible(ana)
    tam.get_by_text("Changing phones?").scroll_into_view_if_needed()
    click(ana.locator("#arena .btn-gold"))
    expect(tam.get_by_role("heading", name="You lost")).to_be_in_viewport()
    tam.get_by_text("Changing phones?").scroll_into_view_if_needed()
    hub.post("announcements", {"text": "Five minutes"})
    expect(tam.get_by_text("Five minutes").first).to_be_in_viewport()
    hub.post("announcements/take-down")
    expect(ana.locator("#result")).to_contain_text("From the pool")
    expect_stash(ana, 2, 1, 2)
    expect_stash(tam, 1, 0, 3)
    expect_stash(sly, 2, 2, 2)

    hub.post("players/2/awards", {"chips": -4})
    expect(tam.get_by_role("link", name="Ask for a patch")).to_be_visible()
    assert too_wide(tam) == []
    assert_accessible(tam)

    hub.post("patches", {"title": "Trade", "changes": [{"template": "trading"}]})
    for player, color in ((1, "red"), (2, "blue")):
        hub.post(f"players/{player}/awards", {"chips": 40})
        hub.post("trades", {"a": player, "b": 3, "a_gives": {color: 40}})
    hub.post("players/3/recast", {"class": "wizard"})
    hub.post("players/3/awards", {"chips": 40})
    expect_stash(sly, 42, 44, 40)
    assert sly.get_by_label("Your stash").evaluate("it => it.scrollWidth <= it.clientWidth")
