"""A badge is lost or replaced in the middle of a game."""

import pytest

from tests.support.tagged_cards import FOUNDER, ROGUE, VANDAL

SPARE = 7


def new_badge(hub, seat, wanted=True):
    reply = hub.client.post(f"/wiki/1/moderate/{seat}/new-badge", json={"wanted": wanted})
    assert reply.status_code == 200, reply.json


@pytest.mark.parametrize("given_away", [False, True])
def test_a_players_lost_badge_has_no_seat_and_their_new_one_has(hub, lobby, given_away):
    lost = lobby.badges[FOUNDER]
    hub.post("players", {"name": "Ana", "class": "thief", "badge": lost})
    lobby.start()
    hub.post("players/1/badges/remove", {"uid": lost})
    hub.post("players/1/badges", {"uid": lobby.badges[SPARE]})
    if given_away:
        hub.post("players", {"name": "Bo", "class": "thief", "badge": lost})
    assert "no seat" in lobby.refused(lost)
    lobby.tap(SPARE)
    assert lobby.game["turn"] == ROGUE


def test_a_moderator_gives_a_guest_a_new_badge(hub, cards):
    assert "ask a moderator" in cards.refused(SPARE)
    new_badge(hub, FOUNDER)
    hub.restart()
    assert "Badge 1: tap your new badge." in cards.screen
    cards.tap("block", VANDAL, VANDAL, SPARE)  # Play goes on meanwhile.
    assert (cards.game["turn"], "new badge" in cards.screen) == (FOUNDER, False)
    assert "no seat" in cards.refused(FOUNDER)
    cards.tap(SPARE)
    assert cards.game["turn"] == ROGUE


def test_the_offer_of_a_new_badge_can_be_cancelled(hub, cards):
    new_badge(hub, FOUNDER)
    new_badge(hub, FOUNDER, wanted=False)
    assert "no seat" in cards.refused(SPARE)
