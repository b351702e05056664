import pytest

from tests.support.phones import words


@pytest.fixture(autouse=True)
def refills(hub):
    hub.patch("refill")


def empty(hub, player):
    hub.post(f"players/{player.id}/awards", {"chips": -hub.sheet(player)["stash_estimate"]})


def test_only_an_empty_hand_is_refilled_and_only_once(hub, ana, a):
    assert a.sees("urgent") == ""
    assert a.is_denied("refill", chips=3) == "has_chips"
    empty(hub, ana)
    assert a.sees("urgent") == "Refill 3 chips You may refill your stash."
    assert a.is_denied("refill", chips=30) == "wrong_refill"
    a.asks("refill", chips=3)
    assert a.is_denied("refill", chips=3) == "has_chips"
    assert hub.sheet(ana)["stash_estimate"] == 3
    assert a.sees("receipts") == "Take 3 chips from the bank."
    assert "Ana took a refill of 3 chips." in words(hub.client.get("/log").text)


def test_a_refill_at_the_desk_sends_nobody_to_the_bank(hub, ana, a):
    hub.post(f"players/{ana.id}/refill")
    assert a.sees("receipts") == ""


def test_giving_a_refill_away_earns_no_other_at_once(hub, ana, a, b):
    hub.patch("trading")
    empty(hub, ana)
    a.asks("refill", chips=3)
    b.accepts(a.asks("offers/trade", to=b.id, gives={"red": 3}))
    assert "the next comes in 120 seconds" in a.sees("urgent")
    assert a.is_denied("refill", chips=3) == "refill_too_soon"
    hub.wait(120)
    a.asks("refill", chips=3)


def test_losing_it_in_a_duel_does(hub, ana, bo, a):
    empty(hub, ana)
    a.asks("refill", chips=3)
    hub.beat(bo, ana)
    empty(hub, ana)
    a.asks("refill", chips=3)


def test_with_no_tables_players_tick_off_what_they_are_owed(hub, ana, a):
    hub.post(f"players/{ana.id}/awards", {"levels": 1})
    assert a.sees("urgent") == ""
    assert a.is_denied("settle", stickers=1) == "desk_is_staffed"
    hub.client.post("/room", json={"way": "phones-and-chips"})
    assert a.sees("urgent") == "I have taken 1 sticker from the bank"
    assert a.is_denied("settle", stickers=2) == "debt_changed"
    a.asks("settle", stickers=1)
    assert a.is_denied("settle", stickers=1) == "nothing_owed"
    assert hub.get("owed") == []
