import sqlite3
from contextlib import closing

import pytest

from hub.core.log.log import Log
from hub.errors import CannotStart


def test_a_duel_carries_on_through_a_restart_after_every_step(hub, table, wizard, ana, thief):
    steps = [
        lambda: table.tap("a", wizard),
        lambda: table.tap("b", ana),
        lambda: table.drop("a", white=1),
        lambda: table.drop("b", red=1),
        lambda: table.wait(2),
        lambda: table.drop("a", white=1),
        lambda: table.tap("b", thief),
        lambda: table.wait(5),
        lambda: table.drop("a", blue=3),
        lambda: table.drop("b", white=1),
        lambda: table.wait(7),
    ]
    for step in steps:
        step()
        hub.restart()
    table.tick()
    (duel,) = hub.duels
    assert [it["score"] for it in duel["rounds"]] == [{"a": 3, "b": 3}, {"a": 4, "b": 2}]
    assert duel["loot"] == {"winner": 4, "loser": 2, "thief": 2}
    assert table.cues == ("win", "lose")


def test_the_whole_game_comes_back(hub, ana, bo):
    hub.patch("wins-per-level", 1)
    hub.beat(ana, bo)
    hub.post(f"duels/{hub.beat(bo, ana)['id']}/void")
    hub.patch("thief-blues", resume=False)
    before = hub.everything()
    hub.restart()
    assert hub.everything() == before


def test_the_clock_stands_still_while_the_hub_is_off(hub):
    hub.wait(600)
    hub.now += 5000
    hub.restart()
    hub.wait(60)
    assert hub.get("game")["clock_ms"] == 660_000


def test_a_reading_applied_before_a_restart_is_not_applied_after_it(hub, table, ana, bo):
    first = table.next_reading("a", passed=[ana.badge])
    table.publish("reading", first)
    table.tap("a", bo)
    old_rev = table.lights["rev"]
    hub.restart()
    table.publish("reading", first)
    assert table.health["seats"]["a"] == bo.id
    assert table.lights["rev"] > old_rev


def test_a_log_from_a_newer_version_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(CannotStart, match="newer"):
        Log(tmp_path / "new.db")


def test_a_damaged_log_is_named(hub, ana):
    hub.log.close()
    whole = hub.path.read_bytes()
    hub.path.write_bytes(whole[:8192].ljust(len(whole), b"\0"))
    with pytest.raises(CannotStart, match="put back a copy"):
        Log(hub.path)
