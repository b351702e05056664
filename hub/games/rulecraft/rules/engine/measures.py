"""What an amount can measure, and how each is read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from hub.games.rulecraft.rules.blocks import Counter
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.sheet import Sheet

PLAYED = "played:"
MINUTE_MS = 60_000


@dataclass(slots=True)
class Stake:
    """One player's part in a round. ``level`` is their side's."""

    hand: Hand = NO_CHIPS
    level: int = 0
    items: Sequence[str] = ()
    level_bonus: int = 0
    base_score: int = 0
    illusion: Hand = NO_CHIPS
    score: int = 0
    loot: int = 0
    leads: bool = False


NO_STAKE = Stake()


class Scene:
    """All that one firing may read. A sentence reads only the stakes and the round.

    ``my`` and ``their`` are sheets, and ``player`` is whose ``my`` is. The checks see to it that
    no rule reads what its moment leaves unset.
    """

    __slots__ = (
        "_then",
        "mine",
        "my",
        "pad",
        "player",
        "pool",
        "rolls",
        "round",
        "their",
        "theirs",
    )

    _then: "Scene"
    pad: Pad
    my: Sheet
    their: Sheet
    player: int | None
    rolls: Sequence[int]

    def __init__(self, mine: Stake, theirs: Stake, round_: int = 1, pool: int = 0) -> None:
        self.mine, self.theirs = mine, theirs
        self.round, self.pool = round_, pool

    def untouched(self) -> "Scene":
        """As it was before anything was written on its pad."""
        if hasattr(self, "_then"):
            return self._then
        self._then = then = Scene(self.mine, self.theirs, self.round, self.pool)
        then.pad = pad = self.pad.untouched
        if hasattr(self, "my"):
            then.my = pad.sheet(self.my.id)
        if hasattr(self, "their"):
            then.their = pad.sheet(self.their.id)
        return then


Reading = Callable[[Scene], int]


def _level(pad: Pad, sheet: Sheet) -> int:
    raid = pad.ruleset.raid if sheet.is_boss else None
    return (raid.boss_level or 1) if raid else sheet.level


def _class_size(pad: Pad, sheet: Sheet) -> int:
    def mates(pad: Pad) -> int:
        return sum(it.contends and it.klass == sheet.klass for it in pad.in_the_room())

    return pad.total(("class", sheet.klass), mates)


def _of_team(what: str, each: Callable[[Sheet], int]) -> Callable[[Pad, Sheet], int]:
    def read(pad: Pad, sheet: Sheet) -> int:
        if sheet.team is None or pad.ruleset.team_size < 2:
            return each(sheet)
        return pad.total((what, sheet.team), lambda _: sum(map(each, pad.team_of(sheet))))

    return read


def _same_team(it: Scene) -> int:
    team = it.my.team
    return int(it.pad.ruleset.team_size > 1 and team is not None and team == it.their.team)


def _idle_minutes(pad: Pad, sheet: Sheet) -> int:
    return max(0, pad.books.clock_ms - (sheet.idle_since_ms or 0)) // MINUTE_MS


def _counter(counter: Counter) -> Callable[[Pad, Sheet], int]:
    return lambda _, it: it.value_of(counter)


def _my_counter(counter: Counter) -> Reading:
    """Most players hold none of most counters, and that needs no look at its limit."""
    name = counter.name
    return lambda it: it.my.counters.get(name, counter.start) and it.my.value_of(counter)


# Where a measure is just an attribute, it is named: a scene's is then read without a call.
OF_A_PLAYER: dict[str, str | Callable[[Pad, Sheet], int]] = {
    "level": _level,
    "chips": "stash_estimate",
    "wins": "wins",
    "losses": "losses",
    "win-streak": "win_streak",
    "loss-streak": "loss_streak",
    "progress": lambda _, it: len(it.box),
    "classes-beaten": lambda _, it: len(it.classes_beaten),
    "class-size": _class_size,
    "team-size": _of_team("size", lambda it: 1),
    "team-wins": _of_team("wins", lambda it: it.wins),
    "idle-minutes": _idle_minutes,
}
# Each as ``my`` reads it, and as ``their`` does.
BY_OPPONENT: dict[str, tuple[Reading, Reading]] = {
    "wins-over-them": (
        lambda it: it.my.wins_over.get(it.their.id, 0),
        lambda it: it.their.wins_over.get(it.my.id, 0),
    ),
    "streak-over-them": (
        lambda it: it.my.streaks_over.get(it.their.id, 0),
        lambda it: it.their.streaks_over.get(it.my.id, 0),
    ),
    "streak-with-them": (
        lambda it: it.my.streaks_with.get(it.their.id, 0),
        lambda it: it.their.streaks_with.get(it.my.id, 0),
    ),
    "same-team": (_same_team, _same_team),
}
OF_A_ROUND: dict[str, str | Callable[[Stake], int]] = {
    "hand": "hand.size",
    "red": "hand.red",
    "white": "hand.white",
    "blue": "hand.blue",
    "colors": lambda it: (it.hand.red > 0) + (it.hand.white > 0) + (it.hand.blue > 0),
    "illusion-size": lambda it: sum(abs(chips) for _, chips in it.illusion.items()),
    "level-bonus": "level_bonus",
    "base-score": "base_score",
}
OF_A_RESULT: dict[str, str | Callable[[Stake], int]] = {
    "score": "score",
    "loot": "loot",
    "leads-side": lambda it: int(it.leads),  # So that a shared side is paid a prize only once.
}
OF_THE_ROOM: dict[str, Reading] = {
    "classes": lambda it: len(it.pad.ruleset.classes),
    "minute": lambda it: it.pad.books.clock_ms // MINUTE_MS,
    "minutes-left": lambda it: it.pad.books.ms_left // MINUTE_MS,
}
OF_THE_DUEL: dict[str, Reading] = {"round": attrgetter("round"), "pool": attrgetter("pool")}
# A sentence goes by its side's level, which no trigger can name.
SIDE_LEVEL, LEVEL_GAP = " side level", " level gap"
_OF_SIDES: dict[str, Reading] = {
    SIDE_LEVEL: attrgetter("mine.level"),
    LEVEL_GAP: lambda it: abs(it.mine.level - it.theirs.level),
}
MEASURES = {*OF_A_PLAYER, *BY_OPPONENT, *OF_A_ROUND, *OF_A_RESULT, *OF_THE_ROOM, *OF_THE_DUEL}


def reading(scope: str, measure: str, counters: Mapping[str, Counter]) -> Reading:
    """For a measure that has passed the checks. Any name that is not one is a counter's."""
    is_mine = scope == "my"
    if scope == "room":
        of_the_room = (OF_THE_ROOM | OF_THE_DUEL).get(measure)
        return of_the_room or (lambda it: it.pad.room.value_of(counters[measure]))
    if measure in _OF_SIDES:
        return _OF_SIDES[measure]
    if of_stake := (OF_A_ROUND | OF_A_RESULT).get(measure):
        if isinstance(of_stake, str):
            return attrgetter(f"{'mine' if is_mine else 'theirs'}.{of_stake}")
        return (lambda it: of_stake(it.mine)) if is_mine else lambda it: of_stake(it.theirs)
    if measure.startswith(PLAYED):
        item = measure.removeprefix(PLAYED)
        return lambda it: (it.mine if is_mine else it.theirs).items.count(item)
    if by_opponent := BY_OPPONENT.get(measure):
        return by_opponent[not is_mine]
    if is_mine and measure not in OF_A_PLAYER:
        return _my_counter(counters[measure])
    of_sheet = OF_A_PLAYER.get(measure) or _counter(counters[measure])
    if scope in ("top", "bottom"):
        return _extreme(scope, measure, of_sheet)
    if isinstance(of_sheet, str):
        return attrgetter(f"{scope}.{of_sheet}")
    if is_mine:
        return lambda it: of_sheet(it.pad, it.my)
    return lambda it: of_sheet(it.pad, it.their)


def _extreme(scope: str, measure: str, of_sheet: str | Callable[[Pad, Sheet], int]) -> Reading:
    pick, key = max if scope == "top" else min, f"{scope} {measure}"

    def extreme(pad: Pad) -> int:
        read = attrgetter(of_sheet) if isinstance(of_sheet, str) else partial(of_sheet, pad)
        return pick(map(read, pad.in_the_room()), default=0)

    return lambda it: it.pad.total(key, extreme)
