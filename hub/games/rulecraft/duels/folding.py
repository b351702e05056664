"""Folding a duel, or a correction of one, into a game."""

from typing import TYPE_CHECKING, assert_never

from hub.games.rulecraft.duels import hand_backs
from hub.games.rulecraft.duels.events import (
    DuelAmended,
    DuelEvent,
    DuelFlagged,
    DuelPlayed,
    DuelReleased,
    DuelRestored,
    DuelReviewed,
    DuelVoided,
)
from hub.games.rulecraft.standings.timeline import (
    Adjustment,
    LoggedDuel,
    Ruling,
)

if TYPE_CHECKING:
    from hub.games.rulecraft.game import Game


def fold_duel(game: "Game", event: DuelEvent, clock_ms: int) -> None:
    match event:
        case DuelPlayed(duel_id, outcome, table, late, held, flags, key):
            game.duels.append(LoggedDuel(duel_id, outcome, clock_ms, table, late, held, [*flags]))
            game.enter(game.duels[-1])
            game.triggers.hear_of(game.duels[-1], clock_ms)
            if not late:
                game.challenges.move_on(outcome.duellists)
            if held or flags:
                game.ever_disputed.add(duel_id)
            if key:
                game.duels_by_key[key] = game.duels[-1]
        case DuelFlagged(duel_id, flag):
            game.duel(duel_id).flags.append(flag)
            game.duel(duel_id).reviewed = False
            game.ever_disputed.add(duel_id)
        case DuelReviewed(duel_id):
            game.duel(duel_id).reviewed = True
        case DuelAmended(duel_id, outcome, chips_moved, back_to):
            duel = game.duel(duel_id)
            if back_to:  # That very version, so that undoing a merge still reaches it.
                outcome = duel.versions[back_to - 1]
            duel.earlier.append(duel.outcome)
            duel.outcome = outcome
            duel.parts += outcome.concerned
            game.triggers.hear_of(duel, clock_ms)
            _correct(game, duel, Ruling("amended", chips_moved, back_to), clock_ms)
        case DuelVoided(duel_id, chips_moved):
            duel = game.duel(duel_id)
            duel.void = True
            game.ever_disputed.add(duel_id)
            # A held duel has never counted, so rejecting it changes only the record.
            _correct(game, duel, Ruling("voided", chips_moved and not duel.held), clock_ms)
        case DuelRestored(duel_id):
            game.duel(duel_id).void = False
            _correct(game, game.duel(duel_id), Ruling("restored"), clock_ms)
        case DuelReleased(duel_id):
            game.duel(duel_id).held = None
            game.recount(game.duel(duel_id).parts)
        case _:
            assert_never(event)


def _correct(game: "Game", duel: LoggedDuel, ruling: Ruling, clock_ms: int) -> None:
    """A recount rewrites the past, but chips that are handed back move only now.

    That matters to whoever has had a refill or a gift in between.
    """
    duel.rulings.append(ruling)
    game.corrected_ms.pop(duel.id, None)
    game.corrected_ms[duel.id] = clock_ms
    dues = hand_backs.latest(duel).items()
    then = next(index for index, it in enumerate(game.timeline, 1) if it is duel)
    game.timeline[then:then] = [Adjustment(duel.clock_ms, who, -chips) for who, chips in dues]
    game.timeline += [Adjustment(clock_ms, who, chips) for who, chips in dues]
    game.recount(duel.parts)
