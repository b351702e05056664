"""New games, and what becomes of old ones."""

import sqlite3
from contextlib import closing

import pytest

from hub.errors import StorageFailed

NAMES = ["Quillon Zarathy", "李小龍", "Moderator Xenobia", "Birthday of Ysolde"]


def next_game(hub, **body):
    hub.post("game/end")
    return hub.post("games", body)


def names_on_disk(folder):
    files = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    return [name for name in NAMES if any(name.encode() in file for file in files)]


@pytest.fixture
def archived(hub):
    """A past game that is big enough to have split pages of the database, and a new one."""
    with hub.client.session_transaction() as session:
        session["name"] = NAMES[2]
    players = [hub.player("fighter", name=f"{NAMES[n % 2]} {n}") for n in range(40)]
    for one, other in zip(players, reversed(players), strict=True):
        hub.beat(one, other)
    hub.post("complaints", {"text": f"{NAMES[0]} cheats"})
    hub.table().play(*players[:2], {"red": 3}, {"red": 1})
    next_game(hub, archive_as=NAMES[3])
    with hub.client.session_transaction() as session:
        session.clear()
    hub.player("wizard", name="Newcomer")


def test_a_new_game_keeps_the_kit_and_starts_afresh(hub, table, ana, bo):
    hub.post("game/timings", {"timings": {"game": 900, "result": 3}})
    hub.patch("max-bid", 4)
    table.play(ana, bo, {"red": 3}, {"blue": 1})
    hub.wait(300)
    tags, old = hub.get("tags"), hub.get("game")["id"]
    assert next_game(hub, archive_as="Period 3")["number"] == 2

    for _ in ("at once", "after a restart"):
        game = hub.get("game")
        assert hub.get("standings") == {"phase": "setup", "patch": 0, "duels": 0, "players": []}
        assert (game["clock_ms"], game["ms_left"], game["timings"]["result"]) == (0, 3_600_000, 3)
        assert hub.get("tags") == [tag | {"player": None} for tag in tags]
        assert (table.health["stage"], table.health["seats"]) == ("idle", {"a": None, "b": None})
        assert old != table.lights["game"] == game["id"]
        assert hub.get("games") == [
            {"number": 1, "title": "Period 3", "players": 2, "duels": 1, "archived": True},
            {"number": 2, "title": None, "players": 0, "duels": 0, "archived": False},
        ]
        hub.restart()


def test_old_badges_and_tables_play_the_new_game(hub, table, ana, bo):
    table.seat(ana, bo)
    table.drop("b", blue=4)  # On a flat tray these stay, and must not join the next bid.
    hub.wait(10)  # The table goes silent with a duel under way.
    next_game(hub)
    for name, player in (("Cy", ana), ("Di", bo)):
        hub.post("players", {"name": name, "class": "thief", "badge": player.badge})
    hub.post("game/start")
    table.play(ana, bo, {"red": 2}, {"red": 1})
    (duel,) = hub.duels
    assert (duel["id"], duel["rounds"][0]["score"], duel["held"]) == (1, {"a": 3, "b": 2}, None)


def test_a_game_in_play_must_end_and_a_double_tap_opens_one_game(hub, ana):
    assert hub.refusal("games") == (409, "A game is being played; end it first.")
    hub.patch("refill", resume=False)
    assert hub.refusal("games")[0] == 409
    hub.post("game/end")
    assert hub.refusal("games", {"archive_as": "x" * 61})[0] == 422
    hub.post("games")
    assert hub.refusal("games")[0] == 409
    assert len(hub.get("games")) == 2


def test_a_game_that_never_started_can_be_put_away(new_hub):
    new_hub.player("thief", name="Wrong class list")
    new_hub.post("games")
    assert "No story to tell" in new_hub.client.get("/debrief/1").text


def test_an_archived_game_reads_as_it_did(hub, ana, bo):
    hub.wait(125)
    hub.beat(ana, bo)
    hub.post("game/end")
    paths = ["/debrief/1/file", "/api/v1/games/1/export.json", "/api/v1/games/1/duels.csv"]
    before = [hub.client.get(path).text for path in paths]
    hub.post("games")
    hub.player("wizard", name="Newcomer")
    hub.restart()
    assert [hub.client.get(path).text for path in paths] == before
    assert "2:05 played" in hub.client.get("/debrief/1").text


def test_a_new_game_that_cannot_be_written_changes_nothing(hub, ana, monkeypatch):
    def full_disk(batch):
        raise StorageFailed("log_not_written", "The disk is full.")

    hub.wait(125)
    hub.post("game/end")
    before = hub.get("game"), hub.get("games")
    monkeypatch.setattr(hub.log, "commit", full_disk)
    assert hub.refusal("games")[0] == 503
    assert (hub.get("game"), hub.get("games")) == before


def test_a_new_game_drops_the_forecast_and_the_drawn_balance(hub, ana, bo):
    context = hub.app.extensions["hub"]
    hub.post("game/timings", {"timings": {"game": 86_400}})
    hub.post("drafts")
    hub.post("drafts/1/changes", {"template": "refill"})
    hub.post("drafts/1/forecast")
    _, forecast = hub.app.extensions["forecaster"].latest((hub.get("game")["id"], 1))
    hub.client.get("/balance")
    next_game(hub)
    assert forecast.state == "cancelled"
    with hub.app.test_request_context():
        assert "Nobody is playing yet" in context.live_views["balance"].render()["balance"]


def test_deleting_leaves_no_name_in_the_data_folder(hub, archived, tmp_path):
    assert names_on_disk(tmp_path) == NAMES
    before = hub.everything()
    hub.post("games/1/delete")
    assert names_on_disk(tmp_path) == []
    hub.restart()
    assert hub.everything() == before
    assert [it["number"] for it in hub.get("games")] == [2]
    assert hub.client.get("/debrief/1").status_code == 404
    assert hub.refusal("games/1/delete")[0] == 404
    assert hub.refusal("games/2/delete")[0] == 409


def test_deleting_one_game_leaves_the_others(hub, archived):
    hub.post("games")
    kept = hub.get("games/1/export.json")
    hub.post("games/2/delete")
    assert hub.get("games/1/export.json") == kept
    assert [it["number"] for it in hub.get("games")] == [1, 3]


def test_traces_that_a_reader_holds_are_wiped_at_the_next_start(hub, archived, tmp_path):
    hub.log._db.execute("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(hub.path)) as reader:
        reading = reader.execute("SELECT * FROM events")
        status, sentence = hub.refusal("games/1/delete")
        assert (status, "restart the hub" in sentence) == (503, True)
        reading.close()
        reader.close()
        assert names_on_disk(tmp_path)
        hub.restart()
        assert names_on_disk(tmp_path) == []


def test_the_page_asks_before_it_leaves_a_held_duel_behind(hub, ana, bo):
    table = hub.table()
    table.tick()
    hub.post("game/end")
    assert '{"unsettled": 0}' in hub.client.get("/games").text
    table.age_ms = 60_000
    table.play(ana, bo, {"red": 5}, {"red": 1})
    table.tick()
    status, error = hub.refusal("games", {"unsettled": 0})
    assert (status, "1 duel is now held" in error) == (409, True)
    assert 'data-confirm="1 duel is not settled' in hub.client.get("/games").text
    assert hub.post("games")["number"] == 2  # A program is not asked.
    assert hub.get("games/1/export.json")["duels"][0]["status"] == "held"
