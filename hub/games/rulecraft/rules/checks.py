"""Refuses rules that are out of range, could never apply, or contradict each other."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import combinations
from typing import TypeVar, assert_never, cast

from hub.errors import Invalid
from hub.games.rulecraft.rules import trigger_checks
from hub.games.rulecraft.rules.blocks import (
    ALWAYS,
    ANYONE,
    Bonus,
    ChipValue,
    Counter,
    DeskAction,
    DeskJob,
    HouseRule,
    Permission,
    Places,
    PlayerClass,
    Reward,
    Rule,
    Sentence,
    Setting,
    Teams,
    Trigger,
    Who,
)
from hub.games.rulecraft.rules.engine.measures import capped
from hub.games.rulecraft.rules.limits import MAX_VALUE, check_durations, check_within, tidy_who
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.settings import DIALS
from hub.games.rulecraft.rules.stock import rule_name
from hub.words import N_, _, listed, ngettext, one_line

MAX_RULES = 200
MAX_CLASSES = 8
MAX_HOUSE_RULE = 300

R = TypeVar("R", bound=Rule)

_REACH = ("who", "when", "minutes", "uses", "cooldown")
_DESK_NUMBERS: dict[DeskJob, str] = {
    "refill": N_("The refill number"),
    "class-change": N_("The class-change number"),
    "trade": N_("The trade number"),
}
_NEVER = {
    "lower": N_("%(rule)s could never apply: nobody of those levels is lower; widen the levels."),
    "higher": N_("%(rule)s could never apply: nobody of those levels is higher; widen the levels."),
    "equal": N_("%(rule)s could never apply: nobody of those levels is equal; widen the levels."),
}


def tidy(rule: R) -> R:
    """One rule by itself, with its words cleaned and its numbers in range."""
    return cast(R, _tidy(rule))


def _tidy(rule: Rule) -> Rule:
    match rule:
        case HouseRule(text):
            return HouseRule(one_line(text, _("house rule"), MAX_HOUSE_RULE))
        case Sentence():
            _check_numbers(rule)
            when = replace(rule.when, against=tidy_who(rule.when.against or ANYONE))
            return replace(
                rule,
                name=one_line(rule.name, _("rule's name"), 24),
                who=tidy_who(rule.who),
                when=replace(when, against=None) if when.against == ANYONE else when,
            )
        case Trigger():
            return trigger_checks.tidy_trigger(rule)
        case Counter():
            return trigger_checks.tidy_counter(rule)
        case PlayerClass():
            return _tidy_class(rule)
        case Setting(name, value):
            _check_setting(name, value)
        case DeskAction(job, value):
            check_within(_(_DESK_NUMBERS[job]), value, 0 if job == "class-change" else 1)
        case Teams(size, boss_level):
            check_within(_("A team's size"), size, 1)
            check_within(_("A raid boss's level"), boss_level, 1)
            if rule.solo and boss_level is not None:
                sentence = _("Raiders always share a side; leave out solo, or the boss's level.")
                raise Invalid("rules_contradict", sentence)
        case _:
            assert_never(rule)
    return rule


def _tidy_class(rule: PlayerClass) -> PlayerClass:
    color, chips = rule.color, rule.starting_chips
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", color) or color == "#000000":
        raise Invalid(
            "bad_class_color",
            _("%(color)r is not a colour for a light; write it like #ffc020.", color=color[:20]),
        )
    for number in (chips.red, chips.white, chips.blue):
        check_within(_("A class's starting chips of one colour"), number, 0, 20)
    if "@" in rule.name:  # It ends the keys of the class's own sentences.
        raise Invalid("bad_class_name", _("A class's name cannot hold an @; choose another name."))
    if not chips.size:
        raise Invalid(
            "no_starting_chips", _("A class with no starting chips could never bid; give it some.")
        )
    return PlayerClass(one_line(rule.name, _("class's name"), 20).lower(), color.lower(), chips)


def _check_setting(name: str, value: int) -> None:
    if name not in DIALS:
        known = listed(DIALS, "unit")
        raise Invalid(
            "no_such_setting",
            _("There is no setting %(name)r; choose from %(known)s.", name=name[:40], known=known),
        )
    dial = DIALS[name]
    if dial.minimum is None and value != 1:
        raise Invalid(
            "setting_is_a_switch",
            _("%(name)s is a switch; give it 1, or repeal it to turn it off.", name=name),
        )
    check_within(_(dial.label), value, dial.minimum or 0)


def _check_numbers(sentence: Sentence) -> None:
    check_within(_("A cap"), sentence.cap, 0)
    check_durations(sentence)
    match sentence.effect:
        case ChipValue(points=number) | Reward(number) | Places(number):
            check_within(_("The number in %(rule)s", rule=rule_name(sentence.name[:24])), number, 0)
        case Bonus(points):
            check_within(_("A bonus"), points, -MAX_VALUE)
        case Permission():
            pass
        case _:
            assert_never(sentence.effect)


def check(ruleset: Ruleset, players: Collection[int], teams: Collection[int]) -> None:
    """The rules as a whole. ``players`` and ``teams`` are the ids that a sentence may name."""
    if ruleset.afterwards:
        check(replace(ruleset, rules=ruleset.lasting, afterwards={}), players, teams)
    if len(ruleset.rules) > MAX_RULES:
        raise Invalid(
            "too_many_rules",
            ngettext(
                "That makes %(num)s rule; repeal some, to %(most)s at most.",
                "That makes %(num)s rules; repeal some, to %(most)s at most.",
                len(ruleset.rules),
                most=MAX_RULES,
            ),
        )
    if not 1 <= len(ruleset.classes) <= MAX_CLASSES:
        raise Invalid(
            "wrong_number_of_classes",
            ngettext(
                "That leaves %(num)s class; keep 1 to %(most)s.",
                "That leaves %(num)s classes; keep 1 to %(most)s.",
                len(ruleset.classes),
                most=MAX_CLASSES,
            ),
        )
    if ruleset.settings.pickpocket_wins and not ruleset.settings.pickpocket_take:
        raise Invalid(
            "rules_contradict",
            _("A pickpocket wins by taking a chip, but may take none; repeal one of those."),
        )
    trigger_checks.check_together(ruleset.triggers.values(), ruleset.counters)
    for rule in ruleset.clauses.values():
        name = rule_name(rule.name)
        for who in rule.whos:
            _check_who(name, who, ruleset, players, teams)
        if isinstance(rule, Sentence):
            _check_sentence(name, rule, ruleset)
        else:
            trigger_checks.check_counters(rule, ruleset.counters)
    for first, second in combinations(ruleset.sentences, 2):
        if _contradict(first, second):
            raise Invalid(
                "rules_contradict",
                _(
                    "%(second)s contradicts %(first)s, which is about the same players; "
                    "change or repeal %(first)s instead.",
                    first=rule_name(first.name),
                    second=rule_name(second.name),
                ),
            )


def _levels(who: Who | None) -> tuple[int, int]:
    who = who or ANYONE
    return who.min_level or 1, who.max_level or MAX_VALUE * 10


def _check_who(
    name: str, who: Who, ruleset: Ruleset, players: Collection[int], teams: Collection[int]
) -> None:
    least, most = _levels(who)
    if who.klass and who.klass not in ruleset.classes:
        raise Invalid(
            "no_such_class",
            _(
                "%(rule)s names the class %(klass)r; choose from %(known)s.",
                rule=name,
                klass=who.klass[:40],
                known=listed(ruleset.classes, "unit"),
            ),
        )
    if least > most:
        raise Invalid(
            "rule_never_applies",
            _(
                "%(rule)s needs a level of at least %(least)s and at most %(most)s; swap them.",
                rule=name,
                least=least,
                most=most,
            ),
        )
    if who.player is not None and who.player not in players:
        raise Invalid(
            "no_such_player",
            _(
                "%(rule)s names player %(player)s, who is not in this game; choose another.",
                rule=name,
                player=who.player,
            ),
        )
    if who.team is not None and who.team not in teams:
        raise Invalid(
            "no_such_team",
            _(
                "%(rule)s names team %(team)s, which is not in this game; choose another.",
                rule=name,
                team=who.team,
            ),
        )
    if who.team is not None and who.in_team is False:
        raise Invalid(
            "rule_never_applies",
            _("%(rule)s needs a player both in a team and in none; choose one.", rule=name),
        )
    if (who.in_team or who.team is not None) and ruleset.team_size < 2:
        raise Invalid(
            "rule_never_applies",
            _(
                "%(rule)s is about teams, which these rules do not have; "
                "allow teams, or do without it.",
                rule=name,
            ),
        )


def _check_sentence(name: str, sentence: Sentence, ruleset: Ruleset) -> None:
    when, effect = sentence.when, sentence.effect
    (my_least, my_most), (their_least, their_most) = _levels(sentence.who), _levels(when.against)
    possible = {
        "lower": my_least < their_most,
        "higher": my_most > their_least,
        "equal": my_least <= their_most and their_least <= my_most,
    }
    if when.standing and not possible[when.standing]:
        raise Invalid("rule_never_applies", _(_NEVER[when.standing], rule=name))
    if sentence.cap is not None and isinstance(effect, Places | Permission):
        raise Invalid(
            "nothing_to_cap",
            _("%(rule)s adds no points or chips to cap; leave the cap out.", rule=name),
        )
    if isinstance(effect, Permission) and (when.hand or when.after_tie):
        raise Invalid(
            "permission_depends_on_bid",
            _(
                "%(rule)s is a permission, which is settled before any bid; "
                "leave out the hand and the tie.",
                rule=name,
            ),
        )
    everybody = (sentence.who, when, sentence.minutes) == (ANYONE, ALWAYS, None)
    if everybody and effect in (Permission("duel", allowed=False), Places(0)):
        raise Invalid(
            "rule_stops_the_game",
            _(
                "%(rule)s would stop the game for everybody; narrow it, or give it a duration.",
                rule=name,
            ),
        )
    settings = ruleset.settings
    conjured = capped(2 if settings.illusion_any_color else 1, settings.illusion_cap)
    if when.hand == "rainbow" and (settings.max_bid or MAX_VALUE) + conjured < 3:
        raise Invalid(
            "rule_never_applies",
            _(
                "%(rule)s needs three colours, but no hand can hold three chips; "
                "raise the limit on bids.",
                rule=name,
            ),
        )


def _contradict(first: Sentence, second: Sentence) -> bool:
    """A timed sentence may overrule a lasting or a longer one: that is what it is for."""
    if any(getattr(first, it) != getattr(second, it) for it in _REACH):
        return False
    other = second.effect
    match one := first.effect:
        case ChipValue():
            return isinstance(other, ChipValue) and one.color == other.color and one != other
        case Permission():
            return isinstance(other, Permission) and one.power == other.power and one != other
        case Places():
            return isinstance(other, Places) and one != other
        case Bonus() | Reward():
            return False
        case _:
            assert_never(one)
