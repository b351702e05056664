import os
import sqlite3
import stat
import threading
from contextlib import closing

import pytest

from hub.core.log import database, run_log
from hub.core.log.backing_up import Keeper, backing_up
from hub.core.log.backups import ROUTINE, START, Backups
from hub.core.log.folder import DataFolder
from hub.core.log.restoring import contents
from hub.errors import CannotStart
from tests.support.card_phones import CardPhone
from tests.support.programs import PATIENCE_S, wait_for

NAME = "Quillon Zarathy"


def made(hub):
    return [it.occasion.key for it in hub.log.backups.listed()]


def holds(hub):
    return [contents(it.path).words for it in hub.log.backups.listed()]


def holding(data, text):
    files = [it for it in data.path.rglob("*") if it.is_file()]
    return [it.name for it in files if text.encode() in it.read_bytes()]


def next_game(hub):
    hub.post("game/end")
    hub.post("games")


def card_game(hub, name):
    number = hub.post("wiki/games")["number"]
    CardPhone(hub, number, name)
    return number


def full_disk(*_):
    raise OSError(28, "No space left on device")


def test_a_backup_at_a_start_and_then_only_after_a_change(hub):
    keeper = Keeper(hub.room)
    keeper.at_start()  # The folder was new.
    keeper.if_changed()
    assert made(hub) == []
    hub.restart()
    keeper = Keeper(hub.room)
    keeper.at_start()
    hub.wait(200)
    keeper.if_changed()
    hub.player("thief")
    keeper.if_changed()
    keeper.if_changed()
    assert made(hub) == ["start", "routine"]
    assert holds(hub)[1] == "game 1, running at 3:20: 1 player, 0 duels, 1 tag, 6 events"


def test_a_backup_needs_no_lock_and_a_table_plays_while_it_is_made(hub, ana, bo, monkeypatch):
    copying, played, check = threading.Event(), threading.Event(), database.check

    def slow_check(db):
        copying.set()
        assert played.wait(PATIENCE_S)
        check(db)

    monkeypatch.setattr(database, "check", slow_check)
    with backing_up(hub.room, every_s=0.01):
        hub.player("wizard")
        assert copying.wait(PATIENCE_S)
        hub.table().play(ana, bo, {"red": 2}, {"red": 1})
        assert (len(hub.duels), made(hub)) == (1, [])
        played.set()
        wait_for(lambda: len(made(hub)) == 2, "a backup with the duel")
    assert ["1 duel" in it for it in holds(hub)] == [False, True]


def test_routine_backups_push_out_only_their_own_kind(hub):
    hub.log.back_up(START)
    for _ in range(12):
        hub.log.back_up(ROUTINE)
    assert [it.number for it in hub.log.backups.listed()] == [1, *range(4, 14)]
    assert len(list(hub.log.backups.folder.iterdir())) == 11


def test_a_backup_comes_before_a_new_game_and_an_overruling_import(hub, ana):
    chip = hub.tag("chip", "red")
    assert hub.refusal("games")[0] == 409
    assert hub.refusal("games/1/delete")[0] == 409
    hub.client.post("/kit/import?replace", data=f"uid,kind,color\n{chip},chip,red")
    assert made(hub) == []
    hub.client.post("/kit/import?replace", data=f"uid,kind,color\n{chip},chip,blue")
    next_game(hub)
    assert made(hub) == ["kit", "new-game"]
    assert [b'"color":"blue"' in it for it in kit_rows(hub)] == [False, True]
    assert holds(hub)[1].startswith("game 1, ended")


def kit_rows(hub):
    for backup in hub.log.backups.listed():
        with closing(sqlite3.connect(backup.path)) as db:
            query = "SELECT group_concat(data) FROM events WHERE stream = 'kit'"
            yield db.execute(query).fetchone()[0].encode()


def test_without_a_backup_nothing_is_destroyed_and_the_console_is_told_once(hub, ana, monkeypatch):
    next_game(hub)
    keeper = Keeper(hub.room)
    hub.player("thief")
    with monkeypatch.context() as patch:
        patch.setattr(database, "check", full_disk)
        assert [hub.refusal(it)[0] for it in ("games", "games/1/delete")] == [503, 503]
        keeper.if_changed()
        keeper.if_changed()
    (alert,) = hub.alerts
    assert "could not make a backup during play" in alert
    assert [it.name for it in hub.log.backups.folder.iterdir()] == ["000001-new-game.db"]
    keeper.if_changed()
    assert (made(hub), len(hub.get("games"))) == (["new-game", "routine"], 2)


def test_damage_during_play_is_never_backed_up(hub, ana):
    keeper = Keeper(hub.room)
    with closing(sqlite3.connect(hub.path)) as db, db:
        db.execute("UPDATE events SET data = '{' WHERE type = 'BadgeGiven'")
    hub.player("thief")
    keeper.if_changed()
    assert (made(hub), "rulecraft restore" in hub.alerts[0]) == ([], True)
    assert hub.client.get("/api/v1/games/1/export.json").json["error"] == hub.alerts[0]


def test_a_deleted_game_leaves_every_copy_and_the_others_stay(hub, ana, data):
    next_game(hub)
    hub.player("thief", name=NAME)
    hub.post(f"wiki/games/{card_game(hub, NAME)}/call-off")
    card_game(hub, "Still Playing")
    hub.log.back_up(ROUTINE)
    hub.post("games")
    hub.log.back_up(ROUTINE)
    for name in ("000005-set-aside.db", "000005-set-aside.db-wal", "000006-start.db", "draft.part"):
        (hub.log.backups.folder / name).write_text(f"torn {NAME}")
    hub.post("games/2/delete")
    assert holding(data, NAME) == []
    assert made(hub) == ["new-game", "routine", "deletion"]
    assert all("1 past game, 1 card game" in it for it in holds(hub)[1:])
    assert len(holding(data, '"Ana"')) == 4


def test_a_deletion_that_is_cut_short_keeps_its_guard_and_ends_at_the_next_start(
    hub, data, monkeypatch
):
    hub.post(f"wiki/games/{card_game(hub, NAME)}/call-off")
    with monkeypatch.context() as patch:
        patch.setattr(Backups, "erase", full_disk)
        assert "restart the hub" in hub.refusal("wiki/games/1/delete")[1]
    assert holding(data, NAME) == ["000001-deletion.db"]
    hub.restart()
    assert holding(data, NAME) == []
    assert contents(hub.log.backups.listed()[0].path).is_sound


def test_a_game_is_deleted_from_what_a_restore_replaced(hub, ana, data, restore):
    hub.log.back_up(ROUTINE)
    card_game(hub, NAME)  # The restored hub never hears of it.
    next_game(hub)
    hub.log.close()
    restore(1)
    hub.restart()
    next_game(hub)
    assert "000003-restore.db" in holding(data, NAME)
    hub.post("games/1/delete")
    assert (holding(data, NAME), made(hub)) == ([], ["restore", "deletion"])


@pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")
def test_a_folder_is_private_however_it_began(hub, data):
    def open_to_others():
        return [it for it in (data.path, *data.path.rglob("*")) if it.stat().st_mode & 0o077]

    data.claim()
    with run_log.to_file(data.run_log_file):
        hub.log.back_up(ROUTINE)
    data.release()
    names = {it.name for it in data.path.rglob("*")}
    assert {"rulecraft.db-wal", "rulecraft.db-shm", "hub.log", "000001-routine.db"} <= names
    assert open_to_others() == []
    for path in (data.path, *data.path.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    data.claim()
    assert open_to_others() == []
    data.release()

    data.path.chmod(0o1777)
    with pytest.raises(CannotStart, match="shared by all users"):
        DataFolder(data.path).claim()
    assert stat.S_IMODE(data.path.stat().st_mode) == 0o1777
