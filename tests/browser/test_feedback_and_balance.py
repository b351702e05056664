import pytest
from playwright.sync_api import expect

from tests.support.pages import await_replies, press

pytestmark = pytest.mark.long

PHONE = {"viewport": {"width": 390, "height": 800}}


def test_a_complaint_goes_from_phone_to_board_to_patch(hub, visit):
    phone, console = visit("/feedback", moderator=False, **PHONE), visit("/complaints", **PHONE)
    field = phone.get_by_label("Your complaint")
    field.fill("Thieves are weak")
    field.press("Enter")
    expect(phone.locator("#own")).to_contain_text("Waiting for a moderator")
    await_replies(phone)
    field.fill("Half typed")

    press(console, "Reject")
    expect(phone.locator("#own")).to_contain_text("Not put on the board")
    press(console, "Undo")
    press(console, "Approve")
    phone.get_by_role("button", name="Upvote, 0 votes").click()
    expect(phone.get_by_role("button", name="Upvote, 1 vote", pressed=True)).to_be_visible()

    hub.post("patches", {"title": "Blues", "changes": [{"template": "thief-blues"}]})
    console.get_by_role("button", name="Already patched").click()
    hub.post("patches", {"title": "Caps", "changes": [{"template": "max-bid"}], "emergency": True})
    expect(console.locator("dialog:modal")).to_contain_text("Patch 2: Caps")  # It has stayed open.
    press(console, "Patch 1: Blues")
    expect(phone.locator("#own")).to_contain_text("Answered by patch 1: Blues")
    expect(field).to_have_value("Half typed")

    press(console, "Unlink")
    console.get_by_role("button", name="Answer with a patch").click()
    expect(console).to_have_url("/drafts/1")


def test_a_teacher_hides_the_balance_and_shows_it_again(hub, guests, visit):
    page = visit("/balance", **PHONE)
    expect(page.locator(".chart")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Hide until the debrief")
    expect(page.locator(".chart")).to_have_count(0)
    page.get_by_role("button", name="Show them now").click()
    expect(page.get_by_role("heading", name="The moderators are winning")).to_be_visible()


def test_long_complaints_fit_a_small_phone_and_a_late_verdict_is_refused(hub, visit):
    hub.post("drafts", {"title": "W" * 40})
    hub.post("patches", {"title": "W" * 40, "changes": [{"template": "refill"}]})
    for _ in range(5):
        hub.post("complaints", {"text": "W" * 200})
    for route in ("1/reopen", "2/reject", "3/answer"):
        hub.post(f"complaints/{route}")
    hub.post("complaints/4/link", {"patch": 1})
    page = visit("/complaints", expected="409", viewport={"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    def approve_first(route):
        hub.post("complaints/1/approve")
        route.continue_()

    page.route("**/complaints/1/reject", approve_first)
    page.get_by_role("button", name="Reject", exact=True).click()
    expect(page.locator("#refusal")).to_contain_text("Another moderator has just approved")
    assert page.locator("#refusal").evaluate("it => it.scrollWidth <= it.clientWidth")
