"""Choosing real or virtual chips."""

from tests.support.bench import Bench


def test_chips_are_real_until_chosen_otherwise_and_settled_at_the_start(tmp_path):
    hub = Bench(tmp_path / "rulecraft.db")
    assert hub.get("game")["chips"] == "real"
    assert hub.post("game/settings", {"chips": "virtual"})["chips"] == "virtual"
    assert hub.refusal("game/settings", {"chips": "plastic"})[0] in (400, 422)
    hub.post("game/start")
    hub.restart()
    assert hub.refusal("game/settings", {"chips": "real"})[0] == 409
    assert hub.post("game/settings", {})["chips"] == "virtual"


def test_a_new_game_keeps_the_choice():
    hub = Bench()
    for chips in ("virtual", "real"):
        hub.post("game/settings", {"chips": chips})
        for route in ("game/start", "game/end", "games"):
            hub.post(route, {})
        assert hub.get("game")["chips"] == chips
