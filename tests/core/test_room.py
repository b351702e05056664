"""The one writer cannot be gone round, and no timer can stop another."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hub import server
from hub.core.people.commands import expect
from hub.core.room import Room
from hub.errors import StorageFailed
from tests.support.programs import PATIENCE_S

WRITES = {
    "record": lambda room: room.record(expect(room.people, "Kim")),
    "alert": lambda room: room.alert("Fire"),
    "save_station": lambda room: room.save_station("t1"),
    "drop_station": lambda room: room.drop_station("t1"),
    "move_cursor": lambda room: room.move_cursor("t1", "boot", 9),
    "save_clock": Room.save_clock,
    "open_game": Room.open_game,
}


def held(room):
    return room.people.expected, room.alerts.open, [*room.stations], room.cursors, room.game_number


@pytest.mark.parametrize("write", WRITES)
def test_a_write_outside_a_change_fails_and_leaves_no_trace(hub, write):
    hub.table()
    with pytest.raises(RuntimeError, match="only inside changing"), hub.room.looking():
        WRITES[write](hub.room)
    in_memory = held(hub.room)
    hub.restart()
    assert in_memory == held(hub.room)


def test_nor_can_it_slip_into_another_threads_change(hub):
    with hub.room.changing("test"), ThreadPoolExecutor() as other:
        failure = other.submit(WRITES["record"], hub.room).exception()
    assert isinstance(failure, RuntimeError)
    assert hub.room.people.expected == {}


def test_a_change_inside_a_change_fails_whole(hub):
    def nested():
        with hub.room.changing("outer"):
            WRITES["record"](hub.room)
            with hub.room.changing("inner"):
                pass

    with pytest.raises(RuntimeError, match="inside another"):
        nested()
    assert hub.get("players") == []


@pytest.mark.parametrize("error", [KeyError("bug"), StorageFailed("disk_full", "No room.")])
def test_a_failing_chore_is_logged_and_the_others_go_on(monkeypatch, caplog, error):
    monkeypatch.setattr(server, "HOUSEKEEPING_S", 0.001)
    rounds = threading.Semaphore(0)

    def fail():
        raise error

    with server._housekeeping([fail, rounds.release]):
        assert all(rounds.acquire(timeout=PATIENCE_S) for _ in range(3))
    assert logging.ERROR in [it.levelno for it in caplog.records]
