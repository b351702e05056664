from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.pages import click, press, too_wide

PHONE = {"viewport": {"width": 320, "height": 640}}


def look(page):
    assert too_wide(page) == []
    assert_accessible(page)


@pytest.mark.long
def test_a_student_drafts_is_trusted_to_publish_and_loses_the_role(hub, visit):
    hub.post("game/start")
    hub.post("complaints", {"text": "Bids are too big"})
    teacher = visit("/students", **PHONE)
    teacher.get_by_label("The student's name").fill("Ana")
    press(teacher, "Show their code")
    link = teacher.locator("#code a").get_attribute("href")
    look(teacher)

    ana = visit(urlsplit(link).path, moderator=False, expected="401", **PHONE)
    look(ana)
    ana.get_by_role("button", name="Yes, sign in").dblclick()
    expect(ana.get_by_text("Bids are too big")).to_be_visible()
    expect(teacher.locator("#code")).to_be_hidden()
    look(ana)
    press(ana, "Answer with a patch")
    expect(ana.get_by_role("button", name="Hand it in")).to_be_disabled()
    hub.post("drafts/1/changes", {"template": "max-bid", "value": 4})
    press(ana, "Hand it in")
    expect(ana.get_by_text("The teacher has it.")).to_be_visible()
    look(ana)

    console = visit("/console")
    expect(console.get_by_text("Ana has handed in a draft")).to_be_visible()
    look(console)
    click(console.get_by_role("link", name="Read and publish"))
    expect(console.get_by_text("Handed in by Ana")).to_be_visible()

    press(teacher, "Allow publishing: Ana")
    press(ana, "Publish")
    press(ana, "Resume play")
    assert hub.get("game")["patch"] == 1
    look(ana)
    look(teacher)

    press(teacher, "Take the role away: Ana")
    expect(ana.get_by_text("You are no longer a student moderator.")).to_be_visible()
    look(ana)
