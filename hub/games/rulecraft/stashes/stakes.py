"""What of a stash is tied up in a duel by phone.

Nothing leaves a stash before the result, and a sealed bid ties up nothing that others can reach.
So neither a stash nor what can be taken from it tells of a bid.
"""

from collections.abc import Iterable

from hub.core.kit.piles import so_many
from hub.errors import NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.caused import Impact
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.stashes.tastes import first, liking
from hub.words import _, listed

THIEFS_BLUE = Hand(blue=1)


def staked(game: Game, player: int) -> Hand:
    """What they have on the table for all to see. Practice ties up nothing."""
    duel = game.challenges.engaged.get(player)
    if duel is None or duel.practice:
        return NO_CHIPS
    if duel.thief and duel.thief.id == player:
        return THIEFS_BLUE
    side = duel.side_led_by(player)
    return duel.on_show(side) if side else NO_CHIPS


def free_chips(game: Game, player: int) -> Hand:
    """What they could give away now."""
    return (game.stashes[player] - staked(game, player)).at_least_none


def require_chips(game: Game, needs: Iterable[tuple[int, Hand]]) -> None:
    for player, chips in needs:
        if not (has := free_chips(game, player)).covers(chips):
            lacking = [color for color, number in chips.items() if number > has.count(color)]
            raise NotNow(
                "stash_too_small",
                _(
                    "That needs %(needs)s from %(name)s, who has %(has)s to spare; "
                    "choose other chips.",
                    needs=listed(so_many(it, chips.count(it)) for it in lacking),
                    name=game.player(player).label,
                    has=listed(so_many(it, has.count(it)) for it in lacking),
                ),
            )


def after_fees(game: Game, player: int, chips: Hand, impacts: Iterable[Impact]) -> Hand:
    """Less what a duel's rules have charged so far. What they give comes only with its result."""
    for it in impacts:
        if it.player == player and it.to == "chips" and it.amount < 0:
            chips -= first(
                chips, -it.amount, [it.color] if it.color else liking(game, player)[::-1]
            )
    return chips
