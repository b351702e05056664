"""docs/reference/triggers.md, a sentence at a time, with every number worked out by hand."""

import json
from pathlib import Path

import pytest

from tests.support.triggers import add, counter, duel, publish, trigger

RED, BLUE = {"red": 2}, {"blue": 1}


def own(hub, player, name="n"):
    return hub.sheet(player)["counters"][name]


def standing(hub, player):
    return tuple(hub.sheet(player)[it] for it in ("level", "progress", "stash_estimate"))


def effects(played):
    return [(it["player"], it["to"], it["amount"]) for it in played["effects"]]


def scores(played):
    return tuple(played["rounds"][-1]["score"].values())


def change(hub, *changes):
    reply = hub.post("patches", {"title": "Again", "changes": [*changes]})
    hub.post("game/resume")
    return reply


def fires(hub, player, key, **more):
    reply = hub.client.post(f"/api/v1/players/{player.id}/use", json={"rule": key, **more})
    assert reply.status_code in (200, 409)
    return reply.status_code == 200


def give(hub, player, **what):
    hub.post(f"players/{player.id}/awards", what)


def pair_up(hub, *players):
    hub.patch("teams")
    hub.post("teams", {"members": [it.id for it in players]})


class TestCounters:
    def test_one_keeps_to_its_limits_and_a_late_joiner_gets_its_start(self, hub, ana):
        publish(hub, counter("n", start=2, max=3))
        seen = []
        for amount in (5, -9):
            give(hub, ana, counters={"n": amount})
            seen.append(own(hub, ana))
        assert (seen, own(hub, hub.player("thief"))) == ([3, 0], 2)

    def test_a_name_keeps_its_capitals_and_a_tag_need_not(self, hub, table, ana, bo):
        drink = trigger("Drink", "score", add({"my": "played:XP Vial"}, "score"))
        assert publish(hub, counter("XP Vial", item=True), drink)[0] == "counter:XP Vial"
        give(hub, ana, counters={"xp vial": 2})
        hub.post("tags", {"tags": [{"uid": "04:00:00:99", "kind": "item", "item": "XP Vial"}]})
        table.seat(ana, bo)
        table.put("a", "04:00:00:99", *hub.chips(blue=1))
        table.drop("b", blue=1)
        table.wait(2)
        assert (scores(hub.duels[0]), own(hub, ana, "XP Vial")) == ((3, 2), 1)
        twin = {"title": "X", "changes": [{"rule": counter("xp vial")}]}
        assert hub.refusal("patches", twin)[0] == 422

    def test_a_shared_one_ignores_for(self, hub, ana, bo):
        publish(hub, counter("pot", shared=True), trigger("T", "win", add(1, "pot", "everyone")))
        assert effects(duel(hub, ana, bo, RED, BLUE)) == [(None, "pot", 1)]

    def test_values_outlast_a_repeal_and_a_new_definition(self, hub, ana, bo):
        publish(hub, counter("n"))
        give(hub, ana, counters={"n": 5})
        change(hub, {"repeal": "counter:n"})
        assert hub.sheet(ana)["counters"] == {}
        seen = []
        for new in (
            counter("n", start=1),
            counter("n", max=2),
            counter("n", shared=True),
            counter("n"),
        ):
            change(hub, {"rule": new})
            seen.append([hub.sheet(it)["counters"].get("n") for it in (ana, bo)])
        assert seen == [[5, 1], [2, 0], [None, None], [5, 0]]

    @pytest.mark.parametrize("after", [[], [counter("n", shared=True)], [counter("n", max=9)]])
    def test_a_duel_under_way_keeps_its_own_definition(self, hub, table, ana, bo, after):
        _, key = publish(hub, counter("n", max=2), trigger("T", "start", add(5, "n")))
        table.seat(ana, bo)
        change(hub, {"repeal": key}, *([{"rule": it} for it in after] or [{"repeal": "counter:n"}]))
        table.drop("a", red=2)
        table.drop("b", blue=1)
        table.wait(2)
        assert effects(hub.duels[0]) == [(ana.id, "n", 2), (bo.id, "n", 2)]
        assert hub.client.get("/duels/1").status_code == 200

    def test_one_in_use_cannot_be_repealed(self, hub):
        publish(hub, counter("n"), trigger("T", "win", add(1, "n")))
        status, why = hub.refusal("patches", {"title": "X", "changes": [{"repeal": "counter:n"}]})
        assert (status, why.startswith("T cannot work")) == (422, True)


def test_only_the_last_opponent_is_refused_a_rematch(hub, ana, bo, thief):
    again = [[{"my": "streak-with-them"}, ">=", 1], [{"their": "streak-with-them"}, ">=", 1]]
    publish(hub, trigger("Move on", "start", {"outcome": "refuse"}, when=again))
    duel(hub, ana, bo, RED, BLUE)
    body = {"a": bo.id, "b": ana.id, "rounds": [{"a": BLUE, "b": RED}]}
    assert hub.refusal("duels", body)[0] == 409
    duel(hub, ana, thief, RED, BLUE)
    assert hub.post("duels", body)["winner"] == ana.id


def test_an_illusion_can_be_charged_for_whichever_way_it_went(hub, ana, wizard):
    publish(hub, counter("n"), trigger("T", "score", add({"my": "illusion-size"}, "n")))
    for change, so_far in ((0, 0), (1, 1), (-1, 2)):
        duel(hub, wizard, ana, {"white": 2}, {"red": 5}, illusion={"a": change})
        assert [hub.sheet(it)["counters"]["n"] for it in (wizard, ana)] == [so_far, 0]


def test_teammates_can_be_kept_from_duelling(hub, ana, bo, thief):
    hub.patch("teams")
    hub.post("teams", {"members": [ana.id, bo.id]})
    publish(hub, trigger("T", "start", {"outcome": "refuse"}, when=[[{"my": "same-team"}, "=", 1]]))
    body = {"a": bo.id, "b": ana.id, "rounds": [{"a": BLUE, "b": RED}]}
    assert hub.refusal("duels", body) == (
        409,
        "The rule T refuses this duel; find another opponent.",
    )
    assert duel(hub, ana, thief, RED, BLUE)["winner"] == ana.id


def test_each_tie_fires_and_stands_though_nobody_wins(hub, ana, bo):
    publish(
        hub, counter("n"), trigger("T", "tie", add({"room": "round"}, "n"), add({"dice": 1}, "n"))
    )
    rounds = [{"a": BLUE, "b": BLUE}] * 2
    played = hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": rounds, "conceded": "both"})
    assert (own(hub, ana), own(hub, bo), len(played["rolls"])) == (5, 5, 4)


def test_the_richest_and_poorest_are_those_as_the_moment_begins(hub, ana, bo, thief):
    hub.post(f"players/{ana.id}/awards", {"chips": 1})
    actions = add(-4, "chips", "richest") | {"color": "red"}, add(2, "chips", "poorest")
    publish(hub, trigger("Robin", "publish", *actions, once=True))
    assert [standing(hub, it)[2] for it in (ana, bo, thief)] == [2, 7, 7]


def test_a_colour_is_for_chips_and_is_told_with_the_order(hub, ana, bo):
    fee = add(-1, "chips") | {"color": "red"}
    wrong = trigger("T", "win", fee | {"to": "level"})
    assert hub.refusal("patches", {"title": "X", "changes": [{"rule": wrong}]})[0] == 422
    publish(hub, trigger("T", "win", fee))
    played = duel(hub, ana, bo, RED, BLUE)
    assert played["effects"][0]["color"] == "red"
    assert "(in red)" in hub.client.get(f"/duels/{played['id']}").text


def test_an_outright_win_is_not_put_down_to_the_score(hub, ana, bo):
    publish(hub, trigger("Fate", "score", {"outcome": "win"}, when=[[{"my": "blue"}, ">", 0]]))
    page = hub.client.get(f"/duels/{duel(hub, ana, bo, RED, BLUE)['id']}").text
    assert ("wins with" in page, "wins, but not by the score" in page) == (False, True)
    assert "outright, by" in hub.client.get("/log").text


class TestAmounts:
    @pytest.mark.parametrize(
        ("amount", "value"),
        [
            ({"my": "hand", "times": -1, "over": 2}, -2),
            ({"my": "hand", "times": 5, "over": 2, "plus": 1}, 8),
            ({"my": "hand", "times": -9, "plus": -1, "cap": 4}, -4),
            ({"my": "colors"}, 2),
            ({"their": "blue"}, 1),
            ({"my": "level-bonus"}, 1),
            ({"my": "base-score"}, 6),
            ({"my": "score"}, 6),
            ({"my": "loot"}, 3),
            ({"their": "loot"}, 1),
            ({"room": "pool"}, 4),
            ({"room": "round"}, 1),
            ({"room": "classes"}, 3),
            ({"room": "minute"}, 2),
            ({"room": "minutes-left"}, 57),
            ({"my": "wins"}, 2),
            ({"my": "wins", "before": True}, 1),
            ({"their": "loss-streak"}, 2),
            ({"my": "wins-over-them"}, 2),
            ({"their": "wins-over-them"}, 0),
            ({"my": "streak-over-them"}, 2),
            ({"their": "streak-over-them"}, 0),
            ({"their": "streak-with-them", "before": True}, 1),
            ({"my": "hand", "over": 2, "up": True}, 2),
            ({"my": "hand", "over": -2, "up": True}, -1),
            ({"my": "classes-beaten"}, 1),
            ({"my": "progress"}, 1),
            ({"my": "idle-minutes"}, 0),
            ({"my": "idle-minutes", "before": True}, 2),
            ({"my": "team-size"}, 1),
            ({"top": "losses"}, 2),
            ({"bottom": "chips"}, 4),
        ],
    )
    def test_at_a_second_win(self, hub, ana, bo, amount, value):
        hub.beat(ana, bo)
        hub.wait(150)
        publish(hub, counter("n", start=50), trigger("T", "win", add(amount, "n")))
        duel(hub, ana, bo, {"red": 2, "white": 1}, BLUE)
        assert own(hub, ana) == 50 + value

    def test_no_streak_is_touched_by_a_pickpocket_or_a_duel_that_nobody_wins(
        self, hub, ana, bo, thief
    ):
        hub.patch("pickpocket-wins")
        hub.beat(ana, bo, thief=thief.id)
        hub.post(
            "duels",
            {"a": ana.id, "b": bo.id, "rounds": [{"a": BLUE, "b": BLUE}], "conceded": "both"},
        )
        notes = add({"my": "win-streak"}, "n"), add({"my": "classes-beaten", "times": 10}, "n")
        publish(hub, counter("n"), trigger("T", "publish", *notes))
        assert [own(hub, it) for it in (ana, bo, thief)] == [11, 0, 10]

    def test_real_dice_go_in_order_fired_or_not_and_a_name_shares_one(self, hub, ana, bo):
        luck = {"dice": 6, "as": "luck"}
        guarded = add({"dice": 6, "times": 100}, "score") | {"if": [[{"dice": 6}, "=", 5]]}
        publish(
            hub,
            trigger("Theirs", "score", add({"dice": 6}, "score"), who={"klass": "wizard"}),
            trigger(
                "Never", "score", add({"dice": 6}, "score"), when=[[1, "=", 2], [luck, ">", 0]]
            ),
            trigger(
                "Twice", "score", add(luck | {"times": 10}, "score"), guarded, when=[[luck, "=", 3]]
            ),
        )
        played = duel(hub, ana, bo, BLUE, BLUE, rolls={"a": [1, 2, 3, 5, 4], "b": [1] * 5})
        assert scores(played) == (432, 2)


class TestActions:
    def test_the_bank_is_paid_as_far_as_possible_and_a_gift_clears_a_debt(self, hub, ana, bo):
        publish(
            hub, trigger("Fine", "win", add(-50, "chips")), trigger("Aid", "lose", add(1, "chips"))
        )
        played = duel(hub, ana, bo, {"red": 20}, {"blue": 20})
        assert effects(played) == [(ana.id, "chips", -6), (bo.id, "chips", 1)]
        played = duel(hub, ana, bo, {"red": 16}, {"blue": 30})
        assert (hub.sheet(bo)["stash_estimate"], hub.sheet(bo)["stash_debt"]) == (1, 0)

    def test_a_level_outright_earns_a_sticker_and_no_chip(self, hub, ana):
        publish(hub, trigger("Down", "publish", add(-3, "level"), add(2, "level")))
        assert [(it["chips"], it["stickers"]) for it in hub.get("owed")] == [(0, 2)]

    def test_places_overflow_into_nothing(self, hub, ana):
        publish(hub, trigger("Fill", "publish", add(12, "places"), add(1, "places")))
        assert standing(hub, ana) == (2, 1, 6)

    def test_the_latest_place_is_taken_out_and_its_name_can_be_won_again(self, hub, ana, bo, thief):
        hub.beat(ana, bo)
        hub.beat(ana, thief)
        publish(hub, trigger("Oops", "publish", add(-1, "places")))
        seen = []
        for loser in (bo, thief):
            hub.beat(ana, loser)
            seen.append(hub.sheet(ana)["progress"])
        assert seen == [1, 2]

    def test_a_take_is_limited_by_what_they_have_and_what_i_cannot_hold_is_lost(self, hub, ana, bo):
        publish(hub, counter("n", start=2, max=3), trigger("T", "win", {"take": 9, "of": "n"}))
        assert effects(duel(hub, ana, bo, RED, BLUE)) == [(bo.id, "n", -2), (ana.id, "n", 1)]

    def test_a_round_is_won_outright_unless_both_claim_it(self, hub, ana, bo):
        publish(hub, trigger("Blue", "score", {"outcome": "win"}, when=[[{"my": "blue"}, ">", 0]]))
        assert duel(hub, ana, bo, RED, BLUE)["winner"] == bo.id
        assert duel(hub, ana, bo, RED | BLUE, BLUE)["winner"] == ana.id

    def test_illusions_are_added_to_a_wizards_alone(self, hub, ana, wizard):
        publish(hub, trigger("More", "start", add(1, "illusions")))
        assert scores(duel(hub, wizard, ana, BLUE, BLUE, illusion={"a": 2})) == (4, 2)
        rounds = [{"a": BLUE, "b": BLUE, "illusion": {"a": 1}}]
        assert hub.refusal("duels", {"a": ana.id, "b": wizard.id, "rounds": rounds})[0] == 422

    def test_a_group_includes_me_and_nobody_who_has_left(self, hub, ana, bo, thief, wizard):
        gone = hub.player("thief")
        hub.post(f"players/{gone.id}/leave")
        pair_up(hub, bo, wizard)
        gifts = add(1, "n", "team"), add(10, "n", "class"), add(100, "n", "everyone")
        publish(hub, counter("n"), trigger("T", "lose", *gifts))
        hub.beat(ana, bo)
        assert [own(hub, it) for it in (ana, bo, thief, wizard, gone)] == [100, 111, 110, 101, 0]

    def test_a_boss_gains_no_level_and_is_outside_the_room(self, hub, ana):
        hub.patch("raid-boss")
        boss = hub.player("fighter", boss=True)
        prize = add(1, "level"), add({"top": "level"}, "n"), add({"my": "level"}, "n")
        publish(
            hub, counter("n"), trigger("T", "win", *prize), trigger("U", "publish", add(100, "n"))
        )
        assert effects(hub.beat(boss, ana)) == [(boss.id, "n", 1), (boss.id, "n", 10)]
        assert own(hub, boss) == 11


class TestOrder:
    def test_a_moment_is_read_as_it_begins_and_later_ones_see_what_it_did(self, hub, ana, bo):
        publish(
            hub,
            counter("n", start=1),
            trigger("Double", "start", add({"my": "n"}, "n"), add({"my": "n"}, "n")),
            trigger(
                "Show",
                "score",
                add({"my": "n"}, "score"),
                add({"my": "n", "before": True, "times": 10}, "score"),
            ),
        )
        assert scores(duel(hub, ana, bo, RED, BLUE)) == (18, 15)

    def test_win_and_lose_are_one_moment_in_the_rulesets_order(self, hub, ana, bo):
        publish(
            hub,
            counter("pot", shared=True, start=4),
            trigger("First", "lose", {"set": 1, "to": "pot"}),
            trigger("Second", "win", add({"room": "pot"}, "pot")),
        )
        assert effects(duel(hub, ana, bo, RED, BLUE)) == [(None, "pot", -3), (None, "pot", 4)]

    def test_who_goes_by_the_start_and_a_level_up_fires_once_and_nothing_more(self, hub, ana, bo):
        novice = {"max_level": 1}
        publish(
            hub,
            trigger("Leap", "start", add(2, "level"), who={"klass": "fighter"}),
            trigger("Again", "level-up", add({"my": "level"}, "level"), who=novice),
        )
        assert (scores(duel(hub, ana, bo, RED, BLUE)), hub.sheet(ana)["level"]) == ((5, 2), 6)
        give(hub, bo, levels=1)
        assert hub.sheet(bo)["level"] == 2

    def test_a_void_leaves_other_changes_as_they_were_recorded(self, hub, ana, bo):
        publish(
            hub,
            counter("n", start=1),
            trigger("T", "win", {"set": {"my": "n", "times": 3}, "to": "n"}),
        )
        hub.beat(ana, bo)
        hub.beat(ana, bo)
        hub.post("duels/1/void")
        assert own(hub, ana) == 7

    def test_a_shared_side_takes_once_from_whichever_member_qualifies(self, hub, ana, bo, wizard):
        pair_up(hub, ana, wizard)
        give(hub, wizard, levels=1)
        seniors = {"take": 1, "of": "chips", "if": [[{"my": "level"}, ">", 1]]}
        publish(
            hub,
            counter("n"),
            counter("pot", shared=True),
            trigger("Go", "start", add(10, "n")),
            trigger("T", "win", add(1, "n"), add(1, "pot"), seniors),
        )
        played = hub.beat(ana, bo, sides={"a": [ana.id, wizard.id]})
        assert effects(played) == [
            *((ana.id, "n", 10), (bo.id, "n", 10), (ana.id, "n", 1), (None, "pot", 1)),
            *((wizard.id, "n", 1), (bo.id, "chips", -1), (wizard.id, "chips", 1)),
        ]

    def test_a_practice_or_dropped_duel_causes_nothing(self, new_hub):
        hub, table = new_hub, new_hub.table()
        one, other = hub.player("fighter"), hub.player("thief")
        publish(hub, counter("n"), trigger("T", "start", add(1, "n"), uses=1))
        table.play(one, other, RED, BLUE)
        hub.post("game/start")
        table.wait(10)
        table.seat(one, other)
        table.drop("a", red=1)
        table.wait(200)
        assert (own(hub, one), hub.duels) == (0, [])
        assert effects(hub.beat(one, other)) == [(one.id, "n", 1), (other.id, "n", 1)]

    def test_a_held_duel_causes_nothing_until_it_is_accepted(self, hub, table, ana, bo):
        publish(hub, counter("n"), trigger("T", "win", add(1, "n")))
        table.tick()
        hub.wait(10)
        hub.post("game/end")
        table.age_ms = 9000
        table.play(ana, bo, RED, BLUE)
        table.read("a", passed=[])
        assert (own(hub, ana), len(hub.get("duels/held"))) == (0, 1)
        hub.post("duels/1/release")
        assert own(hub, ana) == 1


class TestUses:
    def test_they_outlast_a_replacement_but_a_new_rule_starts_afresh(self, hub, ana, bo):
        rule = trigger("Buy", "use", add(1, "chips"), uses=1)
        key, twin = publish(hub, rule, rule)
        assert [fires(hub, *it) for it in ((ana, key), (ana, key), (bo, key), (ana, twin))] == [
            True,
            False,
            True,
            True,
        ]
        change(hub, {"key": key, "rule": rule | {"uses": 2, "cooldown": 30}})
        hub.wait(29)
        assert not fires(hub, ana, key)
        hub.wait(1)
        assert fires(hub, ana, key)

    def test_a_failed_condition_spends_none_and_a_failed_action_does(self, hub, ana):
        never = [[1, "=", 2]]
        rich = [[{"my": "chips"}, ">", 5]]
        (key,) = publish(
            hub, trigger("T", "use", add(1, "chips") | {"if": never}, when=rich, uses=1)
        )
        assert not fires(hub, ana, key)
        give(hub, ana, chips=1)
        assert [fires(hub, ana, key), fires(hub, ana, key)] == [True, False]

    def test_an_amendment_moves_one_to_the_new_winner(self, hub, ana, bo):
        publish(hub, counter("n"), trigger("T", "win", add(1, "n"), uses=1))
        hub.beat(ana, bo)
        hub.post("duels/1/amend", {"a": ana.id, "b": bo.id, "rounds": [{"a": BLUE, "b": RED}]})
        assert [effects(hub.beat(*it)) for it in ((bo, ana), (ana, bo))] == [[], [(ana.id, "n", 1)]]

    def test_a_merged_player_has_the_uses_and_counters_of_both(self, hub, ana, bo):
        _, key = publish(hub, counter("n"), trigger("T", "use", add(2, "n"), uses=1))
        assert fires(hub, bo, key)
        hub.post(f"players/{bo.id}/merge", {"into": ana.id})
        assert (own(hub, ana), fires(hub, ana, key)) == (2, False)

    def test_none_fires_in_a_freeze_or_once_it_has_run_out(self, hub, ana):
        (key,) = publish(hub, trigger("T", "use", add(1, "chips"), minutes=1))
        hub.post("game/pause")
        assert not fires(hub, ana, key)
        hub.post("game/resume")
        hub.wait(60)
        assert not fires(hub, ana, key)


class TestTheClock:
    INCOME = trigger("Income", "clock", add(1, "n"), every=60)

    def after(self, hub, player, *waits):
        return [hub.wait(it) or own(hub, player) for it in waits]

    def test_it_stands_in_a_pause_runs_in_a_freeze_and_stops_at_the_bell(self, hub, ana):
        publish(hub, counter("n"), self.INCOME)
        hub.post("game/pause")
        assert self.after(hub, ana, 600) == [0]
        hub.post("game/resume")
        hub.patch("underdog", resume=False)
        assert self.after(hub, ana, 60, 3539, 1, 600) == [1, 59, 60, 60]

    def test_a_patch_keeps_the_beat_and_a_roll_back_starts_it_again(self, hub, ana):
        _, key = publish(hub, counter("n"), self.INCOME)
        hub.wait(50)
        change(hub, {"key": key, "rule": self.INCOME | {"do": [add(2, "n")]}})
        assert self.after(hub, ana, 10) == [2]
        change(hub, {"repeal": key})
        hub.wait(200)
        hub.post("rulesets/1/restore")
        assert self.after(hub, ana, 59, 1) == [2, 3]

    @pytest.mark.parametrize("every", [60, 50])
    @pytest.mark.parametrize("patched", [False, True])
    def test_a_lasting_rule_ticks_again_after_its_stand_in(self, hub, ana, every, patched):
        _, key = publish(hub, counter("n"), self.INCOME)
        timed = self.INCOME | {"do": [add(10, "n")], "every": every, "minutes": 2}
        change(hub, {"key": key, "rule": timed})
        early = self.after(hub, ana, 120, 59)
        if patched:
            hub.patch("underdog")
        assert early + self.after(hub, ana, 1, 60) == [20, 20, 21, 22]

    def test_once_is_for_the_room(self, hub, ana, bo):
        gifts = add(1, "pot"), add(1, "n", "everyone")
        publish(
            hub,
            counter("n"),
            counter("pot", shared=True),
            trigger("T", "clock", *gifts, every=10, once=True, uses=2),
        )
        assert (self.after(hub, ana, 60), hub.get("game")["counters"]) == ([2], {"pot": 2})

    def test_in_pieces_it_is_still_one_moment(self, hub, ana, bo, monkeypatch):
        monkeypatch.setattr("hub.games.rulecraft.triggers.tick.PIECE", 1)
        grow = trigger("Grow", "clock", add({"my": "level"}, "level"), every=60)
        cheer = trigger("Cheer", "level-up", add({"my": "level"}, "n"), who={"max_level": 1})
        publish(hub, counter("n"), grow, grow, self.INCOME, cheer)
        hub.wait(60)
        hub.restart()
        assert (self.after(hub, ana, 1), hub.sheet(bo)["level"]) == ([4], 3)

    def test_a_crowds_gifts_to_a_group_are_pooled(self, hub, ana):
        thieves = [hub.player("thief") for _ in range(11)]
        gifts = add(1, "n", "everyone"), add(100, "n", "class"), add(-2, "chips", "team")
        publish(hub, counter("n"), trigger("T", "clock", *gifts, every=60))
        hub.wait(60)
        assert [(own(hub, it), standing(hub, it)[2]) for it in (ana, thieves[0])] == [
            (112, 3),
            (1112, 3),
        ]
        (tick,) = (it.event for it in hub.room.history(1).values())
        assert len(tick.caused.impacts) == 3 * 12


class TestPatches:
    def test_new_rules_come_last_in_the_order_given(self, hub):
        rule = trigger("T", "win", add(1, "n"))
        rage = next(it["rule"] for it in hub.get("rules")["blocks"] if it["key"] == "rage")
        changes = [{"rule": rule}, {"rule": counter("n")}, {"repeal": "illusion"}, {"rule": rule}]
        reply = change(hub, *changes, {"key": "rage", "rule": rage | {"uses": 1}})
        keys = [it["key"].partition(":")[0] for it in reply["changes"]]
        assert keys == ["rage", "illusion", "trigger", "counter", "trigger"]

    def test_publishing_fires_for_each_patch_that_changes_the_rule(self, hub, ana):
        gift = trigger("Gift", "publish", add(1, "n"))
        _, key = publish(hub, counter("n"), gift)
        change(hub, {"key": key, "rule": gift | {"do": [add(10, "n")]}})
        change(hub, {"key": key, "rule": gift})
        hub.patch("underdog")
        hub.post("rulesets/2/restore")
        assert own(hub, ana) == 12

    def test_a_new_class_has_its_models_triggers(self, hub, bo):
        publish(hub, trigger("Might", "score", add(3, "score"), who={"klass": "fighter"}))
        hub.patch("new-class")
        assert scores(duel(hub, hub.player("paladin"), bo, BLUE, BLUE)) == (5, 2)

    def test_released_blocks_alone_are_saved_as_version_1(self, hub):
        for template in ("underdog", "teams", "raid-boss", "refill", "new-class"):
            hub.patch(template)
        assert hub.get("rulesets/5/file")["version"] == 1
        publish(hub, counter("n"))
        assert hub.get("rulesets/6/file")["version"] == 2


def test_the_manuals_example_sells_a_potion_that_scores(hub, ana, bo):
    page = (Path(__file__).parents[4] / "docs/reference/triggers.md").read_text()
    reply = hub.post("patches", json.loads(page.split("```json")[1].split("```")[0]))
    hub.post("game/resume")
    assert fires(hub, bo, reply["changes"][1]["key"])
    assert scores(duel(hub, bo, ana, BLUE, BLUE, items={"a": {"potion": 1}})) == (5, 2)
