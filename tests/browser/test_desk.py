import pytest
from playwright.sync_api import expect

from tests.support.pages import SlowLink, await_replies, click, tap

pytestmark = pytest.mark.long

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def patch(hub, *templates):
    hub.post("patches", {"title": "Fix", "changes": [{"template": it} for it in templates]})


def button(within, name):
    return within.get_by_role("button", name=name)


def test_a_paper_duel_with_a_tie_is_recorded_once_and_undone(hub, guests, visit):
    hub.post("game/start")
    page = visit("/enter-duel", **PHONE)
    a, b, picker = page.locator("#side-a"), page.locator("#side-b"), page.locator("#picker")
    tap(button(page, "Choose side A"))
    tap(button(picker, "Guest Fighter"))
    expect(picker).to_contain_text("Who is on side B?")
    tap(button(picker, "Guest Wizard"))
    tap(button(a, "Bid a red"))
    tap(button(b, "Bid a blue"))
    tap(button(b, "Illusion: add a white"))
    tap(button(page, "Another round"))
    button(a, "Bid a red").dblclick()
    await_replies(page)
    tap(button(b, "Bid a white"))
    tap(button(page, "Pickpocket"))
    tap(button(picker, "Guest Thief"))
    expect(page.locator("#preview")).to_contain_text("Guest Thief pickpockets 2")
    expect(page.locator("#preview .sum").first).to_have_text("2 chips + 2 Rage + 1 level")
    assert hub.get("duels") == []

    button(page, "Record duel").dblclick()
    expect(page.locator("#last")).to_contain_text("Recorded")
    expect(button(page, "Choose side A")).to_be_visible()
    [duel] = hub.get("duels")
    assert (duel["winner"], duel["thief"], len(duel["rounds"])) == (guests[0], guests[2], 2)

    tap(button(page, "Undo"))
    expect(page.locator("#last")).to_contain_text("Undone")
    tap(button(page, "Take the pickpocket"))
    patch(hub, "rage-cap")
    expect(page.locator("#preview")).to_contain_text("Play is frozen")
    page.get_by_label("Played").select_option("0")
    tap(button(page, "Record duel"))
    expect(page.locator("#last")).to_contain_text("Recorded")
    assert [(it["void"], it["thief"]) for it in hub.get("duels")] == [(True, 3), (False, None)]
    expect(page.get_by_label("Played")).to_have_value("")
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_desk_follows_a_patch_without_losing_what_was_typed(hub, guests, visit):
    page = visit("/desk", **PHONE)
    page.get_by_label("Find a player").fill("anais")
    hub.post("players", {"name": "Anaïs 王", "class": "thief"})
    expect(page.locator(".person:visible")).to_contain_text(["Anaïs 王"])
    expect(page.locator(".person:visible")).to_have_count(1)
    page.get_by_role("link", name="Anaïs").tap()
    page.get_by_label("Levels").fill("2")

    patch(hub, "teams", "trading")
    page.get_by_label("Team-mate").select_option(str(guests[0]))
    tap(button(page, "Register team"))
    expect(page.locator("#sheet")).to_contain_text("With Guest Fighter")
    tap(button(page, "Award"))
    expect(page.locator(".facts dd")).to_have_text(["Thief", "3", "0", "5"])

    page.locator("[name=b]").select_option(str(guests[1]))
    page.get_by_label("Gives").fill("2")
    tap(button(page, "Record trade"))
    expect(page.locator(".facts dd").last).to_have_text("3")
    tap(button(page, "Undo"))
    expect(page.locator(".facts dd").last).to_have_text("5")


def test_a_boss_from_the_desk_is_raided_at_the_virtual_table(hub, guests, visit):
    patch(hub, "raid-boss", "illusion-any-color")
    troll = {"template": "new-class", "name": "troll"}
    hub.post("patches", {"title": "Trolls", "changes": [troll]})
    hub.post("game/start")
    page = visit("/virtual-table")
    click(button(page, "Unknown tag"))
    page.goto("/desk")
    page.get_by_label("Boss's name").fill("Ogre")
    page.get_by_label("Boss's class").select_option("troll")
    page.locator("[name=badge]").select_option(index=1)
    button(page, "Add boss").click()
    expect(page.locator("#roster")).to_contain_text("Ogre boss 10")

    page.goto("/virtual-table")
    for name in ("Ogre", "Guest Fighter", "Guest Wizard"):
        button(page.locator("#badges"), name).click()
        expect(page.locator(".sitter", has_text=name)).to_be_visible()
    expect(page.locator("#seat-b .who")).to_have_text(["Guest Fighter", "Guest Wizard"])
    for tray in "BBA":
        page.get_by_label(f"Drop a red chip in tray {tray}").click()
    expect(page.locator("#hint")).to_contain_text("any colour")
    page.get_by_label("Take this red back").first.click()
    expect(page.locator("#tray-b .slot .chip")).to_have_count(1)
    hub.post("game/timings", {"timings": {"illusion": 0.1}})
    expect(page.locator("#result")).to_contain_text("side takes back 1 red")
    assert hub.get("duels")[0]["sides"] == {"a": [4], "b": guests[:2]}


def test_a_sheet_is_drawn_though_the_room_changes_faster_than_replies_come(hub, guests, visit):
    page = visit("/desk", **PHONE)
    link = SlowLink(page, "**/desk/1")
    page.get_by_role("link", name="Guest Fighter").tap()
    for number in range(3):
        hub.post("players", {"name": f"Late {number}", "class": "thief"})
        expect(page.locator("#roster")).to_contain_text(f"Late {number}")
    link.let_through(2)  # The tap's, and the first pulse's.
    expect(page.locator("#sheet")).to_contain_text("Guest Fighter")


def test_a_slow_award_leaves_no_old_undo_and_wipes_no_typing(hub, guests, visit):
    page = visit("/desk#1", **PHONE)
    page.get_by_label("Levels").fill("1")
    tap(button(page, "Award"))
    expect(button(page, "Undo")).to_be_visible()
    link = SlowLink(page, "**/awards")
    page.get_by_label("Levels").fill("2")
    button(page, "Award").tap()
    expect(button(page, "Undo")).to_be_hidden()
    page.get_by_label("Note").fill("The next one")
    link.let_through(1)
    expect(button(page, "Undo")).to_be_visible()
    expect(page.get_by_label("Note")).to_have_value("The next one")
