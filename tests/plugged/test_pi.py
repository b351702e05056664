"""Several Pico tables from one node's file."""

import signal
from importlib import import_module
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from table_node.cli import main
from table_node.config import load_tables
from table_node.errors import NodeError
from table_node.outbox import is_in_use
from table_node.plugged import supervisor
from tests.support.programs import free_port, wait_for

BROKER = 'broker = "mqtt://127.0.0.1:{port}"\nroom = "hall"\ndata = "outboxes"\n'


@pytest.fixture
def write(tmp_path):
    def write(text):
        (tmp_path / "node.toml").write_text(BROKER.format(port=free_port()) + text)
        return tmp_path / "node.toml"

    return write


def test_the_listing_is_the_end_of_a_file(sockets, write, tmp_path):
    assert "No Pico" in CliRunner().invoke(main, ["picos"]).output
    sockets.plug(tmp_path / "one", "a1")
    sockets.plug(tmp_path / "two", "B2")
    tables = load_tables(write(CliRunner().invoke(main, ["picos"]).output))
    assert [(it.table, str(it.readers["b"]), it.broker.room, it.data) for it in tables] == [
        ("t1", "serial:id=A1", "hall", tmp_path / "outboxes" / "t1"),
        ("t2", "serial:id=B2", "hall", tmp_path / "outboxes" / "t2"),
    ]
    assert not sockets.opened


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[picos]", "give each table a line"),
        ("[picos]\nt1 = 5", "serial number in quotes"),
        ('[picos]\nT1 = "A1"', "cannot name a table"),
        ('[picos]\nt1 = "A1"\nt2 = "a1"', "give each its own"),
        ('[picos]\nt1 = "A1"\n[gains]\nt1 = 38', "for trays a and b"),
        ('[picos]\nt1 = "A1"\n[gains]\nt1 = [38, 40]', "as one of 18"),
        ('[picos]\nt1 = "A1"\n[gains]\nt2 = [38, 33]', "'t2' is not under"),
        ('table = "t1"\n[picos]\nt2 = "A1"', "'table' is not a setting; remove it"),
    ],
)
def test_a_wrong_file_says_why(text, words, write):
    with pytest.raises(NodeError, match=words):
        load_tables(write(text))


def test_each_listed_pico_gets_a_node_until_ctrl_c(sockets, write, tmp_path, monkeypatch):
    for port, number in {"one": "A1", "two": "B2", "unlisted": "C3"}.items():
        sockets.plug(tmp_path / port, number)
    file = write('[picos]\nt1 = "A1"\nt2 = "B2"\nt3 = "D4"\n[gains]\nt2 = [38, 23]')
    assert [it.gains for it in load_tables(file)[:2]] == [{"a": 33, "b": 33}, {"a": 38, "b": 23}]

    def until_both_run(_):
        wait_for(lambda: len(sockets.opened) == 2, "both ports")
        raise KeyboardInterrupt

    monkeypatch.setattr(
        import_module("table_node.cli.run"), "time", SimpleNamespace(sleep=until_both_run)
    )
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    assert CliRunner().invoke(main, ["run", "--config", str(file)]).exit_code == 0
    assert sockets.opened == {str(tmp_path / "one"), str(tmp_path / "two")}
    outboxes = sorted((tmp_path / "outboxes").iterdir())
    assert [(it.name, is_in_use(it)) for it in outboxes] == [("t1", False), ("t2", False)]


def test_a_tables_time_stands_still_while_it_is_unplugged(monkeypatch):
    device, now = SimpleNamespace(trouble=None), [0]
    monkeypatch.setattr(supervisor, "time", SimpleNamespace(monotonic=lambda: now[0]))
    clock, read = supervisor._WaitingClock(device), []
    for now[0], device.trouble in [(0, None), (2, "out"), (30, "out"), (40, None), (41, None)]:
        read.append(clock.ms())
    assert read == [0, 2000, 2000, 2000, 3000]
