import re
from collections import Counter

import pytest

from hub.games.wiki.deck.tagged import DECK, one_deck
from hub.games.wiki.rules.settings import Settings
from tests.support.bench import Bench, new_uid
from tests.support.tagged_cards import words

FACES, WANTED = DECK.faces, one_deck(Settings())


def start(hub, job):
    assert hub.client.post("/kit/tables/t1/start", json={"job": job}).status_code == 200


def kit_page(hub):
    return words(hub.client.get("/kit").text)


def imported(hub, *rows):
    return hub.client.post("/kit/import", data="\n".join(["uid,kind,card,number", *rows]))


def test_a_deck_is_enrolled_face_by_face_and_then_another(hub):
    table = hub.table()
    start(hub, "deck")
    for face, title in FACES.items():
        if face != "block":
            assert f"Next: {title}" in kit_page(hub)
            start(hub, face)
        assert f"0 of {WANTED[face]} " in kit_page(hub)
        table.put("a", *(new_uid() for _ in range(WANTED[face])))
    assert "No other card is short" in kit_page(hub)
    assert "87 wiki cards: 1 whole deck" in kit_page(hub)
    hub.restart()
    table.wait(1)
    assert hub.get("kit")["cards"] == WANTED

    hub.client.post("/kit/tables/t1/finish")
    start(hub, "deck")
    assert "25 of 50, for 2 decks" in kit_page(hub)


def test_a_card_in_the_wrong_pile_clashes_and_a_count_names_what_is_missing(hub):
    table, kept = hub.table(), new_uid()
    start(hub, "rfa")
    table.put("a", kept, new_uid(), new_uid())
    start(hub, "block")
    table.put("a", kept)
    assert "knows this as 1 RfA card" in kit_page(hub)
    start(hub, "count")
    table.put("a", kept)
    assert "1 of 3 found" in kit_page(hub)
    hub.client.post("/kit/tables/t1/finish")
    assert hub.get("kit")["missing_cards"] == {"rfa": 2}
    assert "Missing: 2 RfA cards" in kit_page(hub)


@pytest.mark.parametrize(
    "tag",
    [
        {"kind": "card"},
        {"kind": "card", "card": "joker"},
        {"kind": "card", "card": "block", "color": "red"},
        {"kind": "badge", "card": "block"},
    ],
)
def test_only_a_card_names_a_card_and_it_must(hub, tag):
    assert hub.refusal("tags", {"tags": [{"uid": new_uid(), **tag}]})[0] in (400, 422)


def test_cards_travel_in_the_kit_file(hub):
    rows = ["04:00:00:01,card,Rogue admin,", "04:00:00:02,Card,sock_puppet,"]
    assert imported(hub, *rows, "04:00:00:03,badge,,1E+00").json["enrolled"] == 3
    other = Bench()
    other.client.post("/kit/import", data=hub.client.get("/kit.csv").data)
    tags = [(it["card"], it["number"]) for it in other.get("tags")]
    other.log.close()
    assert tags == [(None, 1), ("sock_puppet", None), ("rogue", None)]
    assert "'joker' is no card" in imported(hub, "04:00:00:04,card,joker,").json["error"]
    assert "only cards do" in imported(hub, "04:00:00:04,badge,block,").json["error"]


def test_the_printout_has_the_deck_as_set_and_seven_roles(hub):
    hub.post("wiki/settings", {"deck": {"block": 30, "rfa": 0}})
    page = hub.client.get("/print/cards").text
    wanted = {FACES[face]: n for face, n in (WANTED + Counter(block=5, rfa=-6)).items()}
    assert Counter(re.findall(r'class="title">([^<]+)', page)) == wanted
    assert (page.count("card-back"), page.count("of-role")) == (86, 7)
    assert "card-back" not in hub.client.get("/print/cards?backs=no").text
