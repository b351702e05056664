"""What a moderator may do. Each command returns the event to record, or raises the reason."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from hub.errors import Invalid, NotFound, NotNow
from hub.games.rulecraft import events
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Concession, Play, Side
from hub.games.rulecraft.rules.scoring import Matchup
from hub.words import count, one_line

MAX_NAME = 60
MAX_SECONDS = 86_400

_WHY_NOT = {
    "setup": "The game has not started; start it first.",
    "running": "The game is already running; nothing needs doing.",
    "frozen": "Play is frozen for a patch; resume it first.",
    "ended": "The game has ended; it cannot be played on.",
}


def require(game: Game, *phases: str) -> None:
    if game.phase not in phases:
        raise NotNow(_WHY_NOT[game.phase])


def require_before_bell(game: Game) -> None:
    """Who was playing at the bell decides the titles and the verdict."""
    if game.phase == "ended":
        raise NotNow("The game has ended, so its players are settled; start a new game.")


def add_player(
    game: Game, name: str, klass: str, moderator: bool = False, boss: bool = False
) -> events.PlayerJoined:
    require_before_bell(game)
    chosen = game.ruleset.class_named(klass)
    if boss and not game.ruleset.raid:
        raise NotNow("The rules in force have no raid boss; publish the raid-boss patch first.")
    return events.PlayerJoined(
        game.next_player_id,
        one_line(name, "name", MAX_NAME),
        chosen.name,
        chosen.starting_chips.size,
        moderator or boss,
        boss,
    )


def give_badge(
    game: Game, player_id: int, uid: str, number: int | None = None
) -> events.BadgeGiven:
    """A refusal calls the badge by its ``number``, if that is how it was asked for."""
    if uid in game.badges:
        owner = game.label(game.badges[uid])
        raise NotNow(f"Badge {number or uid} already belongs to {owner}; use another badge.")
    return events.BadgeGiven(player_id, uid)


def set_timings(game: Game, changes: Mapping[str, float]) -> events.TimingsSet:
    known = asdict(game.timings)
    for name, seconds in changes.items():
        if name not in known:
            raise Invalid(f"There is no timing {name[:40]!r}; choose from {', '.join(known)}.")
        if not 0.1 <= seconds <= MAX_SECONDS:
            raise Invalid(f"{name} cannot be {seconds}; give 0.1 to {MAX_SECONDS} seconds.")
    return events.TimingsSet(replace(game.timings, **changes))


def start(game: Game) -> events.GameStarted:
    require(game, "setup")
    return events.GameStarted()


def resume(game: Game) -> events.GameResumed:
    require(game, "frozen")
    return events.GameResumed()


def end(game: Game) -> events.GameEnded:
    require(game, "running", "frozen")
    return events.GameEnded()


def enter_duel(
    game: Game,
    clock_ms: int,
    players: Mapping[Side, Sequence[int]],
    plays: Sequence[dict[Side, Play]],
    thief: int | None = None,
    conceded: Concession | None = None,
    patch: int | None = None,
) -> events.DuelPlayed:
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
    return events.DuelPlayed(len(game.duels) + 1, outcome)


def void_duel(game: Game, duel_id: int) -> events.DuelVoided:
    if game.duel(duel_id).void:
        raise NotNow(f"Duel {duel_id} is already void; nothing needs doing.")
    return events.DuelVoided(duel_id)


def release_duel(game: Game, duel_id: int) -> events.DuelReleased:
    duel = game.duel(duel_id)
    if duel.void or not duel.held:
        raise NotNow(f"Duel {duel_id} is not waiting for a moderator; nothing needs doing.")
    return events.DuelReleased(duel_id)


def raise_alert(game: Game, text: str) -> events.AlertRaised:
    return events.AlertRaised(game.alerts_raised + 1, text)


def dismiss_alert(game: Game, alert_id: int) -> events.AlertDismissed:
    if alert_id not in game.alerts:
        raise NotFound(f"There is no open alert {alert_id}; it may have been dismissed already.")
    return events.AlertDismissed(alert_id)
