"""The desk's side of check-in: names, classes, badges and leavers."""

import re

import pytest

from hub.core.people import commands as people_commands
from hub.core.people.commands import give_badge
from hub.core.people.events import PhoneLinked
from hub.sim.node import virtual_uid


def expect(hub, name, badge=None):
    room = hub.room
    with room.changing("roster"):
        room.record(event := people_commands.expect(room.people, name))
        if badge:
            room.record(give_badge(room.people, event.id, badge))
    return event.id


def unnamed(hub):
    table = hub.table()
    table.show("a", hub.tag("badge"))
    table.drop("a", blue=3)
    table.wait(2)
    return hub.get("players")[-1]["id"]


def people(hub):
    return [
        (it["id"], it["label"], it["class"], [badge["number"] for badge in it["badges"]])
        for it in hub.get("players")
    ]


def card(hub, player_id):
    return hub.client.get(f"/people/{player_id}").json["parts"]["card"]


def test_the_expected_are_listed_in_order_with_a_players_fields(hub):
    expect(hub, "Cy")
    hub.player("thief", name="Di")
    cy, di = hub.get("players")
    assert (cy["class"], cy.keys()) == (None, di.keys())
    hub.post("players/1/admit", {"class": "Wizard"})
    assert people(hub) == [(1, "Cy", "wizard", []), (2, "Di", "thief", [1])]


def test_naming_a_player_from_the_roster_leaves_no_duplicate_and_reuses_no_id(hub):
    player = unnamed(hub)
    expect(hub, "Cy", hub.tag("badge"))
    assert not hub.post(f"players/{player}/rename", {"name": "cy"})["unnamed"]
    hub.restart()
    hub.post("players", {"name": "Di", "class": "thief", "badge_number": 2})
    assert people(hub) == [(1, "cy", "thief", [1]), (3, "Di", "thief", [2])]


def test_the_page_undoes_a_merge(hub):
    player = unnamed(hub)
    expect(hub, "Cy", hub.tag("badge"))
    reply = hub.client.post(f"/people/{player}/name", json={"name": "Cy"}).json
    assert people(hub) == [(1, "Cy", "thief", [1])]
    hub.client.post(f"/people/{player}/name/undo", json=reply["undo"])
    assert people(hub) == [(1, "Badge 1", "thief", [1]), (2, "Cy", None, [2])]
    assert hub.get("players")[0]["unnamed"]


def test_the_form_admits_the_namesake_who_holds_that_badge(hub):
    for _ in range(2):
        expect(hub, "Sam", hub.tag("badge"))
    hub.post("players", {"name": "Sam", "class": "thief", "badge_number": 2})
    hub.post("players/2/rename", {"name": "SAM"})  # Only a respelling: the other is still to come.
    assert people(hub) == [(1, "Sam", None, [1]), (2, "SAM (2)", "thief", [2])]


def test_two_people_with_one_name_are_told_apart(hub, ana, bo):
    assert hub.post("players/2/rename", {"name": "ana"})["label"] == "ana (2)"
    assert hub.post("players/2/rename", {"name": "Ana B"})["label"] == "Ana B"


def test_a_mended_class_keeps_wins_and_outlasts_a_recount(hub, ana, bo):
    hub.beat(ana, bo)
    hub.beat(bo, ana)
    hub.post("players/1/recast", {"class": "wizard"})
    hub.post("players/1/recast", {"moderator": True})
    hub.post("duels/2/void")
    sheet = hub.sheet(ana)
    assert (sheet["class"], sheet["wins"], sheet["class_changes"]) == ("wizard", 1, 0)
    assert hub.get("verdict")["champions"]["wizard"] == []


def test_a_leaver_holds_no_title_until_they_return(hub, ana, bo):
    hub.beat(ana, bo)
    hub.post("players/1/leave")
    hub.post("duels/1/void")
    hub.restart()
    assert hub.get("verdict")["champions"]["fighter"] == []
    hub.post("players/1/return")
    assert hub.get("verdict")["champions"]["fighter"] == [ana.id]


def test_a_lost_badge_is_replaced_by_number(hub):
    player, spare, table = unnamed(hub), hub.tag("badge"), hub.table("t2")
    hub.post(f"players/{player}/badges/remove", {"number": 1})
    hub.post(f"players/{player}/badges", {"number": 2})
    assert people(hub) == [(1, "Badge 2", "thief", [2])]
    table.show("a", spare)
    assert table.health["seats"]["a"] == player


def test_unlinking_phones_changes_the_code(hub, ana):
    with hub.room.changing("phone"):
        hub.room.record(PhoneLinked(ana.id))
    (code,) = re.findall(r'class="code">([\w-]{9})<', card(hub, ana.id))
    assert hub.sheet(ana)["phone"]
    hub.client.post("/people/1/unlink")
    assert code not in card(hub, ana.id)
    assert not hub.sheet(ana)["phone"]


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("", {"name": "Cy", "class": "thief", "badge_number": 1}, 409, "Badge 1 already belongs"),
        ("/1/admit", {"class": "thief"}, 409, "Ana has checked in already"),
        ("/3/admit", {"class": "bard"}, 422, "no class"),
        ("/9/admit", {"class": "thief"}, 404, "not waiting"),
        ("/1/rename", {"name": " "}, 422, "1 to 60"),
        ("/9/rename", {"name": "Di"}, 404, "no player 9"),
        ("/1/recast", {}, 422, "nothing to mend"),
        ("/3/leave", {}, 404, "Cy has not checked in"),
        ("/1/return", {}, 409, "is in the game"),
        ("/1/badges", {}, 422, "names no badge"),
        ("/1/badges", {"number": 7}, 422, "no badge 7"),
        ("/1/badges", {"number": 1, "uid": "01020304"}, 422, "only one"),
        ("/9/badges", {"uid": "01020304"}, 404, "no player 9"),
        ("/1/badges/remove", {"number": 2}, 409, "does not hold"),
    ],
)
def test_a_refusal_names_its_cause(hub, ana, bo, route, body, status, cause):
    expect(hub, "Cy")
    code, sentence = hub.refusal(f"players{route}", body)
    assert (code, cause in sentence) == (status, True)


def test_names_stay_text_and_codes_stay_with_moderators(hub):
    name = '"><b>{label}'
    hub.player("thief", name=name)
    expect(hub, name)
    unnamed(hub)
    for markup in (hub.client.get("/people").text, card(hub, 1), card(hub, 2), card(hub, 3)):
        assert name not in markup
        assert "&lt;b&gt;{label}" in markup
    for path in ("/people", "/people/1"):
        assert hub.app.test_client().get(path).status_code in (302, 401)


def test_no_shows_are_struck_off_and_put_back_as_they_were(hub):
    listed = [expect(hub, "Cy", hub.tag("badge")), expect(hub, "Di")]
    before = people(hub)
    assert "strike off all 2" in hub.client.get("/people").text
    assert "strike off" in card(hub, listed[0])
    reply = hub.client.post("/people/strike", json={"players": listed}).json
    hub.restart()
    assert (reply["label"], people(hub), hub.room.people.badges) == ("2 names", [], {})
    assert "expected" not in [it["check"] for it in hub.get("readiness")["problems"]]
    undos = [hub.client.post("/people/strike/undo", json=reply["undo"]) for _ in "12"]
    assert ([it.status_code for it in undos], people(hub)) == ([200, 409], before)


def test_nobody_is_struck_off_if_one_of_them_has_just_come(hub):
    listed = [expect(hub, "Cy"), expect(hub, "Di")]
    hub.post("players/2/admit", {"class": "thief"})
    reply = hub.client.post("/people/strike", json={"players": listed})
    assert "Di has checked in already" in reply.json["error"]
    assert hub.room.people.expected == {1: "Cy"}


def test_nobody_joins_or_leaves_after_the_bell(hub, ana):
    waiting = expect(hub, "Cy")
    hub.post("game/end")
    for route, body in {
        "players": {"name": "Di", "class": "wizard"},
        f"players/{waiting}/admit": {"class": "wizard"},
        f"players/{ana.id}/leave": None,
    }.items():
        status, error = hub.refusal(route, body)
        assert (status, "players are settled" in error) == (409, True)
    assert hub.get("verdict")["champions"]["fighter"] == [ana.id]


def test_a_virtual_badge_is_not_spare(hub):
    hub.tag("badge")
    hub.post("tags", {"tags": [{"uid": virtual_uid("newcomer", 0), "kind": "badge"}]})
    page = hub.client.get("/people").text
    assert ("1 spare badge left" in page, 'value="9001"' in page) == (True, False)
