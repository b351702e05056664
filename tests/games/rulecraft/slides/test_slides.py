"""The how-to-play slides: what they say, and how they are stepped through."""

import pytest

from hub.games.rulecraft.slides.deck import deck
from tests.support.screens import streamed, words
from tests.support.triggers import add, counter, publish, trigger


def press(hub, what, **body):
    return hub.client.post(f"/slides/{what}", json=body).status_code


def shown(hub, within="slide"):
    return words(streamed(hub, "projector")["scene"], within)


def lines(hub):
    return [line for it in deck(hub.room) for line in it.lines]


def worked(hub):
    return next((it.example for it in deck(hub.room) if it.example), None)


@pytest.mark.parametrize(
    ("way", "said", "unsaid"),
    [
        ("phones", "The hub moves them", "sticker"),
        ("phones-and-chips", "real chips", "badge"),
        ("paper", "Tell a moderator both bids", "phone"),
        ("tables", "Read the light", "phone"),
    ],
)
def test_they_fit_how_the_room_plays_and_take_two_minutes(new_hub, way, said, unsaid):
    new_hub.client.post("/room", json={"way": way})
    text = " ".join(lines(new_hub))
    assert said in text
    assert unsaid not in text
    assert sum(it.seconds for it in deck(new_hub.room)) == pytest.approx(120)


def test_every_rule_in_force_is_on_one_slide_and_many_get_more_time(hub):
    hub.post("drafts", {"title": "Everything"})
    for template in hub.get("patch-templates"):
        hub.post("drafts/1/changes", {"template": template["id"]})
    hub.post("drafts/1/publish")
    rules, slides = hub.get("rules"), deck(hub.room)
    classes = [it["sentence"] for it in rules["blocks"] if it["rule"]["block"] == "class"]
    in_force = [it for it in rules["rules"] if it not in classes]
    assert sorted(it for it in lines(hub) if it in in_force) == sorted(in_force)
    assert len({it.klass.name for it in slides if it.klass}) == len(classes)
    assert sum(it.seconds for it in slides) > 120


def test_the_worked_duel_comes_out_as_a_real_one_does(hub, ana, bo):
    assert [(it.klass, it.score, it.share) for it in worked(hub).sides] == [
        ("fighter", 5, 3),
        ("thief", 4, 2),
    ]
    hub.patch("thief-blues")
    rules = trigger("Zeal", "score", add(1, "score")), trigger("Fame", "win", add(1, "fame"))
    publish(hub, counter("fame"), *rules)
    fighter, thief = worked(hub).sides
    assert (fighter.score, thief.score, thief.wins, worked(hub).also) == (6, 8, True, ["Fame"])
    bids = {"a": {"red": fighter.bid.red}, "b": {"blue": thief.bid.blue}}
    real = hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": [bids]})
    assert real["rounds"][0]["score"] == {"a": 6, "b": 8}


def test_the_worked_duel_obeys_limits_and_is_left_out_if_none_is_allowed(hub):
    hub.patch("max-bid", 1)
    assert [it.bid.size for it in worked(hub).sides] == [1, 1]
    publish(hub, trigger("Peace", "start", {"outcome": "refuse"}))
    assert worked(hub) is None


def test_they_play_by_themselves_and_give_the_lobby_back(new_hub):
    hub, seen = new_hub, []
    assert press(hub, "start") == 200
    for slide in deck(hub.room):
        seen.append(shown(hub, "place"))
        hub.wait(slide.seconds + 0.01)
    assert seen == [f"{n} of 10" for n in range(1, 11)]
    assert "Be the first" in shown(hub, "lobby")


def test_stepping_holds_them_and_a_second_tap_skips_nothing(new_hub):
    hub = new_hub
    press(hub, "start")
    for _ in range(2):
        press(hub, "turn", number=2)
    hub.wait(300)
    assert shown(hub).startswith("fighter Starts with R R R W B Rage")
    assert "Slide 2 of 10" in hub.client.get("/console").text
    assert press(hub, "turn", number=0) == 422
    press(hub, "turn", number=2, playing=True)
    hub.wait(30)
    assert shown(hub).startswith("wizard")
    assert (press(hub, "stop"), shown(hub), press(hub, "turn", number=4)) == (200, "", 409)


@pytest.mark.parametrize("route", ["game/pause", "game/end"])
def test_they_give_way_to_the_game(hub, route):
    press(hub, "start")
    hub.post(route)
    assert shown(hub) == ""
    assert press(hub, "start") == (409 if route == "game/end" else 200)


def test_only_a_moderator_has_the_controls(new_hub):
    visitor = new_hub.app.test_client()
    assert "/slides/" not in visitor.get("/projector").text
    visitor.post("/slides/start", json={})
    assert shown(new_hub) == ""
