import re

from hub.games.rulecraft.balance import figures as balance
from hub.games.rulecraft.game import Game


def rates(hub, span="whole_game"):
    report = hub.get("balance")[span]
    rows = [*report["classes"], *report["matchups"]]
    return {
        " v ".join(filter(None, (it["class"], it.get("against")))): (it["wins"], it["duels"])
        for it in rows
        if it["duels"]
    }


def streamed(hub):
    with hub.app.test_request_context():
        return hub.app.extensions["hub"].live_views["balance"].render()["balance"]


def award(hub, player, **given):
    hub.post(f"players/{player.id}/awards", {"note": "For a test", **given})


def test_win_rates_by_class_and_match_up(hub, ana, bo, thief):
    for winner, loser in ((ana, bo), (ana, thief), (bo, thief)):
        hub.beat(winner, loser)
    hub.patch("refill")
    hub.beat(bo, ana)
    assert rates(hub) == {"fighter": (2, 3), "thief": (2, 5), "fighter v thief": (2, 3)}
    since = {"fighter": (0, 1), "thief": (1, 1), "fighter v thief": (0, 1)}
    assert rates(hub, "since_patch") == since
    assert [it["rate"] for it in hub.get("balance")["whole_game"]["classes"]] == [2 / 3, None, 0.4]


def test_void_held_drawn_and_moderators_duels_are_left_out(hub, ana, bo):
    hub.post(f"duels/{hub.beat(ana, bo)['id']}/void")
    hub.room[Game].duel(hub.beat(ana, bo)["id"]).held = "It came after the end."
    hub.beat(hub.player("wizard", moderator=True), bo)
    tie = [{"a": {"red": 1}, "b": {"blue": 2}}]
    hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": tie, "conceded": "both"})
    assert rates(hub) == {}
    assert hub.get("balance")["history"][-1]["class_sizes"] == {"fighter": 1, "thief": 1}


def test_a_team_counts_once_for_each_class_in_it(hub, ana, bo, wizard):
    second = hub.player("fighter")
    hub.patch("teams", 3)
    members = [ana.id, second.id, wizard.id]
    hub.post("teams", {"members": members})
    hub.beat(ana, bo, sides={"a": members})
    won = dict.fromkeys(("fighter", "wizard", "fighter v thief", "wizard v thief"), (1, 1))
    assert rates(hub) == won | {"thief": (0, 1)}


def test_history_follows_levels_class_changes_and_corrections(hub, ana, bo):
    hub.wait(60)
    hub.patch("wins-per-level", 1)
    duel = hub.beat(ana, bo)
    hub.wait(60)
    hub.patch("class-change")
    hub.post(f"players/{ana.id}/class", {"class": "wizard"})
    report = hub.get("balance")
    assert [(it["clock_ms"], it["top_levels"]) for it in report["history"]] == [
        (0, {"fighter": 1, "thief": 1}),
        (60_000, {"fighter": 2, "thief": 1}),
        (120_000, {"wizard": 2, "thief": 1}),
    ]
    assert [it["clock_ms"] for it in report["patches"]] == [60_000, 120_000]
    assert rates(hub)["fighter"] == (1, 1)

    before = balance.snapshot(hub.room[Game], 0)
    hub.post(f"duels/{duel['id']}/void")
    assert hub.get("balance")["history"][-1]["top_levels"] == {"wizard": 1, "thief": 1}
    assert balance.history(before)[-1].top_levels == {"wizard": 2, "thief": 1}
    assert (hub.duels[0]["level_ups"], hub.sheet(ana)["level"]) == ([], 1)


def test_how_near_the_moderators_are(hub, ana, bo, wizard):
    assert hub.get("balance")["moderators"]["winning"]
    award(hub, ana, levels=2)
    award(hub, bo, chips=-5)
    for _ in range(6):
        hub.player("fighter")
    report = hub.get("balance")
    goal = report["moderators"]
    assert (goal["winning"], goal["level_gap"], goal["players_to_move"]) == (False, 2, 3)
    assert [it["name"] for it in report["out_of_chips"]] == ["Bo"]


def test_hidden_figures_show_nowhere_until_the_debrief(hub, ana, bo):
    hub.beat(ana, bo)
    assert "1 of 1" in streamed(hub)
    hub.post("balance/hide")
    assert "1 of 1" not in streamed(hub)
    hub.restart()
    assert hub.client.get("/api/v1/balance").status_code == 409
    assert "1 of 1" not in hub.client.get("/balance").text
    hub.post("balance/show")
    assert "1 of 1" in streamed(hub)
    hub.post("balance/hide")
    hub.post("game/end")
    assert rates(hub)["fighter"] == (1, 1)
    assert hub.refusal("balance/hide")[0] == 409


def test_the_stream_redraws_every_few_seconds(hub, ana, bo):
    first = streamed(hub)
    hub.beat(ana, bo)
    assert streamed(hub) == first
    hub.wait(3)
    assert "1 of 1" in streamed(hub)


def test_an_empty_room_says_what_to_do(new_hub):
    assert "Add players" in new_hub.client.get("/balance").text


def test_charts_hold_no_script_and_names_stay_text(hub, ana):
    hub.wait(90)
    change = {"template": "new-class", "name": "<u>bard"}
    hub.post("patches", {"title": "<u>Bards", "changes": [change]})
    hub.player("<u>bard")
    markup = streamed(hub)
    assert "&lt;u&gt;bard" in markup
    assert "&lt;u&gt;Bards" in markup
    assert not re.search("<u>|<script|<style|http", markup)
    charts = re.findall(r'<svg[^>]* class="chart".*?</svg>', markup)
    assert [">P1</text>" in chart for chart in charts] == [True, True]


def test_a_share_of_one_size_is_not_given_as_a_range(hub, ana, bo):
    hub.beat(ana, bo)
    assert "To win: 1 player each" in streamed(hub)
    hub.post("game/end")
    assert "Even is 1 player each" in hub.client.get("/debrief").text
    hub.post("game/reopen")
    for klass in ("fighter", "wizard", "thief"):
        hub.player(klass)
    assert "To win: 1\N{EN DASH}2 players each" in hub.client.get("/balance").text


def test_patches_that_are_close_together_share_a_label(hub, ana):
    for wait, template in ((300, "refill"), (600, "trading"), (5, "underdog")):
        hub.wait(wait)
        hub.patch(template)
    chart = re.search(r'<svg[^>]* class="chart".*?</svg>', streamed(hub))[0]
    assert sorted(re.findall(r">(P\d)</text>", chart)) == ["P1", "P3"]
