"""A duel, a patch and a card turn in the two engines that are not Chromium."""

import pytest

from tests.support.processes import UNHURRIED, HubProcess
from tests.support.programs import tuned_hub, wait_for

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def window(request):
    """Selenium is imported late, since only these tests need it."""
    from tests.peers import browsers

    with browsers.opened(request.param) as driver:
        yield lambda url: browsers.Window(driver, url)


@pytest.fixture
def hub(tmp_path):
    quick_bots = tuned_hub(
        tmp_path, "from hub.games.wiki.phones import dealer", "dealer.PACE_S = 0"
    )
    with HubProcess(tmp_path, program=quick_bots) as process:
        yield process
    assert "Traceback" not in process.output


@pytest.fixture
def page(window, hub):
    return window(hub.url)


def test_a_duel(hub, page):
    hub.set_timings(**UNHURRIED, reveal=0.1)
    ana = hub.post("players", {"name": "Ana", "class": "fighter"})["id"]
    hub.post("players", {"name": "Bo", "class": "thief"})
    hub.post("game/start")
    page.sign_in()
    page.goto("/virtual-table")
    for name, tray in [("Ana", "a"), ("Bo", "b")]:
        page.click("[data-piece=badge]", name)
        page.find(f"#tray-{tray} .sitter", name)
    for tray, color in [("a", "red"), ("a", "red"), ("b", "blue")]:
        page.click(f"#tray-{tray} .rack [data-color={color}]")

    page.find("#tray-a .cue", "Wins")
    page.find("#result .won", "2 chips")
    assert [it["winner"] for it in hub.get("duels")] == [ana]


def test_a_patch(hub, page):
    hub.post("game/start")
    page.sign_in()
    page.goto("/patches")
    page.click("button", "New patch")
    page.click("label", "Thieves")
    page.click("[data-template=thief-blues] button", "Add")
    page.find("#changes .change", "blue counts 2")
    page.click("#publish button", "Publish")

    wait_for(lambda: hub.get("standings")["patch"] == 1, "the patch")
    page.click("button", "Resume play")
    wait_for(lambda: hub.get("game")["phase"] == "running", "play to resume")
    page.goto("/rules")
    page.find("main", "Shadow: a thief's blue counts 2.")


def test_a_card_turn(hub, page):
    deck = dict.fromkeys(hub.get("wiki/settings")["deck"], 0) | {"block": 60}
    hub.post("wiki/settings", {"deck": deck, "answer_s": 300})
    page.goto(f"/wiki/{hub.post('wiki/games')['number']}")
    page.find("[name=name]").send_keys("Ana")
    page.click("button", "Join")
    for seats in (2, 3, 4):
        page.click("button", "Add a bot")
        page.find(f".seat:nth-child({seats})")
    page.click("button", "Deal")

    def is_my_turn():
        if page.shown(".mine.threat"):  # The deck has nothing with which to answer a bot.
            page.click(".doing button")
        return page.shown(".mine:not(.threat)")

    def points_of_the_bots():
        return sum(it["points"] for it in hub.get("wiki/games")[0]["seats"] if it["bot"])

    wait_for(is_my_turn, "Ana's turn")
    before = points_of_the_bots()
    page.click(".pick.playable")
    page.click("dialog[open] button", "Put it back")
    page.click(".pick.playable")
    page.click("dialog[open] .target")
    wait_for(lambda: points_of_the_bots() == before - 1, "a bot to lose a point")
    page.find(".pick.idle")  # There is one attack a turn.
