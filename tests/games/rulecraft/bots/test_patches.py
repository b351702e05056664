"""Bots under stacked patches: each rule is really used, and no chip goes astray."""

import pytest

from hub.games.rulecraft.bots.desk import BOSS_NAME
from hub.games.rulecraft.patching.catalogue import TEMPLATES
from tests.games.rulecraft.bots.room import finish_and_count_chips, play_on, playing
from tests.support.programs import wait_for

# The others keep their own value. The game's clock is real here, so the cooldown is short.
VALUES = {"rematch-cooldown": 1, "wins-per-level": 2, "raid-boss": 3, "pickpocket-take": 1}


def publish(hub, *templates):
    changes = [{"template": it, "value": VALUES.get(it)} for it in templates]
    hub.post("patches", {"title": "Test", "changes": changes})
    hub.post("game/resume")


def signs_of_use(hub):
    """For each habit, whether the hub has seen it."""
    duels = [duel for duel in hub.get("duels") if duel["patch"]]
    players = {player["id"]: player for player in hub.get("players")}
    parties = [[players[it] for it in side] for duel in duels for side in duel["sides"].values()]
    raids = [duel for duel in duels if players[duel["a"]]["boss"] or players[duel["b"]]["boss"]]
    rounds = [played for duel in duels for played in duel["rounds"]]
    labels = {term["label"] for it in rounds for side in "ab" for term in it["terms"][side]}
    return {
        "a team's duel": any(len(party) == 2 and party[0]["team"] for party in parties),
        "a raid of three": any(len(it["sides"]["a"] + it["sides"]["b"]) == 4 for it in raids),
        "split loot": any(
            share["chips"] and share["player"] not in (duel["a"], duel["b"], duel["thief"])
            for duel in duels
            for share in duel["shares"]
        ),
        "a paladin's duel": any(party[0]["class"] == "paladin" for party in parties),
        "a class change": any(player["class_changes"] for player in players.values()),
        "a bounty": any(duel["rewards"] for duel in duels),
        "a pickpocket's win": any(duel["loot"]["thief"] for duel in duels),
        "an illusion in red or blue": any(
            it["hand"][side][color] != it["bid"][side][color]
            for it in rounds
            for side in "ab"
            for color in ("red", "blue")
        ),
        **{label: label in labels for label in ("Rainbow", "Shadow", "Underdog")},
    }


@pytest.mark.long
def test_every_template_at_once_and_then_a_roll_back(tmp_path, monkeypatch):
    with playing(tmp_path, players=12) as (hub, demo):
        post, granted = hub.post, set()

        def watched(route, body=None):
            reply = post(route, body)
            granted.add(route.rpartition("/")[2])
            return reply

        monkeypatch.setattr(hub, "post", watched)
        for _ in range(200):  # Until somebody is ruined, however slow the machine.
            play_on(hub, 1)
            if not all(it["stash_estimate"] for it in hub.get("players")):
                break
        # These two come later, since they only keep things from happening.
        later = ("pickpocket-immunity", "rematch-cooldown")
        publish(hub, *(it for it in [*TEMPLATES][:26] if it not in later))
        for _ in range(40):
            play_on(hub, 10)
            signs = signs_of_use(hub) | {job: job in granted for job in ("refill", "trades")}
            if all(signs.values()):
                break
        assert [habit for habit, seen in signs.items() if not seen] == []

        publish(hub, *later)
        play_on(hub, 5)
        hub.post("rulesets/0/restore")
        hub.post("game/resume")
        play_on(hub, 8)
        finish_and_count_chips(hub, demo)
        last = [duel["sides"] for duel in hub.get("duels") if duel["patch"] == 3]
        assert {len(party) for sides in last for party in sides.values()} == {1}


@pytest.mark.long
def test_patches_and_roll_backs_while_several_tables_play(tmp_path):
    with playing(tmp_path, players=15, tables=3) as (hub, demo):
        for _ in range(3):
            publish(hub, "teams", "team-loot", "raid-boss", "refill", "trading", "bounty")
            play_on(hub, 6)
            hub.post("rulesets/0/restore")
            hub.post("game/resume")
            play_on(hub, 2)
        finish_and_count_chips(hub, demo)


def test_newcomers_and_the_boss_arrive_once_even_over_two_runs(tmp_path):
    def arrivals(hub):
        return [it["name"] if it["boss"] else it["class"] for it in hub.get("players")[6 + 3 :]]

    with playing(tmp_path) as (hub, demo):
        publish(hub, "new-class", "raid-boss", "refill")
        wait_for(lambda: len(arrivals(hub)) == 3, "the arrivals")
    with playing(tmp_path, players=None) as (hub, demo):
        play_on(hub, 3)
        finish_and_count_chips(hub, demo)
        assert arrivals(hub) == [BOSS_NAME, "paladin", "paladin"]
        assert len(demo.desk.bots) == 6 + 3
