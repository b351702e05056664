"""The kit takes its cards from whichever games are installed."""

from collections import Counter
from dataclasses import dataclass, replace

import pytest

from hub.core.kit.decks import Deck
from hub.core.kit.events import TagsEnrolled
from hub.core.kit.tags import Tag
from hub.core.plugins import Games, Plugin, installed
from tests.core.kit.test_kit import press, roll, uids
from tests.support.bench import Bench
from tests.support.tagged_cards import words


@dataclass(frozen=True)
class Paired:
    pass


class Pairs:
    def apply(self, event, clock_ms):
        pass


@pytest.fixture
def pairs(tmp_path):
    """A hub with a second game's deck: two suns and a moon."""
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/pairs.html").write_text(
        "{% macro face(key) %}A drawn {{ key }}{% endmacro %}"
        "{% macro printout() %}Print the pairs{% endmacro %}"
    )
    deck = Deck(
        name="Pairs deck",
        noun=lambda num: "pairs cards",
        faces={"sun": "Sun", "moon": "Moon"},
        wanted=lambda room: Counter(sun=2, moon=1),
        template="pairs.html",
        stylesheet="pairs.css",
    )
    plugin = Plugin(
        name="with_pairs", folder=tmp_path, events=Paired, state=lambda people: Pairs(), deck=deck
    )
    hub = Bench(tmp_path / "rulecraft.db", Games([*installed().all, plugin]))
    yield hub
    hub.log.close()


def page(hub):
    return words(hub.client.get("/kit").text)


def test_each_game_has_its_own_deck(pairs):
    table = pairs.table()
    assert "Wiki deck Pairs deck" in page(pairs)
    assert "/static/pairs.css" in pairs.client.get("/kit").text
    assert "Print the pairs" in pairs.client.get("/print").text
    roll(table, "deck", uids(1))
    roll(table, "deck-2", uids(2))
    assert "Enrolling Sun cards at t1 Blink A drawn sun 2 of 2" in page(pairs)
    assert "Next: Moon" in page(pairs)
    roll(table, "moon", uids(1))
    assert "1 wiki card: 0 whole decks 3 pairs cards: 1 whole deck" in page(pairs)


def test_a_hub_with_no_deck_keeps_its_cards_and_the_table_that_was_enrolling_them(pairs):
    table = pairs.table()
    roll(table, "sun", uids(2))
    pairs.games = Games(it for it in installed().all if not it.deck)
    pairs.restart()
    table.tick()
    assert "2 new" in page(pairs)
    assert "2 cards of another game" in page(pairs)
    press(pairs, "tables/t1/finish")
    assert "deck" not in page(pairs) + words(pairs.client.get("/print").text)
    assert pairs.client.post("/kit/tables/t1/start", json={"job": "deck"}).status_code == 422


def test_a_face_that_no_game_knows_loads_shows_counts_and_exports(hub, table):
    kept, lost = uids(2)
    with hub.room.changing("test"):
        hub.room.record(TagsEnrolled((Tag.of(kept, "joker"), Tag.of(lost, "joker"))))
    hub.restart()
    table.tick()
    roll(table, "count", [kept])
    press(hub, "tables/t1/finish")
    assert [it["card"] for it in hub.get("tags")] == ["joker", "joker"]
    assert (hub.get("kit")["cards"], hub.get("kit")["missing_cards"]) == (
        {"joker": 2},
        {"joker": 1},
    )
    assert "2 cards of another game 1 missing Missing: 1 joker card" in page(hub)
    assert hub.client.get("/kit.csv").text.count("joker") == 2


def test_an_unknown_face_is_refused_with_the_known_ones(hub):
    status, sentence = hub.refusal(
        "tags", {"tags": [{"uid": uids(1)[0], "kind": "card", "card": "joker"}]}
    )
    assert status == 422
    assert all(face in sentence for face in installed().faces)


@pytest.mark.parametrize("face", ["red", "block"])
def test_a_face_cannot_take_the_key_of_another_pile(face):
    with pytest.raises(ValueError, match=face):
        replace(installed().decks[0], faces={face: "Something else"})
