"""Every release opens what earlier ones saved, whole, and plays on (docs/developing/formats.md)."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from hub.core.log import packing, schema
from hub.core.log.codec import codec_for
from hub.core.log.log import Log
from hub.core.plugins import installed
from hub.errors import CannotStart
from hub.games.wiki.matches import Matches
from hub.games.wiki.phones.dealer import PACE_S
from table_node import outbox
from tests.node.bench import Bench as NodeBench
from tests.support.bench import Bench, FakeNode, Player
from tests.support.phones import Phone
from tests.support.tagged_cards import ROGUE, VANDAL

SAVED = sorted(it.parent for it in Path(__file__).parent.glob("*/rulecraft.db"))
CODEC = codec_for(installed())
KINDS = CODEC.events
# What a release answered wrongly, or in other words: by folder, the path to it and today's answer.
CORRECTED = {
    "format-1": {
        # That game has not ended.
        **{("games/2/export.json", "players", it, "champion"): False for it in range(4)},
    }
}
# The wording of a sentence is not public.
REWORDED = {
    "change class 1 time": "change class once",
    " by tapping one tray": "",
    "gets 3 at the desk": "gets 3 from the bank",
    "; the desk can record it": "",
}


def as_far_as(then, now):
    """``now`` without the fields that later releases have added."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: as_far_as(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return [*map(as_far_as, then, now)]
    return now


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def packed_events(path, live=False):
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable={int(not live)}", uri=True)) as db:
        packs = [packing.unpacked(it) for (it,) in db.execute("SELECT data FROM packs")]
    return [(kind, data) for it in packs for _, kind, data, _ in packing.rows_of(it)]


def committed(name, query):
    """Immutable, so that SQLite puts nothing beside the files."""
    found = []
    for folder in SAVED:
        with closing(sqlite3.connect(f"{(folder / name).as_uri()}?immutable=1", uri=True)) as db:
            found += [it for (it,) in db.execute(query)]
    return set(found)


@pytest.fixture(params=SAVED, ids=lambda it: it.name)
def saved(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / request.param.name)


@pytest.fixture
def expected(saved):
    return json.loads((saved / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def hub(saved):
    bench = Bench(saved / "rulecraft.db")
    yield bench
    bench.log.close()


class SavedNode(FakeNode):
    """A table that has stayed switched on since the game was saved."""

    def __init__(self, hub, name, place):
        self.hub, self.name, self.flat, self.age_ms = hub, name, False, 0
        self.boot, self.seq, self.t_ms = place["boot"], place["seq"], place["t_ms"]
        self.tick()


def test_every_kind_of_event_and_job_and_every_format_is_in_a_saved_game():
    packed = {kind for folder in SAVED[1:] for kind, _ in packed_events(folder / "rulecraft.db")}
    assert set(KINDS) == packed | committed("rulecraft.db", "SELECT type FROM events")
    jobs = committed("rulecraft.db", "SELECT json_extract(data, '$.job.job') FROM stations")
    assert jobs == {None, *CODEC.jobs}
    for name, newest in ("rulecraft.db", len(schema.STEPS)), ("outbox.sqlite3", outbox.FORMAT):
        assert committed(name, "PRAGMA user_version") == set(range(1, newest + 1))


def test_a_saved_game_reads_as_it_did(hub, saved):
    text = (saved / "api.json").read_text(encoding="utf-8")
    for old, new in REWORDED.items():
        text = text.replace(old, new)
    answers = json.loads(text)
    for (*path, last), right in CORRECTED.get(saved.name, {}).items():
        reduce(getitem, path, answers)[last] = right
    for route, then in answers.items():
        assert as_far_as(then, hub.get(route)) == then, route
    for page in ("/console", "/log", "/debrief/1", "/kit", "/wiki"):
        assert hub.client.get(page).status_code == 200


def test_no_stored_field_is_dropped(hub):
    """A renamed field that has a default would otherwise be lost without a word."""
    kinds = {
        name: TypeAdapter(kind) for name, kind in (KINDS | {"station": CODEC.station_kind}).items()
    }
    query = "SELECT type, data FROM events UNION ALL SELECT 'station', data FROM stations"
    for kind, data in [*rows(hub.path, query), *packed_events(hub.path, live=True)]:
        then, now = json.loads(data), kinds[kind].dump_json(kinds[kind].validate_json(data))
        assert as_far_as(then, json.loads(now)) == then, kind


def test_its_duels_and_kit_jobs_play_on(hub, expected):
    play = expected["play"]
    nodes = {name: SavedNode(hub, name, place) for name, place in play["nodes"].items()}
    white = "04:00:00:00:00:BB:02"
    hub.post("tags", {"tags": [{"uid": white, "kind": "chip", "color": "white"}]})
    nodes["duel"].put("b", white)
    nodes["duel"].wait(2)
    duel = hub.duels[-1]
    assert ([duel["a"], duel["b"]], duel["table"]) == (play["duellists"], "duel")
    assert (duel["winner"], duel["loot"]["winner"]) == (duel["a"], 2)

    Phone(hub, Player(play["by_phone"]["player"], None)).do("bid", red=1)
    assert (hub.duels[-1]["winner"], hub.duels[-1]["table"]) == (play["by_phone"]["winner"], None)

    nodes["enrolling"].put("a", "04:00:00:00:00:BB:01")
    assert hub.get("tags")[-1]["color"] == "blue"
    assert play["uncounted"] in hub.room.kit.uncounted
    nodes["counting"].put("a", play["uncounted"])
    assert play["uncounted"] not in hub.room.kit.uncounted


def test_its_card_games_play_on(hub, expected):
    play = expected["play"]
    _, on_phones, at_table = hub.get("wiki/games")
    assert (at_table["question"], at_table["waiting_on"]) == ("block", VANDAL)
    node = SavedNode(hub, "cards", play["nodes"]["cards"])
    node.put("a", play["card_badges"][VANDAL])  # Takes the hit.
    node.put("a", play["card_badges"][0])  # Ends the turn.
    at_table = hub.get("wiki/games")[-1]
    assert [it["points"] for it in at_table["seats"]] == [5, 4, 3, 4, 4]
    assert at_table["turn"] == ROGUE

    number = on_phones["number"]
    steps = len(hub.room[Matches].all[number].steps)
    assert hub.client.post(f"/wiki/{number}/moderate/0/hand-over", json={"bot": True}).json == {}
    for _ in range(3):
        hub.wait(PACE_S + 0.01)
    assert len(hub.room[Matches].all[number].steps) == steps + 3


def test_a_saved_outbox_is_delivered_whole_and_in_order(saved, expected):
    then, node = expected["outbox"], NodeBench(saved)
    held = [it.reading.model_dump() for it in node.outbox.held]
    assert as_far_as(then["readings"], held[:-1]) == then["readings"]
    assert held[-1]["game"] == then["game"]  # The empty reading that opens this boot.
    assert as_far_as(then["mark"], node.outbox.mark.model_dump()) == then["mark"]
    delivered = []
    for _ in held:
        for reading in node.take("reading"):
            delivered.append((reading.boot, reading.seq))
            node.ack(reading.seq, reading.boot)
    assert [*dict.fromkeys(delivered)] == [(it["boot"], it["seq"]) for it in held]
    assert not node.outbox.held
    node.outbox.close()


def test_a_later_format_backs_up_and_then_upgrades_whole_or_not_at_all(saved, monkeypatch):
    path, steps = saved / "rulecraft.db", schema.STEPS
    step = "UPDATE events SET actor = 'upgraded'"
    monkeypatch.setattr(schema, "STEPS", [*steps, f"{step}; UPDATE events SET actor = NULL"])
    with pytest.raises(CannotStart):
        Log(path)
    assert rows(path, "SELECT * FROM events WHERE actor = 'upgraded'") == []

    monkeypatch.setattr(schema, "STEPS", [*steps, step])
    with closing(Log(path)) as log:
        backup = log.backups.listed()[-1]
    assert rows(path, "SELECT DISTINCT actor FROM events") == [("upgraded",)]
    assert rows(path, "PRAGMA user_version") == [(len(steps) + 1,)]
    assert (backup.occasion.key, rows(backup.path, "PRAGMA user_version")) == (
        "upgrade",
        [(len(steps),)],
    )
