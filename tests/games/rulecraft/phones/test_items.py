"""Items played with a bid by phone."""

import pytest

from tests.support.items import brew, give, potions
from tests.support.phones import Phone, begin


@pytest.fixture
def phones(hub, ana, bo):
    brew(hub)
    give(hub, ana, 2)
    one, other = Phone(hub, ana), Phone(hub, bo)
    begin(one, other)
    return one, other


def test_only_an_owner_is_offered_an_item(phones):
    one, other = phones
    assert "Play potion you have 2" in one.sees("arena")
    assert "potion" not in other.sees("arena")
    assert "only 0 of the item potion" in other.refusal("bid", blue=1, items={"potion": 1})
    assert "no item wand" in one.refusal("bid", blue=1, items={"wand": 1})
    assert "at least one chip" in one.refusal("bid", items={"potion": 1})


def test_an_item_is_secret_until_the_reveal_and_outlasts_a_restart(hub, ana, phones):
    one, other = phones
    before = hub.client.get("/log").text.count("potion")
    one.do("bid", blue=1, items={"potion": 1})
    hub.restart()
    assert "With potion" in one.sees("arena")
    assert "potion" not in other.sees("arena")
    assert (hub.client.get("/log").text.count("potion"), potions(hub, ana)) == (before, 2)
    other.do("bid", blue=2)
    assert (hub.duels[0]["rounds"][0]["score"], potions(hub, ana)) == ({"a": 5, "b": 3}, 1)


def test_one_played_in_a_tie_is_gone_for_the_next_round(phones):
    one, other = phones
    one.do("bid", blue=1, items={"potion": 1})
    other.do("bid", blue=4)
    assert "you have 1" in one.sees("arena")
    assert "only 1" in one.refusal("bid", blue=1, items={"potion": 2})


def test_one_that_is_lost_since_the_bid_does_nothing(hub, ana, bo, phones):
    one, other = phones
    one.do("bid", blue=1, items={"potion": 1})
    give(hub, ana, -2)
    other.do("bid", blue=2)
    (duel,) = hub.duels
    assert duel["winner"] == bo.id
    assert duel["rounds"][0]["unplayed"]["a"] == [{"item": "potion", "why": "not-owned"}]
