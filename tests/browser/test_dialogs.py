"""A browser sends a dialog's close event with its next frame, which on a busy phone comes late."""

from playwright.sync_api import expect

from tests.support.pages import SlowLink, await_replies

HOLD_CLOSE_EVENTS = """() => {
  const held = [];
  const hold = (event) => (held.push(event.target), event.stopImmediatePropagation());
  addEventListener("close", hold, true);
  window.deliverCloseEvents = () => {
    removeEventListener("close", hold, true);
    for (const dialog of held) dialog.dispatchEvent(new Event("close"));
  };
}"""


def push(within, name):
    within.get_by_role("button", name=name, exact=True).first.press("Enter")


def test_a_builder_that_was_opened_again_at_once_still_shuts_on_its_reply(hub, visit):
    page = visit(f"/drafts/{hub.post('drafts')['id']}")
    page.get_by_role("radio", name="In force").check()
    builder, link = page.locator("#builder"), SlowLink(page, "**/put")
    page.evaluate(HOLD_CLOSE_EVENTS)

    push(page.locator("#in-force"), "Change")
    push(builder, "Cancel")
    push(page.locator("#in-force"), "Change")
    push(builder, "Put in the draft")
    page.evaluate("deliverCloseEvents()")
    link.let_through(1)
    await_replies(page)

    expect(page.locator(".change")).to_have_count(1)
    assert not builder.is_visible()


def test_a_question_that_was_called_off_and_asked_again_takes_the_second_answer(hub, visit):
    page = visit("/games")
    hub.post("players", {"name": "Ana", "class": "thief"})
    expect(page.locator("#new-game[data-confirm]")).to_have_count(1)
    start, question = page.locator("#new-game button"), page.locator("#confirm")
    page.evaluate(HOLD_CLOSE_EVENTS)

    start.press("Enter")
    push(question, "Cancel")
    start.press("Enter")
    page.evaluate("deliverCloseEvents()")
    assert question.is_visible()
    with page.expect_navigation():
        question.locator("[value=yes]").press("Enter")

    assert hub.get("players") == []
