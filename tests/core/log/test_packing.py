"""Finished games are packed, and nothing that anyone can see changes."""

import gc
import sqlite3
import weakref
import zlib
from contextlib import closing, contextmanager

import pytest

from hub.core.log import archive, backups, database, packing, rewriting, upkeep
from hub.core.log.backups import NEW_GAME, ROUTINE, START
from hub.core.log.log import Log
from hub.errors import CannotStart
from hub.games.rulecraft.game import Game
from hub.games.wiki import streams
from hub.games.wiki.matches import Matches
from tests.support.card_phones import dealt, play_out

NAME = "Quillon Zarathy"
READS = ("/api/v1/games", "/api/v1/games/1/export.json", "/debrief/1/file", "/api/v1/wiki/games")


@pytest.fixture
def past(hub, ana, monkeypatch):
    """A hub with a past game, during which two card games were played. Nothing is packed yet."""
    hub.beat(hub.player("thief", name=NAME), ana)
    play_out(hub, dealt(hub, NAME, bots=3))
    hub.post(f"wiki/games/{hub.post('wiki/games')['number']}/call-off")
    hub.post("game/end")
    hub.post("games")
    monkeypatch.setattr(packing, "WORTHWHILE_BYTES", 1)
    monkeypatch.setattr(streams, "KEPT_AT_HAND", 1)
    return hub


def shown(hub):
    return [hub.client.get(it).text for it in (*READS, "/wiki/1/screen")]


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def test_packed_games_read_as_they_did_and_no_move_stays_in_memory(past):
    before, events = shown(past), past.log.length()
    upkeep.tidy(past.room)
    assert shown(past) == before
    past.restart()
    assert shown(past) == before
    assert past.log.length() == events + 1  # The card game's summary.
    assert len(rows(past.path, "SELECT * FROM packs")) == 2
    assert not rows(past.path, "SELECT * FROM events WHERE type IN ('DuelPlayed', 'WikiMoved')")
    assert len(past.room[Matches].all[1].steps) == 1


def test_what_is_played_while_the_database_is_rewritten_is_kept(past, monkeypatch):
    past.post("game/start")
    ana, bo, table = past.player("fighter"), past.player("thief"), past.table()
    check = database.check

    def play_meanwhile(db):
        table.play(ana, bo, {"red": 2}, {"red": 1})
        past.client.post("/api/v1/drafts", headers={"Idempotency-Key": "k"})
        check(db)

    with monkeypatch.context() as patch:
        patch.setattr(database, "check", play_meanwhile)
        upkeep.tidy(past.room)
    past.restart()
    table.tick()
    past.client.post("/api/v1/drafts", headers={"Idempotency-Key": "k"})
    assert (len(past.duels), len(past.get("drafts"))) == (1, 1)
    assert (table.acked, table.cues) == (table.seq, ("win", "lose"))


def test_a_rewrite_that_fails_at_the_last_step_leaves_the_hub_as_it_was(past, monkeypatch, caplog):
    def refused(*_):
        raise PermissionError("in use")

    before = shown(past)
    monkeypatch.setattr(rewriting.Path, "replace", refused)
    past.restart()
    assert "could not pack" in caplog.text
    past.player("thief")
    assert shown(past)[1:] == before[1:]
    assert not list(past.path.parent.glob("draft*"))


def test_a_packed_game_is_deleted_from_every_copy(past, data):
    def holding():
        files = [*data.path.rglob("*.db")]
        packs = [zlib.decompress(p) for it in files for (p,) in rows(it, "SELECT data FROM packs")]
        raw = [it.read_bytes() for it in data.path.rglob("*") if it.is_file()]
        return sum(NAME.encode() in it for it in packs), sum(NAME.encode() in it for it in raw)

    upkeep.tidy(past.room)
    past.log.back_up(ROUTINE)
    ((pack,),) = rows(past.path, "SELECT data FROM packs WHERE stream NOT LIKE 'wiki%'")
    assert holding()[0] == 4
    past.post("games/1/delete")
    assert holding() == (0, 0)
    assert not [it for it in data.path.rglob("*") if it.is_file() and pack[:60] in it.read_bytes()]
    assert past.get("wiki/games") == []


def test_a_damaged_pack_stops_the_start(past):
    upkeep.tidy(past.room)
    past.log.close()
    with closing(sqlite3.connect(past.path)) as db, db:
        db.execute("UPDATE packs SET data = substr(data, 2)")
    with pytest.raises(CannotStart, match="a finished game cannot be read"):
        Log(past.path)


def test_backups_stay_under_three_times_the_database(hub, monkeypatch):
    monkeypatch.setattr(backups, "ALLOWANCE_BYTES", 0)
    hub.restart()  # So that the file holds what its write-ahead log did.
    for occasion in (START, NEW_GAME, ROUTINE, ROUTINE, ROUTINE):
        hub.log.back_up(occasion)
    kept = hub.log.backups.listed()
    assert [(it.number, it.occasion) for it in kept] == [(2, NEW_GAME), (5, ROUTINE)]
    assert sum(it.path.stat().st_size for it in kept) < 3 * hub.path.stat().st_size


def test_a_copy_read_back_for_an_export_needs_no_collector(past):
    gc.disable()
    try:
        copy = weakref.ref(archive.recall(past.room, 1).facts[Game])
        assert copy() is None
    finally:
        gc.enable()


def test_a_game_is_read_back_whole_in_short_turns_at_the_lock(hub, ana, bo, monkeypatch):
    monkeypatch.setattr("hub.core.log.log.IDS_A_TURN", 2)
    for _ in range(3):
        hub.beat(ana, bo)
    stream, turns = hub.room.kit.game_id, []

    @contextmanager
    def locked():
        yield
        # What comes meanwhile is left out, so the copy is of one moment.
        turns.append(hub.beat(bo, ana))

    whole = [*hub.log.events(stream)]
    assert [*hub.log.events_in_turns(stream, locked)] == whole
    assert len(turns) > len(whole) / 2
