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
