"""A teacher, a projector and phones, through Caddy."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import too_wide
from tests.support.processes import PASSWORD
from tests.support.proxied import ProxiedHub

pytestmark = pytest.mark.long

PHONE = {"viewport": {"width": 320, "height": 568}}


@pytest.fixture
def hub(browser, tmp_path):
    with ProxiedHub(tmp_path) as process:
        yield process
    assert "Traceback" not in process.output


def type_code(page, code):
    page.get_by_label("Join code").fill(code)
    page.get_by_role("button", name="Go in").click()


def test_a_class_comes_in_and_a_leaked_code_is_changed(hub, visit):
    projector = visit("/projector", moderator=False, expected="502")
    projector.get_by_role("link", name="Sign in as a moderator").click()
    projector.get_by_label("Moderator password").fill(PASSWORD)
    projector.get_by_role("button", name="Sign in").click()
    shown = projector.locator("#join .join-code")
    old = shown.inner_text()

    player = visit(hub.get("game")["join_url"], moderator=False, expected="502", **PHONE)
    player.get_by_label("Your name").fill("Ana")
    player.get_by_role("radio").first.check()
    player.get_by_role("button", name="Join", exact=True).click()
    expect(projector.locator(".joined")).to_contain_text("Ana")

    onlooker = visit("/", moderator=False, expected="401", **PHONE)
    type_code(onlooker, "nope")
    expect(onlooker.get_by_role("alert")).to_contain_text("not this game's code")
    assert too_wide(onlooker) == []
    type_code(onlooker, old.lower().replace("-", " "))
    expect(onlooker.locator("main")).to_contain_text("Ana")

    teacher = projector.context.new_page()
    teacher.goto("/join-code")
    teacher.get_by_role("button", name="Change the code").click()
    teacher.get_by_role("dialog").get_by_role("button", name="Change the code").click()
    expect(teacher.locator("main .join-code")).not_to_have_text(old)
    expect(shown).to_have_text(hub.get("join-code")["join_code"])
    expect(onlooker.get_by_label("Join code")).to_be_visible()

    hub.post("players/1/rename", {"name": "Anastasia"})
    expect(player.locator("main")).to_contain_text("Anastasia")

    hub.stop()  # Caddy now answers 502, at which a browser gives a stream up.
    expect(player.locator("#lost")).to_be_visible()
    hub.start()
    expect(player.locator("#lost")).to_be_hidden()
