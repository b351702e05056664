"""What came of a player's dealings. With real chips, it says what they are to hand over."""

from markupsafe import Markup

from hub.core.kit.piles import so_many
from hub.games.rulecraft.activity.names import named
from hub.games.rulecraft.desk.events import Refilled, TeamDisbanded, TeamLeft
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.self_service.events import Ending, TeamUp, Trade
from hub.games.rulecraft.self_service.state import Ended, News
from hub.view import View
from hub.web.languages import marked_up, nmarked_up
from hub.words import N_, _, listed

SHOWN_MS = 2 * 60_000  # Of game clock.

_NO_DEAL: dict[Ending, str] = {
    "declined": N_("%(name)s declined your offer."),
    "withdrawn": N_("You withdrew your offer to %(name)s."),
    "unanswered": N_("%(name)s did not answer your offer."),
    "bell": N_("Your offer to %(name)s is off: the bell rang."),
    "patch": N_("Your offer to %(name)s is off: the rules changed."),
    "left": N_("Your offer to %(name)s is off: one of you left the game."),
    "merged": N_("Your offer to %(name)s is off: a moderator mended the list of players."),
    "duel": N_("Your offer to %(name)s is off: one of you began a duel."),
    "chips": N_("Your offer to %(name)s is off: you no longer have those chips."),
    "team": N_("Your offer to %(name)s is off: the team changed."),
}


class Receipt(View):
    says: Markup
    is_deal: bool


def lately(game: Game, viewer: int, clock_ms: int) -> list[Receipt]:
    """Newest first. A setback is told only until there is other news."""
    found = []
    for place, (then_ms, news) in enumerate(game.self_service.news.get(viewer, ())):
        moved_chips = isinstance(news, Refilled) or (
            isinstance(news, Ended)
            and news.why == "accepted"
            and isinstance(news.offer.terms, Trade)
        )
        if clock_ms - then_ms < SHOWN_MS and (moved_chips or not place):
            is_deal = moved_chips or (isinstance(news, Ended) and news.why == "accepted")
            found.append(Receipt(says=_says(game, viewer, news), is_deal=is_deal))
    return found


def by_colour(chips: Hand) -> str:
    """As in "2 red chips and 1 blue chip"."""
    return listed(so_many(color, n) for color, n in chips.items() if n) or _("nothing")


def _says(game: Game, viewer: int, news: News) -> Markup:
    match news:
        case Refilled(hand=Hand() as chosen) if game.virtual_chips:
            return marked_up("The bank gave you %(chips)s.", chips=by_colour(chosen))
        case Refilled(chips=chips) if game.virtual_chips:
            return nmarked_up(
                "You got %(num)s chip from the bank.", "You got %(num)s chips from the bank.", chips
            )
        case Refilled(chips=chips):
            return nmarked_up(
                "Take %(num)s chip from the bank.", "Take %(num)s chips from the bank.", chips
            )
        case TeamLeft(player=player):
            return marked_up("%(name)s is no longer in your team.", name=named(game, player))
        case TeamDisbanded():
            return marked_up("Your team has broken up.")
    offer, terms = news.offer, news.offer.terms
    name = named(game, offer.recipient if viewer == offer.sender else offer.sender)
    if news.why != "accepted":
        return marked_up(_NO_DEAL[news.why], name=name)
    if isinstance(terms, TeamUp):
        return marked_up("You and %(name)s are now in one team.", name=name)
    give, get = (terms.gives, terms.gets) if viewer == offer.sender else (terms.gets, terms.gives)
    return marked_up(_traded(game, give, get), name=name, give=by_colour(give), get=by_colour(get))


def _traded(game: Game, give: Hand, get: Hand) -> str:
    if game.virtual_chips:
        if give.size and get.size:
            return N_("You gave %(name)s %(give)s, and got %(get)s.")
        return N_("You gave %(name)s %(give)s.") if give.size else N_("%(name)s gave you %(get)s.")
    if give.size and get.size:
        return N_("Hand %(name)s %(give)s, and take %(get)s in return.")
    return N_("Hand %(name)s %(give)s.") if give.size else N_("Take %(get)s from %(name)s.")
