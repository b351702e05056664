"""Namesakes are told apart, and accents neither hide nor misplace a name."""

import re

import pytest

from hub.words import natural_order
from tests.games.rulecraft.check_in.test_people import expect, people
from tests.games.rulecraft.roster.test_roster import load
from tests.support.phones import Phone, words

SHOWING_PLAYERS = (
    *("/", "/projector", "/console", "/desk", "/duels", "/duels/1", "/people", "/balance"),
    *("/debrief", "/print/sheets", "/print/badges", "/print/standings", "/enter-duel", "/ready"),
    *("/api/v1/games/1/players.csv", "/api/v1/games/1/duels.csv", "/api/v1/games/1/export.json"),
)


def test_a_namesake_is_numbered_on_every_page(hub, bo):
    first, sam = hub.player("thief", name="Sam"), hub.player("fighter", 2, name="Sam")
    expect(hub, "Sam", hub.tag("badge"))
    hub.post(f"players/{first.id}/rename", {"name": "Zed"})  # So any bare Sam is a fault.
    hub.beat(sam, bo)
    phone = Phone(hub, sam)
    for phase in ("running", "ended"):
        pages = {it: hub.client.get(it, follow_redirects=True) for it in SHOWING_PLAYERS}
        pages |= {it: phone.get(it) for it in ("/play", "/wiki/join")}
        for path, page in pages.items():
            assert page.status_code == 200, path
            assert not re.search(r"\bSam\b(?! \([23]\))", words(page.text)), path
        if phase == "running":
            hub.post("game/end")
    assert hub.get("standings")["players"][2]["label"] == "Sam (2)"


def test_expected_namesakes_keep_their_numbers_when_they_check_in(hub):
    for _ in "12":
        expect(hub, "Sam")
    assert [it[1] for it in people(hub)] == ["Sam", "Sam (2)"]
    assert hub.post("players/2/admit", {"class": "thief"})["label"] == "Sam (2)"
    assert hub.post("players/1/admit", {"class": "thief"})["label"] == "Sam"


def test_names_sort_among_their_plain_letters_and_other_alphabets_keep_their_order():
    names = [
        "Ed",
        "Émile",
        "Eva",
        "İpek",
        "Ivo",
        "Łukasz",
        "Luke",
        "Øystein",
        "Zoë",
        "Вий",
        "Глеб",
    ]
    assert sorted(set(names), key=natural_order) == names


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Émile", "emi"),
        ("Øystein", "oyst"),
        ("Łukasz Żak", "zak luk"),
        ("Straße", "strasse"),
        ("İpek Işık", "ipek isik"),  # noqa: RUF001
        ("Zoe", "ZOË"),
        ("林小雨", "小雨"),
    ],
)
def test_a_phone_finds_an_opponent_by_plain_letters(hub, ana, bo, name, typed):
    hub.player("wizard", name=name)
    found = Phone(hub, ana).get(f"/play/opponents?search={typed}").text
    assert (name in found, ">Bo<" in found) == (True, False)


CURLY = "\N{RIGHT SINGLE QUOTATION MARK}"
RESPELLED = [
    ("José García", "jose  García"),
    ("Zoe", "Zoë"),
    ("Sean O'Neil", f"Sean O{CURLY}Neil"),
    (f"Łucja D{CURLY}Arcy", "Lucja D'Arcy"),
    ("Wei Li", "wei li"),
]


def join(hub, name):
    return Phone(hub).submit("join", name=name, **{"class": "thief"})


def names(hub):
    return [it["name"] for it in hub.get("players")]


@pytest.mark.parametrize(("listed", "typed"), RESPELLED)
def test_a_rosters_name_as_a_phone_types_it_is_that_person_as_the_roster_spells_it(
    hub, listed, typed
):
    expect(hub, listed)
    assert join(hub, typed).status_code == 303
    assert "is already playing" in join(hub, typed).text
    assert names(hub) == [listed]
    assert not hub.room.people.expected


@pytest.mark.parametrize(("listed", "typed"), RESPELLED)
def test_a_moderator_who_names_a_player_so_finds_them_too_and_may_respell(hub, listed, typed):
    expect(hub, listed)
    hub.post(f"players/{hub.player('thief').id}/rename", {"name": typed})
    assert names(hub) == [" ".join(typed.split())]


@pytest.mark.parametrize(("listed", "typed"), RESPELLED)
def test_a_roster_finds_whoever_joined_before_it_came(hub, listed, typed):
    join(hub, typed)
    for _ in range(2):
        assert load(hub, f"Name\n{listed}")["added"] == 0


def test_names_that_differ_only_in_their_accents_are_not_guessed_between(hub):
    for name in ("Lê", "Lệ"):
        expect(hub, name)
    assert "could be Lê or Lệ" in join(hub, "Le").text
    for name in ("lệ", "Lễ"):
        join(hub, name)
    assert names(hub) == ["Lê", "Lệ", "Lễ"]
    assert hub.room.people.expected == {1: "Lê"}


def test_a_player_who_joins_again_is_not_taken_for_someone_with_an_accent_more(hub):
    for name in ("Jose", "José"):
        expect(hub, name)
    assert [join(hub, "jose").status_code for _ in range(2)] == [303, 409]
    assert hub.room.people.expected == {2: "José"}


def test_a_name_that_must_be_new_is_refused_if_it_is_playing(hub, ana):
    again = {"name": "ana", "class": "thief"}
    assert hub.refusal("players", again | {"only_if_new": True}) == (
        409,
        "ana is already playing; if this is someone else, add an initial or a surname.",
    )
    assert hub.post("players", again)["label"] == "ana (2)"
