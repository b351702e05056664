"""/print/cards: the deck, to cut out and tag."""

from flask import render_template, request

from hub.games.wiki.deck import words
from hub.games.wiki.matches import Matches
from hub.games.wiki.rules.cards import CARDS, CAST
from hub.games.wiki.rules.decks import beyond, standard_deck
from hub.games.wiki.rules.settings import Settings
from hub.web.api.routes import Pages
from hub.web.context import looking
from hub.web.readers import in_room_language

blueprint = Pages("wiki_deck", __name__)


@blueprint.get("/print/cards")
@in_room_language
def cards() -> str:
    """With ``only=extra``, just those that turn a standard deck into the fair one."""
    with looking() as room:
        chosen = room[Matches].settings
    is_extra = request.args.get("only") == "extra"
    counts = beyond(Settings(fair_deck=True).box, standard_deck()) if is_extra else chosen.box
    deck = [card for card in CARDS for _ in range(counts.get(card, 0))]
    guide = words.fair_guide() if is_extra or chosen.fair_deck else []
    backs = request.args.get("backs") != "no"
    roles = [] if is_extra else [*CAST]
    return render_template("wiki/print.html", deck=deck, roles=roles, guide=guide, backs=backs)
