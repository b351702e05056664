import pytest
from playwright.sync_api import expect

from hub.games.wiki.rules.cards import CAST
from tests.support.accessibility import assert_accessible
from tests.support.programs import wait_for

LONG_NAMES = ("山田太郎" * 15, "W" * 60, "عبد الرحمن" * 6)


def assert_nothing_is_hidden(screen):
    screen.set_viewport_size({"width": 1366, "height": 768})
    story, order, next_tap, seats = (
        screen.locator(it).first.bounding_box()
        for it in (".orders", ".orders li", ".tap-next", ".seats")
    )
    assert order["y"] >= story["y"] - 1
    assert next_tap["y"] + next_tap["height"] <= seats["y"] + 1
    assert_fits_a_phone(screen)


def assert_fits_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 844})
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.long
def test_the_virtual_table_plays_cards_and_its_screen_follows_it(hub, visit):
    players = [hub.post("players", {"name": it, "class": "thief"})["id"] for it in LONG_NAMES]
    hub.post("wiki/settings", {"answer_s": 600})
    page = visit("/virtual-table/cards")
    screen = visit("/table/virtual", moderator=False)
    wait_for(lambda: hub.get("tables"), "the virtual table's node")
    page.get_by_role("button", name="Play cards here").click()
    expect(screen.locator(".tap-next")).to_contain_text("tap the first badge")

    def tap(*pieces):
        for piece in pieces:
            found = f"[data-piece=seat][data-seat='{piece}']" if isinstance(piece, int) else piece
            with page.expect_response("**/virtual-table/*"):
                page.locator(found).click()

    badges = [*(f"[data-player='{it}']" for it in players), "text=Spare badge"]
    for badge, role in zip(badges, CAST[:4], strict=True):
        tap(badge, f"[data-role={role}]")
    tap(0, ".deck [data-card=developers]", 0, ".deck [data-card=hack_account]", 0)
    tap(".seats [data-card=developers]", ".deck [data-card=block]", 0)
    expect(page.locator(".tray .cue")).to_have_text(["Answer", "Answer"])
    expect(screen.locator(".tap-next")).to_contain_text("Tap Unblock")
    timer = screen.get_by_role("timer")
    expect(timer).not_to_have_text(timer.inner_text())
    tap("text=Referee tag", ".deck [data-card=rfa]")
    expect(screen.locator(".tap-next .bad")).to_contain_text("Block still needs its target")
    assert [it["in_play"] for it in hub.get("wiki/games")[0]["seats"]] == [[]] * 4
    tap(0, ".deck [data-card=rfa]")
    expect(screen.locator(".tap-next .bad")).to_contain_text("Only Unblock answers this")
    assert_accessible(page)
    assert_accessible(screen)
    assert_nothing_is_hidden(screen)

    page.goto("/wiki")
    assert_fits_a_phone(page)
    page.get_by_role("button", name="Back to Rulecraft").click()
    page.locator("#confirm").get_by_role("button", name="Back to Rulecraft").click()
    expect(screen.get_by_role("heading", name="This table is free")).to_be_visible()
