"""Two phones do the desk's jobs between them."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.pages import click, press, too_wide

PHONE = {"viewport": {"width": 320, "height": 640}}


def join(visit, name, klass):
    phone = visit("/play", moderator=False, **PHONE)
    phone.locator("[name=name]").fill(name)
    phone.locator(f"[value={klass}]").check()
    phone.get_by_role("button", name="Join").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text(name)
    return phone


def looks_right(phone):
    assert too_wide(phone) == []
    assert_accessible(phone)


@pytest.mark.long
def test_phones_trade_refill_team_up_and_join_a_new_class(hub, visit):
    hub.post("game/settings", {"chips": "virtual"})
    hub.post("game/start", {"timings": {"phone_answer": 3600}})
    ana, bo = join(visit, "Ana", "fighter"), join(visit, "Bo", "thief")
    changes = [{"template": it} for it in ("trading", "teams", "new-class", "refill")]
    hub.post("patches", {"title": "No desk", "changes": changes})
    hub.post("game/resume")

    bo.goto("/rules")
    press(ana, "Trade…")
    press(ana, "Trade with Bo")
    for color in ("red", "red", "red", "white", "blue"):
        press(ana.get_by_role("group", name="You give"), f"Add a {color} chip")
    looks_right(ana)
    press(ana, "Send the offer")
    click(bo.get_by_role("link", name="Ana offers you a trade!"))
    expect(bo.locator("#offers")).to_contain_text("Ana offers a trade")
    looks_right(bo)
    bo.get_by_role("button", name="Accept").dblclick()
    expect(ana.locator("#receipts")).to_contain_text("You gave Bo 3 red chips, 1 white chip")
    looks_right(ana)
    press(ana, "Refill 3 chips")
    press(ana, "Take back a red chip")
    press(ana, "Add a blue chip")
    looks_right(ana)
    press(ana, "Take these")
    expect(ana.locator("#receipts")).to_contain_text("gave you 2 red chips and 1 blue chip")

    press(ana, "Join the new class, paladin?")
    press(bo, "Team up…")
    press(bo, "Team up with Ana")
    bo.get_by_label("Team's name").fill("Owls")
    looks_right(bo)
    press(bo, "Send the offer")
    expect(ana.locator("#picker")).to_contain_text("Bo wants to team up!")
    looks_right(ana)
    press(ana, "Change to paladin")
    press(ana.locator("#confirm"), "Change to paladin")
    expect(ana.locator("#hero")).to_contain_text("Paladin")
    press(ana, "Accept")
    expect(bo.locator("#sheet")).to_contain_text("Your team, Owls")
    assert [it["stash_estimate"] for it in hub.get("players")] == [3, 10]
