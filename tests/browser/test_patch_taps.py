"""On the patch pages nothing moves under a finger, and no moderator undoes another unawares."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_patch_pages import PHONE, button, row, template
from tests.support.pages import click, tap

pytestmark = pytest.mark.long

NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}
# As in Safari, so that only the page itself can keep a row still.
NO_ANCHORING = "document.documentElement.style.overflowAnchor = 'none'"
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def tops(rows):
    rows.page.evaluate(TWO_FRAMES)
    return rows.evaluate_all("(rows) => rows.map((it) => it.getBoundingClientRect().top)")


def centre(control):
    control.evaluate("(it) => it.scrollIntoView({block: 'center', behavior: 'instant'})")
    expect(control.page.locator("[data-tapped], [data-settling]")).to_have_count(0)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= 320


def test_adding_to_a_draft_moves_nothing_and_says_so_in_view(hub, visit):
    hub.post("game/start")
    page = visit(f"/drafts/{hub.post('drafts')['id']}", **NARROW)
    page.evaluate(NO_ANCHORING)

    def add(control, rows, changes, said):
        centre(control)
        before = tops(rows)
        tap(control)
        expect(page.locator(".change")).to_have_count(changes)
        expect(page.locator("#added")).to_contain_text(said)
        expect(page.locator("#added")).to_be_in_viewport(ratio=1)
        assert tops(rows) == pytest.approx(before, abs=1)
        expect(button(page, "Publish")).to_be_in_viewport(ratio=1)
        assert fits(page)

    forms = page.locator("[data-template]")
    add(button(template(page, "refill"), "Add"), forms, 1, "gets 3")
    template(page, "refill").get_by_role("spinbutton").fill("4")
    add(button(template(page, "refill"), "Add"), forms, 1, "gets 4")
    add(button(template(page, "underdog"), "Add"), forms, 2, "Underdog")
    page.get_by_role("radio", name="In force").tap()
    add(button(row(page, "in-force", "Rage"), "Repeal"), page.locator("#in-force > *"), 3, "Rage")


@pytest.mark.parametrize("device", [NARROW, {}], ids=["phone", "laptop"])
def test_rolling_back_moves_no_entry_and_says_in_view_that_play_is_frozen(hub, visit, device):
    hub.post("game/start")
    for name in ("max-bid", "refill", "rainbow"):
        hub.post("patches", {"title": "W" * 60, "changes": [{"template": name}]})
    hub.post("game/resume")
    page = visit("/patches", **device)
    page.evaluate(NO_ANCHORING)
    entries = page.locator("#history article")
    control = button(entries.nth(1), "Roll back to this")
    centre(control)
    before = tops(entries)
    click(control)
    expect(page.get_by_text("Play is frozen")).to_be_in_viewport(ratio=1)
    expect(entries).to_have_count(5)
    assert tops(entries)[:4] == pytest.approx(before, abs=1)
    assert fits(page) or not device
    page.get_by_role("link", name="Go to the notes").click()
    expect(button(page, "Resume play")).to_be_in_viewport()


def test_two_moderators_adjust_one_rule_and_title_one_draft(hub, visit):
    path = f"drafts/{hub.post('drafts')['id']}"
    (seen,) = hub.post(f"{path}/changes", {"template": "underdog"})["changes"]
    page = visit(f"/{path}", expected="409", **NARROW)
    button(page, "Adjust").tap()
    builder = page.locator("#builder")
    builder.get_by_text("How long, and how often").tap()
    builder.get_by_label("Minutes that it lasts").fill("5")
    expect(builder.locator("output")).to_contain_text("+2 against a higher level, for 5 minutes")
    theirs = seen["rule"] | {"effect": {"effect": "bonus", "points": 4}}
    hub.post(f"{path}/changes", {"key": seen["key"], "rule": theirs})
    expect(page.locator(".change")).to_contain_text("+4")
    tap(button(builder, "Put in the draft"))
    expect(builder.locator("output")).to_contain_text("meanwhile, to “Underdog: a player scores +4")
    tap(button(builder, "Put in the draft"))
    expect(page.locator(".change")).to_contain_text("+4 against a higher level, for 5 minutes")

    title = page.get_by_label("Patch title")
    title.fill("Mine")
    hub.post(f"{path}/title", {"title": "Theirs"})
    expect(title).to_have_attribute("value", "Theirs")
    tap(button(page, "Publish"))
    expect(page.locator("#refusal")).to_contain_text("titled this draft “Theirs”")
    assert hub.get(path)["title"] == "Theirs"
    button(page, "Publish").tap()
    expect(page.locator("#notices, #history").last).to_contain_text("Patch 1: Mine")


def test_restoring_the_standard_card_game_asks_first(hub, visit):
    standard = hub.get("wiki/settings")
    page = visit("/wiki/settings", **NARROW)
    page.locator("[name='deck.block']").fill("29")
    with page.expect_navigation():
        button(page, "Save").tap()
    page.goto("/wiki/settings")
    button(page, "Restore the standard game").tap()
    expect(page.locator("#confirm")).to_contain_text("Your own settings will be lost")
    assert hub.get("wiki/settings") != standard
    with page.expect_navigation():
        page.locator("#confirm [value=yes]").tap()
    assert hub.get("wiki/settings") == standard
