"""What triggers have settled of a duel under way. It reads no bid that is still hidden."""

from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Round
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.triggers import reports
from hub.games.rulecraft.triggers.reports import Line
from hub.view import View


class SoFar(View):
    """``max_bids`` has each side's limit, if a trigger gave either side one of its own."""

    lines: list[Line]
    max_bids: dict[Side, int]
    dice_to_come: bool


def so_far(game: Game, matchup: Matchup, revealed: Round | None = None) -> SoFar | None:
    """``revealed`` is a round that is on show for an illusion, and not yet judged."""
    course = matchup.course
    if course is None:
        return None
    rounds = (*course.rounds, revealed) if revealed else course.rounds
    return SoFar(
        lines=reports.of_rounds(game, matchup.sides, rounds, course.caused.rolls),
        max_bids={
            side: most for side in SIDES if course.max_bids and (most := matchup.max_bid(side))
        },
        dice_to_come=bool(revealed) and any(it.dice for it in matchup.ruleset.on("score")),
    )
