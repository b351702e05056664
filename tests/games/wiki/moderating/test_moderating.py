"""A moderator's buttons, pressed as the page drew them: at once, or after others have acted."""

import html
import json
import re

import pytest

from tests.support.card_phones import CardPhone, dealt, match, step
from tests.support.tagged_cards import FOUNDER, ROGUE, VANDAL, CardPlayers


class Button:
    def __init__(self, hub, label, page="/wiki"):
        tag = re.search(rf"<button([^>]*)>{label}<", hub.client.get(page).text)[1]
        found = {name: html.unescape(it) for name, it in re.findall(r'data-(\w+)="([^"]*)', tag)}
        self.hub, self.path, self.question = hub, found["post"], found.get("confirm")
        self.body = json.loads(found.get("body", "{}"))

    def press(self):
        reply = self.hub.client.post(self.path, json=self.body)
        assert reply.status_code == 200, reply.json

    def refusal(self, code="stale"):
        before = self.hub.get("wiki/games"), self.hub.get("wiki/settings")
        reply = self.hub.client.post(self.path, json=self.body)
        assert (reply.status_code, reply.json["code"]) == (409, code)
        assert (self.hub.get("wiki/games"), self.hub.get("wiki/settings")) == before
        return reply.json["error"]


@pytest.mark.parametrize("label", ["Remove", "Deal"])
def test_a_lobby_that_has_changed_is_neither_cleared_nor_dealt(hub, label):
    hub.post("wiki/games")
    ana, *_ = [CardPhone(hub, name=it) for it in ("Ana", "Bo", "Cy", "Di", "Ed")]
    stale = Button(hub, label)
    ana.do("leave")
    assert "now hold Bo, Cy, Di" in stale.refusal()
    Button(hub, label).press()


def test_handing_over_minds_the_seats_but_not_the_moves(hub):
    phones = dealt(hub, "Ana", "Bo", "Cy", "Di")
    first, second = Button(hub, "Hand to a bot"), Button(hub, "Hand to a bot")
    step(hub, phones)
    first.press()
    assert "Ana (bot)" in second.refusal()
    phones[0].do("resume")
    assert "Ana, Bo" in second.refusal()


def test_two_moderators_undo_one_tap_once(hub):
    cards = CardPlayers(hub).start()
    cards.tap("developers", "sock_puppet")
    first, second = Button(hub, "Undo a tap"), Button(hub, "Undo a tap")
    first.press()
    assert "another tap or undo" in second.refusal()
    third = Button(hub, "Undo a tap")
    cards.tap("block")
    third.refusal()
    assert cards.in_play(FOUNDER) == ["developers"]


def test_the_second_to_save_the_settings_is_told_what_the_first_changed(hub):
    page = hub.client.get("/wiki/settings").text
    seen = json.loads(html.unescape(re.search(r'<form[^>]*data-body="([^"]*)', page)[1]))
    restore = Button(hub, "Restore the standard game", "/wiki/settings")
    first = {"rescue": "true", "deck": {"block": 30}}
    assert hub.client.post("/wiki/settings", json=seen | first).status_code == 200
    hub.restart()
    second = hub.client.post("/wiki/settings", json=seen | {"rescue": "false"})
    assert "changed the rescue and Block" in second.json["error"]
    assert restore.refusal() == second.json["error"]
    assert restore.question
    Button(hub, "Restore the standard game", "/wiki/settings").press()
    assert hub.get("wiki/settings")["rescue"] is False


def test_a_moderator_ends_a_turn_on_phones_once(hub):
    dealt(hub, "Ana", "Bo", "Cy", "Di")
    founder = match(hub).state.turn
    first, second = Button(hub, "End their turn"), Button(hub, "End their turn")
    assert "cannot be undone" in first.question
    first.press()
    state = match(hub).state
    assert (state.turn, len(state.seats[founder].hand)) == ((founder + 1) % 4, 5)
    assert f"waits for {match(hub).sitters[state.turn].name}" in second.refusal()


def test_a_moderator_passes_and_ends_a_turn_at_a_table_and_can_undo_it(hub):
    cards = CardPlayers(hub).start()
    cards.tap("block", VANDAL)
    Button(hub, "Pass for them").press()
    assert (cards.points[VANDAL], cards.node.cues) == (3, ("hit", "hit"))
    unaimed = cards.tap("checkuser")
    Button(hub, "End their turn").press()
    assert cards.game["turn"] == ROGUE
    cards.tap(unaimed)
    assert cards.status["refusal"] is None
    cards.undo()
    cards.undo()
    assert (cards.game["turn"], cards.part("next")) == (
        FOUNDER,
        "Checkuser: tap the target's badge.",
    )


def test_ending_a_turn_settles_a_hack_that_has_its_target(hub):
    cards = CardPlayers(hub).start()
    cards.tap("developers", FOUNDER, "hack_account", FOUNDER)
    Button(hub, "End their turn").press()
    assert re.search("takes a random card.*cut short.*Badge 3 has the turn", cards.orders)


def test_no_turn_is_ended_at_a_table_that_may_hold_taps(hub):
    CardPlayers(hub).start()
    hub.wait(7)
    Button(hub, "End their turn").refusal("table_offline")


def test_whatever_calls_a_game_off_asks_first_even_in_a_lobby(hub):
    cards = CardPlayers(hub)
    assert not Button(hub, "Back to Rulecraft").question
    cards.tap(FOUNDER)
    for label in ("Call off", "Back to Rulecraft"):
        assert "Call off game 1" in Button(hub, label).question


def test_taking_a_table_back_calls_off_only_the_game_that_was_shown(hub):
    cards = CardPlayers(hub).start()
    stale = Button(hub, "Back to Rulecraft")
    Button(hub, "Call off").press()
    cards.start()
    assert "card game 2" in stale.refusal("table_playing_cards")
    Button(hub, "Back to Rulecraft").press()
    assert (cards.status["game"], hub.get("wiki/games")[1]["phase"]) == ("rulecraft", "called_off")


@pytest.mark.parametrize("path", ["/wiki/9", "/wiki/9/screen", "/wiki/1/claim/old", "/wiki/x"])
def test_an_error_leads_back_to_the_card_games(hub, path):
    hub.post("wiki/games")

    def way_back(client, path):
        page = client.get(path, headers={"Accept": "text/html"}).text
        return re.search(r'href="([^"]*)">Back to', page)[1]

    visitor = hub.app.test_client()
    assert (way_back(visitor, path), way_back(hub.client, path)) == ("/wiki/join", "/wiki")
    assert way_back(visitor, "/wikipedia") == "/"
