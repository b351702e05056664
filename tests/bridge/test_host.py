"""Finding the board, and what the host says of one that will not do."""

import errno
from types import SimpleNamespace

import pytest
import serial

from firmware_bridge.link import frames, usb
from firmware_bridge.link.session import NO_FIRMWARE, RESTART, Session
from tests.support.programs import wait_for


@pytest.fixture
def usb_ports(monkeypatch):
    ports = [SimpleNamespace(device="/nowhere/mouse", vid=0x046D, pid=0x0005)]
    monkeypatch.setattr(usb.list_ports, "comports", lambda: list(ports))
    return ports


def a_pico(device):
    return SimpleNamespace(device=device, vid=0x2E8A, pid=0x0005)


def test_auto_follows_a_board_that_comes_back_under_another_name(usb_ports, pico, new_table):
    table = new_table("auto")
    assert "No Pico" in wait_for(lambda: table.bridge.trouble)
    usb_ports.append(a_pico(pico.port))
    assert table.when("ok", "ok").bridge.trouble is None
    pico.cable.unplug()
    table.when("unplugged", "unplugged")
    pico.cable.port = pico.cable.port.with_name("ttyACM1")
    pico.cable.plug()
    usb_ports[-1] = a_pico(str(pico.cable.port))
    table.when("ok", "ok")


def test_auto_does_not_choose_between_two_boards(usb_ports):
    usb_ports += [a_pico("one"), a_pico("two")]
    with pytest.raises(usb.BridgeError, match=r"2 Picos are plugged in \(one, two\)"):
        usb.find("auto")


def test_a_forbidden_port_names_the_group_to_join(monkeypatch):
    def refuse(*_, **__):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "Serial", refuse)
    with pytest.raises(usb.BridgeError, match="dialout"):
        usb.open_port("ttyACM0")


def test_a_file_is_not_a_port(tmp_path):
    (tmp_path / "notes").touch()
    with pytest.raises(usb.BridgeError, match="does not open as a serial port"):
        usb.open_port(str(tmp_path / "notes"))


class Line:
    """A session on a fake clock, with the test as its board."""

    def __init__(self):
        self.now, self.heard, self.healths = 0, [], {}
        self.session = Session(self, lambda: self.now)
        self.hello = self.session.exchange(b"")
        ((_, _, self.token, _),) = frames.Decoder().feed(self.hello)

    def tags(self, tray, flat, uids):
        self.heard += [uid.hex() for uid in uids]

    def health(self, tray, status):
        self.healths[tray] = status

    def say(self, text):
        return frames.Decoder().feed(self.session.exchange(frames.encode(text)))

    def link(self, token=None):
        self.say(f"board 1 {token or self.token} 0.1.0 b00f 1 0 rc522,ok,0 -,dead,0")


def test_a_board_of_another_version_is_named_and_not_believed():
    line = Line()
    line.say(f"board 2 {line.token} whatever comes next")
    line.say("passed b00f 1 1 a 01020304")
    assert "version 2" in line.session.trouble
    assert (line.heard, line.healths) == ([], {"a": "unplugged", "b": "unplugged"})


def test_old_bytes_in_a_buffer_are_not_believed():
    line = Line()
    line.link(token="stale")
    line.say("passed b00f 1 1 a 01020304")
    assert (line.heard, line.session.firmware) == ([], None)


def test_silence_ends_the_link():
    line = Line()
    line.link()
    assert line.healths == {"a": "ok", "b": "dead"}
    line.now = 3.1
    line.session.exchange(b"")
    assert (line.session.trouble, line.healths["a"]) == (NO_FIRMWARE, "unplugged")


def test_a_pass_waits_for_the_one_before_it_and_nonsense_is_ignored():
    line = Line()
    line.link()
    assert line.say("passed b00f 2 1 a 02020202") == [["ack", "b00f", "0"]]
    for nonsense in ("passed", "board", "passed b00f 1 1 a xyz", "passed b00f 1 1 c 03030303"):
        assert line.say(nonsense) == []
    line.say("passed b00f 1 1 a 01010101")
    assert line.say("passed b00f 2 1 a 02020202") == [["ack", "b00f", "2"]]
    assert line.heard == ["01010101", "02020202"]


def test_a_prompt_is_restarted_but_not_at_every_echo():
    line = Line()
    assert [line.session.exchange(line.hello) for _ in range(2)] == [RESTART, b""]


def test_a_gain_is_sent_only_if_set_and_until_it_is_confirmed():
    line = Line()

    def gains_sent():
        line.now += 0.5
        return [words[1:] for words in line.say("nothing") if words[0] == "gain"]

    line.link()
    assert gains_sent() == []
    line.session.gains["a"] = 43
    # Older firmware ignores them, and stays linked.
    assert gains_sent() == gains_sent() == [["a", "43"], ["b", "33"]]
    line.say("gains stale 43 33")
    assert (line.session.board_gains, line.session.trouble) == ({}, None)
    line.say(f"gains {line.token} 43 33")
    assert gains_sent() == []
