"""A seat at a card game is a person's, whichever badge or phone they use. Guests need none."""

import re

from tests.support.bench import Player
from tests.support.card_phones import CardPhone, match
from tests.support.tagged_cards import CardPlayers


def seat_names(hub):
    return [it.name for it in match(hub).sitters]


def new_game(hub):
    hub.post("game/end")
    hub.post("games")


def founder_with_a_name(hub):
    cards = CardPlayers(hub)
    person = hub.post("players", {"name": "Ana", "class": "thief", "badge": cards.badges[0]})
    return cards.start(), Player(person["id"], cards.badges[0])


def test_a_replaced_badge_ends_its_owners_turn(hub):
    cards, ana = founder_with_a_name(hub)
    hub.post(f"players/{ana.id}/badges/remove", {"uid": ana.badge})
    hub.post(f"players/{ana.id}/badges", {"uid": cards.badges[7]})
    cards.tap(7)
    assert cards.game["turn"] == 1


def test_a_badge_keeps_its_seat_through_a_new_game_and_a_newcomer_gets_none(hub):
    cards, ana = founder_with_a_name(hub)
    new_game(hub)
    newcomer = hub.post("players", {"name": "Bo", "class": "thief", "badge": cards.badges[7]})
    assert newcomer["id"] == ana.id
    assert "no seat in this game" in cards.refused(7)
    cards.tap(0)
    assert cards.game["turn"] == 1


def test_a_players_two_phones_share_one_seat_and_a_guest_has_another(hub, ana):
    hub.post("wiki/games")
    CardPhone(hub, name="Ana", player=ana)
    second = CardPhone(hub, name="Ana again", player=ana)
    CardPhone(hub, name="A guest")
    assert seat_names(hub) == ["Ana", "A guest"]
    assert [it["name"] for it in hub.get("players")] == ["Ana"]
    second.do("leave")
    assert seat_names(hub) == ["A guest"]


def test_a_phone_keeps_its_seat_through_a_new_game(hub, ana):
    hub.post("wiki/games")
    phone = CardPhone(hub, name="Ana", player=ana)
    new_game(hub)
    hub.restart()
    phone.do("leave")
    assert seat_names(hub) == []


def test_an_open_stream_loses_the_hand_when_its_phone_is_signed_out(hub, ana):
    hub.post("wiki/games")
    first, second = CardPhone(hub, name="Ana", player=ana), CardPhone(hub, player=ana)
    for _ in range(3):
        first.do("add-bot")
    first.do("start")
    stream = second.open_stream()
    assert stream()["hand"] == first.open_stream()()["hand"] != ""
    hub.client.post(f"/people/{ana.id}/unlink")
    assert stream()["hand"] == ""


def test_a_seat_moved_by_its_code_is_lost_to_the_players_old_phone(hub, ana):
    hub.post("wiki/games")
    lost, new = CardPhone(hub, name="Ana", player=ana), CardPhone(hub, player=ana)
    page = hub.client.get("/wiki/1/moderate/0/code").text
    new.do(re.search(r"/wiki/1/(claim/\w+)", page)[1])
    assert "no seat" in lost.refusal("leave")
    new.do("leave")
