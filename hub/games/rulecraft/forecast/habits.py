"""How this room plays: its latest duels, blended with defaults that fade as the duels add up."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hub.core.kit.colors import COLORS
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.caused import Impact
from hub.games.rulecraft.rules.chips import NO_CHIPS
from hub.games.rulecraft.rules.duel import Outcome
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.scoring import Matchup
from hub.games.rulecraft.standings.timeline import (
    Adjustment,
    Affected,
    LoggedDuel,
    Presence,
    TimelineEntry,
)

HOUR_MS = 3_600_000
STUDIED = 300  # Ledger entries. Habits drift, and the tables wait while these are read.
MOST_READ = 3000
WEIGHT = 20  # Each default counts as this many observations.

# Forty players on paper play about 1,080 duels an hour, and each duel takes two of them.
PACE, FASTEST_PACE = 54, 180
STAKES = tuple(0.8 * (step + 0.5) / WEIGHT for step in range(WEIGHT))
CHANCES = {"pickpocket": 0.15, "illusion": 0.9, "concede": 0.15}


@dataclass(frozen=True)
class Habits:
    """``pace`` is duels an hour for a player with chips. ``stakes`` are shares of a stash to draw
    a bid from, and ``colors`` the shares of red, white and blue in it. The rest are chances."""

    duels: int
    pace: float
    stakes: dict[str, tuple[float, ...]]
    colors: dict[str, tuple[float, ...]]
    pickpocket: float
    illusion: float
    concede: float


def study(game: Game, clock_ms: int, *rulesets: Ruleset) -> Habits:
    """Habits for every class in these rulesets."""
    seen = _Observations()
    duels, player_ms, until_ms = 0, 0, clock_ms
    for entry, stashes, with_chips in _backwards(game):
        player_ms += with_chips * max(0, until_ms - entry.clock_ms)
        until_ms = min(until_ms, entry.clock_ms)
        if isinstance(entry, LoggedDuel) and entry.counts:
            duels += 1
            seen.watch(entry.outcome, game.rulesets[entry.outcome.patch], stashes)
    classes = {name: it for ruleset in rulesets for name, it in ruleset.classes.items()}
    colors = {}
    for name, klass in classes.items():
        # Squared, since players keep the colour that their power uses when loot is divided.
        liking = [klass.starting_chips.count(color) ** 2 or 0.1 for color in COLORS]
        counts = [
            seen.chips[name, color] + WEIGHT * liked / sum(liking)
            for color, liked in zip(COLORS, liking, strict=True)
        ]
        colors[name] = tuple(chips / sum(counts) for chips in counts)
    pace = 2 * (duels + WEIGHT) / (player_ms / HOUR_MS + 2 * WEIGHT / PACE)
    return Habits(
        duels,
        min(pace, FASTEST_PACE),
        {name: (*STAKES, *seen.stakes[name]) for name in classes},
        colors,
        **{habit: seen.chance(habit) for habit in CHANCES},
    )


def _first_studied(timeline: Sequence[TimelineEntry]) -> int:
    """A clock's tick writes an entry for every player, and those must not crowd the duels out."""
    first, counted = len(timeline), 0
    while first > max(0, len(timeline) - MOST_READ) and counted < STUDIED:
        first -= 1
        counted += not isinstance(timeline[first], Affected)
    return first


def _backwards(game: Game) -> Iterator[tuple[TimelineEntry, dict[int, int], int]]:
    """The latest entries, each with the stashes before it, and how many had chips after it."""
    stashes = {sheet.id: sheet.stash_balance for sheet in game.players.values()}
    class_changes = {sheet.id: sheet.class_changes for sheet in game.players.values()}
    with_chips = sum(chips > 0 for chips in stashes.values())
    for entry in reversed(game.timeline[_first_studied(game.timeline) :]):
        gains: list[tuple[int, int]] = []
        if isinstance(entry, LoggedDuel):
            if entry.counts:
                gains = [*entry.outcome.gains.items(), *entry.outcome.rewards.items()]
                gains += [(player, 1) for player in entry.level_ups]
                gains += _chips_in(entry.outcome.caused.impacts)
        elif isinstance(entry, Affected):
            gains = _chips_in(entry.impacts)
        elif isinstance(entry, Adjustment):
            gains = [(entry.player, entry.chips)]
        elif isinstance(entry, Presence):
            pass
        elif class_changes[entry.player]:
            class_changes[entry.player] -= 1
        else:  # This is where they joined.
            gains = [(entry.player, stashes[entry.player])]
        after = with_chips
        for player, chips in gains:
            with_chips += (stashes[player] > chips) - (stashes[player] > 0)
            stashes[player] -= chips
        yield entry, stashes, after


def _chips_in(impacts: tuple[Impact, ...]) -> list[tuple[int, int]]:
    return [(it.player, it.amount) for it in impacts if it.player and it.to == "chips"]


class _Observations:
    def __init__(self) -> None:
        self.stakes: dict[str, list[float]] = defaultdict(list)
        self.chips: Counter[tuple[str, str]] = Counter()
        self._choices: dict[str, list[bool]] = defaultdict(list)

    def chance(self, habit: str) -> float:
        choices = self._choices[habit]
        return (sum(choices) + WEIGHT * CHANCES[habit]) / (len(choices) + WEIGHT)

    def watch(self, outcome: Outcome, ruleset: Ruleset, stashes: dict[int, int]) -> None:
        matchup = Matchup(ruleset, outcome.sides)
        self._choices["pickpocket"].append(outcome.thief is not None)
        for side, (captain, *_) in outcome.sides.items():
            play = outcome.rounds[0].plays[side]
            # A bid above the estimate shows only that the estimate was low.
            stash = max(stashes[captain.id], play.bid.size)
            self.stakes[captain.klass].append(play.bid.size / stash)
            for color in COLORS:
                self.chips[captain.klass, color] += play.bid.count(color)
            used = play.illusion != NO_CHIPS
            # Winning without one says nothing of whether they would have tried.
            if matchup.illusion_allowance(side) and (used or outcome.rounds[0].winner != side):
                self._choices["illusion"].append(used)
            if not outcome.rounds[0].winner and stash > play.hand.size:
                gave_up = len(outcome.rounds) == 1 and outcome.conceded in (side, "both")
                self._choices["concede"].append(gave_up)
