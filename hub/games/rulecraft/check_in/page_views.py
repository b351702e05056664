"""Everyone in a game, in the groups that /people lists."""

from collections import Counter

from hub.core.kit.colors import Color
from hub.core.people.views import spare_badges
from hub.core.room import Room
from hub.games.rulecraft.check_in import starter_bags, views
from hub.games.rulecraft.check_in.roster_only import roster_only
from hub.games.rulecraft.check_in.views import Person
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.standings import name_tags
from hub.games.rulecraft.standings.name_tags import NameTag
from hub.view import View
from hub.words import natural_order


class StartingClass(View):
    """``bag`` has an entry for each chip, commonest first. A tray can tell it ``by_bag``."""

    name: str
    color: str
    bag: list[Color]
    by_bag: bool


class CheckIn(View):
    """``might_be`` holds the names that an unnamed player may turn out to have."""

    everyone: list[Person]
    class_sizes: Counter[str]
    unnamed: list[Person]
    playing: list[Person]
    expected: list[Person]
    gone: list[Person]
    tags: dict[int, NameTag]
    might_be: list[str]
    spares: list[int]
    classes: list[StartingClass]


def check_in(room: Room) -> CheckIn:
    game, everyone = room[Game], views.everyone(room)
    by_name = sorted(everyone, key=lambda it: natural_order(it.label))
    here = [it for it in everyone if it.klass and not it.left]
    # Oldest first, so that a newcomer never pushes down the row being typed in.
    unnamed = [it for it in here if it.unnamed]
    might_be = [
        *game.people.expected.values(),
        *(it.name for it in (roster_only(game) if unnamed else [])),
    ]
    return CheckIn(
        everyone=by_name,
        class_sizes=game.class_sizes,
        unnamed=unnamed,
        playing=[it for it in by_name if it.klass and not it.left and not it.unnamed],
        expected=[it for it in by_name if not it.klass],
        gone=[it for it in by_name if it.left],
        tags={who: name_tags.person(game, game.character(who)) for who in game.players},
        might_be=sorted(dict.fromkeys(might_be), key=natural_order),
        spares=spare_badges(room),
        classes=_classes(game.ruleset),
    )


def _classes(ruleset: Ruleset) -> list[StartingClass]:
    return [
        StartingClass(
            name=it.name,
            color=it.color,
            bag=sorted(it.starting_chips.colors(), key=it.starting_chips.count, reverse=True),
            by_bag=starter_bags.class_of(it.starting_chips, ruleset) == it.name,
        )
        for it in ruleset.classes.values()
    ]
