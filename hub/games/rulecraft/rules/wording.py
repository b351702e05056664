"""Rules as plain sentences. Pages show only these, so they cannot disagree with the scoring.

A ``Sentence`` is one pattern for its effect, which takes a phrase for who, one for when and one for
how much. A phrase grows by being put whole into another, so a translator can reorder each step.
Whatever follows "against" is about the opponent, so all that is the player's own comes before it.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import assert_never

from hub.core.kit.colors import COLOR_NAMES
from hub.games.rulecraft.rules import trigger_wording
from hub.games.rulecraft.rules.blocks import (
    Bonus,
    ChipValue,
    Counter,
    DeskAction,
    Effect,
    HouseRule,
    Per,
    Permission,
    Places,
    PlayerClass,
    Power,
    Reward,
    Rule,
    Sentence,
    Setting,
    Teams,
    Trigger,
    When,
)
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.settings import (
    DIALS,
    Settings,
    rage_cap_sentence,
    rage_cooldown_sentence,
)
from hub.games.rulecraft.rules.stock import rule_name
from hub.games.rulecraft.rules.who_wording import Names, begins_with_a_vowel, who_words
from hub.words import N_, _, ngettext

# By the standing of the player whom the rule is about, so the opponent's is its opposite.
_AGAINST_A_LEVEL = {
    "lower": N_("against a higher level"),
    "higher": N_("against a lower level"),
    "equal": N_("against an equal level"),
}
_AGAINST_SOMEONE = {
    "lower": N_("against %(who)s who has a higher level"),
    "higher": N_("against %(who)s who has a lower level"),
    "equal": N_("against %(who)s who has an equal level"),
}
_HANDS = {
    "rainbow": N_("with all three colours in hand"),
    "one-color": N_("with one colour in hand"),
}
_PER: dict[Per, str] = {
    "level": N_("%(amount)s per level of their own"),
    "level-gap": N_("%(amount)s per level of difference"),
    "red": N_("%(amount)s per red chip in their own hand"),
    "white": N_("%(amount)s per white chip in their own hand"),
    "blue": N_("%(amount)s per blue chip in their own hand"),
}
_BANS: dict[Power, str] = {
    "duel": N_("%(who)s may not duel"),
    "illusion": N_("%(who)s may not use illusions"),
    "pickpocket": N_("%(who)s may not pickpocket"),
    "immunity": N_("%(who)s has no protection from pickpockets"),
}


@dataclass(frozen=True)
class Note:
    """One line of patch notes. ``old`` is None for a new rule, and ``new`` for a repealed one."""

    key: str
    old: str | None
    new: str | None


def basics(ruleset: Ruleset) -> list[str]:
    """What holds without any rule saying so, less whatever a setting has overruled."""
    return [line for lines in basics_by_subject(ruleset) for line in lines]


def basics_by_subject(ruleset: Ruleset) -> tuple[list[str], list[str], list[str]]:
    """Of a duel, of boxes and levels, and of how rules combine."""
    settings = ruleset.settings
    lines = [_("Score 1 a chip, plus your level. Bid at least one chip.")]
    if settings.ties_to_lower:
        lines.append(
            _("On a tie between equal levels the chips stay in the pool: bid again, or concede.")
        )
    else:
        lines.append(_("On a tie the chips stay in the pool: bid again, or concede."))
    if not settings.odd_chip_to_loser:
        lines.append(_("The winner takes one chip, then the larger half of the rest."))
    levels, clashes = [], []
    if not settings.repeat_names:
        levels.append(_("A win puts the loser's name in your box, unless it is there already."))
    levels.append(_("You may refuse a duel, unless your challenger has a lower level."))
    effects = [sentence.effect for sentence in ruleset.sentences]
    if any(_may_clash(*pair) for pair in combinations(ruleset.sentences, 2)):
        clashes.append(_("Where two rules set the same number, the later one counts."))
    if any(isinstance(effect, Permission) and not effect.allowed for effect in effects):
        clashes.append(_("A rule that forbids beats one that allows."))
    return lines, levels, clashes


def _may_clash(first: Sentence, second: Sentence) -> bool:
    if first.who.klass and second.who.klass and first.who.klass != second.who.klass:
        return False
    other = second.effect
    match one := first.effect:
        case ChipValue():
            return isinstance(other, ChipValue) and one.color == other.color
        case Places():
            return isinstance(other, Places)
        case Bonus() | Reward() | Permission():
            return False
        case _:
            assert_never(one)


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
        case PlayerClass():
            return _class(rule)
        case Setting("rage_cap", most):
            capped = [
                it
                for it in ruleset.sentences
                if it.role == "rage" and isinstance(it.effect, ChipValue)
            ]
            return rage_cap_sentence(most, sorted({it.name for it in capped}))
        case Setting("rage_cooldown", seconds):
            rages = {it.name for it in ruleset.sentences if it.role == "rage"}
            return rage_cooldown_sentence(seconds, sorted(rages))
        case Setting(name, value):
            return DIALS[name].sentence(value)
        case DeskAction():
            return _desk(rule)
        case Teams():
            return _teams(rule)
        case HouseRule(text):
            return _("House rule: %(text)s", text=text)
        case Counter():
            return trigger_wording.counter(rule)
        case Sentence() | Trigger():
            said = _clause(rule, ruleset, names)
            if any(ruleset.rules[key] == rule for key in ruleset.afterwards):
                return _("%(sentence)s Then the old rule returns.", sentence=said)
            return said
        case _:
            assert_never(rule)


def _class(rule: PlayerClass) -> str:
    if begins_with_a_vowel(rule.name):
        pattern = N_("An %(klass)s starts with %(red)s red, %(white)s white, %(blue)s blue.")
    else:
        pattern = N_("A %(klass)s starts with %(red)s red, %(white)s white, %(blue)s blue.")
    chips = rule.starting_chips
    return _(pattern, klass=rule.name, red=chips.red, white=chips.white, blue=chips.blue)


def _desk(rule: DeskAction) -> str:
    match rule.job:
        case "refill":
            return _("A player with no chips gets %(chips)s from the bank.", chips=rule.value)
        case "class-change":
            return ngettext(
                "A player may change class once, keeping level and box.",
                "A player may change class %(num)s times, keeping level and box.",
                rule.value,
            )
        case "trade":
            return _("Players may trade chips.")
        case _:
            assert_never(rule.job)


def _teams(rule: Teams) -> str:
    if rule.solo:
        return ngettext(
            "Up to %(num)s player may register as a named team, a guild. Its members duel singly, "
            "and the projector ranks guilds by their wins.",
            "Up to %(num)s players may register as a named team, a guild. Its members duel singly, "
            "and the projector ranks guilds by their wins.",
            rule.size,
        )
    if rule.boss_level is None:
        return ngettext(
            "Up to %(num)s player may register as a team, and share a side: "
            "one bid, the highest level, each member's power, a win for each.",
            "Up to %(num)s players may register as a team, and share a side: "
            "one bid, the highest level, each member's power, a win for each.",
            rule.size,
        )
    return ngettext(
        "A raid boss, played by a moderator at level %(level)s, takes on up to %(num)s player "
        "who share the other side.",
        "A raid boss, played by a moderator at level %(level)s, takes on up to %(num)s players "
        "who share the other side.",
        rule.size,
        level=rule.boss_level,
    )


def _clause(rule: Sentence | Trigger, ruleset: Ruleset, names: Names) -> str:
    if isinstance(rule, Sentence):
        said = _sentence(rule, ruleset.settings, names)
    else:
        said = trigger_wording.trigger(rule, ruleset.counters, names)
    if rule.uses:
        said = ngettext(
            "%(rule)s, once a game", "%(rule)s, up to %(num)s times a game", rule.uses, rule=said
        )
    if rule.cooldown:
        said = ngettext(
            "%(rule)s, at most once a second",
            "%(rule)s, at most once in %(num)s seconds",
            rule.cooldown,
            rule=said,
        )
    if rule.minutes:
        said = ngettext(
            "%(rule)s, for %(num)s minute", "%(rule)s, for %(num)s minutes", rule.minutes, rule=said
        )
    return _("%(name)s: %(rule)s.", name=rule_name(rule.name), rule=said)


def _sentence(sentence: Sentence, settings: Settings, names: Names) -> str:
    rule = _effect(
        sentence.effect, who_words(sentence.who, names), _when(sentence.when, names), settings
    )
    if sentence.cap is not None and isinstance(sentence.effect, ChipValue):
        rule = _("%(rule)s, changing a score by %(cap)s at most", rule=rule, cap=sentence.cap)
    elif sentence.cap is not None:
        rule = _("%(rule)s, by %(cap)s at most", rule=rule, cap=sentence.cap)
    return rule


def _effect(effect: Effect, who: str, when: str | None, settings: Settings) -> str:
    match effect:
        case ChipValue(color, points):
            if who.count(" ") <= 1:  # Only a short phrase reads well as an owner.
                pattern = N_("%(who)s's %(color)s counts %(points)s")
            else:
                pattern = N_("a %(color)s counts %(points)s for %(who)s")
            return _only(_(pattern, who=who, color=_(COLOR_NAMES[color]), points=points), when)
        case Bonus(points, per):
            return _only(
                _("%(who)s scores %(points)s", who=who, points=_per(f"{points:+}", per)), when
            )
        case Reward(chips, per):
            prize = _per(ngettext("%(num)s chip", "%(num)s chips", chips), per)
            return _(
                "%(winner)s earns %(prize)s from the bank", winner=_winner(who, when), prize=prize
            )
        case Places(places):
            return ngettext(
                "%(winner)s fills %(num)s place in the box",
                "%(winner)s fills %(num)s places in the box",
                places,
                winner=_winner(who, when),
            )
        case Permission(power, allowed):
            return _only(
                _grant(power, who, settings) if allowed else _(_BANS[power], who=who), when
            )
        case _:
            assert_never(effect)


def _grant(power: Power, who: str, settings: Settings) -> str:
    match power:
        case "duel":
            return _("%(who)s may duel", who=who)
        case "illusion" if settings.illusion_any_color:
            return _("%(who)s may add or take back one chip per level after the reveal", who=who)
        case "illusion":
            return _("%(who)s may add or take back one white per level after the reveal", who=who)
        case "pickpocket":
            return ngettext(
                "%(who)s may pay one blue into another duel's pool and take up to "
                "%(num)s non-blue chip",
                "%(who)s may pay one blue into another duel's pool and take up to "
                "%(num)s non-blue chips",
                settings.pickpocket_take,
                who=who,
            )
        case "immunity":
            return _("%(who)s keeps pickpockets out of their duel", who=who)
        case _:
            assert_never(power)


def _only(rule: str, when: str | None) -> str:
    return _("%(rule)s %(when)s", rule=rule, when=when) if when else rule


def _winner(who: str, when: str | None) -> str:
    if when:
        return _("%(who)s who wins %(when)s", who=who, when=when)
    return _("%(who)s who wins", who=who)


def _per(amount: str, per: Per) -> str:
    return amount if per == "once" else _(_PER[per], amount=amount)


def _when(when: When, names: Names) -> str | None:
    own = _(_HANDS[when.hand]) if when.hand else None
    if when.after_tie:
        own = _("%(when)s after a tie", when=own) if own else _("after a tie")
    if when.against:
        pattern = _AGAINST_SOMEONE[when.standing] if when.standing else N_("against %(who)s")
        against = _(pattern, who=who_words(when.against, names))
    elif when.standing:
        against = _(_AGAINST_A_LEVEL[when.standing])
    else:
        return own
    return _("%(when)s %(against)s", when=own, against=against) if own else against
