"""What the core promises a game from another package, tried with the tutorial's."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from importlib.metadata import EntryPoint

import pytest

from hub import plugin as public
from hub.core import plugins
from hub.core.plugins import Games, installed
from hub.errors import CannotStart
from tests.support.bench import Bench
from tests.support.programs import ROOT
from tests.support.tutorial import VOTE


@pytest.fixture(scope="module")
def vote():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(VOTE)
        yield __import__("vote")


@pytest.fixture(scope="module")
def with_vote(vote):
    return Games([*installed().all, vote.plugin])


@pytest.fixture
def new_hub(tmp_path, with_vote):
    bench = Bench(tmp_path / "rulecraft.db", with_vote)
    yield bench
    bench.log.close()


@pytest.fixture
def voting(hub, table, ana):
    assert hub.client.post("/vote/ask", json={"question": "Lunch?", "table": "t1"}).json == {}
    table.tap("a", ana)
    table.drop("a", red=1)
    return table


def stored(hub):
    with closing(sqlite3.connect(hub.path)) as db:
        return db.execute("SELECT type, data FROM events WHERE type LIKE 'vote.%'").fetchall()


def restart(hub, games):
    hub.games = games
    hub.restart()


def test_the_tutorial_is_short_and_takes_only_what_the_docs_offer():
    files = [it for it in VOTE.rglob("*") if it.suffix in (".py", ".html", ".toml")]
    assert sum(len(it.read_text("utf-8").splitlines()) for it in files) < 150
    source = (VOTE / "vote" / "__init__.py").read_text("utf-8")
    assert re.findall(r"^(?:from|import) (?:hub|table_node).*", source, re.MULTILINE) == [
        "from hub import plugin as hub"
    ]
    page = (ROOT / "docs" / "developing" / "new-game.md").read_text("utf-8")
    assert [name for name in public.__all__ if f"`{name}" not in page] == []


def test_a_table_is_lit_for_its_job_at_once(hub, table):
    hub.client.post("/vote/ask", json={"question": "Lunch?", "table": "t1"})
    assert table.light("a")["color"] == "#6020c0"


def test_the_log_page_does_not_give_a_vote_away(hub, voting):
    page = hub.client.get("/log").text
    assert "voted" in page
    assert not re.search(r"\bred\b", page)


def test_without_the_game_its_table_plays_duels_and_nothing_is_lost(
    hub, voting, ana, bo, vote, with_vote
):
    voting.tap("b", bo)
    before = stored(hub)
    restart(hub, installed())
    voting.play(ana, bo, {"red": 2}, {"blue": 1})
    assert [it["winner"] for it in hub.duels] == [ana.id]
    assert hub.client.get("/log").status_code == 200
    assert stored(hub) == before != []

    restart(hub, with_vote)
    assert hub.room[vote.Ballot].votes == {ana.id: "red"}
    voting.drop("b", white=1)
    assert hub.room[vote.Ballot].votes == {ana.id: "red", bo.id: "white"}


def test_its_job_does_not_come_back_into_a_duel(hub, voting, ana, bo, with_vote):
    restart(hub, installed())
    voting.seat(ana, bo)
    restart(hub, with_vote)
    voting.drop("a", red=2)
    voting.drop("b", blue=1)
    voting.wait(2)
    assert voting.cues == ("win", "lose")


@pytest.mark.parametrize("is_installed", [True, False])
def test_its_events_go_with_the_rooms_game(hub, voting, vote, is_installed):
    hub.post("game/end")
    hub.post("games")
    assert hub.room[vote.Ballot].votes == {}
    if not is_installed:
        restart(hub, installed())
    assert hub.client.get("/debrief/1").status_code == 200
    assert stored(hub)
    hub.post("games/1/delete")
    assert stored(hub) == []


def test_an_event_that_no_game_names_is_refused_before_it_changes_anything(hub):
    with pytest.raises(TypeError, match="no installed game"), hub.room.changing("test"):
        hub.room.record("a vote")


@pytest.mark.parametrize("name", ["wiki", "a:b"])
def test_a_name_that_cannot_be_stored_is_refused(vote, name):
    with pytest.raises(CannotStart, match="one word that is no other game's name"):
        Games([*installed().all, replace(vote.plugin, name=name)])


def test_no_game_replaces_a_template_unawares(vote, tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates" / "base.html").touch()
    with pytest.raises(CannotStart, match=r"base\.html has the same name as"):
        Bench(games=Games([*installed().all, replace(vote.plugin, folder=tmp_path)]))


@pytest.mark.parametrize(
    ("targets", "cause"),
    [
        (["no_such_module:plugin"], "The game x cannot be loaded .No module named"),
        (["hub.plugin:Job"], "is no Plugin"),
        ([], "install rulecraft again"),
    ],
)
def test_a_broken_install_is_named(monkeypatch, targets, cause):
    points = [EntryPoint("x", it, plugins.ENTRY_POINTS) for it in targets]
    monkeypatch.setattr(plugins, "entry_points", lambda group: points)
    with pytest.raises(CannotStart, match=cause):
        installed.__wrapped__()
