"""A damaged database is named and left alone, and one command puts back a backup."""

import errno
import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from hub.core.log.backups import ROUTINE
from hub.core.log.log import Log
from hub.core.room import Room
from hub.errors import HubError
from tests.support.bench import new_uid
from tests.support.processes import UNHURRIED, HubProcess, NodeProcess
from tests.support.programs import our_command, wait_for

PAGE = 4096


def sql(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return run


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


DAMAGE = {
    "garbage": rewritten(lambda _: b"shopping list " * 100),
    "truncated": rewritten(lambda whole: whole[: -2 * PAGE]),
    "emptied": rewritten(lambda _: b""),
    "missing": lambda path: path.unlink(),
    "a bad page": rewritten(lambda whole: whole[: 2 * PAGE] + b"\xff" * PAGE + whole[3 * PAGE :]),
    "a torn row": sql("UPDATE events SET data = '{\"id' WHERE type = 'BadgeGiven'"),
    "a wrong row": sql("UPDATE events SET data = '{}' WHERE type = 'BadgeGiven'"),
    "a wrong row in a past game": sql("UPDATE events SET data = '{}' WHERE type = 'DuelPlayed'"),
    "not UTF-8": sql("UPDATE events SET type = CAST(x'ff' AS TEXT) WHERE type = 'BadgeGiven'"),
    "lost rows": sql("DELETE FROM events WHERE type = 'PlayerJoined'"),
    "a table's state": sql("INSERT INTO stations VALUES ('t9', '[]')"),
    "a lost table": sql("DROP TABLE cursors"),
}


@pytest.fixture
def played(hub, ana, bo):
    """Backup 1 is of a past game, and backup 2 is of this one."""
    hub.beat(ana, bo)
    hub.post("game/end")
    hub.post("games")
    hub.player("wizard")
    hub.log.back_up(ROUTINE)
    return hub.everything()


def refusal(path):
    with pytest.raises(HubError) as refused, closing(Log(path)) as log:
        Room(log)
    return str(refused.value)


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_gets_a_sentence_and_is_kept_through_a_restore(hub, played, data, restore, damage):
    hub.log.close()
    DAMAGE[damage](hub.path)
    damaged = hub.path.read_bytes() if hub.path.exists() else None
    sentence = refusal(hub.path)
    assert sentence.endswith(f"rulecraft restore --data {data.path}")
    assert (hub.path.read_bytes() if hub.path.exists() else None) == damaged

    assert "Restored backup 2: game 2, not started: 1 player" in restore()
    if damaged:
        assert (data.path / "backups" / "000003-set-aside.db").read_bytes() == damaged
    hub.restart()
    assert hub.everything() == played


@pytest.mark.parametrize("damage", [None, "emptied"])
def test_the_side_files_of_a_crash_are_kept_and_never_replayed(
    hub, played, data, restore, tmp_path, damage
):
    hub.player("thief", name="Only in the WAL")
    crashed = shutil.copytree(data.path, tmp_path / "crashed")
    hub.path, wal = crashed / "rulecraft.db", (crashed / "rulecraft.db-wal").read_bytes()
    if damage:
        DAMAGE[damage](hub.path)
        assert "it is empty" in refusal(hub.path)
    restore(folder=crashed)
    hub.restart()
    assert hub.everything() == played
    if damage:
        assert (crashed / "backups" / "000003-set-aside.db-wal").read_bytes() == wal
    else:
        assert "2 players" in restore("--list", folder=crashed).splitlines()[1]


def test_the_list_goes_by_number_and_the_default_is_the_newest_sound(hub, played, data, restore):
    hub.log.back_up(ROUTINE)
    first, _, third = hub.log.backups.listed()
    DAMAGE["a wrong row"](third.path)
    os.utime(first.path, (2**31, 2**31))
    hub.player("thief")
    latest = hub.everything()
    hub.log.close()
    assert restore("--list").splitlines() == [
        "Number  Made               Holds",
        "3       during play        damaged",
        "2       during play        game 2, not started: 1 player, 0 duels, 3 tags, 1 past game, "
        "16 events",
        "1       before a new game  game 1, ended at 0:00: 2 players, 1 duel, 2 tags, 11 events",
    ]
    assert "Cannot restore backup 3 (damaged)" in restore(3, fails=True)
    assert "There is no backup '9'" in restore(9, fails=True)
    assert "kept as number 4" in restore()
    assert "Restored backup 2" in restore()  # A second go does not undo the first.
    restore(4)
    hub.restart()
    assert hub.everything() == latest


def test_a_backup_can_be_carried_to_a_new_folder(hub, played, restore, tmp_path):
    new = tmp_path / "new laptop"
    assert "no sound backup" in restore(folder=new, fails=True)
    assert "no backup" in restore("--list", folder=new)
    assert not new.exists()
    restore(shutil.copy(hub.log.backups.listed()[-1].path, tmp_path / "stick #1?.db"), folder=new)
    hub.path = new / "rulecraft.db"
    hub.restart()
    assert hub.everything() == played


def test_a_table_carries_on_after_a_restore(hub, ana, bo, data, restore, tmp_path):
    reds, blues = hub.chips(red=3), hub.chips(blue=1)
    hub.post("game/timings", {"timings": UNHURRIED | {"reveal": 0.1}})
    hub.log.close()
    real = HubProcess(tmp_path)
    node = NodeProcess(tmp_path, real.broker_url)

    def duel():
        node.feed("a", ana.badge, *reds)
        node.feed("b", bo.badge, *blues)
        node.pins_at("win", "lose")

    try:
        with real:
            wait_for(hub.log.backups.listed, "the backup at the start")
            duel()
            assert "A hub is running" in restore(fails=True)
            real.kill()
        DAMAGE["emptied"](data.log_file)
        command = [our_command("rulecraft"), "restore", "--data", data.path]
        said = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
        assert "Restored backup 1: game 1, running" in said.stdout
        with real:
            assert real.get("duels") == []
            node.pins_at("idle", "idle")
            duel()
            assert [it["winner"] for it in real.get("duels")] == [ana.id]
    finally:
        node.stop()
    assert "Made backup 3, at a start." in data.run_log_file.read_text()
    assert "1 duel" in restore("--list").splitlines()[1]  # Made as the hub stopped.


@pytest.mark.parametrize("by_hand", [False, True])
def test_the_console_is_told_once_what_was_restored_and_from_when(hub, ana, bo, restore, by_hand):
    hub.wait(125)
    hub.beat(ana, bo)
    backup = hub.log.backups.make(ROUTINE)
    hub.beat(bo, ana)
    hub.log.close()
    if by_hand:
        shutil.copyfile(backup.path, hub.path)
    else:
        restore()
    hub.restart()
    hub.restart()
    (alert,) = hub.alerts
    told = r"backup made at \d\d/\d\d/20\d\d, .*, 2:05 into this game, after 1 duel\."
    assert re.search(told, alert)


def test_a_full_disk_is_named_as_one_and_no_other_fault_is(hub, data, monkeypatch):
    def fail(number):
        def failing(*_):
            raise OSError(number, os.strerror(number))

        monkeypatch.setattr(os, "fsync", failing)
        with pytest.raises(HubError) as backing_up:
            hub.log.back_up(ROUTINE)
        with pytest.raises(HubError) as starting:
            data.claim()
        data.release()
        return ["free some space" in str(it.value) for it in (backing_up, starting)]

    assert (fail(errno.ENOSPC), fail(errno.EIO)) == ([True, True], [False, False])
    hub.log._db.execute("PRAGMA max_page_count = 1")
    tags = [{"uid": new_uid(), "kind": "badge"} for _ in range(500)]
    assert "its disk is full" in hub.refusal("tags", {"tags": tags})[1]
