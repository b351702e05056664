"""Everything that a forecast needs of a game, copied so that play can go on."""

from dataclasses import dataclass

from hub.errors import NotNow
from hub.games.rulecraft.desk import new_classes
from hub.games.rulecraft.forecast.habits import Habits, study
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.blocks import Trigger
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Memory, Sheet
from hub.words import _


@dataclass(frozen=True)
class Scenario:
    """``last_met`` is when each two opponents, lower id first, last duelled.

    ``room`` has the shared counters, and ``ticked`` when each ``clock`` trigger last fell due.
    ``unpublished`` are the draft's triggers that no patch has had yet.
    ``newly_open`` is when each new class closes to those who are already playing.
    """

    sheets: list[Sheet]
    last_met: dict[tuple[int, int], int]
    clock_ms: int
    ms_left: int
    in_force: Ruleset
    drafted: Ruleset
    habits: Habits
    room: Memory
    ticked: dict[str, int]
    unpublished: dict[str, Trigger]
    newly_open: dict[str, int]


def capture(game: Game, drafted: Ruleset, clock_ms: int, ms_left: int) -> Scenario:
    if game.phase == "ended" or not ms_left:
        raise NotNow("game_ended", _("The game has ended, so there is nothing left to forecast."))
    sheets = [it.copy() for it in game.players.values() if not it.left]
    if sum(not sheet.is_boss for sheet in sheets) < 2:
        raise NotNow("too_few_players", _("A forecast needs at least two players; add them first."))
    in_force = game.ruleset.at(clock_ms)
    since = clock_ms - 1000 * max(it.settings.rematch_seconds for it in (in_force, drafted))
    last_met: dict[tuple[int, int], int] = {}
    for duel in reversed(game.duels):
        if duel.clock_ms <= since:
            break
        for a in duel.outcome.sides["a"] if duel.counts else ():
            for b in duel.outcome.sides["b"]:
                last_met.setdefault((min(a.id, b.id), max(a.id, b.id)), duel.clock_ms)
    habits = study(game, clock_ms, in_force, drafted)
    unpublished = {
        key: rule
        for key, rule in drafted.triggers.items()
        if rule.on == "publish" and all(it.rules.get(key) != rule for it in game.rulesets)
    }
    room, ticked = game.triggers.room.copy(), dict(game.triggers.ticked)
    added = (name for name in drafted.classes if name not in in_force.classes)
    newly_open = new_classes.still_open(game, clock_ms) | dict.fromkeys(
        added, clock_ms + new_classes.OPEN_MS
    )
    return Scenario(
        sheets,
        last_met,
        clock_ms,
        ms_left,
        in_force,
        drafted,
        habits,
        room,
        ticked,
        unpublished,
        newly_open,
    )
