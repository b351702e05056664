import json
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hub.core.tables.mqtt.gateway import dispatch
from hub.errors import StorageFailed
from tests.support.bench import Bench, new_uid


@pytest.fixture
def table(hub):
    return hub.table()


def bid(table, a, b):
    table.seat(a, b)
    table.drop("a", red=1)
    table.drop("b", blue=1)


def test_a_repeat_is_acknowledged_and_not_applied_again(hub, table, wizard, ana):
    table.play(wizard, ana, {"white": 1}, {"red": 3})
    illusion = table.next_reading("a", passed=hub.chips(white=1))
    table.publish("reading", illusion)
    table.publish("reading", illusion)
    assert (table.acked, len(table.light("a")["pixels"])) == (illusion["seq"], 2)
    assert table.health["bad_messages"] == 0


def test_a_reading_after_a_gap_is_counted_and_waits_its_turn(table, ana, bo):
    first = table.next_reading("a", passed=[ana.badge])
    second = table.next_reading("b", passed=[bo.badge])
    table.publish("reading", second)
    assert (table.acked, table.cues, table.health["bad_messages"]) == (1, ("idle", "idle"), 1)
    table.publish("reading", first)
    table.publish("reading", second)
    assert (table.acked, table.cues) == (3, ("bidding", "bidding"))


@pytest.mark.parametrize(
    "spoil",
    [
        {"tray": "c"},
        {"passed": ["not a uid"]},
        {"passed": None},
        {"present": []},
        {"t_ms": -1},
        {"t_ms": 10**30},
        {"t_ms": "soon"},
        {"oldest": 99},
        {"oldest": "x"},
        {"passed": [new_uid()] * 257},
        {"padding": "x" * 100_000},
    ],
    ids=lambda spoil: next(iter(spoil)),
)
def test_an_invalid_reading_takes_its_turn_without_effect(table, ana, spoil):
    table.publish("reading", table.next_reading("a", passed=[ana.badge]) | spoil)
    assert (table.acked, table.cues, table.health["bad_messages"]) == (2, ("idle", "idle"), 1)
    table.tap("a", ana)
    assert table.cues == ("seated", "idle")


@pytest.mark.parametrize("kind", ["reading", "tick"])
@pytest.mark.parametrize(
    "payload",
    [b"", b"\xff\xfe", b"[]", b"null", b"[" * 20_000, b'{"boot": "x", "seq": true}'],
    ids=["empty", "not-text", "list", "null", "deep", "bad-seq"],
)
def test_rubbish_is_counted_against_its_table(hub, table, ana, kind, payload):
    other = hub.table("t2")
    table.publish(kind, payload)
    table.tap("a", ana)
    assert (table.health["bad_messages"], other.health["bad_messages"]) == (1, 0)
    assert table.cues == ("seated", "idle")


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5), st.lists
)
fields = st.sampled_from(["boot", "seq", "oldest", "t_ms", "age_ms", "tray", "passed", "readers"])


@given(st.sampled_from(["reading", "tick"]), st.dictionaries(fields, anything, max_size=2))
def test_no_message_stops_a_table(kind, spoil):
    hub = Bench()
    table = hub.table()
    table.publish(kind, table.next_reading("a", passed=[]) | spoil)
    table.reboot()
    table.tap("a", hub.player("thief"))
    assert table.cues == ("seated", "idle")


@pytest.mark.parametrize("topic", ["rulecraft/v1/T 1/tick", "rulecraft/v1/t1/status", "other"])
def test_other_topics_make_no_table(hub, topic):
    dispatch(hub.floor, topic, json.dumps({"boot": "x", "seq": 0, "t_ms": 0}).encode())
    assert hub.get("tables") == []


def test_uids_come_in_any_spelling_and_unknown_fields_are_ignored(table, ana):
    table.read("a", passed=[ana.badge.lower().replace(":", " ")], signal=-40)
    assert table.cues == ("seated", "idle")


def test_another_games_readings_are_acknowledged_and_never_scored(table, ana):
    table.read("a", passed=[ana.badge], game="last-week")
    assert (table.acked, table.cues) == (2, ("idle", "idle"))
    table.read("a", passed=[ana.badge], game=table.lights["game"])
    assert table.cues == ("seated", "idle")


def test_a_new_hub_joins_a_boot_at_its_oldest_reading(hub, table, ana):
    table.boot, table.seq = "running-all-day", 40
    table.read("a", passed=[ana.badge], oldest=41)
    assert (table.acked, table.cues, hub.alerts) == (41, ("seated", "idle"), [])


def test_lost_readings_abandon_the_duel_and_are_reported(hub, table, ana, bo):
    table.seat(ana, bo)
    table.seq += 3
    table.tick(oldest=table.seq + 1)
    assert (table.acked, table.cues) == (table.seq, ("idle", "idle"))
    assert "lost 3 readings" in hub.alerts[0]


def test_time_waits_for_readings_still_on_their_way(hub, table, ana, bo):
    bid(table, ana, bo)
    delayed = table.next_reading("b", passed=hub.chips(blue=3))
    table.wait(60)
    hub.wait(60)
    assert table.cues == ("bidding", "bidding")
    table.publish("reading", delayed)
    table.tick()
    assert hub.duels[0]["winner"] == bo.id


def test_timers_due_before_a_reading_fire_first(hub, table, ana, bo):
    bid(table, ana, bo)
    table.t_ms += 4000
    table.tap("a", bo)
    assert (len(hub.duels), table.cues) == (1, ("seated", "idle"))


def test_a_new_boot_restarts_running_timers(table, ana, bo):
    table.wait(500)
    bid(table, ana, bo)
    table.wait(1.5)
    old = {"boot": table.boot, "seq": table.seq, "t_ms": 900_000}
    table.reboot()
    table.publish("tick", old)
    table.wait(1.9)
    assert table.cues == ("bidding", "bidding")
    table.wait(0.1)
    assert table.cues == ("win", "lose")


def test_lights_are_sent_again_only_to_a_table_that_lacks_them(hub, table):
    rev = table.lights["rev"]
    hub.sent.clear()
    table.tick(rev=rev)
    table.tick(rev=rev - 1)
    assert [kind for _, kind, _ in hub.sent] == ["ack", "lights", "ack"]


def test_a_table_is_offline_after_six_silent_seconds(hub, table):
    table.tick(readers={"a": "ok", "b": "dead"})
    hub.wait(5.9)
    assert (table.health["online"], table.health["readers"]["b"]) == (True, "dead")
    hub.wait(0.2)
    assert table.health["online"] is False


def test_nothing_is_acknowledged_or_shown_that_is_not_on_disk(hub, table, ana, bo):
    bid(table, ana, bo)
    table.t_ms += 2000
    reading = table.next_reading("a", passed=[])
    with sqlite3.connect(hub.path) as disk:
        disk.execute(
            "CREATE TRIGGER full BEFORE INSERT ON cursors BEGIN SELECT RAISE(ABORT, 'full'); END"
        )
    hub.sent.clear()
    with pytest.raises(StorageFailed):
        table.publish("reading", reading)
    assert (hub.sent, hub.duels) == ([], [])
    disk.execute("DROP TRIGGER full")
    disk.close()
    table.publish("reading", reading)
    assert (table.acked, len(hub.duels), table.cues) == (reading["seq"], 1, ("win", "lose"))


@pytest.mark.parametrize("stray", [{"boot": "x", "seq": 1}, {"seq": 50, "oldest": 50}])
def test_a_bad_reading_takes_neither_the_clock_nor_the_cursor(table, ana, bo, stray):
    bid(table, ana, bo)
    table.publish("reading", {"boot": table.boot} | stray)
    table.wait(2)
    assert (table.cues, table.acked) == (("win", "lose"), table.seq)


@pytest.mark.parametrize("noise", [b"\\udcff", b"\xff", b"\r"])
def test_noise_in_one_field_does_not_hide_a_readings_turn(table, noise):
    reading = json.dumps(table.next_reading("a", passed=["?"])).encode()
    table.publish("reading", reading.replace(b"?", noise))
    assert (table.acked, table.health["bad_messages"]) == (2, 1)


def test_a_table_recovers_from_a_clock_that_jumped(table, ana, bo):
    table.tick(t_ms=10**12, readers=None)
    table.play(ana, bo, {"red": 1}, {"blue": 1})
    assert (table.cues, table.health["last_fault"]) == (("win", "lose"), "its clock jumped")


def test_only_an_offline_table_can_be_forgotten(hub, table):
    assert hub.refusal("tables/t1/forget")[0] == 409
    hub.wait(7)
    hub.post("tables/t1/forget")
    hub.restart()
    assert hub.get("tables") == []
