import random
import threading

import pytest

from table_node.protocol import WINDOW
from tests.node.bench import Bench
from tests.node.peer import BLUE, RED, WHITE, lights


@pytest.fixture
def node(tmp_path):
    node = Bench(tmp_path)
    yield node
    node.outbox.close()


def test_a_boot_begins_with_an_empty_reading_and_a_tick_that_asks_for_lights(node):
    (reading,), (tick,) = node.take("reading"), node.take("tick")
    assert (reading.seq, reading.t_ms, reading.passed, reading.game) == (1, 0, [], None)
    assert (tick.boot, tick.seq, tick.oldest, tick.rev) == (reading.boot, 1, 1, 0)


def test_a_reading_is_saved_and_sent_at_once(node):
    node.ack(1)
    node.wait(1.5)
    node.drop("b", RED, WHITE)
    sent = node.take("reading")[-1]
    assert (sent.seq, sent.oldest, sent.t_ms, sent.age_ms) == (2, 2, 1500, 0)
    assert (sent.tray, sent.passed) == ("b", [RED, WHITE])
    assert node.on_disk() == [2]


def test_readings_are_resent_in_order_and_older_each_time_until_acknowledged(node):
    node.drop("a", RED)
    node.drop("a", BLUE)
    assert node.seqs() == [1, 2, 3]
    node.ack(1)
    node.wait(1)
    resent = [(each.seq, each.oldest, each.age_ms) for each in node.take("reading")]
    assert resent == [(2, 2, 1000), (3, 2, 1000)]
    node.ack(3)
    node.wait(10)
    assert (node.seqs(), node.on_disk(), node.protocol.unacknowledged) == ([], [], 0)
    assert node.take("tick")[-1].oldest == 4


def test_a_backlog_goes_a_window_at_a_time(node):
    for _ in range(40):
        node.drop("a", RED)
    assert node.seqs() == list(range(1, WINDOW + 1))
    node.ack(2)
    assert node.seqs() == [WINDOW + 1, WINDOW + 2]


def test_a_new_connection_resends_and_ticks_without_waiting(node):
    node.sent.clear()
    node.protocol.connected()
    node.step()
    assert [kind for kind, _ in node.sent] == ["reading", "tick"]


def test_an_older_boot_goes_first_with_no_age(node):
    node.ack(1)
    node.drop("a", RED)
    old = node.boot
    node.power_cut()
    node.drop("a", BLUE)
    sent = [(each.boot, each.seq, each.oldest, each.age_ms) for each in node.take("reading")]
    assert sent == [(old, 2, 2, None)]
    assert (node.take("tick")[0].oldest, node.protocol.unacknowledged) == (1, 3)
    node.ack(2, old)
    sent = [(each.boot, each.seq, each.age_ms) for each in node.take("reading")]
    assert sent == [(node.boot, 1, 0), (node.boot, 2, 0)]


def test_a_reading_names_the_game_heard_before_it_even_across_a_restart(node):
    node.hear("lights", lights(game="monday"))
    node.ack(1)
    node.power_cut()
    node.drop("a", RED)
    node.hear("lights", lights(game="tuesday"))
    node.drop("a", BLUE)
    assert [held.reading.game for held in node.outbox.held][-3:] == ["monday", "monday", "tuesday"]


def test_ticks_are_quick_for_30_s_after_a_reading_and_an_idle_node_wakes_only_for_them(node):
    node.ack(1)
    node.take("tick")
    node.wait(30)
    assert len(node.take("tick")) == 150
    node.wait(1)
    node.take("tick")
    node.steps = 0
    node.wait(20)
    assert len(node.take("tick")) == node.steps == 10
    node.drop("a", RED)
    node.take("tick")
    node.wait(1)
    assert len(node.take("tick")) == 5


def test_a_tick_is_never_timed_after_a_reading_that_it_does_not_count(node):
    save = node.outbox.save

    def slow_save(*what):
        node.outbox.save = save
        node.sink.passed("a", [RED])
        node.now += 3
        save(*what)

    node.outbox.save = slow_save
    node.wait(0.2)
    assert [(tick.seq, tick.t_ms) for tick in node.take("tick")] == [(1, 0), (1, 200)]


def test_a_change_of_health_is_ticked_at_once(node):
    node.sink.health("b", "silent")
    node.step()
    assert node.take("tick")[-1].readers == {"b": "silent"}


def test_a_failing_disk_holds_back_readings_says_so_and_loses_nothing(node, caplog):
    node.ack(1)
    node.sent.clear()
    node.outbox._db.execute("PRAGMA query_only = ON")
    node.drop("a", RED)
    node.wait(3)
    assert (node.seqs(), node.cues) == ([], ("offline", "offline"))
    assert {(tick.seq, tick.oldest, tick.disk_ok) for tick in node.take("tick")} == {(2, 2, False)}
    assert [record.message[:15] for record in caplog.records] == ["Cannot write to"]
    node.outbox._db.execute("PRAGMA query_only = OFF")
    node.wait(0.2)
    assert (node.seqs(), node.on_disk()) == ([2], [2])


def test_lights_show_whatever_their_rev_and_only_changes_reach_the_display(node):
    node.hear("lights", lights(rev=9, cue="idle"))
    node.hear("lights", lights(rev=3, cue="win"))
    node.hear("lights", lights(rev=4, cue="win"))
    node.wait(0.2)
    assert [cue for tray, cue in node.shown if tray == "a"] == ["offline", "idle", "win"]
    assert node.take("tick")[-1].rev == 4


def test_six_silent_seconds_show_offline_until_the_hub_speaks(node):
    node.hear("lights", lights())
    node.wait(5)
    node.ack(1)
    node.wait(5.9)
    assert node.cues == ("win", "win")
    node.wait(0.1)
    assert node.cues == ("offline", "offline")
    node.ack(1)
    assert node.cues == ("win", "win")


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("ack", b"\xff{"),
        ("ack", b"[" * 5000),
        ("ack", {"boot": "another", "seq": 1}),
        ("ack", {"seq": 2}),
        ("ack", {"seq": -1}),
        ("ack", {"seq": "1"}),
        ("ack", {"seq": True}),
        ("lights", b""),
        ("lights", lights(game="bad", color="green")),
        ("lights", lights(game="bad") | {"padding": "x" * 40_000}),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_message_has_no_effect(node, kind, message):
    node.hear("lights", lights(game="good"))
    node.wait(6)
    node.hear(kind, {"boot": node.boot} | message if isinstance(message, dict) else message)
    node.wait(1)
    assert (node.cues, node.on_disk(), node.outbox.game) == (("offline", "offline"), [1], "good")


def test_an_ack_beyond_an_older_boots_last_reading_has_no_effect(node):
    old = node.boot
    node.power_cut()
    node.ack(2, old)
    assert node.protocol.unacknowledged == 2


def test_a_table_clock_moves_t_ms_and_nothing_else(tmp_path):
    clock = [50_000]
    node = Bench(tmp_path, lambda: clock[0])
    clock[0] += 60_000
    node.drop("a", RED)
    assert [(each.t_ms, each.age_ms) for each in node.take("reading")] == [(0, 0), (60_000, 0)]
    assert len(node.take("tick")) == 1
    node.outbox.close()


@pytest.mark.parametrize(
    "typed", ["04:A1:B2:C3:D4:E5:F6", "04:a1:B2:C3:D4:E5:F6", "04A1B2C3D4E5F6\n"]
)
def test_a_uid_is_sent_in_one_spelling(node, typed):
    node.sink.passed("a", [typed])
    node.step()
    assert node.take("reading")[-1].passed == ["04:A1:B2:C3:D4:E5:F6"]


def test_an_invalid_report_leaves_no_gap(node):
    with pytest.raises(ValueError, match="not a tag UID"):
        node.sink.passed("a", ["04"])
    node.drop("a", RED)
    assert node.seqs() == [1, 2]


def test_readers_on_several_threads_share_one_sequence(node):
    def roll(tray):
        for _ in range(500):
            node.sink.passed(tray, [RED])

    threads = [threading.Thread(target=roll, args=[tray]) for tray in "abab"]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [each.reading.seq for each in node.sink.take().fresh] == list(range(2, 2002))


@pytest.mark.parametrize("seed", range(3))
def test_every_chip_arrives_once_and_in_order_through_loss_and_power_cuts(node, seed):
    luck = random.Random(seed)
    dropped, applied, cursors = [], [], {}

    def carry(loss):
        for reading in node.take("reading"):
            if luck.random() >= loss:
                if reading.seq == cursors.setdefault(reading.boot, 0) + 1:
                    cursors[reading.boot] += 1
                    applied.extend(reading.passed)
                if luck.random() >= loss:
                    node.ack(cursors[reading.boot], reading.boot)
        node.wait(0.3)

    for number in range(100):
        dropped.append(f"04:00:00:{number:02X}")
        node.drop("a", dropped[-1])
        if luck.random() < 0.1:
            node.power_cut()
        carry(loss=0.3)
    for _ in range(100):
        carry(loss=0)
    assert (applied, node.on_disk()) == (dropped, [])
