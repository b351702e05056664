"""A lone teacher's first game, with phones alone, as docs/start.md tells it."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.pages import click, press, too_wide
from tests.support.processes import PASSWORD, UNHURRIED

SMALL = {"viewport": {"width": 320, "height": 640}}


def answer(teacher, way):
    teacher.get_by_role("button", name=re.compile(f"^{way}")).click()


def join(visit, name):
    phone = visit("/play", moderator=False, **SMALL)
    phone.get_by_label("Your name").fill(name)
    phone.locator("[value=fighter]").check()
    press(phone, "Join")
    expect(phone.get_by_role("heading", level=1)).to_have_text(name)
    return phone


def duel(winner, loser, name):
    press(winner, "Challenge someone")
    press(winner, f"Challenge {name}")
    press(loser, "Accept")
    for phone, color in ((winner, "red"), (loser, "blue")):
        press(phone, f"Add a {color} chip")
        press(phone, "Bid")
    expect(winner.locator("#result")).to_contain_text("You won!")


@pytest.mark.long
def test_from_the_question_to_a_duel_and_a_patch_on_one_page(hub, visit):
    hub.set_timings(**UNHURRIED)
    teacher = visit("/sign-in", moderator=False, **SMALL)
    teacher.get_by_label("Moderator password").fill(PASSWORD)
    teacher.keyboard.press("Enter")
    teacher.wait_for_url("**/room")
    assert_accessible(teacher)
    answer(teacher, "Phones alone")
    with teacher.context.expect_page() as opened:
        teacher.get_by_role("link", name="Open the projector").click()
    projector = opened.value
    ana, bo = join(visit, "Ana"), join(visit, "Bo")
    expect(teacher.locator(".step.done")).to_have_count(2)
    assert_accessible(teacher)
    assert too_wide(teacher) == []
    teacher.get_by_role("button", name="Start the game").click()
    teacher.wait_for_url("**/console")
    duel(ana, bo, "Bo")
    expect(teacher.locator("#latest")).to_contain_text("Ana")

    hub.post("complaints", {"text": "Reds are too strong"})
    expect(teacher.locator("#grievances")).to_contain_text("Reds are too strong")
    assert_accessible(teacher)
    teacher.get_by_role("button", name="Answer with a patch").click()
    click(teacher.locator("#templates").get_by_role("button", name="Add").first)
    teacher.get_by_role("button", name="Publish").click()
    teacher.wait_for_url("**/console")
    expect(projector.locator("#scene")).to_contain_text("Reds are too strong")
    press(teacher, "Resume play")

    expect(projector.locator("#join .qr")).to_be_visible()
    teacher.goto("/room")
    answer(teacher, "Paper")
    expect(projector.locator(".qr")).to_have_count(0)
    expect(projector.locator(".latest")).to_contain_text("Ana")
