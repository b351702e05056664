"""A new hub asks once how its room plays."""

import shutil
from pathlib import Path

import pytest

from tests.support.bench import Bench

FIRST_RELEASE = Path(__file__).parents[3] / "saved" / "format-1"


def answer(hub, way):
    reply = hub.client.post("/room", json={"way": way})
    assert reply.status_code == 200, reply.json
    return "/" + reply.json["page"]


def landing(hub):
    hub.app.extensions["hub"].sign_in_tokens.add("once")
    return hub.app.test_client().get("/sign-in/once").location


def next_game(hub):
    if hub.get("game")["phase"] == "setup":
        hub.post("game/start")
    hub.post("game/end")
    hub.post("games")


@pytest.mark.parametrize(
    ("way", "chips"),
    [("phones", "virtual"), ("phones-and-chips", "real"), ("paper", "real"), ("tables", "real")],
)
def test_the_answer_and_its_chips_outlast_a_restart_and_a_deleted_game(tmp_path, way, chips):
    hub = Bench(tmp_path / "rulecraft.db")
    assert landing(hub) == "/room"
    assert answer(hub, way) == "/ready"
    assert hub.get("game")["chips"] == chips
    next_game(hub)
    hub.post("games/1/delete")
    hub.restart()
    assert (hub.room.kit.way, hub.get("game")["chips"], landing(hub)) == (way, chips, "/ready")
    hub.post("game/start")
    assert landing(hub) == "/console"
    hub.log.close()


def test_a_game_under_way_keeps_its_chips_and_the_next_takes_the_new_ways(new_hub):
    answer(new_hub, "paper")
    answer(new_hub, "phones")
    new_hub.post("game/start")
    assert "keeps its virtual chips" in new_hub.client.get("/room").text
    assert answer(new_hub, "phones-and-chips") == "/console"
    assert new_hub.get("game")["chips"] == "virtual"
    next_game(new_hub)
    assert new_hub.get("game")["chips"] == "real"


def test_the_same_answer_again_records_nothing(new_hub):
    answer(new_hub, "phones")
    changes = new_hub.room.changes
    answer(new_hub, "phones")
    assert new_hub.room.changes == changes


def test_only_a_moderator_answers_and_only_with_a_way(new_hub):
    assert new_hub.app.test_client().post("/room", json={"way": "paper"}).status_code == 401
    refused = new_hub.client.post("/room", json={"way": "pigeons"})
    assert "phones-and-chips" in refused.json["error"]
    assert new_hub.room.kit.way is None


def test_whoever_plays_without_answering_is_never_asked(new_hub):
    new_hub.post("game/start")
    assert landing(new_hub) == "/console"
    next_game(new_hub)
    assert (landing(new_hub), new_hub.get("game")["chips"]) == ("/console", "real")


def test_a_folder_of_the_first_release_is_not_asked_and_is_offered_everything(tmp_path):
    hub = Bench(shutil.copytree(FIRST_RELEASE, tmp_path / "data") / "rulecraft.db")
    assert not hub.room.kit.is_new
    next_game(hub)
    assert landing(hub) == "/console"
    page = hub.client.get("/console").text
    assert all(it in page for it in ('href="/kit"', 'id="tables"', "Owed at the desk"))
    hub.log.close()
