"""What pages say and in which order, where several pages must agree."""

import re

import pytest

from hub.words import natural_order
from tests.support.phones import Phone, begin, words


def test_numbers_in_names_sort_as_numbers():
    names = ["10", "badge 2", "Badge 10", "t", "t2", "T3", "t10", "t10a", "王"]
    assert sorted(set(names), key=natural_order) == names


@pytest.mark.parametrize("path", ["/", "/console", "/ready", "/kit", "/table", "/wiki"])
def test_table_ten_comes_after_table_two(hub, path):
    for name in ("zone10", "zone2"):
        hub.table(name)
    assert re.findall(r"zone\d+", hub.client.get(path).text)[0] == "zone2"
    assert [it["name"] for it in hub.get("tables")] == ["zone2", "zone10"]


@pytest.mark.parametrize("path", ["/desk", "/people", "/duels", "/print/sheets"])
def test_badge_ten_comes_after_badge_two(hub, path):
    for name in ("Guest 10", "Guest 2"):
        hub.player("thief", name=name)
    assert re.findall(r"Guest \d+", hub.client.get(path).text)[0] == "Guest 2"


def test_a_duel_says_where_it_was_played(hub, ana, bo):
    a, b = Phone(hub, ana), Phone(hub, bo)
    begin(a, b)
    a.do("bid", red=2)
    b.do("bid", blue=1)
    hub.beat(ana, bo)
    hub.table().play(ana, bo, {"red": 2}, {"blue": 1})
    places = re.findall(r'"where">([^<]+)', hub.client.get("/duels").text)
    assert places == ["#3 · t1", "#2 · entered by a moderator", "#1 · by phone"]


def test_a_player_out_of_chips_is_told_so_and_listed_until_the_bell(hub, ana):
    hub.post(f"players/{ana.id}/awards", {"chips": -5})
    assert "You are out of chips" in Phone(hub, ana).sees("arena")
    assert "Out of chips, by estimate: Ana" in words(hub.client.get("/console").text)
    hub.post("game/end")
    assert "Out of chips" not in hub.client.get("/console").text


@pytest.mark.parametrize("path", ["/play/", "/rules/", "/projector/", "/table/", "/wiki/"])
def test_an_address_may_be_typed_with_a_closing_slash(hub, path):
    assert hub.client.get(path).status_code == 200


def test_repealing_the_size_of_the_box_shows_that_it_stays(hub):
    (note,) = hub.post("patches/preview", {"repeal": "setting:box_size"})
    assert note["old"] == note["new"] == "A box holds 5 names; a full box gives a level."


def test_only_a_newcomer_is_shown_the_way_in(hub, ana):
    assert "Join the game" in hub.app.test_client().get("/").text
    assert "Join the game" not in hub.client.get("/").text
