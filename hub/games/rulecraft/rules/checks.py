"""Refuses rules that are out of range, could never apply, or contradict each other."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import combinations
from typing import TypeVar, cast

from hub.errors import Invalid
from hub.games.rulecraft.rules.blocks import (
    ALWAYS,
    ANYONE,
    Bonus,
    ChipValue,
    DeskAction,
    HouseRule,
    Permission,
    Places,
    PlayerClass,
    Reward,
    Rule,
    Sentence,
    Setting,
    Teams,
    Who,
)
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sentences import capped
from hub.games.rulecraft.rules.settings import DIALS
from hub.words import one_line

MAX_VALUE = 1000
MAX_RULES = 120
MAX_CLASSES = 8
MAX_HOUSE_RULE = 300

R = TypeVar("R", bound=Rule)


def tidy(rule: R) -> R:
    """One rule by itself, with its words cleaned and its numbers in range."""
    return cast(R, _tidy(rule))


def _tidy(rule: Rule) -> Rule:
    match rule:
        case HouseRule(text):
            return HouseRule(one_line(text, "house rule", MAX_HOUSE_RULE))
        case Sentence():
            _check_numbers(rule)
            when = replace(rule.when, against=_tidy_who(rule.when.against or ANYONE))
            return replace(
                rule,
                name=one_line(rule.name, "rule's name", 24),
                who=_tidy_who(rule.who),
                when=replace(when, against=None) if when.against == ANYONE else when,
            )
        case PlayerClass(name, color, chips):
            if not re.fullmatch(r"#[0-9a-fA-F]{6}", color) or color == "#000000":
                raise Invalid(f"{color[:20]!r} is not a colour for a light; write it like #ffc020.")
            for number in (chips.red, chips.white, chips.blue):
                _within("A class's starting chips of one colour", number, 0, 20)
            if "@" in name:  # It ends the keys of the class's own sentences.
                raise Invalid("A class's name cannot hold an @; choose another name.")
            if not chips.size:
                raise Invalid("A class with no starting chips could never bid; give it some.")
            return PlayerClass(one_line(name, "class's name", 20).lower(), color.lower(), chips)
        case Setting(name, value):
            if name not in DIALS:
                raise Invalid(f"There is no setting {name[:40]!r}; choose from {', '.join(DIALS)}.")
            dial = DIALS[name]
            if dial.minimum is None and value != 1:
                raise Invalid(f"{name} is a switch; give it 1, or repeal it to turn it off.")
            _within(dial.label, value, dial.minimum or 0)
        case DeskAction(job, value):
            _within(f"The {job} number", value, 0 if job == "class-change" else 1)
        case Teams(size, boss_level):
            _within("A team's size", size, 1)
            _within("A raid boss's level", boss_level, 1)
    return rule


def _within(what: str, value: int | None, least: int, most: int = MAX_VALUE) -> None:
    if value is not None and not least <= value <= most:
        raise Invalid(f"{what} cannot be {value}; give a whole number from {least} to {most}.")


def _tidy_who(who: Who) -> Who:
    _within("A level", who.min_level, 1)
    _within("A level", who.max_level, 1)
    klass = " ".join(who.klass.split()).lower() if who.klass else None
    # Everybody is level 1 or more.
    return replace(who, klass=klass, min_level=None if who.min_level == 1 else who.min_level)


def _check_numbers(sentence: Sentence) -> None:
    _within("A cap", sentence.cap, 0)
    _within("A rule's minutes", sentence.minutes, 1)
    match sentence.effect:
        case ChipValue(_, number) | Reward(number) | Places(number):
            _within(f"The number in {sentence.name[:24]}", number, 0)
        case Bonus(points):
            _within("A bonus", points, -MAX_VALUE)


def check(ruleset: Ruleset, players: Collection[int], teams: Collection[int]) -> None:
    """The rules as a whole. ``players`` and ``teams`` are the ids that a sentence may name."""
    if len(ruleset.rules) > MAX_RULES:
        raise Invalid(
            f"That makes {len(ruleset.rules)} rules; repeal some, to {MAX_RULES} at most."
        )
    if not 1 <= len(ruleset.classes) <= MAX_CLASSES:
        raise Invalid(f"That leaves {len(ruleset.classes)} classes; keep 1 to {MAX_CLASSES}.")
    if ruleset.settings.pickpocket_wins and not ruleset.settings.pickpocket_take:
        raise Invalid("A pickpocket wins by taking a chip, but may take none; repeal one of those.")
    for sentence in ruleset.sentences:
        faults = [
            *(_who_fault(who, ruleset, players, teams) for who in sentence.whos),
            _sentence_fault(sentence, ruleset),
        ]
        if fault := next(filter(None, faults), None):
            raise Invalid(f"{sentence.name} {fault}.")
    for first, second in combinations(ruleset.sentences, 2):
        if _contradict(first, second):
            raise Invalid(
                f"{second.name} contradicts {first.name}, which is about the same players; "
                f"change or repeal {first.name} instead."
            )


def _levels(who: Who | None) -> tuple[int, int]:
    who = who or ANYONE
    return who.min_level or 1, who.max_level or MAX_VALUE * 10


def _who_fault(
    who: Who, ruleset: Ruleset, players: Collection[int], teams: Collection[int]
) -> str | None:
    least, most = _levels(who)
    if who.klass and who.klass not in ruleset.classes:
        return f"names the class {who.klass[:40]!r}; choose from {', '.join(ruleset.classes)}"
    if least > most:
        return f"needs a level of at least {least} and at most {most}; swap them"
    if who.player is not None and who.player not in players:
        return f"names player {who.player}, who is not in this game; choose another"
    if who.team is not None and who.team not in teams:
        return f"names team {who.team}, which is not in this game; choose another"
    if who.team is not None and who.in_team is False:
        return "needs a player both in a team and in none; choose one"
    if (who.in_team or who.team is not None) and ruleset.team_size < 2:
        return "is about teams, which these rules do not have; allow teams, or do without it"
    return None


def _sentence_fault(sentence: Sentence, ruleset: Ruleset) -> str | None:
    when, effect = sentence.when, sentence.effect
    (my_least, my_most), (their_least, their_most) = _levels(sentence.who), _levels(when.against)
    possible = {
        None: True,
        "lower": my_least < their_most,
        "higher": my_most > their_least,
        "equal": my_least <= their_most and their_least <= my_most,
    }
    if not possible[when.standing]:
        return f"could never apply: nobody of those levels is {when.standing}; widen the levels"
    if sentence.cap is not None and isinstance(effect, Places | Permission):
        return "adds no points or chips to cap; leave the cap out"
    if isinstance(effect, Permission) and (when.hand or when.after_tie):
        return "is a permission, which is settled before any bid; leave out the hand and the tie"
    everybody = (sentence.who, when, sentence.minutes) == (ANYONE, ALWAYS, None)
    if everybody and effect in (Permission("duel", allowed=False), Places(0)):
        return "would stop the game for everybody; narrow it, or give it a duration"
    settings = ruleset.settings
    conjured = capped(2 if settings.illusion_any_color else 1, settings.illusion_cap)
    if when.hand == "rainbow" and (settings.max_bid or MAX_VALUE) + conjured < 3:
        return "needs three colours, but no hand can hold three chips; raise the limit on bids"
    return None


def _contradict(first: Sentence, second: Sentence) -> bool:
    """A timed sentence may overrule a lasting one: that is what it is for."""
    if (first.who, first.when, not first.minutes) != (second.who, second.when, not second.minutes):
        return False
    match first.effect, second.effect:
        case ChipValue() as one, ChipValue() as other:
            return one.color == other.color and one.points != other.points
        case Permission() as one, Permission() as other:
            return one.power == other.power and one.allowed != other.allowed
        case Places() as one, Places() as other:
            return one != other
    return False
