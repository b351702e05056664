import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.pages import await_replies, press
from tests.support.programs import wait_for

PHONE = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce"}
TUNING = [
    "from hub.games.wiki.phones import dealer",
    "from tests.support.seeded import seed_card_games",
    "dealer.PACE_S = 0",
    "seed_card_games()",
]


def make_a_move(page):
    """Attack the first target if possible; or else pass or end the turn; or else discard."""
    step = page.locator(".mine").get_attribute("data-step")
    attack = page.locator("li:has(#hand-block .target) .pick")
    if not attack.count() and page.locator(".doing button").count():
        page.locator(".doing button").click()
    else:
        (attack if attack.count() else page.locator(".pick.playable").first).click()
        page.locator("dialog[open] [data-post]").first.click()
    expect(page.locator(f".mine[data-step='{step}']")).to_have_count(0)
    await_replies(page)


@pytest.mark.long
def test_two_phones_and_two_bots_play_to_the_end(hub, visit):
    # With nothing to stop an attack, the game is short.
    others = dict.fromkeys(hub.get("wiki/settings")["deck"], 0)
    hub.post("wiki/settings", {"deck": others | {"block": 40}})
    moderator = visit("/wiki/settings")
    moderator.get_by_label("Block", exact=True).fill("60")
    moderator.get_by_label("Seconds to answer").fill("300")
    expect(moderator.locator("#deck-size")).to_have_text("60")
    press(moderator, "Save")
    press(moderator, "Open a game on phones")
    expect(moderator.get_by_alt_text("QR code of game 1")).to_be_visible()
    assert hub.get("wiki/settings")["answer_s"] == 300

    ana, bo = phones = [visit("/wiki/1", moderator=False, **PHONE) for _ in range(2)]
    bo.get_by_label("Your name").fill("Bo")  # Half typed while somebody else joins.
    ana.get_by_label("Your name").fill("Ana")
    press(ana, "Join")
    expect(bo.locator(".seat")).to_have_count(1)
    press(bo, "Join")
    for seats in (3, 4):
        press(bo, "Add a bot")
        expect(bo.locator(".seat")).to_have_count(seats)
    press(bo, "Deal")

    expect(ana.locator("#role .wiki-card")).to_be_hidden()
    ana.get_by_text("Your role").click()
    expect(ana.locator("#role .wiki-card")).to_be_visible()
    ana.reload()

    def next_up():
        return next((it for it in phones if it.locator(".mine, .verdict").count()), None)

    assert_accessible(wait_for(next_up, "a phone to be asked"))
    assert_accessible(moderator)
    moderator.goto("/wiki/1/screen")
    while (page := wait_for(next_up, "a phone to be asked")).locator(".mine").count():
        make_a_move(page)

    for page in (ana, bo, moderator):
        expect(page.locator(".seat .wiki-tag")).to_have_count(4)
        expect(page.locator(".seat.won").first).to_be_visible()
    assert_accessible(moderator)
    for page in phones:
        press(page, "Play again")
        expect(page.get_by_role("heading", level=1)).to_have_text("Wiki game 2")
    expect(ana.locator(".seat")).to_have_count(4)
    expect(moderator.get_by_role("heading", level=1)).to_have_text("Wiki game 2")
