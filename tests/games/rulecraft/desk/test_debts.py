"""A stash that the records put below zero."""

import pytest

from tests.support.screens import words


def stash(hub, player):
    sheet = hub.sheet(player)
    return sheet["stash_estimate"], sheet["stash_debt"]


@pytest.fixture
def short(hub, bo):
    hub.post(f"players/{bo.id}/awards", {"chips": -7})
    return bo


def test_a_debt_shows_in_the_api_and_at_the_desk(hub, ana, short):
    assert (stash(hub, ana), stash(hub, short)) == ((5, 0), (0, 2))
    assert "2 below zero" in words(hub.client.get("/desk").text)
    assert "2 chips below zero" in hub.client.get(f"/desk/{short.id}").json["parts"]["sheet"]


@pytest.mark.parametrize("gift", ["award", "refill", "trade"])
def test_a_gift_shows_in_full_and_clears_it(hub, ana, short, gift):
    hub.patch("refill")
    hub.patch("trading")
    if gift == "trade":
        hub.post("trades", {"a": ana.id, "b": short.id, "a_gives": 3})
    else:
        hub.post(f"players/{short.id}/{'awards' if gift == 'award' else gift}", {"chips": 3})
    assert stash(hub, short) == (3, 0)
    hub.post(f"duels/{hub.beat(ana, short)['id']}/void")
    hub.restart()
    assert stash(hub, short) == (3, 0)


def test_undoing_a_penalty_or_a_trade_makes_no_chips(hub, ana, short):
    hub.post(f"players/{short.id}/awards", {"chips": 7, "undo": True})
    assert stash(hub, short) == (5, 0)
    hub.patch("trading")
    hub.post("trades", {"a": short.id, "b": ana.id, "a_gives": 9})
    hub.post("trades", {"a": short.id, "b": ana.id, "b_gives": 9, "undo": True})
    assert stash(hub, short) == stash(hub, ana) == (5, 0)
