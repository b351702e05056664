import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.pages import await_replies, click
from tests.support.processes import UNHURRIED

pytestmark = pytest.mark.long


def test_players_check_in_at_a_tray_and_are_named_and_mended_at_the_desk(hub, visit):
    hub.set_timings(**UNHURRIED, reveal=0.1)
    page = visit("/virtual-table")
    for name, bag in (("Badge 9001", "Wizard bag"), ("Badge 9002", "Thief bag")):
        page.get_by_role("button", name="Spare badge").click()
        expect(page.locator("#tray-a .cue")).to_have_text("Checking in")
        page.get_by_role("button", name=bag).click()
        expect(page.locator("#tray-a .sitter")).to_contain_text(name)

    page.goto("/people")
    assert_accessible(page)
    page.get_by_label("Name for Badge 9001", exact=True).click()
    page.keyboard.type("Sam\nSam")
    expect(page.locator("#playing bdi")).to_have_text(["Sam"])  # Or either might arrive first.
    page.keyboard.press("Enter")
    expect(page.locator("#playing bdi")).to_have_text(["Sam", "Sam (2)"])
    await_replies(page)

    page.get_by_role("link", name="Sam (2)").click()
    click(page.get_by_role("button", name="Has left"))
    expect(page.locator("#gone bdi")).to_have_text(["Sam (2)"])
    expect(page.locator("#done")).to_have_css("position", "fixed")  # In view below any list.
    click(page.get_by_role("button", name="Undo"))
    expect(page.locator("#gone")).to_have_count(0)
    click(page.get_by_role("button", name="Take away"))
    expect(page.locator("#card .held")).to_have_count(0)
    assert_accessible(page)

    page.get_by_role("button", name="Add a player").click()
    form = page.get_by_role("dialog")
    form.get_by_label("Name").fill("Zoë")
    form.get_by_label("Fighter").check()
    form.get_by_label("Badge number").fill("9002")
    form.get_by_label("Plays as a moderator").check()
    form.get_by_role("button", name="Add").click()
    expect(form).to_be_hidden()  # Until then, the page behind it takes no typing.
    page.get_by_label("Find a name").fill("zoe")
    expect(page.locator("#playing .person:visible bdi")).to_have_text(["Zoë"])
    players = [(it["class"], it["moderator"], len(it["badges"])) for it in hub.get("players")]
    assert players == [("wizard", False, 1), ("thief", False, 0), ("fighter", True, 1)]


def test_a_double_is_found_by_plain_letters_merged_and_brought_back(hub, visit):
    names = ["Émile", "Eva", "İpek", "Łukasz", "Straße", "W" * 60, "Øystein", "Øystein"]
    for name in names:
        hub.post("players", {"name": name, "class": "thief"})
    page = visit("/people", viewport={"width": 320, "height": 640})
    shown = page.locator("#playing .person:visible bdi")
    expect(shown).to_have_text([*names[:4], "Øystein", "Øystein (2)", *names[4:6]])
    for typed, found in {
        "ipek": "İpek",
        "luk": "Łukasz",
        "strass": "Straße",
        "oy 2": "Øystein (2)",
    }.items():
        page.get_by_label("Find a name").fill(typed)
        expect(shown).to_have_text([found])
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    shown.click()
    page.get_by_label("Same person as…").select_option(label="Øystein, level 1 thief")
    click(page.get_by_role("button", name="Merge"))
    expect(page.locator("#card .title")).to_have_text("Øystein")
    expect(page.get_by_role("button", name="Separate")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert_accessible(page)
    click(page.get_by_role("button", name="Undo"))
    expect(page.locator("#card .title")).to_have_text("Øystein (2)")
