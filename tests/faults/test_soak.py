"""A short soak on each broker, and proof that its witness can object."""

import pytest

from hub.games.rulecraft.game import Game
from tests.faults import script, witness
from tests.faults.phone_soak import phone_soak
from tests.faults.soak import soak


@pytest.mark.long
@pytest.mark.parametrize(("broker", "tables", "kinds"), [("mosquitto", 2, 12), ("embedded", 1, 3)])
def test_every_duel_is_scored_once_through_faults(tmp_path, broker, tables, kinds):
    report = soak(tmp_path, 24, kinds, 2, tables, broker, longest_s=0.6)
    assert report.wrong == []
    assert len(report.faults) == kinds
    assert sum(wins for _, wins, _ in report.sheets.values()) == 24


@pytest.mark.slow
@pytest.mark.timeout(1200)
@pytest.mark.parametrize("broker", ["embedded", "mosquitto"])
def test_a_longer_soak(tmp_path, broker):
    assert soak(tmp_path, 200, 24, 1, 4, broker).wrong == []


@pytest.mark.long
def test_phones_lose_no_virtual_chip_through_faults(tmp_path):
    wrong, struck = phone_soak(tmp_path, 24, 5, 1, pairs=4, longest_s=0.3)
    assert wrong == []
    assert struck["hub killed"]


def play(hub, lines):
    table = hub.table()
    for line in lines:
        first, *rest = line.split()
        table.wait(int(*rest)) if first == "wait" else table.put(first, *rest)
    return table


@pytest.mark.parametrize(("times", "objections"), [(0, 1), (1, 0), (2, 1)])
def test_the_witness_sees_a_reading_that_was_lost_or_applied_twice(new_hub, times, objections):
    script.set_up(new_hub)
    duels = script.duels(1, "t1", 60)
    lines = [line for duel in duels for line in duel.lines]
    at = lines.index(script.UNTIL_REVEAL) + 1
    table = play(new_hub, [*lines[:at], *[lines[at]] * times, *lines[at + 1 :]])
    assert len([*witness.wrong_duels({"t1": duels}, new_hub.duels)]) == objections

    stored = {("t1", table.boot): table.seq + 1 - times}
    assert len([*witness.wrong_cursors(new_hub.path, stored)]) == objections


def test_the_recount_sees_standings_that_left_the_log(new_hub):
    script.set_up(new_hub)
    play(new_hub, [line for duel in script.duels(1, "t1", 80) for line in duel.lines])
    recount = witness.recount(new_hub.path)
    assert max(level for level, _, _ in recount.values()) > 1
    assert witness.sheets(new_hub.get("players")) == recount
    new_hub.room[Game].player(1).wins += 1
    assert witness.sheets(new_hub.get("players")) != recount


def test_the_count_of_counters_sees_a_potion_that_was_not_spent(new_hub):
    script.set_up(new_hub)
    duels = script.duels(1, "t1", 20)
    play(new_hub, [line for duel in duels for line in duel.lines])
    seen, drunk = (new_hub.get("players"), new_hub.duels), [it for d in duels for it in d.drunk]
    assert [*witness.wrong_counters(*seen, drunk)] == []
    assert len([*witness.wrong_counters(*seen, drunk[1:])]) == 1
