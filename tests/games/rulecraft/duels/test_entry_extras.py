"""Items, real dice and rulings on the page for entering a duel."""

from tests.support.items import brew, give
from tests.support.phones import words
from tests.support.triggers import add, publish, trigger


def entry(a, b, *rounds, **more):
    rounds = [{"a": {"blue": 1}, "b": {"blue": 4}} | it for it in rounds or [{}]]
    return {"sides": {"a": [a.id], "b": [b.id]}, "rounds": rounds, "key": "one", **more}


def form(hub, body):
    return hub.client.post("/enter-duel/preview", json=body).json["parts"]["entry"]


def test_none_is_in_sight_until_it_is_needed_or_asked_for(hub, ana, bo):
    brew(hub)
    plain = form(hub, entry(ana, bo))
    assert [it for it in ("potion", "<input", 'data-tap="declare"') if it in plain] == []
    assert 'data-tap="declare"' in form(hub, entry(ana, bo, asks_ruling=True))
    assert 'data-tap="declare"' in form(hub, entry(ana, bo, declared="a"))


def test_an_item_is_offered_while_its_owner_has_one_left(hub, ana, bo):
    brew(hub)
    give(hub, ana)
    tie = {"items": {"a": {"potion": 1}}}
    assert words(form(hub, entry(ana, bo, tie))).count("up to 1") == 1
    assert "potion" not in form(hub, entry(ana, bo, tie, {}))
    assert "up to 0" in form(hub, entry(ana, bo, tie, tie))


def test_only_the_dice_that_fit_are_asked_for_and_the_hub_rolls_the_rest_as_shown(hub, ana, bo):
    publish(
        hub,
        trigger("Luck", "score", add({"dice": 100}, "score"), who={"klass": "fighter"}),
        trigger("Fate", "score", add({"dice": 6}, "score")),
    )
    body = entry(ana, bo, {"rolls": {"a": [None, 5]}}, declared="a")
    shown = form(hub, body)
    assert (shown.count("Luck"), shown.count("Fate")) == (1, 2)
    luck, real, fate = (
        it["value"] for it in hub.post("duels", body | {"a": ana.id, "b": bo.id})["rolls"]
    )
    assert real == 5
    assert shown.index(f'"Hub: {luck}"') < shown.rindex(f'"Hub: {fate}"')
