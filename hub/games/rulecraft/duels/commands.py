"""Recording a duel that was played away from the tables."""

import math
from collections.abc import Mapping, Sequence

from hub.core.tables.sides import Side
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.duels.events import DuelPlayed
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.commands import require
from hub.games.rulecraft.rules.duel import Concession, Play
from hub.games.rulecraft.rules.scoring import Matchup
from hub.words import ngettext


def enter_duel(
    game: Game,
    clock_ms: int,
    players: Mapping[Side, Sequence[int]],
    plays: Sequence[dict[Side, Play]],
    thief: int | None = None,
    conceded: Concession | None = None,
    patch: int | None = None,
) -> DuelPlayed:
    """Record a duel played away from the tables. ``patch`` says that it was played earlier."""
    if patch is None:
        require(game, "running")
        ruleset = game.ruleset.at(clock_ms)
    else:
        require(game, "running", "frozen", "ended")
        # An earlier ruleset is taken as it last stood, without the timed rules that had run out.
        published = game.ruleset_numbered(patch, Invalid)
        ruleset = published.at([*game.published_ms, clock_ms][patch + 1])
    sides = {side: tuple(map(game.character, ids)) for side, ids in players.items()}
    pickpocket = None if thief is None else game.character(thief)
    outcome = Matchup(ruleset, sides).settle(plays, pickpocket, conceded)
    if patch is None and (wait_ms := game.rematch_wait_ms(sides, ruleset, clock_ms)):
        raise NotNow(
            "rematch_too_soon",
            ngettext(
                "These players have just met; they may duel again in %(num)s second.",
                "These players have just met; they may duel again in %(num)s seconds.",
                math.ceil(wait_ms / 1000),
            ),
        )
    return DuelPlayed(len(game.duels) + 1, outcome)
