import pytest

from tests.support.phones import begin, words


@pytest.fixture
def hub(new_hub):
    new_hub.post("game/settings", {"chips": "virtual"})
    new_hub.post("game/start")
    for template in ("trading", "refill"):
        new_hub.patch(template)
    return new_hub


def stashes(hub):
    return [(*it["stash"].values(),) for it in hub.get("players")]


def test_a_trade_moves_exactly_its_colours(hub, a, b):
    b.accepts(a.asks("offers/trade", to=b.id, gives={"red": 2}, gets={"blue": 1, "white": 1}))
    hub.restart()
    assert stashes(hub) == [(1, 2, 2), (3, 0, 2)]
    assert a.sees("receipts") == "You gave Bo 2 red chips, and got 1 white chip and 1 blue chip."


def test_asking_tells_nothing_of_the_others_stash(hub, a, b):
    assert a.is_denied("offers/trade", to=b.id, gives={"blue": 2}) == "not_enough_chips"
    offer = a.asks("offers/trade", to=b.id, gets={"red": 2})
    hub.wait(1)
    assert a.sees("offers") == "Your offer to Bo 44 s You give Nothing You get RR Withdraw"
    assert b.is_denied(f"offers/{offer}/accept") == "not_enough_chips"


def test_one_chip_cannot_be_promised_to_two(hub, a, b, w):
    first = a.asks("offers/trade", to=b.id, gives={"blue": 1})
    a.accepts(w.asks("offers/trade", to=a.id, gives={"white": 1}, gets={"blue": 1}))
    assert b.is_denied(f"offers/{first}/accept") == "offer_off"
    assert stashes(hub) == [(3, 2, 0), (1, 1, 3), (1, 2, 2)]


def test_a_sealed_bid_cannot_be_traded_away(hub, a, b, w):
    offer = a.asks("offers/trade", to=w.id, gives={"red": 3})
    begin(a, b)
    a.do("bid", red=3)
    assert w.is_denied(f"offers/{offer}/accept") == "offer_off"


def test_a_refill_is_of_the_colours_chosen(hub, a, b):
    b.accepts(a.asks("offers/trade", to=b.id, gives={"red": 3, "white": 1, "blue": 1}))
    assert 'data-entry="red" value="3"' in a.get("/play/refill").text
    assert a.is_denied("refill", chips={"red": 3, "blue": 1}) == "wrong_refill"
    a.asks("refill", chips={"white": 1, "blue": 2})
    assert stashes(hub)[0] == (0, 1, 2)
    assert "Ana took a refill of 3 chips." in words(hub.client.get("/log").text)
