"""Someone whom a roster gave a class, and who then checks in at a tray, ends up as one player."""

import pytest

from hub.core.people.events import PhoneLinked, PhonesUnlinked
from tests.games.rulecraft.check_in.test_people import card, people, unnamed
from tests.games.rulecraft.roster.test_roster import load, record
from tests.support.bench import Player
from tests.support.phones import Phone, code_of

ROSTER = "name,class\nCy,wizard\n"
CY = Player(1, None)
RULE = {"block": "sentence", "name": "Luck", "effect": {"effect": "bonus", "points": 1}}


@pytest.fixture
def at_tray(hub):
    """Cy's second entry, a thief."""
    load(hub, ROSTER)
    return unnamed(hub)


def name(hub, player, typed="cy"):
    return hub.client.post(f"/people/{player}/name", json={"name": typed}).json


def test_naming_leaves_one_player_with_the_bags_class_and_their_duels(hub, at_tray):
    di = hub.player("fighter", name="Di")
    duel = hub.beat(di, Player(at_tray, None))
    assert "<bdi>Cy</bdi>" in card(hub, at_tray)
    assert name(hub, at_tray)["label"] == "cy"
    hub.restart()
    assert people(hub) == [(2, "cy", "thief", [1]), (3, "Di", "fighter", [2])]
    assert hub.get("balance")["history"][-1]["class_sizes"] == {"fighter": 1, "thief": 1}
    assert hub.post(f"duels/{duel['id']}/void")["void"]  # A recount does not miss the entry.
    assert load(hub, ROSTER) == {"added": 0, "updated": 0, "unchanged": 1, "left_out": []}
    hub.post("game/end")
    for page in ("/log", "/debrief", "/projector", "/api/v1/games/1/export.json"):
        assert hub.client.get(page, follow_redirects=True).status_code == 200


def test_undo_brings_both_back(hub, at_tray):
    before = people(hub), code_of(hub, CY)
    undo = name(hub, at_tray)["undo"]
    replies = [hub.client.post(f"/people/{at_tray}/name/undo", json=undo) for _ in "12"]
    assert [it.status_code for it in replies] == [200, 409]
    assert (people(hub), code_of(hub, CY)) == before


def test_the_sheet_that_was_printed_for_them_still_works(hub, at_tray):
    code, phone = code_of(hub, CY), Phone(hub)
    name(hub, at_tray)
    phone.submit("code", code=code)
    assert [(it["id"], it["phone"]) for it in hub.get("players")] == [(at_tray, True)]


@pytest.mark.parametrize(
    ("classes", "left"),
    [
        (["wizard", "", "thief"], ["wizard", None]),
        (["wizard", ""], ["wizard"]),
        (["wizard", "fighter"], ["fighter"]),
    ],
)
def test_of_namesakes_the_likeliest_is_merged(hub, classes, left):
    load(hub, "name,class\n" + "".join(f"Cy,{it}\n" for it in classes))
    name(hub, unnamed(hub))
    assert [it["class"] for it in hub.get("players")] == [*left, "thief"]


def amended_away(hub, di):
    duel, rounds = hub.beat(di, CY), [{"a": {"red": 3}, "b": {"red": 1}}]
    hub.post(f"duels/{duel['id']}/amend", {"a": di.id, "b": 2, "rounds": rounds})


def in_a_team(hub, di):
    hub.patch("teams")
    hub.post("teams", {"members": [CY.id, di.id]})


def in_a_rule(hub, **about):
    hub.post("patches", {"title": "Luck", "changes": [{"rule": RULE | {"who": {}} | about}]})


@pytest.mark.parametrize(
    "happen",
    [
        lambda hub, di: hub.post("players/1/badges", {"uid": hub.tag("badge")}),
        lambda hub, di: record(hub, PhoneLinked(1)),
        lambda hub, di: record(hub, PhoneLinked(1), PhonesUnlinked(1)),
        lambda hub, di: hub.beat(di, CY),
        lambda hub, di: (
            hub.post("players/1/recast", {"class": "thief"}),
            hub.beat(di, Player(2, None), thief=1),
        ),
        amended_away,
        in_a_team,
        lambda hub, di: hub.post("players/1/awards", {"chips": 1, "note": "Costume"}),
        lambda hub, di: in_a_rule(hub, who={"player": 1}),
        lambda hub, di: in_a_rule(hub, when={"against": {"player": 1}}),
        lambda hub, di: hub.post("players/1/recast", {"moderator": True}),
        lambda hub, di: hub.post("players/1/leave"),
        lambda hub, di: hub.post("game/end"),
    ],
)
def test_nobody_with_a_past_is_merged_away(hub, at_tray, happen):
    happen(hub, hub.player("fighter", name="Di"))
    assert name(hub, at_tray)["label"] == "cy (2)"
    assert hub.get("players")[0]["label"] == "Cy"


def test_correcting_a_name_makes_a_namesake(hub):
    load(hub, ROSTER)
    assert name(hub, hub.player("thief", name="Si").id)["label"] == "cy (2)"


@pytest.mark.parametrize("klass", ["", "wizard"])
@pytest.mark.parametrize("next_name", ["Kim Ode", "Ida Holm"])
def test_a_wrong_name_does_not_lose_the_rosters_person(hub, klass, next_name):
    load(hub, f"name,class\nIda Berg,{klass}\nKim Ode,\n")
    ida, player = people(hub)[0], unnamed(hub)
    name(hub, player, "Ida Berg")
    hub.restart()
    undo = name(hub, player, next_name)["undo"]
    assert (people(hub)[0], people(hub)[-1][1]) == (ida, next_name)
    hub.client.post(f"/people/{player}/name/undo", json=undo)
    assert [it[1] for it in people(hub)] == ["Kim Ode", "Ida Berg"]


def test_a_name_typed_on_a_phone_is_mended_in_the_same_way(hub):
    load(hub, f"name,badge\nIda,{hub.tag('badge')}\n")
    player = unnamed(hub)
    assert Phone(hub, Player(player, None)).post("name", name="Ida").status_code == 200
    hub.post(f"players/{player}/rename", {"name": "Joker"})
    assert people(hub) == [(1, "Ida", None, [1]), (2, "Joker", "thief", [2])]


def test_a_fuller_spelling_is_still_the_same_person(hub, at_tray):
    name(hub, at_tray)
    name(hub, at_tray, "Cÿ B.")
    assert [it[1] for it in people(hub)] == ["Cÿ B."]


@pytest.mark.parametrize("klass", ["", "thief"])
def test_one_row_of_the_roster_never_swallows_another(hub, klass):
    load(hub, f"name,class\nSam,{klass}\nIda,\n")
    if not klass:
        hub.post("players/1/admit", {"class": "thief"})
    hub.post("players/1/rename", {"name": "Ida"})
    assert people(hub) == [(1, "Ida (2)", "thief", []), (2, "Ida", None, [])]
