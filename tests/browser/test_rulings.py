import pytest
from playwright.sync_api import expect

from tests.support.items import DRINK
from tests.support.pages import tap
from tests.support.triggers import add, counter, publish, trigger

pytestmark = pytest.mark.long

PHONE = {"viewport": {"width": 320, "height": 700}, "has_touch": True}


def button(within, name):
    return within.get_by_role("button", name=name)


def test_an_item_a_real_die_and_a_ruling_are_entered_and_amended(hub, guests, visit):
    hub.post("game/start")
    publish(
        hub,
        counter("potion", item=True, start=1),
        DRINK,
        trigger("Luck", "score", add({"dice": 99}, "score")),
    )
    page = visit("/enter-duel", **PHONE)
    a, b, picker = page.locator("#side-a"), page.locator("#side-b"), page.locator("#picker")
    tap(button(page, "Choose side A"))
    tap(button(picker, "Guest Fighter"))
    expect(picker).to_contain_text("Who is on side B?")
    tap(button(picker, "Guest Thief"))
    tap(button(a, "Bid a blue"))
    tap(button(b, "Bid a blue"))
    tap(button(a, "Play one more potion"))
    a.get_by_label("Luck").fill("99")
    expect(page.locator("#preview .score").first).to_contain_text("104")
    shown = b.get_by_label("Luck").get_attribute("placeholder")
    tap(button(page, "Record duel"))
    tap(button(page, "Undo"))  # Which must not roll again.
    expect(b.get_by_label("Luck")).to_have_value(shown.removeprefix("Hub: "))
    tap(button(page, "Record duel"))
    expect(page.locator("#last")).to_contain_text("#2")

    page.goto("/rulings")
    tap(page.get_by_role("link", name="Rule on duel 2"))
    page.get_by_label("Note").fill("Sang")
    tap(button(page, "Side B wins"))
    tap(button(page, "Save amendment"))
    tap(button(page, "Only the record"))
    page.wait_for_url("**/duels/2")
    duel = hub.get("duels")[1]
    assert (duel["winner"], duel["rounds"][0]["note"]) == (guests[2], "Sang")
    assert f"Hub: {duel['rolls'][1]['value']}" == shown


def test_a_duel_at_the_virtual_table_takes_an_item_and_a_ruling(hub, guests, visit):
    hub.post("game/start")
    publish(hub, counter("potion", item=True, start=1), DRINK)
    table = visit("/virtual-table")
    button(table, "Guest Fighter").click()
    button(table, "Guest Thief").click()
    page = visit("/rulings", **PHONE)
    tap(button(page, "Rule"))
    tap(button(page, "One point more for side B"))
    page.get_by_label("Note").fill("Rhymed")
    tap(button(page, "Add to the scores"))
    expect(page.locator("#under-way")).to_contain_text("+1 for Guest Thief")
    for piece in ("item potion in tray A", "blue chip in tray A", "blue chip in tray B"):
        button(table, piece).click()
    expect(page.locator("#finished .sum")).to_contain_text(["3 Drink", "1 ruling"])
