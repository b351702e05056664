import pytest

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.engine.books import Pad
from tests.support.triggers import add, publish, trigger

ALWAYS = [{"my": "level"}, ">", 0]


def refusal(hub, rule):
    reply = hub.client.post("/api/v1/patches", json={"title": "More", "changes": [{"rule": rule}]})
    assert reply.status_code == 422
    return reply.json["code"]


@pytest.mark.parametrize(
    ("on", "whom", "most", "more"),
    [
        ("clock", None, 120, {"every": 60}),
        ("publish", None, 15, {}),
        ("level-up", None, 15, {}),
        ("win", "team", 20, {}),
        ("lose", "class", 20, {}),
        ("score", "everyone", 20, {}),
    ],
)
def test_actions_that_can_reach_the_whole_room_are_limited(hub, on, whom, most, more):
    action = add(1, "chips", whom)
    publish(hub, *[trigger(f"Rule {n}", on, *[action] * 5, **more) for n in range(most // 5)])
    before = hub.get("rules")
    patch = {"title": "More", "changes": [{"rule": trigger("Last straw", on, action, **more)}]}
    reply = hub.client.post("/api/v1/patches", json=patch)
    assert (reply.status_code, reply.json["code"]) == (422, "too_many_actions")
    assert str(most) in reply.json["error"]
    assert hub.get("rules") == before


def test_a_die_counts_as_an_action_unless_it_is_named_again(hub):
    publish(hub, trigger("Ten", "level-up", *[add({"dice": 6}, "chips")] * 5))
    publish(hub, trigger("Four", "level-up", *[add({"dice": 6, "as": "x"}, "chips")] * 3))
    assert refusal(hub, trigger("Two", "level-up", add({"dice": 6}, "chips"))) == "too_many_actions"


def test_a_trigger_rolls_twelve_dice_at_most(hub):
    actions = [add({"dice": 6}, "score")] * 12
    publish(hub, trigger("Twelve", "score", *actions))
    one_more = trigger("Thirteen", "score", *actions, when=[[{"dice": 6}, ">", 1]])
    assert refusal(hub, one_more) == "too_many_dice"


@pytest.mark.parametrize(
    ("on", "most", "more"),
    [("clock", 240, {"every": 60}), ("publish", 20, {}), ("level-up", 20, {})],
)
def test_conditions_that_every_player_reads_are_limited(hub, on, most, more):
    action = add(1, "chips") | {"if": [ALWAYS] * 10}
    rules = [
        trigger(f"Rule {n}", on, action, when=[ALWAYS] * 10, **more) for n in range(most // 20)
    ]
    publish(hub, *rules)
    last = trigger("Last straw", on, add(1, "chips"), when=[ALWAYS], **more)
    assert refusal(hub, last) == "too_many_conditions"


@pytest.mark.parametrize(("players", "amounts"), [(50, [1] * 9), (56, [9])])
def test_in_a_large_room_the_gifts_of_fewer_players_are_pooled(hub, players, amounts):
    for number in range(players):
        hub.post("players", {"name": f"P{number}", "class": "thief" if number < 9 else "wizard"})
    publish(hub, trigger("Alms", "publish", add(1, "chips", "everyone"), who={"klass": "thief"}))
    _, event = hub.room[Game].triggers.history[-1]
    assert [it.amount for it in event.caused.impacts if it.player == players] == amounts


@pytest.mark.parametrize("before", [False, True])
def test_a_measure_of_the_room_is_not_worked_out_for_each_player(hub, monkeypatch, before):
    for _ in range(10):
        hub.player("thief")
    looks, look = [], Pad.in_the_room
    monkeypatch.setattr(Pad, "in_the_room", lambda pad: looks.append(pad) or look(pad))
    publish(hub, trigger("Gift", "publish", add({"top": "level", "before": before}, "chips")))
    assert len(looks) == 2  # For who is there, and for the top level.


@pytest.mark.parametrize(
    ("action", "when", "code"),
    [(10, 0, "too_many_actions"), (1, 10, "too_many_conditions")],
)
def test_a_ruleset_has_500_actions_and_500_conditions_at_most(hub, action, when, code):
    actions, conditions = [add(1, "score")] * action, [ALWAYS] * when
    publish(hub, *[trigger(f"Rule {n}", "score", *actions, when=conditions) for n in range(50)])
    assert refusal(hub, trigger("Last straw", "use", add(1, "chips"), when=[ALWAYS])) == code
