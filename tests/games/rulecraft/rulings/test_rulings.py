"""Rulings on a duel under way. Each holds both at a table and by phone."""

import pytest

from tests.support.items import brew, give, item_tag, potions
from tests.support.phones import Phone, begin, words


class AtTable:
    def __init__(self, hub, a, b):
        self.hub, self.table = hub, hub.table()
        self.table.seat(a, b)

    def bid(self, side, blue, potion=False):
        self.table.put(side, *self.hub.chips(blue=blue), *[item_tag(self.hub)] * potion)
        self.table.wait(2)

    def shown(self):
        return words(self.hub.client.get("/table/t1").text)


class ByPhone:
    def __init__(self, hub, a, b):
        self.phones = {"a": Phone(hub, a), "b": Phone(hub, b)}
        begin(*self.phones.values())

    def bid(self, side, blue, potion=False):
        self.phones[side].do("bid", blue=blue, items={"potion": int(potion)})

    def shown(self):
        return self.phones["a"].sees("arena")


@pytest.fixture(params=[AtTable, ByPhone])
def start(hub, request):
    return lambda a, b: request.param(hub, a, b)


def seen(hub):
    (live,) = hub.get("duels/live")
    return {it: live[it] for it in ("table", "number", "round", "version")}


def rule(hub, **ruling):
    return hub.post("rulings", seen(hub) | ruling)


def log(hub):
    return words(hub.client.get("/log").text)


def test_points_add_up_outlast_a_restart_and_show_in_the_arithmetic_and_log(hub, start, ana, bo):
    duel = start(ana, bo)
    rule(hub, a=1, b=-1)
    assert rule(hub, a=1, note=" Sang ")["live"]["ruling"]["a"] == 2
    hub.restart()
    duel.bid("a", 1)
    duel.bid("b", 3)
    (played,) = hub.duels[0]["rounds"]
    assert (played["score"], played["note"]) == ({"a": 4, "b": 3}, "Sang")
    assert {"label": "ruling", "points": 2} in played["terms"]["a"]
    assert "ruled on round 1 of" in log(hub)
    assert "(ruling: +2 for" in log(hub)


def test_points_count_in_their_own_round_only(hub, start, ana, bo):
    duel = start(ana, bo)
    rule(hub, a=1)
    for a, b in (1, 2), (1, 2):
        duel.bid("a", a)
        duel.bid("b", b)
    assert [it["score"]["a"] for it in hub.duels[0]["rounds"]] == [3, 2]


def test_a_winner_who_is_named_before_the_reveal_wins_at_it(hub, start, ana):
    duel = start(ana, hub.player("wizard"))
    assert rule(hub, declared="a")["duel"] is None
    duel.bid("a", 1)
    duel.bid("b", 3)
    (played,) = hub.duels
    assert (played["winner"], played["declared"], played["loot"]["winner"]) == (ana.id, "a", 3)


def test_in_an_illusion_window_points_show_and_a_named_winner_ends_it(hub, start, ana):
    duel = start(ana, wizard := hub.player("wizard"))
    duel.bid("a", 1)
    duel.bid("b", 1)
    rule(hub, a=7)
    assert "7 ruling" in duel.shown()
    assert rule(hub, declared="b") == {"live": None, "duel": 1}
    assert (hub.duels[0]["winner"], hub.duels[0]["rounds"][0]["score"]["a"]) == (wizard.id, 9)


def test_in_a_tie_a_named_winner_takes_only_what_was_revealed(hub, start, ana, bo):
    brew(hub)
    give(hub, ana)
    duel = start(ana, bo)
    duel.bid("a", 1)
    duel.bid("b", 1)
    before = hub.get("duels/live"), hub.client.get("/rulings").text.count("potion")
    duel.bid("a", 3, potion=True)
    assert (hub.get("duels/live"), hub.client.get("/rulings").text.count("potion")) == before
    rule(hub, declared="b", note="Stalling")
    (played,) = hub.duels
    assert (played["winner"], sum(played["loot"].values()), potions(hub, ana)) == (bo.id, 2, 1)
    assert [it["note"] for it in played["rounds"]] == ["Stalling"]
    assert "as it stands" in hub.client.get("/duels/1/amend?ruling").text


def test_a_ruling_can_be_withdrawn(hub, start, ana, bo):
    duel = start(ana, bo)
    assert hub.refusal("rulings/withdraw", seen(hub))[0] == 409
    rule(hub, declared="a")
    assert "wins at the reveal</li>" in hub.client.get("/rulings").text
    hub.post("rulings/withdraw", seen(hub))
    duel.bid("a", 1)
    duel.bid("b", 2)
    assert hub.duels[0]["winner"] == bo.id
    assert "withdrew the ruling" in log(hub)


def test_a_stale_ruling_is_refused(hub, start, ana, bo):
    duel = start(ana, bo)
    first = seen(hub) | {"a": 1}
    hub.post("rulings", first)
    assert "ruled on that duel meanwhile" in hub.refusal("rulings", first)[1]
    first["version"] = None
    duel.bid("a", 1)
    duel.bid("b", 2)
    assert hub.refusal("rulings", first) == (409, "That duel is in round 2 now; look again.")
    rule(hub, declared="a")
    start(ana, bo)
    assert "no longer under way" in hub.refusal("rulings", first)[1]


@pytest.mark.parametrize("ruling", [{}, {"note": "Hm"}, {"a": 1, "declared": "a"}, {"a": 1000}])
def test_an_unclear_or_huge_ruling_is_refused(hub, table, ana, bo, ruling):
    table.seat(ana, bo)
    rule(hub, a=1)
    assert hub.refusal("rulings", seen(hub) | ruling)[0] == 422


def test_a_table_is_lit_at_once_and_refused_while_offline(hub, table, ana, bo):
    table.play(ana, bo, {"blue": 1}, {"blue": 1})
    hub.wait(7)
    assert "offline" in hub.refusal("rulings", seen(hub) | {"declared": "b"})[1]
    table.tick()
    rule(hub, declared="b")
    assert table.cues == ("lose", "win")
    assert 'href="/duels/1/amend?ruling' in hub.client.get("/console").text
