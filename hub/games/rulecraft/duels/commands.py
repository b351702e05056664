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
from hub.words import count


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
    require(game, *(["running"] if patch is None else ["running", "frozen", "ended"]))
    if patch is not None and not 0 <= patch <= game.ruleset.number:
        raise Invalid(f"There is no patch {patch}; the latest is {game.ruleset.number}.")
    # An earlier ruleset is taken as it last stood, without the timed rules that had run out.
    number = game.ruleset.number if patch is None else patch
    ruleset = game.rulesets[number].at([*game.published_ms, clock_ms][number + 1])
    sides = {side: tuple(map(game.character, ids)) for side, ids in players.items()}
    pickpocket = None if thief is None else game.character(thief)
    outcome = Matchup(ruleset, sides).settle(plays, pickpocket, conceded)
    if patch is None and (wait_ms := game.rematch_wait_ms(sides, ruleset, clock_ms)):
        wait = count(math.ceil(wait_ms / 1000), "second")
        raise NotNow(f"These players have just met; they may duel again in {wait}.")
    return DuelPlayed(len(game.duels) + 1, outcome)
