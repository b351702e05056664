"""Discussion prompts: each quotes this game's figures, and none comes without them."""

import html
import re

import pytest

from hub.games.rulecraft.forecast.events import ForecastKept, Report, Spread
from hub.games.rulecraft.game import Game
from tests.games.rulecraft.poll.phones import phone
from tests.support.triggers import add, publish, trigger


def findings(hub, path="/debrief/1/file"):
    found = re.findall(r'class="panel" data-key="(\w+)"><p>(.*?)</p>', hub.client.get(path).text)
    return {code: html.unescape(text) for code, text in found}


def win(hub, winner, loser, times):
    for _ in range(times):
        duel = hub.post(
            "duels", {"a": winner.id, "b": loser.id, "rounds": [{"a": {"red": 5}, "b": {"red": 1}}]}
        )
    return duel


def test_too_few_duels_raise_nothing_and_a_void_one_does_not_count(hub, ana, bo):
    hub.post(f"duels/{win(hub, ana, bo, 8)['id']}/void")
    hub.post("game/end")
    assert findings(hub) == {}
    assert "too few or too even" in hub.client.get("/debrief").text


def test_an_even_game_raises_nothing(hub, ana, bo):
    win(hub, ana, bo, 5)
    win(hub, bo, ana, 5)
    hub.post("game/end")
    assert "uneven_start" not in findings(hub)


def test_an_uneven_start_and_a_swing_are_quoted_on_the_page_and_in_the_file(hub, ana, bo):
    win(hub, ana, bo, 8)
    win(hub, bo, ana, 1)
    publish(hub, trigger("Toll", "use", add(1, "chips")))
    win(hub, bo, ana, 8)
    hub.post("game/end")
    found = findings(hub)
    assert found == findings(hub, "/debrief")
    assert found["uneven_start"].endswith("the fighter won 8 of 9 duels, and the thief 1 of 9.")
    assert found["swing"].endswith("won 8 of 9 duels just before patch 1, and 0 of 8 under it.")
    assert found["idle_rule"] == "1 new rule never fired in the whole game: Toll."
    assert "Toll" not in findings(hub, "/debrief/1/file?names=hidden")["idle_rule"]


def test_a_complaint_is_quoted_unless_names_are_hidden(hub, ana, bo):
    hub.post("complaints", {"text": "Ana <cheats>"})
    for voter in (phone(hub) for _ in range(5)):
        voter.post("/api/v1/feedback/1/upvote")
        voter.post("/poll", json={"mood": 5})
    hub.player("thief"), hub.player("thief"), hub.player("thief"), hub.player("thief")
    hub.post("game/end")
    assert findings(hub) == {
        "fair_or_fun": "The game ended unbalanced, yet the poll found 5 of 5 happy.",
        "unheard": "“Ana <cheats>” had 5 votes, and no patch answered it.",
        "crowd": "Of 6 players, the thief class ended with 5, and the wizard class with 0.",
    }
    assert findings(hub, "/debrief/1/file?names=hidden")["unheard"].startswith("Complaint 1 had 5")


def test_levels_chips_and_rematches(hub, ana):
    victims = [hub.player("thief") for _ in range(5)]
    for victim in victims:
        win(hub, ana, victim, 1)
    win(hub, ana, victims[0], 12)
    hub.post("game/end")
    found = findings(hub)
    assert found["snowball"].endswith("won 12 of 12 duels.")
    assert found["farming"] == "The same opponents met in 13 of all 17 duels."
    assert "after 17 duels the top levels were 2 apart" in found["unpatched"]


def test_players_with_no_chips_and_those_who_changed_class(hub, ana, bo, thief):
    hub.patch("class-change")
    for player in (bo, thief):
        hub.post(f"players/{player.id}/awards", {"chips": -5})
        hub.post(f"players/{player.id}/class", {"class": "wizard"})
    hub.post("game/end")
    assert findings(hub) == {
        "broke": "As far as the hub knows, 2 of 3 players ended with no chips.",
        "migration": "2 of 3 players changed class.",
    }


@pytest.mark.parametrize(("high", "early", "told"), [(60, 0, True), (98, 0, False), (60, 1, False)])
def test_a_forecast_is_questioned_only_if_it_fairly_missed(hub, ana, bo, high, early, told):
    hub.post("drafts", {"title": "Mercy"})
    hub.post("drafts/1/changes", {"template": "refill"})
    row = {"measure": "win_rate", "class": "fighter", "label": "Win rate", "unit": "%"}
    row |= {"without": None, "with": Spread(40, 50, high, 50), "difference": None}
    report = Report(
        version=1, patch=0, runs=9, seed=0, headline="", rows=[row], assumptions=[], not_modelled=[]
    )
    with hub.room.changing("forecast"):
        hub.room.record(ForecastKept(1, hub.room[Game].drafts[1].revision, report))
    hub.post("drafts/1/publish")
    hub.post("game/resume")
    win(hub, ana, bo, 8)
    hub.post("game/end") if early else hub.wait(3600)
    said = "win 40 to 60% under patch 1. Here it won 8 of 8 duels."
    assert [it[-len(said) :] for it in findings(hub).values() if "Bots" in it] == [said] * told
