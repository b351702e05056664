"""What an amount can measure, each as the Python that reads it from the scene ``it``.

``{sheet}`` and ``{stake}`` are those of whom it is about, and ``{other}`` their opponent's sheet.
The functions below are what that Python may call.
"""

from collections.abc import Callable
from operator import attrgetter

from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.engine.scenes import Reading, Scene
from hub.games.rulecraft.rules.sheet import Sheet

PLAYED = "played:"
MINUTE_MS = 60_000
# A counter that feeds on itself would otherwise outgrow any page.
LARGEST_AMOUNT = 1_000_000

OF_A_PLAYER = {
    "level": "level({pad}, {sheet})",
    "chips": "{sheet}.stash_estimate",
    "wins": "{sheet}.wins",
    "losses": "{sheet}.losses",
    "win-streak": "{sheet}.win_streak",
    "loss-streak": "{sheet}.loss_streak",
    "progress": "len({sheet}.box)",
    "classes-beaten": "len({sheet}.classes_beaten)",
    "class-size": "class_size({pad}, {sheet})",
    "team-size": "team_size({pad}, {sheet})",
    "team-wins": "team_wins({pad}, {sheet})",
    "idle-minutes": "idle_minutes({pad}, {sheet})",
}
BY_OPPONENT = {
    "wins-over-them": "{sheet}.wins_over.get({other}.id, 0)",
    "streak-over-them": "{sheet}.streaks_over.get({other}.id, 0)",
    "streak-with-them": "{sheet}.streaks_with.get({other}.id, 0)",
    "same-team": "same_team(it)",
}
OF_A_ROUND = {
    "hand": "{stake}.hand.size",
    "red": "{stake}.hand.red",
    "white": "{stake}.hand.white",
    "blue": "{stake}.hand.blue",
    "colors": "colors({stake}.hand)",
    "illusion-size": "size_either_way({stake}.illusion)",
    "level-bonus": "{stake}.level_bonus",
    "base-score": "{stake}.base_score",
}
OF_A_RESULT = {
    "score": "{stake}.score",
    "loot": "{stake}.loot",
    "leads-side": "int({stake}.leads)",  # So that a shared side is paid a prize only once.
}
OF_THE_ROOM = {
    "classes": "len({pad}.ruleset.classes)",
    "minute": "({pad}.books.clock_ms // MINUTE_MS)",
    "minutes-left": "({pad}.books.ms_left // MINUTE_MS)",
}
OF_THE_DUEL = {"round": "it.round", "pool": "it.pool"}
# A sentence goes by its side's level, which no trigger can name.
SIDE_LEVEL, LEVEL_GAP = " side level", " level gap"
_OF_SIDES = {SIDE_LEVEL: "it.mine.level", LEVEL_GAP: "abs(it.mine.level - it.theirs.level)"}
OF_SOMEONE = OF_A_PLAYER | BY_OPPONENT | OF_A_ROUND | OF_A_RESULT | _OF_SIDES


def level(pad: Pad, sheet: Sheet) -> int:
    raid = pad.ruleset.raid if sheet.is_boss else None
    return (raid.boss_level or 1) if raid else sheet.level


def class_size(pad: Pad, sheet: Sheet) -> int:
    def mates(pad: Pad) -> int:
        return sum(it.contends and it.klass == sheet.klass for it in pad.in_the_room())

    return pad.total(("class", sheet.klass), mates)


def _of_team(what: str, each: Callable[[Sheet], int]) -> Callable[[Pad, Sheet], int]:
    def read(pad: Pad, sheet: Sheet) -> int:
        if sheet.team is None or pad.ruleset.team_size < 2:
            return each(sheet)
        return pad.total((what, sheet.team), lambda _: sum(map(each, pad.team_of(sheet))))

    return read


team_size, team_wins = _of_team("size", lambda it: 1), _of_team("wins", attrgetter("wins"))


def same_team(it: Scene) -> int:
    team = it.my.team
    return int(it.pad.ruleset.team_size > 1 and team is not None and team == it.their.team)


def idle_minutes(pad: Pad, sheet: Sheet) -> int:
    return max(0, pad.books.clock_ms - (sheet.idle_since_ms or 0)) // MINUTE_MS


def colors(hand: Hand) -> int:
    return (hand.red > 0) + (hand.white > 0) + (hand.blue > 0)


def size_either_way(change: Hand) -> int:
    return abs(change.red) + abs(change.white) + abs(change.blue)


def extreme(scope: str, measure: str, of_sheet: Callable[[Pad, Sheet], int]) -> Reading:
    """The ``top`` or the ``bottom`` of the room."""
    pick, key = max if scope == "top" else min, f"{scope} {measure}"

    def work_out(pad: Pad) -> int:
        return pick([of_sheet(pad, it) for it in pad.in_the_room()], default=0)

    return lambda it: it.pad.total(key, work_out)


def as_it_began(it: Scene, what: str, read: Reading) -> int:
    if (began := it.pad.before.get(it.player or 0)) and what in began:
        return began[what]
    return read(it.untouched())  # Outside a duel, or for someone who was not in it.


def capped(amount: int, cap: int | None) -> int:
    """A cap limits a penalty as it does a bonus."""
    if cap is None:
        return amount
    return cap if amount > cap else amount if amount > -cap else -cap


def difference(a: int, b: int) -> int:
    """The limit on amounts can change a comparison only if both sides reach it."""
    if -LARGEST_AMOUNT < b < LARGEST_AMOUNT:
        return a - b
    return capped(a, LARGEST_AMOUNT) - capped(b, LARGEST_AMOUNT)
