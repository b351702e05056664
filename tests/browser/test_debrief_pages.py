import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.pages import press

PHONE = {"viewport": {"width": 390, "height": 844}}


@pytest.mark.long
def test_from_the_bell_to_the_saved_story_to_the_next_game(browser, hub, guests, visit, tmp_path):
    hub.post("game/start")
    hub.post("patches", {"title": "Stop Guest Thief", "changes": [{"template": "max-bid"}]})
    page, phone = visit("/debrief"), visit("/poll", moderator=False, **PHONE)
    hub.post("game/end")
    expect(page.locator(".champions")).to_contain_text("Guest Wizard")
    page.get_by_label("Hide names").check()

    press(phone, "Unhappy")
    expect(page.locator(".tally")).to_contain_text("0 of 1")
    phone.get_by_role("button", name="Loved it").click()
    expect(page.locator(".tally")).to_contain_text("1 of 1")
    expect(phone.get_by_role("button", pressed=True)).to_have_text("Loved it")
    assert_accessible(phone)
    assert_accessible(page)

    with page.expect_download() as download:
        page.get_by_role("button", name="Save the debrief").click()
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    assert "Guest" not in file.read_text(encoding="utf-8")
    with browser.new_context(offline=True) as elsewhere:
        requests, complaints = [], []
        elsewhere.on("request", lambda it: requests.append(it.url))
        elsewhere.on("console", lambda it: complaints.append(it.text))  # As of a blocked request.
        saved = elsewhere.new_page()
        saved.goto(file.as_uri())
        expect(saved.locator(".champions")).to_contain_text("Player 2")
        expect(saved.locator(".chart").first).to_have_css("display", "block")
        assert (requests, complaints) == ([file.as_uri()], [])
        assert_accessible(saved)

    page.get_by_role("link", name="Next: a new game").click()
    page.get_by_label("Archive it as").fill("Period 3")
    press(page, "Start a new game")
    expect(phone.get_by_text("Nothing to judge yet")).to_be_visible()
    expect(page.get_by_role("group", name="Period 3")).to_be_visible()
    expect(page.get_by_text("You had typed this")).to_be_hidden()
    page.get_by_role("group", name="Period 3").get_by_role("button", name="Delete").click()
    assert_accessible(page)
    assert len(hub.get("games")) == 2
    page.locator("#confirm").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("No past games")).to_be_visible()
