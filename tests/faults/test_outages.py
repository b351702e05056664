"""Full disks, a long absence and a name used twice, with real processes."""

import resource
from contextlib import contextmanager

import psutil
import pytest

from tests.faults import script, witness
from tests.faults.script import badge, chip
from tests.faults.venue import Venue
from tests.support.programs import wait_for

FIGHTER, THIEF = 1, 3
# Two reds score 5 and three blues 4, until a patch doubles a thief's blues.
BIDS = [
    f"a {badge(FIGHTER)} {chip('red', 0)} {chip('red', 1)}",
    f"b {badge(THIEF)} {chip('blue', 0)} {chip('blue', 1)} {chip('blue', 2)}",
]
DUEL = [*BIDS, script.UNTIL_JUDGED]


@pytest.fixture
def venue(tmp_path):
    with Venue(tmp_path) as venue:
        script.set_up(venue.hub)
        yield venue


@pytest.fixture
def table(venue):
    table = venue.table("t1")
    table.shows("idle", "idle")
    return table


def scores(venue, how_many):
    duels = wait_for(lambda: len(duels := venue.hub.get("duels")) >= how_many and duels)
    return [tuple(it["rounds"][0]["score"].values()) for it in duels]


def alerts(venue):
    return [it["text"] for it in venue.hub.get("alerts")]


def problems(venue):
    return {it["check"] for it in venue.hub.get("readiness")["problems"]}


def held(table):
    readings = table.on_disk("SELECT reading FROM readings")
    return [it["passed"][0] for it in readings if it["passed"]]


@contextmanager
def full_disk(process):
    """No write gets past a file's first 8 KB, which leaves room for the process's output."""
    process, limit = psutil.Process(process.pid), resource.RLIMIT_FSIZE
    before = process.rlimit(limit)
    process.rlimit(limit, (8192, before[1]))
    yield
    process.rlimit(limit, before)


def test_full_disks_are_named_hold_back_acks_and_lose_nothing(venue, table):
    def applied():
        return witness.query(venue.log_file, "SELECT seq FROM cursors")

    wait_for(lambda: applied() == [(1,)] and table.link.acked == 1)
    with full_disk(venue.hub.process):
        table.feed(*DUEL)
        wait_for(lambda: "disk" in problems(venue))
        assert "could not write its log" in venue.console
        venue.kill_embedded_broker()
        wait_for(lambda: len(held(table)) == 2)
        assert (applied(), venue.hub.get("duels")) == ([(1,)], [])
        assert table.link.acked == 1
    assert scores(venue, 1) == [(5, 4)]
    assert "disk" not in problems(venue)
    assert "could not write its log" in venue.output
    assert "can write its log again" in venue.output

    table.shows("win", "lose")
    with full_disk(table.node.process):
        table.feed(*DUEL)
        (alert,) = wait_for(lambda: alerts(venue))
        assert alert.startswith("Table t1 cannot write to its disk")
        table.shows("offline", "offline")
        assert (applied(), [*table.link.highest.values()]) == ([(3,)], [3])
    assert scores(venue, 2) == [(5, 4)] * 2
    wait_for(lambda: not alerts(venue))
    assert table.output.count("Cannot write to") == 1
    assert "Traceback" not in venue.output + table.output


@pytest.mark.long
def test_ten_minutes_of_duels_and_a_reboot_are_scored_on_the_rules_last_heard(venue, table):
    venue.hub.kill()
    for played in (1, 2):
        table.clock.jump(monotonic=300)
        table.feed(*DUEL)
        wait_for(lambda: len(held(table)) == 2 * played)  # noqa: B023
    # No reading follows the second duel in this boot, so only the mark says that it ended.
    marks = "SELECT mark FROM clock_mark"
    wait_for(lambda: any(it["t_ms"] > 9_000_000 for it in table.on_disk(marks)))
    table.node.stop()
    table.link.fault("cut")
    table.start()
    table.feed(f"wait {script.TIMINGS['result_hold']}", *DUEL)
    wait_for(lambda: len(held(table)) == 6)
    table.clock.jump(monotonic=10)

    venue.restart_hub()
    venue.hub.post("patches", {"title": "Blues", "changes": [{"template": "thief-blues"}]})
    table.link.mend()
    assert scores(venue, 3) == [(5, 4)] * 3
    assert {(it["late"], it["patch"]) for it in venue.hub.get("duels")} == {(True, 1)}
    table.shows("win", "lose")
    assert alerts(venue) == []


def test_a_second_node_with_the_name_is_told_and_stays_out_of_the_duel(venue, table):
    table.feed(BIDS[0])
    table.shows("seated", "idle")
    twin = venue.table("t1", folder="twin")
    twin.feed(f"b {badge(2)} {chip('white', 0)}")
    twin.shows("name_taken", "name_taken")
    assert "Another node has this table's name" in twin.output
    assert wait_for(lambda: alerts(venue))[0].startswith("Two nodes are called t1")
    table.feed(*DUEL[1:])
    table.shows("win", "lose")
    assert (scores(venue, 1), wait_for(lambda: held(twin))) == ([(5, 4)], [badge(2)])
