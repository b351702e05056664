"""Recording a duel that was played away from the tables."""

import math
from collections.abc import Mapping, Sequence

from hub.core.tables.sides import Side
from hub.errors import Invalid, NotNow
from hub.games.rulecraft.duels.events import DuelPlayed
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.play.commands import require
from hub.games.rulecraft.rules.chips import NO_CHIPS
from hub.games.rulecraft.rules.duel import Concession, Outcome, Play
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.stashes.pool import stakes_of
from hub.games.rulecraft.stashes.stakes import require_chips
from hub.games.rulecraft.triggers import dice
from hub.words import _, ngettext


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
    if game.virtual_chips:
        _require_stakes(game, outcome)
    return DuelPlayed(len(game.duels) + 1, outcome, key=key)


def _require_stakes(game: Game, outcome: Outcome) -> None:
    """Whether a stash could cover a second duel would tell of a sealed bid, so none may."""
    for player in outcome.parts:
        if (duel := game.challenges.engaged.get(player)) and duel.stage != "asked":
            name = game.player(player).label
            sentence = _("%(name)s is in a duel by phone; let it finish first.", name=name)
            raise NotNow("player_in_duel", sentence)
    require_chips(game, stakes_of(outcome).items())
    for side, party in outcome.sides.items():  # What an illusion took back was first bid.
        pooled = NO_CHIPS
        for played in outcome.rounds:
            require_chips(game, [(party[0].id, pooled + played.plays[side].bid)])
            pooled += played.plays[side].hand
