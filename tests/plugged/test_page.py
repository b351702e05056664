"""Add a table, on a bench whose nodes find no broker."""

import errno
import json

import pytest

from hub.errors import CannotStart
from table_node.outbox import Outbox, is_in_use
from table_node.plugged import supervisor
from tests.guards.walk import whole_hub
from tests.plugged.sockets import AddATable
from tests.support.programs import wait_for


@pytest.fixture
def page(sockets, tmp_path):
    with whole_hub(tmp_path) as hub:
        yield AddATable(hub.app)


def test_picos_are_listed_and_only_the_chosen_one_is_opened(sockets, page, tmp_path):
    sockets.plug(tmp_path / "chosen", "e661a")
    sockets.plug(tmp_path / "other", "E661B")
    sockets.plug(tmp_path / "printer", "P1", usb_id=(0x2341, 0x0043))
    sockets.plug(tmp_path / "nameless", None)
    assert (page.offered, sockets.opened) == (["E661A", "E661B"], set())
    assert 'value="t2"' in page.text
    assert "BOOTSEL" in page.text

    assert page.add(" Window ", "E661A") is None
    assert wait_for(lambda: sockets.opened, "the port") == {str(tmp_path / "chosen")}
    assert (page.offered, list(page.states)) == (["E661B"], ["window"])


def test_what_cannot_be_a_table_is_refused(sockets, page, tmp_path):
    sockets.plug(tmp_path / "one", "A1")
    sockets.plug(tmp_path / "two", "B2")
    page.add("t1", "A1")
    assert page.add("t1", "B2") == "table_name_in_use"
    assert page.add("../t2", "B2") == "bad_table_name"
    assert page.add("virtual", "B2") == "table_name_reserved"
    assert page.add("t2", "A1") == "not_plugged_in"
    assert page.add("t2", str(tmp_path / "two")) == "not_plugged_in"
    assert page.add("t2", "B2", kind="abacus") == "not_plugged_in"
    assert page.press("/t2/forget") == page.press("/t2/install") == "no_such_plugged_table"
    (tmp_path / "plugged.new").mkdir()
    assert page.add("t2", "B2") == page.press("/t1/forget") == "plugged_tables_unsaved"
    assert list(page.states) == ["t1"]


@pytest.mark.parametrize(
    ("error", "state", "words"),
    [
        (errno.EACCES, "denied", "usermod -aG dialout"),
        (errno.EBUSY, "busy", "Another program"),
        (errno.EIO, "does_not_open", "replug it"),
    ],
)
def test_a_port_that_does_not_open_says_why(error, state, words, sockets, page, tmp_path):
    sockets.plug(tmp_path / "port", "A1")
    sockets.error = error
    page.add("t1", "A1")
    page.until(t1=state)
    assert words in page.text


def test_neither_of_two_picos_with_one_serial_number_is_opened(sockets, page, tmp_path):
    sockets.plug(tmp_path / "one", "A1")
    sockets.plug(tmp_path / "two", "A1")
    page.add("t1", "A1")
    page.until(t1="twins")
    assert not sockets.opened


def test_a_node_runs_from_plugging_in_until_put_away(sockets, page, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "PUT_AWAY_AFTER_S", 0)
    outbox = tmp_path / "outboxes" / "t1"
    sockets.plug(tmp_path / "one", "A1")
    page.add("t1", "A1")
    wait_for(lambda: sockets.opened, "the node")
    sockets.unplug(tmp_path / "one")
    wait_for(lambda: not is_in_use(outbox), "the node to stop")
    page.until(t1="unplugged")
    sockets.plug(tmp_path / "two", "A1")
    wait_for(lambda: str(tmp_path / "two") in sockets.opened, "the other port")

    assert page.press("/t1/forget") is None
    assert (page.states, page.offered, is_in_use(outbox)) == ({}, ["A1"], False)
    assert json.loads((tmp_path / "plugged.json").read_text()) == []


def test_a_node_that_cannot_start_says_why_and_tries_again(sockets, page, tmp_path):
    outbox = Outbox(tmp_path / "outboxes" / "t1")
    sockets.plug(tmp_path / "port", "A1")
    page.add("t1", "A1")
    page.until(t1="node_failed")
    assert "Another node is using" in page.text
    outbox.close()
    wait_for(lambda: sockets.opened, "the node")


def test_a_gain_is_checked_and_outlasts_a_restart(sockets, tmp_path):
    (tmp_path / "plugged.json").write_text(
        '[{"name": "t1", "kind": "pico", "identity": "A1"}, '
        '{"name": "t2", "kind": "abacus", "identity": "1"}]'
    )
    with whole_hub(tmp_path) as hub:
        page = AddATable(hub.app)
        assert "33 dB for tray A, and 33 dB for tray B" in page.text
        assert page.press("/t1/gains", a="43", b="33") is None
        assert page.press("/t1/gains", a="44", b="33") == "bad_gain"
        assert page.press("/t2/gains", a="43", b="33") == "no_gain"
        assert page.press("/t3/gains", a="43", b="33") == "no_such_plugged_table"
    with whole_hub(tmp_path) as hub:
        assert "43 dB for tray A, and 33 dB for tray B" in AddATable(hub.app).text


def test_a_failed_install_says_why(sockets, page, tmp_path):
    sockets.plug(tmp_path / "port", "A1")
    sockets.error = errno.EBUSY
    page.add("t1", "A1")
    assert page.press("/t1/install") is None
    wait_for(lambda: "stop it first" in page.text, "the cause")
    page.until(t1="busy")


def test_a_kind_from_a_later_release_is_kept(sockets, tmp_path):
    (tmp_path / "plugged.json").write_text('[{"name": "t1", "kind": "abacus", "identity": "1"}]')
    with whole_hub(tmp_path) as hub:
        page = AddATable(hub.app)
        page.until(t1="node_failed")
        assert "needs a newer Rulecraft" in page.text


@pytest.mark.parametrize("text", ["[{", '[{"name": "../t1", "kind": "pico", "identity": "1"}]'])
def test_a_damaged_list_is_named(text, tmp_path):
    (tmp_path / "plugged.json").write_text(text)
    with pytest.raises(CannotStart, match=r"plugged\.json cannot be read"), whole_hub(tmp_path):
        pass
