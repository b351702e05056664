"""What bots do at the desk once the rules allow it. ``assumptions.py`` puts each in words."""

from random import Random

from hub.core.people.state import Person
from hub.games.rulecraft.forecast.cast import Cast
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Sheet

JOIN_TEAMS = 0.5
CHANGE_CLASS = 0.25
GIFT, GIVER_HAS = 2, 8
BOSS_CHIPS = 10


def form_teams(players: list[Sheet], size: int, rng: Random) -> dict[int, list[Sheet]]:
    """Teams that exist stay, as far as the size allows. Return every team's members."""
    if size < 2:
        return {}
    free = [sheet for sheet in players if sheet.team is None]
    wanted = max(0, round(JOIN_TEAMS * len(players)) - (len(players) - len(free)))
    joining = rng.sample(free, wanted)
    for start in range(0, wanted - 1, size):
        for sheet in joining[start : start + size]:
            sheet.team = -2 - start  # No rule can name it.
    teams: dict[int, list[Sheet]] = {}
    for sheet in players:
        if sheet.team is not None:
            teams.setdefault(sheet.team, []).append(sheet)
    return teams


def new_boss(sheets: dict[int, Sheet], ruleset: Ruleset) -> Sheet:
    klass = next(iter(ruleset.classes))
    return Sheet(
        Person(max(sheets) + 1, "Boss"), klass, BOSS_CHIPS, plays_as_moderator=True, is_boss=True
    )


def find_chips(sheet: Sheet, players: list[Sheet], ruleset: Ruleset, rng: Random) -> None:
    """For a player who has none."""
    if "refill" in ruleset.desk:
        sheet.chips_gained += ruleset.desk["refill"] - sheet.stash_balance
    elif "trade" in ruleset.desk and (giver := rng.choice(players)).stash_balance >= GIVER_HAS:
        giver.chips_gained -= GIFT
        sheet.chips_gained += GIFT


def class_changers(players: list[Sheet], ruleset: Ruleset, rng: Random) -> list[Sheet]:
    allowed = [it for it in players if it.class_changes_used < ruleset.desk.get("class-change", 0)]
    return [sheet for sheet in allowed if rng.random() < CHANGE_CLASS]


def drawn_to(klass: str, players: list[Sheet], rng: Random) -> list[Sheet]:
    """Those who think of joining a new class."""
    return [it for it in players if klass not in it.classes_held and rng.random() < CHANGE_CLASS]


def join_new_class(sheet: Sheet, klass: str, cast: Cast) -> None:
    """If its title is nearer than their own class's; of equals, if it is smaller."""
    if cast.strength(klass) < cast.strength(sheet.klass):
        sheet.klass = klass
        cast.changed([sheet.id])


def change_class(sheet: Sheet, cast: Cast, ruleset: Ruleset) -> None:
    """To the class whose title is nearest; of equals, the smallest."""
    sheet.klass = min(ruleset.classes, key=cast.strength)
    cast.changed([sheet.id])
