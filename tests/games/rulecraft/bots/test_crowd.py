"""Lending bots to a table."""

from random import Random

from hub.games.rulecraft.bots.between_duels import Errands
from hub.games.rulecraft.bots.client import HubClient
from hub.games.rulecraft.bots.crowd import Crowd
from hub.games.rulecraft.bots.desk import Desk


def test_a_bot_who_arrives_for_its_first_duel_is_in_the_news_that_the_duel_goes_by(hub):
    client = HubClient("", "")
    client.get, client.post = hub.get, hub.post
    desk, rng = Desk(client), Random(1)
    desk.sign_in(bots=1, seed=1)
    crowd = Crowd(client, Errands(client, desk, rng))
    crowd.join(*desk.deal(1))
    changes = [{"template": it} for it in ("new-class", "entry-fee")]
    hub.post("patches", {"title": "Paladins", "changes": changes})

    with crowd.challenge(rng) as (sides, news):
        duellists = [bot.character for bot in sides["a"] + sides["b"]]
    assert "paladin" in {it.klass for it in duellists}
    assert {it.id for it in duellists} <= news.books.sheets.keys()


def test_the_guests_are_named_in_the_rooms_language_as_it_changes(hub):
    client = HubClient("", "")
    client.get, client.post = hub.get, hub.post
    desk = Desk(client)
    desk.sign_in(bots=0, seed=1)
    for code, thief in [("de", "Gast-Dieb"), ("es", "Ladrón invitado"), ("en", "Guest Thief")]:
        hub.post("game/settings", {"language": code})
        client.game()
        desk.name_guests()
        assert [it["name"] for it in hub.get("players") if it["class"] == "thief"] == [thief]
