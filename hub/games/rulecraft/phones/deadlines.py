"""What ends each wait in a duel by phone, so that nobody is left stuck."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from hub.core.tables.sides import OTHER, SIDES
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import picking, rounds
from hub.games.rulecraft.phones.challenges import Challenge
from hub.games.rulecraft.phones.entering import may_refuse
from hub.games.rulecraft.phones.events import ChallengeConceding, ChallengeDropped, Why
from hub.messages import Message, Phrase

UNANSWERED = Phrase(
    "challenge_unanswered",
    "%(opponent)s did not answer %(challenger)s's challenge by phone, and may not refuse it.",
)
NO_BID = Phrase(
    "challenge_without_bid",
    "%(opponent)s made no bid against %(challenger)s by phone, and may not refuse the duel.",
)
RUNG_OUT = Phrase(
    "challenge_unfinished",
    "The duel by phone of %(challenger)s and %(opponent)s was dropped, unfinished after the bell.",
)


@dataclass(frozen=True)
class Deadline:
    """It falls ``seconds`` after its ``name`` first appears among a challenge's deadlines.

    A message among its ``events`` is an alert for the moderators.
    """

    name: str
    seconds: float
    events: Callable[[], Sequence[GameEvent | Message]]


def deadlines(game: Game, duel: Challenge) -> Iterator[Deadline]:
    """Never empty. They are derived from the state, so none can be left running by mistake."""
    times = game.timings_for(*duel.captains.values())
    if duel.decided:  # It has its winner, so nothing calls it off any more.
        turn = picking.turn_in(game, duel)
        assert turn, "a duel is recorded as soon as nothing is left to pick"
        seconds = game.timings_for(turn.player).phone_pick
        yield Deadline(turn.picker, seconds, partial(picking.pick_for, duel, turn))
        return
    if game.virtual_chips and duel.stage == "bidding":
        yield from _emptied(game, duel)
    if any(game.players[captain].left for captain in duel.captains.values()):
        yield Deadline("left", 0, partial(_drop, game, duel, "left"))
    if duel.stage == "asked":
        if game.phase == "frozen":
            yield Deadline("frozen", 0, partial(_drop, game, duel, "frozen"))
        yield Deadline("answer", times.phone_answer, partial(_unanswered, game, duel))
    elif duel.stage == "illusion":
        judge = partial(rounds.judge, game, duel)
        yield Deadline(f"illusion {duel.round}", times.illusion_limit, judge)
    elif duel.ties:
        yield from _after_tie(game, duel)
    else:
        yield Deadline(f"bid {len(duel.returned)}", times.phone_bid, partial(_no_bid, game, duel))
    if game.phase == "ended":
        grace = 0 if duel.stage == "asked" else times.after_bell
        yield Deadline("bell", grace, partial(_rung_out, game, duel))


def _emptied(game: Game, duel: Challenge) -> Iterator[Deadline]:
    """A rule or a moderator has taken the last chips of a side that has yet to bid."""
    for side, captain in duel.captains.items():
        if side in duel.conceding or game.stashes[captain].size > duel.pooled(side).size:
            continue
        if duel.ties:
            yield Deadline(f"spent {side}", 0, partial(list, [ChallengeConceding(duel.id, side)]))
        else:
            yield Deadline("spent", 0, partial(_drop, game, duel, "no-chips"))


def _after_tie(game: Game, duel: Challenge) -> Iterator[Deadline]:
    times = game.timings_for(*duel.captains.values())
    for side in SIDES:
        concede = partial(rounds.conceded, game, duel, side)
        if side in duel.conceding:
            yield Deadline(f"concede {duel.round} {side}", times.concede, concede)
        elif OTHER[side] in duel.plays:
            yield Deadline(
                f"tie {duel.round} {side} {duel.returned.count(side)}", times.tie_bid, concede
            )
    if not duel.plays and not duel.conceding:
        both = partial(rounds.conceded, game, duel, "both")
        yield Deadline(f"tie {duel.round}", times.phone_bid, both)


def _unanswered(game: Game, duel: Challenge) -> list[GameEvent | Message]:
    """Silence is a refusal, so the moderators hear of it where the rules allow none."""
    return _drop(game, duel, "unanswered", None if may_refuse(game, duel) else UNANSWERED)


def _no_bid(game: Game, duel: Challenge) -> list[GameEvent | Message]:
    dodged = "a" in duel.plays and not may_refuse(game, duel)
    return _drop(game, duel, "no-bid", NO_BID if dodged else None)


def _rung_out(game: Game, duel: Challenge) -> list[GameEvent | Message]:
    return _drop(game, duel, "bell", None if duel.stage == "asked" else RUNG_OUT)


def _drop(
    game: Game, duel: Challenge, why: Why, alert: Phrase | None = None
) -> list[GameEvent | Message]:
    dropped = ChallengeDropped(duel.id, why)
    if alert and not duel.practice and game.phase != "setup":
        challenger, opponent = (game.players[duel.captains[side]].label for side in SIDES)
        return [dropped, alert(challenger=challenger, opponent=opponent)]
    return [dropped]
