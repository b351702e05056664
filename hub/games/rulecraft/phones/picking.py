"""The last step of a duel for virtual chips: the thief and the winner pick theirs from the pool."""

from hub.errors import Invalid, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones.challenges import Challenge
from hub.games.rulecraft.phones.entering import find
from hub.games.rulecraft.phones.events import ChallengePicked
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.stashes.pool import Turn, turns
from hub.words import _, ngettext


def turn_in(game: Game, duel: Challenge) -> Turn | None:
    """The first that has something to choose. Nobody is asked to pick from one colour."""
    due = turns(game, duel.decided, duel.picks) if duel.decided else ()
    return next((it for it in due if it.has_choice), None)


def pick(game: Game, player: int, duel_id: int, chips: Hand) -> ChallengePicked:
    duel = find(game, duel_id)
    turn = turn_in(game, duel)
    if turn is None or turn.player != player:
        raise NotNow("not_your_pick", _("It is not your turn to pick; look again at your screen."))
    if not 1 <= chips.size <= turn.more:
        sentence = ngettext(
            "You may take %(num)s more chip; tap it.",
            "You may take %(num)s more chips; tap them one by one.",
            turn.more,
        )
        raise Invalid("pick_out_of_range", sentence)
    if not turn.on_offer.covers(chips):
        raise Invalid("pick_beyond_pool", _("That is not on offer; choose from the chips shown."))
    return ChallengePicked(duel.id, turn.picker, chips)


def pick_for(duel: Challenge, turn: Turn) -> list[ChallengePicked]:
    """For someone whose time has run out. What they had picked stands."""
    return [ChallengePicked(duel.id, turn.picker, turn.takes - turn.picked)]
