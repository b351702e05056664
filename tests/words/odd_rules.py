"""Rules that nobody would publish, which between them use every phrase of the rules' wording."""

from hub.core.kit.colors import COLORS
from hub.games.rulecraft.rules.blocks import (
    ANYONE,
    Action,
    Amount,
    Bonus,
    ChipValue,
    Counter,
    Permission,
    Places,
    PlayerClass,
    Reward,
    Sentence,
    Trigger,
    When,
    Who,
)
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.engine import measures
from hub.games.rulecraft.rules.trigger_grammar import PLAYER_MEASURES, ROOM_MEASURES

# All but the first four stand for what people typed.
COUNTERS = [
    Counter("sword", item=True),
    Counter("potion", item=True),
    Counter("second wind", max=1),
    Counter("jackpot", shared=True),
    Counter("amulet", max=1, item=True),
    Counter("Gold", start=2, max=9, ranked=True),
    Counter("Karma", shared=True),
]
THINGS = ("sword", "potion", "second wind", "amulet")
KINDS = [Who(it) for it in (None, "fighter", "wizard", "thief", "archer")]
NARROWED = [
    Who("thief", min_level=3, in_team=True),
    Who("wizard", min_level=2, max_level=4, in_team=False),
    Who("fighter", max_level=2, team=1),
    Who(min_level=3, max_level=3, boss=False),
    Who(leader=True, boss=True),
    Who("archer", player=1),
    Who(player=2),
]
WHENS = [
    When(standing="higher", hand="one-color"),
    When(standing="equal", after_tie=True),
    When(hand="rainbow", after_tie=True),
    *(When(Who("thief"), it) for it in ("lower", "equal", "higher")),
]
PERS = ("level", "level-gap", *COLORS)
POWERS = ("duel", "illusion", "pickpocket", "immunity")
WHOMS = ("me", "them", "team", "class", "everyone", "richest", "poorest")
LEVEL, POINT = Amount(my="level"), (Action(add=1, to="score"),)
SUMS = [
    *(Amount(my="chips", over=it) for it in (2, 3, 4, 5, 10)),
    Amount(room="pool", times=2, plus=1),
    Amount(their="wins", times=15, over=100, up=True),
    Amount(top="level", times=3, over=7, plus=-1, cap=4, before=True),
    Amount(dice=6, name="X"),
]
CONDITIONS = [
    *((SUMS[n], it, SUMS[-n - 1]) for n, it in enumerate(("<", "<=", "=", "!=", ">=", ">"))),
    *((Amount(my=it), "=", 1) for it in ("colors", "leads-side", "same-team")),
    (Amount(my="colors"), "=", 3),
    (Amount(my="illusion-size"), ">=", 1),
    (Amount(my="chips"), "=", Amount(top="chips")),
    (Amount(my="chips"), "=", Amount(bottom="chips")),
    (Amount(their="chips"), "=", Amount(top="chips")),
    (Amount(room="round"), ">", 1),
    *((Amount(my="streak-with-them", before=it), ">=", 1) for it in (False, True)),
    *((Amount(their="streak-over-them", before=it), ">=", 1) for it in (False, True)),
    (Amount(their="wins-over-them"), ">", Amount(my="wins-over-them")),
    (Amount(their="win-streak"), ">=", 2),
    (LEVEL, ">=", Amount(their="level", plus=2)),
    *((Amount(my="chips"), it, 4) for it in (">=", ">", "<")),
    *((Amount(dice=6), it, 3) for it in ("=", ">=", "<=")),
    *((Amount(**{whose: it}), ">", 0) for whose in ("my", "their") for it in COLORS),
    *((Amount(my=it), how, 0) for it in THINGS for how in (">", "=")),
    *((Amount(my=it, before=True), ">", 0) for it in ("second wind", "amulet")),
]
MEASURED = [
    *(Amount(**{whose: it}) for whose in ("my", "their") for it in PLAYER_MEASURES),
    *(Amount(**{end: it}) for end in ("top", "bottom") for it in (*measures.OF_A_PLAYER, "Gold")),
    *(Amount(room=it) for it in (*ROOM_MEASURES, "jackpot", "Karma")),
    *(Amount(my=it) for it in ("sword", "potion", "Gold", "played:amulet")),
    *(Amount(their=it) for it in ("Gold", "played:amulet")),
]
CHANGED = ("chips", "level", "places", "score", "illusions", "max-bid", "Gold")
HALVED = (("my", "loot"), ("their", "chips"), ("their", "level"), ("top", "level"))
ACTIONS = [
    *(Action(add=n, to="chips", whom=it) for it in WHOMS for n in (1, -2)),
    *(Action(add=n, to=it) for it in ("level", "places") for n in (1, -2)),
    *(Action(add=SUMS[0], to="chips", color=it) for it in COLORS),
    *(Action(add=Amount(**{whose: it}, over=2), to="chips") for whose, it in HALVED),
    Action(add=Amount(my="level", times=2, cap=6), to="chips"),
    Action(add=Amount(my="wins", over=3), to="chips", whom="them"),
    Action(set=Amount(my="level", over=2, up=True), to="level"),
    *(Action(add=Amount(dice=4), to=it, whom=whom) for it in CHANGED for whom in WHOMS[:2]),
    *(Action(add=-LEVEL, to=it) for it in ("chips", "level", "score", "Karma")),
    *(
        Action(add=Amount(my="wins", plus=-1), to=it, whom=WHOMS[2 + n % 5])
        for n, it in enumerate(CHANGED)
    ),
    Action(add=-1, to="level", whom="them"),
    Action(set=LEVEL, to="max-bid"),
    *(Action(take=n, of=it) for it in ("chips", "places", "Gold") for n in (2, LEVEL)),
    *(Action(add=1, to=it) for it in (*THINGS, "jackpot", "Karma")),
    *(Action(set=0, to=it) for it in ("second wind", "amulet", "jackpot", "Karma")),
    *(Action(add=Amount(my=it, times=2), to="score") for it in (*COLORS, "hand", "colors")),
    *(Action(add=Amount(my=it), to="score") for it in ("level", "wins", "losses", "team-wins")),
    *(Action(add=Amount(my=f"played:{it}", cap=3), to="score") for it in THINGS),
    *(
        Action(add=Amount(my=it, over=3), to="score")
        for it in ("hand", "chips", "level", "wins", "losses", "team-wins")
    ),
    *(Action(outcome="win", whom=it) for it in WHOMS[:2]),
    Action(announce="Hurrah", conditions=((LEVEL, ">", 2),)),
]


def _in_threes(items):
    return [tuple(items[start : start + 3]) for start in range(0, len(items), 3)]


def _sentences():
    for who in KINDS:
        yield Sentence("X", who, Bonus(1), When(against=who))
    for n, who in enumerate(NARROWED):
        yield Sentence("X", who, Reward(n + 1, PERS[n % 5]), WHENS[n % 6], cap=5 if n < 1 else None)
    for color in COLORS:
        yield Sentence("X", KINDS[2], ChipValue(color, 2), cap=3)
        yield Sentence("X", NARROWED[0], ChipValue(color, 0), WHENS[0])
    yield Sentence("X", KINDS[1], Reward(2), uses=1, cooldown=30, minutes=5)
    yield Sentence("X", KINDS[3], Places(2), uses=3)
    for power in POWERS:
        yield Sentence("X", KINDS[4], Permission(power, allowed=False), WHENS[3])
    yield Sentence("X", KINDS[1], Permission("duel"))


def _triggers():
    for who in KINDS[1:]:
        yield Trigger("X", "win", POINT, who)
    for on in ("win", "lose"):
        yield Trigger("X", on, POINT, Who(min_level=2), KINDS[3])
    yield Trigger("X", "lose", POINT, KINDS[2])
    for on in ("start", "score", "tie", "win", "lose", "pickpocket", "use"):
        yield Trigger("X", on, POINT, against=KINDS[2])
    for on in ("tie", "pickpocket", "level-up", "use", "publish"):
        yield Trigger("X", on, POINT, KINDS[1])
    yield from (Trigger("X", "clock", POINT, every=it) for it in (None, 90))
    price, affords = Action(add=-2, to="chips"), (Amount(my="chips"), ">=", 2)
    yield Trigger("X", "use", (price, Action(take=1, of="places")), conditions=(affords,))
    for conditions in _in_threes(CONDITIONS):
        yield Trigger("X", "score", POINT, ANYONE, conditions=conditions)
    for actions in _in_threes(ACTIONS):
        yield Trigger("X", "win", actions)
    pairs = zip(MEASURED[::2], [*MEASURED[1::2], 2], strict=False)
    for conditions in _in_threes([(left, "<", right) for left, right in pairs]):
        yield Trigger("X", "score", POINT, conditions=conditions)


def odd_rules():
    return [PlayerClass("archer", "#00ff00", Hand(red=2, blue=1)), *_sentences(), *_triggers()]
