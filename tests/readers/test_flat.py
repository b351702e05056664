"""The flat tray under the shipped Watch, on modelled readers."""

import random
import statistics

import pytest

from firmware_bridge.readers.fault import ReaderFault
from tests.benchmarks.flat_tray import (
    GOAL_MS,
    TARGET_MS,
    Table,
    drop,
    empty_poll_transfers,
    handful,
)

CHIPS = handful(random.Random(1))
BOARDS = [{}, {"capture": True}, {"sees_collisions": False}, {"sticks": True}]


def loaded(uids=CHIPS, **options):
    table = Table(**options)
    table.fields["a"].lay(uids)
    table.run(1500)
    assert table.reports["a"] == [uids]
    return table


def longest_turn_ms(table, tray, polls):
    turns = []
    for _ in range(polls):
        before = table.clock.now_ms()
        table.trays[tray].poll()
        turns.append(table.clock.now_ms() - before)
    return max(turns)


def test_an_empty_tray_says_so_once_and_then_rests():
    table = Table()
    table.run(1000)
    assert table.reports == {"a": [[]], "b": [[]]}
    assert table.chips["a"].transfers < 250
    assert empty_poll_transfers() == 4


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_the_first_report_is_whole_and_resting_chips_are_no_news(board):
    for seed in range(10):
        loaded(handful(random.Random(seed)), seed=seed, noise=0.01, **board)


@pytest.mark.parametrize("noise", [0, 0.01])
def test_fifteen_chips_are_read_within_the_target(noise):
    times = [drop(seed, "a", noise=noise)[0] for seed in range(30)]
    assert statistics.median(times) < GOAL_MS
    assert max(times) < TARGET_MS


@pytest.mark.parametrize("board", BOARDS, ids=str)
def test_chips_that_come_and_go_mid_round_end_as_they_lie(board):
    chance = random.Random(2)
    table = Table(noise=0.05, **board)
    for uid in CHIPS:
        for bounce in range(6):
            table.fields["a"].visit(uid, 100 * bounce + chance.uniform(0, 50), chance.random() * 50)
    for uid in CHIPS[:7]:
        table.fields["a"].visit(uid, 600)
    table.run(3000)
    assert table.reports["a"][-1] == CHIPS[:7]
    assert all(set(uids) <= set(CHIPS) for uids in table.reports["a"])


def test_a_chip_is_removed_at_its_fourth_missed_poll_and_can_come_back():
    table = loaded()
    tray, field = table.trays["a"], table.fields["a"]
    field.lay(CHIPS[1:])
    assert [tray.poll() for _ in range(3)] == [None] * 3
    field.lay(CHIPS)
    assert [tray.poll() for _ in range(3)] == [None] * 3
    field.lay(CHIPS[1:])
    assert [tray.poll() for _ in range(5)] == [None, None, None, CHIPS[1:], None]
    field.lay(CHIPS)
    table.clock.sleep_us(1000)  # For the tag to power up.
    assert tray.poll() == CHIPS


def test_a_make_of_tag_that_ignores_the_roll_call_stays_on_the_tray(monkeypatch):
    monkeypatch.setattr("firmware_bridge.models.iso15693.READ_BLOCK", None)
    loaded(CHIPS[:3])


def test_a_chip_that_kept_its_power_but_was_not_heard_is_found_again():
    table = loaded(CHIPS[:1])
    table.chips["a"].air.noise = 1
    table.run(1000)
    table.chips["a"].air.noise = 0
    table.run(200)
    assert table.reports["a"] == [CHIPS[:1], [], CHIPS[:1]]


def test_a_search_that_outlasts_its_turn_is_carried_on():
    crowd = handful(random.Random(3), 100)
    table = loaded([])
    table.fields["a"].lay(crowd)
    table.clock.sleep_us(1000)
    before = table.clock.now_ms()
    first = table.trays["a"].poll()
    assert table.clock.now_ms() - before < 400
    assert 0 < len(first) < len(crowd)
    table.run(3000)
    assert table.reports["a"][-1] == crowd


def test_interference_in_every_slot_is_no_fault_no_news_and_no_endless_search(monkeypatch):
    table = loaded(CHIPS[:2])
    babble = [(table.fields["a"].visits()[0], bytes(12))]
    with monkeypatch.context() as patch:
        patch.setattr(table.chips["a"].air.tags, "hear", lambda *_: babble)
        assert longest_turn_ms(table, "a", polls=3) < 450
        table.run(3000)
    table.fields["a"].lay(CHIPS)
    table.run(3000)
    assert table.reports["a"][-1] == CHIPS
    assert all(set(CHIPS[:2]) <= set(uids) for uids in table.reports["a"])
    assert table.statuses["a"] == ["ok"]


@pytest.mark.parametrize("mishap", ["hang", "brown_out"])
def test_a_reader_is_reset_and_its_chips_are_not_removed(mishap):
    table = loaded()
    getattr(table.chips["a"], mishap)()
    table.run(2000)
    assert table.statuses["a"] == ["ok", "resetting", "ok"]
    assert table.reports["a"] == [CHIPS]


def test_a_field_that_dies_between_checks_is_a_fault_and_no_removal():
    table = loaded()
    table.chips["a"].air.tags.power(False, table.clock.now_us)
    assert [table.trays["a"].poll() for _ in range(3)] == [None] * 3
    with pytest.raises(ReaderFault, match="field is off"):
        table.trays["a"].poll()
    table.run(2000)
    assert table.reports["a"] == [CHIPS]


@pytest.mark.parametrize("floats_high", [False, True])
def test_an_unplugged_reader_leaves_the_other_working_and_catches_up(floats_high):
    table = loaded(floats_high=floats_high)
    table.chips["a"].unplugged = True
    table.fields["a"].lay(CHIPS[:3])
    table.fields["b"].lay(CHIPS[3:])
    table.run(2500)
    assert table.reports == {"a": [CHIPS], "b": [[], CHIPS[3:]]}
    table.chips["a"].unplugged = False
    table.run(2500)
    assert table.statuses["a"] == ["ok", "resetting", "dead", "ok"]
    assert table.reports["a"] == [CHIPS, CHIPS[:3]]
