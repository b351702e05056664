"""/print/cards: the deck, to cut out and tag."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from hub.games.wiki.matches import Matches
from hub.games.wiki.rules.cards import CARDS, CAST
from hub.web.context import looking

blueprint = Blueprint("wiki_deck", __name__)


@blueprint.get("/print/cards")
def cards() -> ResponseReturnValue:
    with looking() as room:
        counts = room[Matches].settings.deck
    deck = [card for card in CARDS for _ in range(counts.get(card, 0))]
    backs = request.args.get("backs") != "no"
    return render_template("wiki/print.html", deck=deck, roles=[*CAST], backs=backs)
