import pytest

from hub.games.rulecraft.forecast.habits import STAKES, study
from hub.games.rulecraft.game import Game


def habits(hub):
    return study(hub.room[Game], hub.room.clock.ms, hub.room[Game].ruleset)


def test_a_room_with_no_duels_has_the_defaults(hub, ana, bo):
    found = habits(hub)
    assert (found.duels, found.pace, found.pickpocket) == (0, pytest.approx(54), 0.15)
    assert found.colors["fighter"] == pytest.approx((9 / 11, 1 / 11, 1 / 11))


def test_a_bid_is_measured_against_the_stash_before_it(hub, ana, bo):
    for chips in (4, 2):  # The first leaves Ana with 4 and Bo with 6.
        rounds = [{"a": {"white": chips}, "b": {"blue": 1}}]
        hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": rounds})
    stakes = habits(hub).stakes
    assert stakes["fighter"][len(STAKES) :] == (2 / 4, 4 / 5)
    assert stakes["thief"][len(STAKES) :] == (1 / 6, 1 / 5)


def test_the_rooms_ways_outweigh_the_defaults_as_duels_add_up(hub, ana, bo, thief):
    for _ in range(20):
        hub.beat(bo, ana, thief=thief.id)
    found = habits(hub)
    assert found.pickpocket == pytest.approx((1 + 0.15) / 2)
    assert found.colors["thief"][0] > 0.8


def test_a_slow_room_has_a_slow_pace_and_void_duels_teach_nothing(hub, ana, bo):
    hub.post(f"duels/{hub.beat(ana, bo)['id']}/void")
    hub.wait(1800)
    found = habits(hub)
    assert (found.duels, round(found.pace)) == (0, 23)
