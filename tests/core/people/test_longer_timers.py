"""A player's longer timers, in every kind of wait of both games."""

from dataclasses import asdict

import pytest

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.timings import PERSONAL, Timings
from hub.games.wiki.phones.seats import seat_code
from tests.support.card_phones import CardPhone, dealt, match, step
from tests.support.phones import Phone, begin, code_of, words
from tests.support.tagged_cards import VANDAL, CardPlayers

BLOCKS_ONLY = {"block": 60}


def stretch(hub, player, factor):
    return hub.post(f"players/{player.id}/timers", {"factor": factor})


def factors(hub):
    return {it["id"]: it["timer_factor"] for it in hub.get("players")}


def stretch_seat(hub, seat, factor):
    return hub.client.post(f"/wiki/1/moderate/{seat}/timers", json={"factor": str(factor)})


def countdown(phone):
    return words(phone.open_stream()()["countdown"])


def test_every_timing_is_a_players_or_is_known_not_to_be():
    others = {"game", "unknown_tag", "result", "result_hold", "referee", "flash"}
    usual, longer = asdict(Timings()), asdict(Timings().stretched(3))
    assert {*usual} - {*PERSONAL} == others
    assert longer == {name: it if name in others else it * 3 for name, it in usual.items()}


@pytest.mark.parametrize("factor", [0, 0.99, 10.5, -2])
def test_a_factor_out_of_range_is_refused(hub, ana, factor):
    assert "out of range" in str(hub.refusal(f"players/{ana.id}/timers", {"factor": factor}))
    assert factors(hub) == {ana.id: 1}


def test_it_is_stored_and_follows_a_merge_and_its_undoing(hub, ana, bo):
    assert stretch(hub, ana, 2.5)["timer_factor"] == 2.5
    hub.post(f"players/{ana.id}/merge", {"into": bo.id})
    hub.restart()
    assert factors(hub) == {bo.id: 2.5}
    hub.post(f"players/{ana.id}/unmerge")
    assert factors(hub) == {ana.id: 2.5, bo.id: 1}
    hub.post(f"players/{ana.id}/merge", {"into": bo.id})
    assert stretch(hub, bo, 1)["timer_factor"] == 1


def test_each_wait_of_a_duel_by_phone_is_longer_for_both(hub, ana, wizard):
    stretch(hub, wizard, 2)
    one, other = Phone(hub, ana), Phone(hub, wizard)
    one.challenge(other)
    assert countdown(one) == countdown(other) == "90 s"
    hub.wait(89)
    other.do("accept")
    hub.wait(119)
    one.do("bid", red=1)
    other.do("bid", white=2)
    assert countdown(other) == "40 s"
    hub.wait(40)
    one.do("bid", red=1)
    hub.wait(39)
    assert hub.room[Game].challenges.open
    hub.wait(1)
    assert "You won!" in one.sees("result")


def test_a_pick_from_the_pool_waits_for_whoever_picks(new_hub):
    hub = new_hub
    hub.post("game/settings", {"chips": "virtual"})
    fighter, thief = hub.player("fighter"), hub.player("thief")
    hub.post("game/start")
    stretch(hub, fighter, 3)
    one, other = Phone(hub, fighter), Phone(hub, thief)
    begin(one, other)
    one.do("bid", red=2)
    other.do("bid", blue=1)
    hub.wait(29)
    assert "Pick your chips" in one.sees("arena")
    hub.wait(1)
    assert "You won!" in one.sees("result")


def test_an_offer_waits_for_whoever_must_answer(hub, ana, bo):
    hub.patch("trading")
    stretch(hub, bo, 2)
    one, other = Phone(hub, ana), Phone(hub, bo)
    one.asks("offers/trade", to=bo.id, gives={"red": 1})
    hub.wait(89)
    assert "Ana offers a trade 1 s" in other.sees("offers")
    hub.wait(1)
    assert other.sees("offers") == ""


def test_other_duels_keep_their_time_and_nobody_is_shown_a_label(hub, ana, bo, wizard):
    one, other = Phone(hub, ana), Phone(hub, bo)
    public = ("/", "/projector", "/api/v1/standings", "/play")

    def shown():
        return [one.get(path).text.split("<body")[-1].split("csrf")[0] for path in public]

    before = shown()
    stretch(hub, wizard, 3)
    assert shown() == before
    assert one.get("/api/v1/players").status_code == 401
    begin(one, other)
    assert countdown(one) == "60 s"


def test_a_table_waits_longer_before_the_reveal_and_in_the_illusion(hub, table, wizard, ana):
    stretch(hub, ana, 2)
    table.seat(wizard, ana)
    table.drop("a", white=1)
    table.drop("b", red=1)
    table.wait(3.9)
    assert table.cues == ("bidding", "bidding")
    table.wait(0.1)
    table.wait(9.9)
    assert table.cues == ("illusion", "shown")
    table.wait(0.1)
    assert table.cues == ("lose", "win")


def test_a_guest_keeps_it_on_a_new_phone_and_in_their_next_game(hub):
    deck = dict.fromkeys(hub.get("wiki/settings")["deck"], 0) | BLOCKS_ONLY
    hub.post("wiki/settings", {"deck": deck, "turn_s": 30})
    phones = dealt(hub, "Ana", "Bo", "Cy", "Di")
    step(hub, phones)
    seat = match(hub).state.waiting_on
    assert stretch_seat(hub, seat, 11).json["code"] == "wrong_timer_factor"
    assert stretch_seat(hub, seat, 3).status_code == 200
    hub.restart()
    hub.wait(59)
    assert countdown(phones[seat]) == "1 s"
    hub.wait(1)
    assert countdown(phones[seat]) == "30 s"  # The founder's turn, at the usual length.

    new_phone = CardPhone(hub)
    with hub.app.app_context():
        new_phone.do(f"claim/{seat_code(match(hub), seat)}")
    hub.post("wiki/games")
    assert new_phone.send("/wiki/2/join", name="Again").status_code == 200
    assert [it.timer_factor for it in match(hub, 2).sitters] == [3]


def test_a_persons_card_and_their_seat_set_the_same_thing(hub, ana):
    hub.post("wiki/settings", {"turn_s": 30})
    phones = dealt(hub, "Ana", "Bo", "Cy", "Di")
    seat = match(hub).state.turn
    phones[seat].get(f"/play?code={code_of(hub, ana)}")  # A guest until now.
    stretch(hub, ana, 2)
    assert countdown(phones[seat]) == "60 s"
    assert '"2" selected' in hub.client.get(f"/wiki/1/moderate/{seat}/timers").text
    stretch_seat(hub, seat, 5)
    assert (factors(hub), countdown(phones[seat])) == ({ana.id: 5}, "150 s")
    stretch(hub, ana, 1)
    assert countdown(phones[seat]) == "30 s"


def test_a_table_of_the_card_game_waits_longer_for_an_answer(hub):
    cards = CardPlayers(hub).start()
    stretch_seat(hub, VANDAL, 1.5)
    cards.tap("block", VANDAL)
    cards.node.wait(29.5)
    assert cards.points[VANDAL] == 4
    cards.node.wait(0.5)
    assert cards.points[VANDAL] == 3
