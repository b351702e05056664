"""Rules as plain sentences. Pages show only these, so they cannot disagree with the scoring."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations

from hub.core.kit.colors import COLORS
from hub.games.rulecraft.rules.blocks import (
    Bonus,
    ChipValue,
    DeskAction,
    HouseRule,
    Per,
    Permission,
    Places,
    PlayerClass,
    Reward,
    Rule,
    Sentence,
    Setting,
    Teams,
    When,
    Who,
)
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.settings import DIALS, Settings
from hub.words import count

_STANDINGS = {"lower": "a higher level", "higher": "a lower level", "equal": "an equal level"}
_HANDS = {"rainbow": "with all three colours in hand", "one-color": "with one colour in hand"}


@dataclass(frozen=True)
class Names:
    """What to call the players and teams that sentences name by id."""

    players: Mapping[int, str] = field(default_factory=dict)
    teams: Mapping[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Note:
    """One line of patch notes. ``old`` is None for a new rule, and ``new`` for a repealed one."""

    key: str
    old: str | None
    new: str | None


def basics(ruleset: Ruleset) -> list[str]:
    """What holds without any rule saying so, less whatever a setting has overruled."""
    settings = ruleset.settings
    tie = "On a tie between equal levels" if settings.ties_to_lower else "On a tie"
    lines = [
        "Score 1 a chip, plus your level. Bid at least one chip.",
        f"{tie} the chips stay in the pool: bid again, or concede.",
    ]
    if not settings.odd_chip_to_loser:
        lines.append("The winner takes one chip, then the larger half of the rest.")
    if not settings.repeat_names:
        lines.append("A win puts the loser's name in your box, unless it is there already.")
    lines.append("You may refuse a duel, unless your challenger has a lower level.")
    effects = [sentence.effect for sentence in ruleset.sentences]
    if any(_may_clash(*pair) for pair in combinations(ruleset.sentences, 2)):
        lines.append("Where two rules set the same number, the later one counts.")
    if any(isinstance(effect, Permission) and not effect.allowed for effect in effects):
        lines.append("A rule that forbids beats one that allows.")
    return lines


def _may_clash(first: Sentence, second: Sentence) -> bool:
    if first.who.klass and second.who.klass and first.who.klass != second.who.klass:
        return False
    match first.effect, second.effect:
        case ChipValue() as one, ChipValue() as other:
            return one.color == other.color
        case Places(), Places():
            return True
    return False


def patch_notes(before: Ruleset, after: Ruleset, names: Names) -> list[Note]:
    def said(ruleset: Ruleset, key: str) -> str | None:
        return describe(ruleset.rules[key], ruleset, names) if key in ruleset.rules else None

    return [
        Note(key, said(before, key), said(after, key))
        for key in before.rules | after.rules
        if before.rules.get(key) != after.rules.get(key)
    ]


def describe(rule: Rule, ruleset: Ruleset, names: Names) -> str:
    match rule:
        case PlayerClass(name, _, chips):
            listed = ", ".join(f"{chips.count(color)} {color}" for color in COLORS)
            return f"{_a(name).capitalize()} starts with {listed}."
        case Setting(name, value):
            return DIALS[name].sentence(value)
        case DeskAction("refill", chips):
            return f"A player with no chips gets {chips} at the desk."
        case DeskAction("class-change", times):
            return f"A player may change class {count(times, 'time')}, keeping level and box."
        case DeskAction():
            return "Players may trade chips; the desk can record it."
        case Teams(size, None):
            return (
                f"Up to {count(size, 'player')} may register as a team, and share a side by "
                "tapping one tray: one bid, the highest level, each member's power, a win for each."
            )
        case Teams(size, level):
            return (
                f"A raid boss, played by a moderator at level {level}, takes on up to "
                f"{count(size, 'player')} who tap the other tray once the boss has sat down."
            )
        case HouseRule(text):
            return f"House rule: {text}"
        case Sentence():
            return f"{rule.name}: {_sentence(rule, ruleset.settings, names)}."


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def _who(who: Who, names: Names) -> str:
    words = _a(who.klass or "player")
    if who.player is not None:
        words = names.players.get(who.player, f"player {who.player}")
        words += f" as {_a(who.klass)}" if who.klass else ""
    if who.min_level and who.min_level == who.max_level:
        words += f" of level {who.min_level}"
    elif who.min_level and who.max_level:
        words += f" of level {who.min_level} to {who.max_level}"
    elif who.min_level:
        words += f" of level {who.min_level} or more"
    elif who.max_level:
        words += f" below level {who.max_level + 1}"
    if who.leader:
        words += " with the highest level in the room"
    if who.team is not None:
        words += f" in the team of {names.teams.get(who.team, who.team)}"
    elif who.in_team is not None:
        words += " in a team" if who.in_team else " in no team"
    return words


def _when(when: When, names: Names) -> str:
    words = ""
    if when.against and when.standing:
        words = f" against {_who(when.against, names)} who has {_STANDINGS[when.standing]}"
    elif when.against:
        words = f" against {_who(when.against, names)}"
    elif when.standing:
        words = f" against {_STANDINGS[when.standing]}"
    if when.hand:
        words += f" {_HANDS[when.hand]}"
    return f"{words} after a tie" if when.after_tie else words


def _per(per: Per) -> str:
    each = {"once": "", "level": " per level", "level-gap": " per level of difference"}
    return each.get(per, f" per {per} chip")


def _sentence(sentence: Sentence, settings: Settings, names: Names) -> str:
    who, when = _who(sentence.who, names), _when(sentence.when, names)
    match sentence.effect:
        case ChipValue(color, points) if who.count(" ") <= 1:
            words = f"{who}'s {color} counts {points}{when}"
        case ChipValue(color, points):
            words = f"a {color} counts {points} for {who}{when}"
        case Bonus(points, per):
            words = f"{who} scores {points:+}{_per(per)}{when}"
        case Reward(chips, per):
            words = f"{who} who wins{when} earns {count(chips, 'chip')}{_per(per)} from the bank"
        case Places(places):
            words = f"{who} who wins{when} fills {count(places, 'place')} in the box"
        case Permission() as permission:
            words = f"{who} {_permission(permission, settings)}{when}"
    if sentence.cap is not None:
        words += f", by {sentence.cap} at most"
    return f"{words}, for {count(sentence.minutes, 'minute')}" if sentence.minutes else words


def _permission(permission: Permission, settings: Settings) -> str:
    if not permission.allowed:
        return {
            "duel": "may not duel",
            "illusion": "may not use illusions",
            "pickpocket": "may not pickpocket",
            "immunity": "has no protection from pickpockets",
        }[permission.power]
    chip = "chip" if settings.illusion_any_color else "white"
    take = count(settings.pickpocket_take, "non-blue chip")
    return {
        "duel": "may duel",
        "illusion": f"may add or take back one {chip} per level after the reveal",
        "pickpocket": f"may pay one blue into another duel's pool and take up to {take}",
        "immunity": "keeps pickpockets out of their duel",
    }[permission.power]
