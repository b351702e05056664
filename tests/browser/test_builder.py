import pytest
from playwright.sync_api import expect

from tests.support.pages import tap

NARROW = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
FOCUS_IS_CLEAR = """() => !document.activeElement.closest("#builder-form") ||
  document.activeElement.getBoundingClientRect().bottom <=
  document.querySelector("#builder footer").getBoundingClientRect().top + 1"""


@pytest.mark.long
def test_a_rule_and_its_counter_are_built_on_a_phone_and_tried_on_a_duel(hub, guests, visit):
    hub.post("game/start")
    rounds = [{"a": {"red": 2}, "b": {"red": 1}}]
    hub.post("duels", {"a": guests[0], "b": guests[1], "rounds": rounds})
    page = visit(f"/drafts/{hub.post('drafts')['id']}", **NARROW)
    builder, says = page.locator("#builder"), page.locator("#builder output")
    page.get_by_role("button", name="Build a rule").tap()
    builder.get_by_role("button", name="You lose a duel").tap()
    builder.get_by_label("Add an action").select_option(label="A new counter or item…")
    builder.get_by_label("The counter's name").press_sequentially("grudge")
    builder.get_by_label("Number", exact=True).fill("2")
    expect(says).to_contain_text("grudge")
    expect(builder.get_by_label("Add an action")).to_have_value("")

    builder.get_by_role("button", name="Remove this action").tap()
    expect(says).to_contain_text("Choose what changes")
    builder.get_by_role("button", name="Undo").tap()
    expect(builder.get_by_label("The counter's name")).to_have_value("grudge")
    assert builder.evaluate("it => it.scrollWidth <= it.clientWidth")
    tap(builder.get_by_role("button", name="Put in the draft"))

    expect(page.locator(".change")).to_have_count(2)
    page.get_by_text("It would have changed the last duel.").tap()
    expect(page.get_by_text("For Guest Wizard: +2 grudge.")).to_be_visible()

    tap(page.get_by_role("button", name="Adjust").last)
    expect(says).to_contain_text("when you lose")
    expect(builder.get_by_label("Number", exact=True)).to_have_value("2")
    for _ in range(14):
        page.keyboard.press("Tab")
        assert page.evaluate(FOCUS_IS_CLEAR)


@pytest.mark.long
def test_a_rule_goes_into_a_new_draft_if_its_own_is_published_meanwhile(hub, visit):
    hub.post("drafts")
    hub.post("drafts/1/changes", {"template": "refill"})
    page = visit("/drafts/1", **NARROW)
    builder = page.locator("#builder")
    page.get_by_role("button", name="Build a rule").tap()
    builder.get_by_role("button", name="You lose a duel").tap()
    builder.get_by_label("Add an action").select_option(label="A new counter or item…")
    hub.post("drafts/1/publish")
    expect(page.get_by_role("button", name="Build a rule", include_hidden=True)).to_be_hidden()
    builder.get_by_label("The counter's name").fill("grudge")
    expect(builder.locator("output")).to_contain_text("grudge")
    builder.get_by_role("button", name="Put in the draft").tap()
    page.wait_for_url("**/drafts/2")
    expect(page.locator(".change")).to_have_count(2)
    assert len(hub.get("drafts/1")["changes"]) == 1
