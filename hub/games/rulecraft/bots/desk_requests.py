"""What a bot would ask of the desk, or of the moderators. Pure and seeded."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from hub.games.rulecraft.bots.styles import favourite_color
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character
from hub.games.rulecraft.rules.ruleset import BASE_RULES, Ruleset
from hub.games.rulecraft.rules.stock import class_label
from hub.words import N_, _

ENVY_CHANCE = 0.25
# How far a class's mean level must trail another's, to be left or complained of.
ENVY_GAP = 0.5
COMPLAINT_GAP = 1.0
MOST_TRADED = 2
RICH = 5

BROKE = N_("I am out of chips, so I can only stand and watch.")
NOTHING_TO_BUY = N_("I have chips to spare, and there is nothing to buy.")
PREDICTABLE = N_("Duels are too predictable. We want crits!")
LONELY = N_("We want guilds.")


def mean_levels(room: Sequence[Character]) -> dict[str, float]:
    classes = dict.fromkeys(it.klass for it in room)
    return {klass: fmean(it.level for it in room if it.klass == klass) for klass in classes}


def choose_class(
    me: Character, room: Sequence[Character], ruleset: Ruleset, rng: Random
) -> str | None:
    """A new class until it has its share of the room, or now and then the strongest."""
    sizes = {klass: sum(it.klass == klass for it in room) for klass in ruleset.classes}
    if sizes[me.klass] <= 1:
        return None  # The last of a class holds its title.
    for klass, size in sizes.items():
        if klass not in BASE_RULES.classes and size < min(
            len(room) // len(sizes), sizes[me.klass] - 1
        ):
            return klass
    levels = mean_levels(room)
    best = max(levels, key=levels.__getitem__)
    envious = levels[best] - levels[me.klass] >= ENVY_GAP
    return best if envious and rng.random() < ENVY_CHANCE else None


def choose_trade(
    ruleset: Ruleset, me: Character, mine: Hand, other: Character, theirs: Hand
) -> tuple[Hand, Hand] | None:
    """What each gives, chip for chip, if both get their favourite colour by it."""
    wanted, offered = favourite_color(ruleset, me), favourite_color(ruleset, other)
    count = min(mine.count(offered), theirs.count(wanted), MOST_TRADED)
    if wanted == offered or not count:
        return None
    return Hand.of([offered] * count), Hand.of([wanted] * count)


def choose_mates(me: Character, others: Sequence[Character], ruleset: Ruleset) -> list[Character]:
    """Other classes first, since a team has the powers of all its members."""
    if me.team:
        return []
    single = [it for it in others if not it.team]
    return sorted(single, key=lambda it: it.klass == me.klass)[: ruleset.team_size - 1]


def grievances(me: Character, chips: int, room: Sequence[Character], ruleset: Ruleset) -> list[str]:
    said = []
    if not chips and "refill" not in ruleset.desk:
        said.append(_(BROKE))
    levels = mean_levels(room)
    best = max(levels, key=levels.__getitem__)
    if levels[best] - levels[me.klass] >= COMPLAINT_GAP:
        mine, best = class_label(me.klass), class_label(best)
        said.append(
            _("The %(mine)s class cannot keep up with the %(best)s class.", mine=mine, best=best)
        )
        if not ruleset.desk.get("class-change"):
            said.append(
                _("I wish I had picked %(best)s, and I am not allowed to change.", best=best)
            )
    return said


def wishes(chips: int, ruleset: Ruleset) -> list[str]:
    wanted = {
        NOTHING_TO_BUY: chips >= RICH and not ruleset.on("use"),
        PREDICTABLE: not any(it.dice for it in ruleset.programs),
        LONELY: ruleset.team_size < 2,
    }
    return [_(text) for text, is_wanted in wanted.items() if is_wanted]
