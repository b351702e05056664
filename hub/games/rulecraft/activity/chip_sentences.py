"""The log's sentences for moves of virtual chips."""

from markupsafe import Markup

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.stashes.events import ChipsMoved, Why
from hub.games.rulecraft.stashes.words import what_moved
from hub.web.languages import marked_up
from hub.words import N_, in_a_row

_OCCASIONS: dict[Why, str] = {
    "bag": N_("Starter bags: %(moves)s"),
    "duel": N_('The chips of <a href="/duels/%(duel)s">duel %(duel)s</a>: %(moves)s'),
    "correction": N_('Putting <a href="/duels/%(duel)s">duel %(duel)s</a> right: %(moves)s'),
    "rule": N_("By the rules: %(moves)s"),
    "refill": N_("For the refill: %(moves)s"),
    "trade": N_("For the trade: %(moves)s"),
    "award": N_("For the award: %(moves)s"),
    "merge": N_("For the merge: %(moves)s"),
    "unmerge": N_("For undoing the merge: %(moves)s"),
}


def of_chips(game: Game, event: ChipsMoved) -> Markup:
    moves = in_a_row(what_moved(game, event))
    return marked_up(_OCCASIONS[event.why], duel=event.about, moves=moves)
