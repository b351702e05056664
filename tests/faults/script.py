"""Seeded play: the lines to feed a node, and the duels that they must come to.

Nothing here imports the hub. No outcome depends on real time: the timings are hours long, and
``wait`` lines move the table's clock past them.
"""

import random
from collections import Counter
from dataclasses import dataclass
from itertools import count

from tests.support.triggers import add, counter, trigger

COLORS = ("red", "white", "blue")
CLASSES = ("fighter", "wizard", "thief")
PLAYERS = dict(enumerate(CLASSES * 6, 1))
CHIPS_PER_COLOR = 24
DAY = 86_400
TIMINGS = {"reveal": 1000, "illusion": 3000, "result_hold": 100} | dict.fromkeys(
    ("game", "empty_seats", "abandoned", "illusion_limit", "tie_bid", "result", "referee"), DAY
)
# A reboot restarts timers, so it is safe to wait again for what has already happened.
UNTIL_REVEAL, UNTIL_JUDGED = "wait 1001", "wait 4200"
POTIONS, POTION_POINTS = 900, 2
RULES = [
    counter("potion", item=True, start=POTIONS),
    counter("XP"),
    counter("luck"),
    trigger("Potion", "score", add({"my": "played:potion", "times": POTION_POINTS}, "score")),
    trigger("Spoils", "win", add(1, "XP"), add(1, "chips"), add({"dice": 6}, "luck")),
]
# Late duels go by the levels last heard, so outcomes are only foreseeable if levels add the same.
CHANGES = [{"template": "level-bonus-cap", "value": 1}, *({"rule": it} for it in RULES)]
PATCH = {"title": "Level the field", "changes": CHANGES}


def badge(player):
    return f"04:BA:00:{player:02X}"


def chip(color, number):
    return f"04:C0:{COLORS.index(color):02X}:{number:02X}"


def potion(number):
    return f"04:17:00:{number:02X}"


@dataclass(frozen=True)
class Duel:
    """``seen`` is what the hub must report, in the form that ``as_seen`` gives.

    ``drunk`` has the player of each potion.
    """

    lines: list[str]
    seen: dict
    drunk: list[int]

    @property
    def cues(self):
        return tuple("win" if self.seen[it] == self.seen["winner"] else "lose" for it in "ab")


def as_seen(duel):
    """The part of a duel from the API that the script foresees."""
    rounds = [{key: it[key] for key in ("bid", "hand", "score")} for it in duel["rounds"]]
    return {key: duel[key] for key in ("a", "b", "thief", "winner", "flags")} | {"rounds": rounds}


def set_up(hub):
    for player, klass in PLAYERS.items():
        hub.post("players", {"name": f"Player {player}", "class": klass, "badge": badge(player)})
    chips = [(color, number) for color in COLORS for number in range(CHIPS_PER_COLOR)]
    hub.post("tags", {"tags": [{"uid": chip(*it), "kind": "chip", "color": it[0]} for it in chips]})
    hub.post("game/timings", {"timings": TIMINGS})
    hub.post("patches", PATCH)
    potions = [
        {"uid": potion(it), "kind": "item", "item": "potion"} for it in range(CHIPS_PER_COLOR)
    ]
    hub.post("tags", {"tags": potions})
    hub.post("game/start")


def duels(seed, table, how_many):
    dice = random.Random(f"{seed} {table}")
    return [_duel(dice) for _ in range(how_many)]


def _duel(dice):
    seats = dict(zip("ab", dice.sample([*PLAYERS], 2), strict=True))
    lines = [f"{side} {badge(player)}" for side, player in seats.items()]
    thieves = [it for it, klass in PLAYERS.items() if klass == "thief" and it not in seats.values()]
    if thief := dice.choice(thieves) if dice.random() < 0.2 else None:
        lines.append(f"{dice.choice('ab')} {badge(thief)}")
    unused = {color: count() for color in COLORS}
    rounds, drunk = [], []
    while not rounds or len(set(rounds[-1]["score"].values())) == 1:
        rounds.append(_round(dice, seats, unused, lines, drunk))
    winner = seats[max("ab", key=rounds[-1]["score"].get)]
    seen = seats | {"thief": thief, "winner": winner, "flags": [], "rounds": rounds}
    return Duel(lines, seen, drunk)


def _round(dice, seats, unused, lines, drunk):
    def take(color):
        return chip(color, next(unused[color]))

    bids = {side: dice.choices(COLORS, k=dice.randint(1, 4)) for side in "ab"}
    extra = {side: POTION_POINTS * (dice.random() < 0.2) for side in "ab"}
    for side in filter(extra.get, "ab"):
        lines.append(f"{side} {potion(len(drunk))}")
        drunk.append(seats[side])
    first, last = dice.sample("ab", 2)
    lines += [f"{first} {take(color)}" for color in bids[first]]
    lines.append(" ".join([last, *map(take, bids[last])]))  # At once, as it starts the reveal.
    hands = {side: [*bid] for side, bid in bids.items()}
    if wizards := [side for side, player in seats.items() if PLAYERS[player] == "wizard"]:
        lines.append(UNTIL_REVEAL)
        for side in wizards:
            # Each pass puts the white in or takes it back, so one too many shows in the hand.
            passes = dice.randint(1, 3)
            lines += [f"{side} {take('white')}"] * passes
            hands[side] += ["white"] * (passes % 2)
    lines.append(UNTIL_JUDGED)
    rage = {side: hands[side].count("red") * (PLAYERS[seats[side]] == "fighter") for side in "ab"}
    return {
        "bid": {side: _counts(bid) for side, bid in bids.items()},
        "hand": {side: _counts(hand) for side, hand in hands.items()},
        "score": {side: len(hands[side]) + rage[side] + extra[side] + 1 for side in "ab"},
    }


def _counts(colors):
    return {color: Counter(colors)[color] for color in COLORS}
