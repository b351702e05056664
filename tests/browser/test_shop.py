"""Using rules and giving counters, on a phone and at the desk."""

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.pages import click
from tests.support.triggers import counter, publish, trigger

pytestmark = pytest.mark.long

PHONE = {"viewport": {"width": 320, "height": 640}}


def test_a_phone_robs_a_chosen_player_and_the_desk_undoes_a_gift(hub, guests, visit):
    hub.post("game/start")
    rob = trigger("Rob", "use", {"take": 1, "of": "potion"}, uses=1)
    publish(hub, counter("potion", max=3, start=1), rob)
    phone = visit("/play", moderator=False, **PHONE)
    phone.locator("[name=name]").fill("Ana")
    phone.get_by_role("radio").first.check()
    phone.get_by_role("button", name="Join").click()
    phone.get_by_role("button", name="Use Rob").click()
    phone.get_by_role("button", name="Use on Guest Thief").click()
    expect(phone.locator("#purse")).to_have_text("potion 2/3")
    expect(phone.get_by_role("button", name="Use Rob")).to_be_disabled()
    assert_accessible(phone)

    desk = visit(f"/desk#{guests[2]}", **PHONE)
    expect(desk.locator(".happenings")).to_contain_text("Ana used Rob")
    desk.get_by_label("potion").fill("2")
    click(desk.get_by_role("button", name="Award"))
    expect(desk.locator(".purse")).to_have_text("potion 2/3")
    click(desk.get_by_role("button", name="Undo"))
    expect(desk.locator(".purse")).to_have_text("potion 0/3")
    desk.get_by_label("On whom").select_option(label="Ana (fighter)")
    desk.get_by_role("button", name="Use Rob").click()
    expect(desk.locator(".purse")).to_have_text("potion 1/3")
