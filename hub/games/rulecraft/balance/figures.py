"""How even the classes are, and have been. ``snapshot`` is quick; the rest need no lock."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby, product

from hub.core.tables.sides import OTHER
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.rules.verdict import Verdict
from hub.games.rulecraft.standings.tally import changes_levels, count_entry, count_outcome
from hub.games.rulecraft.standings.timeline import ClassTaken, LoggedDuel, TimelineEntry

STEP_MS = 10_000


@dataclass(frozen=True)
class Snapshot:
    """A game at one moment, which later play cannot change. ``timeline`` holds only what counts."""

    clock_ms: int
    sheets: list[Sheet]
    timeline: list[TimelineEntry]
    rulesets: list[Ruleset]
    published_ms: list[int]
    class_colors: dict[str, str]


@dataclass(frozen=True)
class Tally:
    """Wins and losses by class, and ``beat[one, other]`` for two different classes."""

    duels: int
    wins: Counter[str]
    losses: Counter[str]
    beat: Counter[tuple[str, str]]


@dataclass(frozen=True)
class Moment:
    """A class with nobody in it is in neither mapping."""

    clock_ms: int
    top_levels: dict[str, int]
    class_sizes: dict[str, int]


def snapshot(game: Game, clock_ms: int) -> Snapshot:
    return Snapshot(
        clock_ms,
        [sheet.copy() for sheet in game.players.values()],
        [entry for entry in game.timeline if not isinstance(entry, LoggedDuel) or entry.counts],
        [*game.rulesets],
        [*game.published_ms],
        dict(game.class_colors),
    )


def contests(game: Snapshot) -> list[Outcome]:
    """The duels that say something of classes: those without a moderator or a boss in them."""
    outsiders = {sheet.id for sheet in game.sheets if sheet.plays_as_moderator}
    outcomes = (entry.outcome for entry in game.timeline if isinstance(entry, LoggedDuel))
    return [outcome for outcome in outcomes if not outcome.duellists & outsiders]


def tally(outcomes: Iterable[Outcome]) -> Tally:
    """A side counts once for each class that was on it then, so a team weighs as one player."""
    decided = [
        [{member.klass for member in it.sides[side]} for side in (it.winner, OTHER[it.winner])]
        for it in outcomes
        if it.winner
    ]
    return Tally(
        len(decided),
        Counter(name for won, _ in decided for name in won),
        Counter(name for _, lost in decided for name in lost),
        Counter(pair for won, lost in decided for pair in product(won - lost, lost - won)),
    )


def history(game: Snapshot) -> list[Moment]:
    """The timeline counted again on blank sheets: at most one moment a step, and only changes."""
    sheets = {sheet.id: replace(sheet) for sheet in game.sheets}
    for sheet in sheets.values():
        sheet.wipe()
    joined: dict[int, Sheet] = {}
    moments: list[Moment] = []
    # Rounding up leaves those who joined before the start in a step of their own.
    for _, entries in groupby(game.timeline, key=lambda entry: -(-entry.clock_ms // STEP_MS)):
        changed_ms = None
        for entry in entries:
            if isinstance(entry, ClassTaken):
                joined[entry.player] = sheets[entry.player]
            if _count(sheets, entry):
                changed_ms = entry.clock_ms
        if changed_ms is not None:
            moment = _moment(changed_ms, joined.values())
            if not moments or moment != replace(moments[-1], clock_ms=changed_ms):
                moments.append(moment)
    return moments


def out_of_chips(game: Snapshot) -> list[Sheet]:
    """An estimate, since chips change hands unseen."""
    return [it for it in game.sheets if not it.stash_estimate and it.contends]


def players_to_move(verdict: Verdict) -> int:
    """The fewest class changes that would give every class a fair share."""
    sizes, fair = [it.players for it in verdict.classes.values()], verdict.fair_share
    too_many = sum(max(0, size - (fair.stop - 1)) for size in sizes)
    too_few = sum(max(0, fair.start - size) for size in sizes)
    return max(too_many, too_few)


def _count(sheets: dict[int, Sheet], entry: TimelineEntry) -> bool:
    # count_entry would write on a logged duel, which the live game still owns.
    if isinstance(entry, LoggedDuel):
        return bool(count_outcome(sheets, entry.outcome)) or changes_levels(
            entry.outcome.caused.impacts
        )
    return count_entry(sheets, entry)


def _moment(clock_ms: int, sheets: Iterable[Sheet]) -> Moment:
    contenders = [sheet for sheet in sheets if sheet.contends]
    tops = {it.klass: it.level for it in sorted(contenders, key=lambda it: it.level)}
    return Moment(clock_ms, tops, dict(Counter(it.klass for it in contenders)))
