"""/print/cards: the deck, to cut out and tag."""

from flask import render_template, request

from hub.games.wiki.matches import Matches
from hub.games.wiki.rules.cards import CARDS, CAST
from hub.web.api.routes import Pages
from hub.web.context import looking

blueprint = Pages("wiki_deck", __name__)


@blueprint.get("/print/cards")
def cards() -> str:
    with looking() as room:
        counts = room[Matches].settings.deck
    deck = [card for card in CARDS for _ in range(counts.get(card, 0))]
    backs = request.args.get("backs") != "no"
    return render_template("wiki/print.html", deck=deck, roles=[*CAST], backs=backs)
