"""Rules as plain sentences. Pages show only these, so they cannot disagree with the scoring.

A ``Sentence`` is one pattern for its effect, which takes a phrase for who, one for when and one for
how much. A phrase grows by being put whole into another, so a translator can reorder each step.
Whatever follows "against" is about the opponent, so all that is the player's own comes before it.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import assert_never

from hub.core.kit.colors import Color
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
    Who,
)
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.settings import (
    DIALS,
    Settings,
    rage_cap_sentence,
    rage_cooldown_sentence,
)
from hub.games.rulecraft.rules.stock import rule_name
from hub.games.rulecraft.rules.stock_phrases import naming
from hub.games.rulecraft.rules.who_wording import Names, who_words
from hub.words import N_, _, ngettext

# By the standing of the player whom the rule is about, so the opponent's is its opposite.
_AGAINST_A_LEVEL = {
    "lower": N_("against a higher level"),
    "higher": N_("against a lower level"),
    "equal": N_("against an equal level"),
}
_AGAINST_SOMEONE = {
    # Translators: who is "after against, for or on", and may be a name of any gender.
    "lower": N_("against %(who)s who has a higher level"),
    "higher": N_("against %(who)s who has a lower level"),
    "equal": N_("against %(who)s who has an equal level"),
}
_HANDS = {
    "rainbow": N_("with all three colours in hand"),
    "one-color": N_("with one colour in hand"),
}
_PER: dict[Per, str] = {
    # Translators: the amount is "+2" or "2 chips". "Their own" is the player's who gets it.
    "level": N_("%(amount)s per level of their own"),
    "level-gap": N_("%(amount)s per level of difference"),
    "red": N_("%(amount)s per red chip in their own hand"),
    "white": N_("%(amount)s per white chip in their own hand"),
    "blue": N_("%(amount)s per blue chip in their own hand"),
}
# With a short phrase for who, which reads well as an owner, and with a long one.
_CHIP_VALUES: dict[Color, tuple[str, str]] = {
    "red": (
        # Translators: who is "after against, for or on", so word this as the next, with "for".
        N_("%(who)s's red counts %(points)s"),
        N_("a red counts %(points)s for %(who)s"),
    ),
    "white": (
        # Translators: who is "after against, for or on", so word this as the next, with "for".
        N_("%(who)s's white counts %(points)s"),
        N_("a white counts %(points)s for %(who)s"),
    ),
    "blue": (
        # Translators: who is "after against, for or on", so word this as the next, with "for".
        N_("%(who)s's blue counts %(points)s"),
        N_("a blue counts %(points)s for %(who)s"),
    ),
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
    chips = rule.starting_chips
    return naming(
        # Translators: the name of a class that was typed, then "3 red", "1 white" and "1 blue".
        N_("A %(name)s starts with %(red)s, %(white)s, %(blue)s."),
        rule.name,
        red=ngettext("%(num)s red", "%(num)s red", chips.red),
        white=ngettext("%(num)s white", "%(num)s white", chips.white),
        blue=ngettext("%(num)s blue", "%(num)s blue", chips.blue),
    )


def _desk(rule: DeskAction) -> str:
    match rule.job:
        case "refill":
            return ngettext(
                "A player with no chips gets %(num)s from the bank.",
                "A player with no chips gets %(num)s from the bank.",
                rule.value,
            )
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
    # Translators: every rule with a name. The rule is a clause, with no capital and no stop.
    return _("%(name)s: %(rule)s.", name=rule_name(rule.name), rule=said)


def _sentence(sentence: Sentence, settings: Settings, names: Names) -> str:
    rule = _effect(sentence.effect, sentence.who, _when(sentence.when, names), settings, names)
    if sentence.cap is not None and isinstance(sentence.effect, ChipValue):
        rule = _("%(rule)s, changing a score by %(cap)s at most", rule=rule, cap=sentence.cap)
    elif sentence.cap is not None:
        rule = _("%(rule)s, by %(cap)s at most", rule=rule, cap=sentence.cap)
    return rule


def _effect(effect: Effect, about: Who, when: str | None, settings: Settings, names: Names) -> str:
    who = who_words(about, "object" if isinstance(effect, ChipValue) else "subject", names)
    match effect:
        case ChipValue(color, points):
            short, long = _CHIP_VALUES[color]
            return _only(_(short if who.count(" ") <= 1 else long, who=who, points=points), when)
        case Bonus(points, per):
            return _only(
                _("%(who)s scores %(points)s", who=who, points=_per(f"{points:+}", per)), when
            )
        case Reward(chips, per):
            prize = _per(ngettext("%(num)s chip", "%(num)s chips", chips), per)
            if when:
                # Translators: when is as "against a thief", and the prize as "2 chips".
                pattern = N_("%(who)s who wins %(when)s earns %(prize)s from the bank")
            else:
                pattern = N_("%(who)s who wins earns %(prize)s from the bank")
            return _(pattern, who=who, when=when, prize=prize)
        case Places(places) if when:
            return ngettext(
                "%(who)s who wins %(when)s fills %(num)s place in the box",
                "%(who)s who wins %(when)s fills %(num)s places in the box",
                places,
                who=who,
                when=when,
            )
        case Places(places):
            return ngettext(
                "%(who)s who wins fills %(num)s place in the box",
                "%(who)s who wins fills %(num)s places in the box",
                places,
                who=who,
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
    # Translators: a clause, then as "after a tie" or "against a thief".
    return _("%(rule)s %(when)s", rule=rule, when=when) if when else rule


def _per(amount: str, per: Per) -> str:
    return amount if per == "once" else _(_PER[per], amount=amount)


def _when(when: When, names: Names) -> str | None:
    own = _(_HANDS[when.hand]) if when.hand else None
    if when.after_tie:
        own = _("%(when)s after a tie", when=own) if own else _("after a tie")
    if when.against:
        pattern = _AGAINST_SOMEONE[when.standing] if when.standing else N_("against %(who)s")
        against = _(pattern, who=who_words(when.against, "object", names))
    elif when.standing:
        against = _(_AGAINST_A_LEVEL[when.standing])
    else:
        return own
    # Translators: as "with one colour in hand", then as "against a thief".
    return _("%(when)s %(against)s", when=own, against=against) if own else against
