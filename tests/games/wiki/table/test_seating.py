from hub.games.wiki.rules.cards import CAST
from tests.support.tagged_cards import CardPlayers


def test_badges_and_role_cards_seat_a_game_and_the_founder_begins(hub, lobby, ana):
    assert "tap the first badge" in lobby.screen
    lobby.tap(ana.badge)
    assert "Ana: tap your role card, face down." in lobby.screen
    lobby.tap("vandal", 1, "rogue", 2, "founder", 3, "vandal")
    assert "or a seated one to start" in lobby.screen
    lobby.tap(1)

    seats = lobby.game["seats"]
    assert [it["name"] for it in seats] == ["Ana", "Badge 2", "Badge 3", "Badge 4"]
    assert [it["role"] for it in seats] == [None, None, "founder", None]
    assert lobby.game["turn"] == 2
    assert "Everyone draws as many cards as they have points." in lobby.screen
    assert "Badge 3 draws 2 cards." in lobby.screen


def test_taps_out_of_order_are_refused_with_the_reason(hub, lobby):
    assert "tap a badge" in lobby.refused("founder")
    lobby.tap(0)
    assert "no role yet" in lobby.refused(1)
    assert "has not started" in lobby.refused("block")
    role = lobby.tap("founder")
    assert "badge first" in lobby.refused("vandal")
    assert "needs 4 players" in lobby.refused(0)
    assert "not in the kit" in lobby.refused("04:99:99:99")
    assert "take chips to another" in lobby.refused(hub.tag("chip", "red"))
    lobby.tap(1)
    assert "another seat" in lobby.refused(role)


def test_an_eighth_badge_finds_no_seat(lobby):
    lobby.seat(CAST)
    assert "its 7 players" in lobby.refused(7)


def test_the_wrong_role_cards_are_dealt_again_to_the_same_seats(lobby):
    lobby.seat(["founder", "admin", "vandal", "vandal"])
    assert "not the role cards for 4 players" in lobby.refused(0)
    assert "Badge 1: tap your role card" in lobby.screen
    lobby.tap("rogue", 1, "founder", "vandal", "vandal", 0)
    assert lobby.game["turn"] == 1


def test_a_start_before_everyone_has_sat_is_undone(lobby):
    lobby.seat(["founder", "admin", "vandal", "vandal"])
    lobby.refused(3)
    lobby.undo()
    lobby.tap(4, "rogue", 0)
    assert lobby.points == [5, 4, 4, 4, 4]


def test_tags_put_down_together_count_in_the_order_that_makes_sense(hub):
    cards = CardPlayers(hub, flat=True)
    for seat, role in enumerate(CAST[:4]):
        together = cards.card(role), cards.badges[seat]
        cards.node.put("a", *together)
        cards.node.lift("a", *together)
    cards.tap(0)
    cards.node.put("b", cards.badges[2], cards.card("block"))
    assert (cards.game["question"], cards.game["waiting_on"]) == ("block", 2)


def test_the_next_game_begins_with_a_badge_and_a_role_card(hub, cards):
    for seat in (1, 2, 3):
        cards.put_out(seat)
    cards.tap(3)  # A stray tap leaves the result on show.
    assert "The founder's side wins" in cards.screen
    cards.start(["vandal", "founder", "vandal", "rogue"])
    assert [it["phase"] for it in hub.get("wiki/games")] == ["ended", "playing"]
    assert [it["name"] for it in cards.game["seats"]] == [f"Badge {n}" for n in (1, 2, 3, 4)]


def test_the_screen_tells_long_namesakes_apart_when_it_asks_for_a_tap(hub, lobby):
    for seat in (0, 1):
        player = hub.post("players", {"name": "W" * 60, "class": "thief"})
        hub.post(f"players/{player['id']}/badges", {"uid": lobby.badges[seat]})
    lobby.tap(0, "founder", 1)
    assert "W… (2): tap your role card" in lobby.screen
