"""Recording a duel that was played away from the tables."""

import math
from collections.abc import Mapping, Sequence

from hub.core.tables.sides import Side
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.duels.events import DuelPlayed
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.commands import require
from hub.games.rulecraft.rules.duel import Concession, Play
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.triggers import dice
from hub.words import ngettext


def rules_for_entry(game: Game, clock_ms: int, patch: int | None) -> tuple[Ruleset, int]:
    """And the time that they go by. An earlier ruleset is taken as it last stood."""
    if patch is None:
        return game.ruleset.at(clock_ms), clock_ms
    published = game.ruleset_numbered(patch, Invalid)
    began_ms = [*game.published_ms, clock_ms][patch + 1]
    return published.at(began_ms), began_ms


def enter_duel(
    game: Game,
    clock_ms: int,
    players: Mapping[Side, Sequence[int]],
    plays: Sequence[dict[Side, Play]],
    thief: int | None = None,
    conceded: Concession | None = None,
    patch: int | None = None,
    declared: Side | None = None,
    key: str | None = None,
) -> DuelPlayed:
    """Record a duel played away from the tables. ``patch`` says that it was played earlier.

    Its ``key`` fixes its dice, so that it is recorded as it was previewed.
    """
    if patch is None:
        require(game, "running")
    else:
        require(game, "running", "frozen", "ended")
    ruleset, began_ms = rules_for_entry(game, clock_ms, patch)
    sides = {side: tuple(map(game.character, ids)) for side, ids in players.items()}
    pickpocket = None if thief is None else game.character(thief)
    roll = dice.seeded(key) if key else dice.fresh
    matchup = Matchup(ruleset, sides, game.books(began_ms))
    outcome = matchup.settle(plays, pickpocket, conceded, roll, declared)
    if patch is None and (wait_ms := game.rematch_wait_ms(sides, ruleset, clock_ms)):
        raise NotNow(
            "rematch_too_soon",
            ngettext(
                "These players have just met; they may duel again in %(num)s second.",
                "These players have just met; they may duel again in %(num)s seconds.",
                math.ceil(wait_ms / 1000),
            ),
        )
    return DuelPlayed(len(game.duels) + 1, outcome, key=key)
