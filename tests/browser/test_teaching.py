"""The slides, announcements and a long list of rules, on projectors of every size."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_screens import IN_VIEW, assert_fits_every_screen
from tests.support.pages import press
from tests.support.triggers import add, trigger

LONGEST = "Bring all the chips back to the desk before you go. " * 3


@pytest.mark.long
def test_a_clicker_steps_through_legible_slides_beside_the_code(hub, visit):
    page = visit("/projector", reduced_motion="reduce")
    hub.post("announcements", {"text": LONGEST})
    expect(page.get_by_label("Announcements")).to_be_visible()
    assert_fits_every_screen(page)
    hub.post("announcements/take-down", {})
    press(page, "How to play")
    for number in range(1, 11):
        expect(page.locator(".place")).to_have_text(f"{number} of 10")
        expect(page.locator("#join .qr")).to_be_in_viewport(ratio=1)
        lists = page.locator(".slide [data-pages]")
        assert lists.evaluate_all("(all) => all.every((it) => it.scrollWidth <= it.clientWidth)")
        if number in (2, 8, 9):
            assert_fits_every_screen(page)
        page.keyboard.press("PageDown")
    expect(page.get_by_text("Be the first")).to_be_visible()


@pytest.mark.long
def test_each_of_many_rules_is_shown_whole_and_an_announcement_fits_above(hub, visit, guests):
    deeds = add(2, "chips"), add(1, "places"), add(1, "chips", "poorest")
    when = [[{"my": "level"}, "<", {"their": "level"}], [{"my": "wins"}, ">", 3]]
    rules = [trigger(f"Tournament {n}", "win", *deeds, when=when, uses=3) for n in range(4)]
    changes = [{"template": it["id"]} for it in hub.get("patch-templates")[:12]]
    hub.post("patches", {"title": "Many", "changes": [*changes, *({"rule": it} for it in rules)]})
    hub.post("game/start")
    page = visit("/rules", moderator=False, reduced_motion="reduce")
    page.clock.install()
    for width, height in ((1024, 768), (1920, 1080)):
        page.set_viewport_size({"width": width, "height": height})
        page.goto("/projector")
        pages, seen = page.locator(".in-force [data-page*='/']").get_attribute("data-page"), []
        for _ in range(int(pages.partition("/")[2])):
            seen += page.locator(".in-force ul").evaluate(IN_VIEW)
            page.clock.fast_forward(25_000)
        assert len(seen) == len({*seen}) == len(hub.get("rules")["rules"]) > 20

    console = visit("/console")
    console.get_by_label("Announcement").fill(LONGEST)
    press(console, "Announce")
    expect(page.get_by_label("Announcements")).to_contain_text("Bring all")
    assert_fits_every_screen(page)
    hub.post("game/end")
    hub.post("announcements", {"text": LONGEST})
    expect(page.locator(".announcements ~ .bell")).to_be_attached()
    assert_fits_every_screen(page)
    press(console, "Take down")
    expect(page.get_by_label("Announcements")).to_be_hidden()
