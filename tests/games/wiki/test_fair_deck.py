"""The recommended deck, on phones, on paper and in the simulator."""

import hashlib
from collections import Counter

import pytest

from hub.games.wiki.bots.simulation import play_games
from hub.games.wiki.deck.tagged import DECK
from hub.games.wiki.matches import Matches
from hub.games.wiki.rules.cards import CARDS, CAST
from hub.games.wiki.rules.decks import SIZES, fair_deck, standard_deck
from hub.games.wiki.rules.settings import Settings, check
from tests.games.wiki.bots.test_simulate import games, simulate
from tests.support.bench import Bench
from tests.support.tagged_cards import CardPlayers, words


def dealt_cards(hub, players):
    number = hub.post("wiki/games")["number"]
    for step in [*["add-bot"] * players, "start"]:
        assert hub.client.post(f"/wiki/{number}/moderate/{step}", json={}).status_code == 200
    return cards_in(hub, number)


def cards_in(hub, number):
    state = hub.room[Matches].all[number].state
    return Counter([*state.deck, *(card for seat in state.seats for card in seat.hand)])


@pytest.mark.parametrize("players", SIZES)
def test_it_is_a_legal_deck_with_every_card(players):
    check(Settings(fair_deck(players)))
    assert all(fair_deck(players)[card] for card in CARDS)


def test_phones_are_dealt_the_counts_for_their_number_and_keep_them(tmp_path):
    hub = Bench(tmp_path / "log.db")
    assert dealt_cards(hub, 6) == standard_deck()
    hub.post("wiki/settings", {"fair_deck": True})
    hub.restart()
    assert [dealt_cards(hub, it) for it in SIZES] == [fair_deck(it) for it in SIZES]
    hub.post("wiki/settings", {"fair_deck": False})
    assert [cards_in(hub, it) for it in (1, 4)] == [standard_deck(), fair_deck(6)]
    hub.log.close()


def test_counts_that_are_sent_alone_are_not_silently_ignored(hub):
    hub.post("wiki/settings", {"fair_deck": True})
    assert hub.post("wiki/settings", {"rescue": True})["fair_deck"]
    assert not hub.post("wiki/settings", {"deck": {"rfa": 9}})["fair_deck"]


def test_the_page_offers_it_until_it_is_chosen(hub):
    assert "Choose the fair deck" in hub.client.get("/wiki").text
    hub.client.post("/wiki/settings", json={"fair_deck": "true", "deck": standard_deck()})
    assert hub.get("wiki/settings")["fair_deck"]
    assert "Choose the fair deck" not in hub.client.get("/wiki").text


def test_one_printed_and_tagged_box_serves_every_number_of_players(hub):
    hub.post("wiki/settings", {"fair_deck": True})
    box = DECK.wanted(hub.room)
    assert all(Counter(fair_deck(it)) <= box for it in SIZES)
    printed = words(hub.client.get("/print/cards").text)
    assert "85 cards and 7 roles" in printed
    assert "With 4 players, leave out 5 \u00d7 Auto block." in printed
    extra = words(hub.client.get("/print/cards?only=extra").text)
    assert extra.startswith("5 cards · Rulecraft")
    assert extra.count(CARDS["auto_block"].effect) == 5


@pytest.mark.parametrize("fair", [False, True])
def test_a_table_says_what_to_leave_out_until_the_game_starts(hub, fair):
    hub.post("wiki/settings", {"fair_deck": fair})
    table = CardPlayers(hub)
    table.seat(CAST[:6])
    said = "With 6 players, leave out 15 \u00d7 Block, 3 \u00d7 Vandalize and 2 \u00d7 Wheel war."
    assert (said in table.screen) == ("leave out" in table.screen) == fair
    table.tap(0)
    assert "leave out" not in table.screen


def test_the_simulator_plays_the_same_games_as_the_hub_would():
    found = games("--players 6 --games 3 --fair-deck")
    assert [it["played"] for it in found] == [
        it.played for it in play_games(6, 3, 0, Settings(fair_deck=True))
    ]
    assert found != games("--players 6 --games 3 --fair-deck --deck rfa 9")


def test_without_the_option_a_seed_gives_what_the_first_release_gave():
    printed = simulate("--players 6 --games 20 --seed 3").stdout.encode()
    assert hashlib.sha256(printed).hexdigest()[:16] == "2985d93a0eb0c5ed"


@pytest.mark.long
def test_the_vandals_no_longer_run_away_with_a_game_of_six():
    wins = Counter(it.winner for it in play_games(6, 600, 1, Settings(fair_deck=True)))
    assert max(wins.values()) <= 0.6 * wins.total()
