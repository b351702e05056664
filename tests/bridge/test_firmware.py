"""The real firmware and the real host, with a cable between them."""

import threading

import pytest

from firmware_bridge.pico import VERSION
from firmware_bridge.pico.ring import LOST, LOST_WITH_NO_READER
from table_node.display import OFFLINE
from table_node.messages import TrayLight
from tests.bridge.cable import noise
from tests.support.bench import new_uid
from tests.support.programs import PATIENCE_S, wait_for

GREEN = TrayLight(cue="seated", color="#008000")
ALL_GREEN = [(0, 32, 0)] * 16


@pytest.fixture
def patient_host(monkeypatch):
    """It does not take a board that is short of CPU for one that has gone."""
    monkeypatch.setattr("firmware_bridge.link.session.SILENT_AFTER_S", PATIENCE_S)


def uids(how_many):
    return [new_uid() for _ in range(how_many)]


def flat_uids(how_many):
    return sorted("E0:" + uid for uid in uids(how_many))


def test_each_tray_finds_its_own_kind_of_reader(new_pico, new_table, patient_host):
    pico = new_pico("pn5180", "rc522")
    table = new_table(pico.port).when("ok", "ok")
    assert table.healths["a"] == ["unplugged", "ok"]
    assert table.bridge.kinds == {"a": "pn5180", "b": "rc522"}
    assert (table.bridge.firmware, table.bridge.trouble) == (VERSION, None)
    handful, rolled = flat_uids(15), uids(3)
    pico.roll("b", rolled)
    assert table.passes_up_to("b", rolled[-1]) == rolled
    pico.lay("a", handful)
    wait_for(lambda: table.lying["a"][-1:] == [handful], "the handful")


def test_noise_on_the_line_loses_and_doubles_nothing(pico, table):
    pico.cable.to_host, pico.cable.to_board = noise(0.01, seed=1), noise(0.01, seed=2)
    chips = uids(12)
    table.bridge.show("a", GREEN)
    pico.roll("a", chips)
    assert table.passes_up_to("a", chips[-1]) == chips
    wait_for(lambda: pico.rings["a"] == ALL_GREEN, "the light")


def test_a_pass_whose_ack_was_lost_counts_once_even_after_replugging(pico, table):
    first, second = uids(2)
    heard = bytearray()
    pico.cable.to_host = lambda data: heard.extend(data) or data
    pico.cable.to_board = lambda data: data.replace(b"#ack", b"")
    pico.roll("a", [first])
    wait_for(lambda: heard.count(b"#passed") >= 2, "the pass to be sent again")
    pico.cable.unplug()
    pico.cable.to_board = lambda data: data
    pico.cable.plug()
    pico.roll("a", [second])
    assert table.passes_up_to("a", second) == [first, second]


def test_chips_are_read_while_the_link_is_gone_and_its_buffer_full(pico, table):
    table.bridge.show("b", GREEN)
    wait_for(lambda: pico.rings["b"] == ALL_GREEN, "the light")
    pico.cable.unplug()
    table.when("unplugged", "unplugged")
    chips = uids(12)
    pico.roll("a", chips)
    wait_for(lambda: pico.rings["b"].count(LOST) == 1, "the ring to show that it has no host")
    wait_for(lambda: "There is no port" in table.bridge.trouble, "the port to be missed")
    pico.cable.plug()
    assert table.passes_up_to("a", chips[-1]) == chips
    wait_for(lambda: pico.rings["b"] == ALL_GREEN, "the light to return")


def test_a_rebooted_board_gets_its_lights_and_repeats_no_resting_badge(pico, table):
    badge, before, after = uids(3)
    table.bridge.show("a", GREEN)
    pico.roll("a", [before])
    pico.lay("b", [badge])
    table.passes_up_to("a", before), table.passes_up_to("b", badge)
    pico.power_off()
    table.when("unplugged", "unplugged")
    pico.power_on()
    wait_for(lambda: pico.rings["a"] == ALL_GREEN, "the light to return")
    pico.roll("a", [after])
    assert table.passes_up_to("a", after) == [before, after]
    assert table.passes["b"] == [badge]


def test_a_restarted_host_gets_what_it_missed_and_no_more(pico, table, new_table, monkeypatch):
    monkeypatch.setattr("firmware_bridge.link.host.LEAVE_WITHIN_S", PATIENCE_S)
    old, missed = uids(2)
    pico.roll("a", [old])
    table.passes_up_to("a", old)
    table.bridge.stop()
    wait_for(lambda: "bridge" not in [it.name for it in threading.enumerate()], "the host to leave")
    pico.roll("a", [missed])
    assert new_table(pico.port).passes_up_to("a", missed) == [missed]


def test_a_new_host_gets_what_lies_on_a_tray_but_no_stale_pass(new_pico, new_table):
    pico = new_pico("rc522", "pn5180")
    (stale, fresh), handful = uids(2), flat_uids(2)
    pico.lay("b", handful)
    pico.wait(500)
    pico.roll("a", [stale])
    pico.skip(11)
    pico.roll("a", [fresh])
    table = new_table(pico.port)
    assert table.passes_up_to("a", fresh) == [fresh]
    wait_for(lambda: table.lying["b"] == [handful], "the handful")


def test_passes_from_a_long_outage_are_dropped_with_a_warning(pico, table, caplog):
    stale, kept = uids(2)
    pico.cable.unplug()
    pico.roll("a", [stale])
    pico.skip(15)
    pico.roll("a", [kept])
    pico.skip(16)
    pico.cable.plug()
    assert table.passes_up_to("a", kept) == [kept]
    assert "dropped 1 reading" in caplog.text


@pytest.mark.parametrize("kind", ["rc522", "pn5180"])
def test_a_reader_that_hangs_is_reported_and_reset(kind, new_pico, new_table, patient_host):
    pico = new_pico(kind, "rc522")
    table = new_table(pico.port).when("ok", "ok")
    pico.readers["a"].hang()
    wait_for(lambda: table.healths["a"] == ["unplugged", "ok", "resetting", "ok"], "the reset")
    (chip,) = flat_uids(1) if kind == "pn5180" else uids(1)
    pico.lay("a", [chip])
    wait_for(lambda: [chip] in [table.passes["a"], *table.lying["a"]], "the chip")
    assert table.healths["b"] == ["unplugged", "ok"]


def test_a_missing_reader_shows_on_its_ring_and_is_found_later(new_pico, new_table):
    pico = new_pico(on=False)
    pico.readers["b"].unplugged = True
    pico.power_on()
    wait_for(lambda: LOST in pico.rings["a"] and LOST_WITH_NO_READER in pico.rings["b"], "rings")
    table = new_table(pico.port).when("ok", "dead")
    assert table.bridge.kinds == {"a": "rc522"}
    pico.readers["b"].unplugged = False
    assert table.when("ok", "ok").bridge.kinds == {"a": "rc522", "b": "rc522"}


def test_the_nodes_offline_light_blips_amber(pico, table):
    table.bridge.show("a", OFFLINE)
    wait_for(lambda: pico.rings["a"] == [(34, 13, 0)] * 16, "amber")
    wait_for(lambda: pico.rings["a"] == [(0, 0, 0)] * 16, "the gap")


def test_the_host_starts_firmware_that_has_dropped_to_its_prompt(pico, table):
    assert pico.watchdog_is_on
    pico.cable.unplug()
    pico.cable.board.sendall(b"\x03\x03")
    wait_for(lambda: not pico.watchdog_is_on, "the firmware to end")
    table.when("unplugged", "unplugged")
    pico.cable.plug()
    table.when("ok", "ok")
    assert pico.watchdog_is_on


def test_a_gain_reaches_its_reader_again_after_a_reboot_and_is_not_left_to_the_next_host(
    pico, table, new_table
):
    def gains():
        return [reader.gain_db for reader in pico.readers.values()]

    table.bridge.set_gain("b", 48)
    wait_for(lambda: table.bridge.has_gain("b", 48) and gains() == [33, 48], "the gain")
    pico.power_off()
    pico.readers["b"].brown_out()
    pico.power_on()
    wait_for(lambda: gains() == [33, 48], "the gain again")
    table.bridge.stop()
    new_table(pico.port)
    wait_for(lambda: gains() == [33, 33], "the usual gain")


def test_overheating_reaches_the_host(new_pico, new_table, patient_host):
    pico = new_pico("pn5180", "pn5180")
    table = new_table(pico.port).when("ok", "ok")
    pico.readers["a"].hot = True
    assert table.when("overheated", "ok").bridge.trouble is None
