"""What ends each wait in a duel by phone, so that nobody is left stuck."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from hub.core.tables.sides import OTHER, SIDES
from hub.games.rulecraft.events import GameEvent
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import rounds
from hub.games.rulecraft.phones.challenges import Challenge, ChallengeDropped, Why
from hub.games.rulecraft.phones.offers import may_refuse
from hub.messages import Said


@dataclass(frozen=True)
class Deadline:
    """It falls ``seconds`` after its ``name`` first appears among a challenge's deadlines."""

    name: str
    seconds: float
    events: Callable[[], Sequence[GameEvent | Said]]


def deadlines(game: Game, duel: Challenge) -> Iterator[Deadline]:
    """Never empty. They are derived from the state, so none can be left running by mistake."""
    times = game.timings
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
        yield Deadline("bid", times.phone_bid, partial(_no_bid, game, duel))
    if game.phase == "ended":
        grace = 0 if duel.stage == "asked" else times.after_bell
        yield Deadline("bell", grace, partial(_rung_out, game, duel))


def _after_tie(game: Game, duel: Challenge) -> Iterator[Deadline]:
    times = game.timings
    for side in SIDES:
        concede = partial(rounds.conceded, game, duel, side)
        if side in duel.conceding:
            yield Deadline(f"concede {duel.round} {side}", times.concede, concede)
        elif OTHER[side] in duel.plays:
            yield Deadline(f"tie {duel.round} {side}", times.tie_bid, concede)
    if not duel.plays and not duel.conceding:
        both = partial(rounds.conceded, game, duel, "both")
        yield Deadline(f"tie {duel.round}", times.phone_bid, both)


def _unanswered(game: Game, duel: Challenge) -> list[GameEvent | Said]:
    """Silence is a refusal, so the moderators hear of it where the rules allow none."""
    challenger, opponent = _labels(game, duel)
    alert = f"{opponent} did not answer {challenger}'s challenge by phone, and may not refuse it."
    return _drop(game, duel, "unanswered", None if may_refuse(game, duel) else alert)


def _no_bid(game: Game, duel: Challenge) -> list[GameEvent | Said]:
    challenger, opponent = _labels(game, duel)
    dodged = "a" in duel.plays and not may_refuse(game, duel)
    alert = f"{opponent} made no bid against {challenger} by phone, and may not refuse the duel."
    return _drop(game, duel, "no-bid", alert if dodged else None)


def _rung_out(game: Game, duel: Challenge) -> list[GameEvent | Said]:
    names = " and ".join(_labels(game, duel))
    alert = f"The duel by phone of {names} was dropped, unfinished after the bell."
    return _drop(game, duel, "bell", None if duel.stage == "asked" else alert)


def _drop(
    game: Game, duel: Challenge, why: Why, alert: str | None = None
) -> list[GameEvent | Said]:
    dropped = ChallengeDropped(duel.id, why)
    if alert and not duel.practice and game.phase != "setup":
        return [dropped, alert]
    return [dropped]


def _labels(game: Game, duel: Challenge) -> list[str]:
    return [game.players[duel.captains[side]].label for side in SIDES]
