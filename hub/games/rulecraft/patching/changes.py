"""A change as a moderator asks for it, and the rules that it puts in or takes out."""

import zlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from hub.core.kit.colors import COLORS, Color
from hub.errors import Invalid
from hub.games.rulecraft.patching.catalogue import TEMPLATES, Template
from hub.games.rulecraft.rules.blocks import (
    ChipValue,
    HouseRule,
    Permission,
    PlayerClass,
    Rule,
    Sentence,
    natural_key,
)
from hub.games.rulecraft.rules.checks import check_within, tidy
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.ruleset import BASE_RULES, Changes, Ruleset
from hub.words import _

# Far from the base classes' red, white and blue, and from each other.
CLASS_COLORS = ("#ffc020", "#20e0a0", "#ff70d0", "#a0e020", "#30d0ff")


class Change(BaseModel):
    """One of: a ``template``, a bare ``rule`` (which ``key`` may replace), or a ``repeal``.

    ``text`` is for house-rule. ``name``, ``like``, ``chips`` and ``color`` are for new-class.
    """

    model_config = ConfigDict(strict=True)

    template: str | None = None
    value: int | None = None
    text: str | None = None
    name: str = "paladin"
    like: str = "fighter"
    chips: dict[Color, Annotated[int, Field(ge=0)]] | None = None
    color: str | None = None
    rule: Rule | None = None
    key: str | None = None
    repeal: str | None = None


def resolve_all(asked: Iterable[Change], ruleset: Ruleset, title: str = "") -> Changes:
    """The changes of one patch. Each may build on those before it, but not undo them."""
    changes: dict[str, Rule | None] = {}
    for change in asked:
        for key, rule in resolve(change, ruleset.patched(title, changes), title).items():
            if changes.setdefault(key, rule) != rule:
                what = change.template or key
                raise Invalid(
                    "conflicting_changes",
                    _("The patch gives %(what)s two different values; keep one.", what=what),
                )
    return changes


def resolve(change: Change, ruleset: Ruleset, title: str = "") -> Changes:
    """A house rule with no text of its own takes the patch's ``title``."""
    match change.template, change.rule, change.repeal:
        case str(template_id), None, None:
            if template_id not in TEMPLATES:
                raise Invalid(
                    "no_such_template",
                    _("There is no template %(id)r; check the catalogue.", id=template_id[:40]),
                )
            return _from_template(TEMPLATES[template_id], change, ruleset, title)
        case None, None, str(key):
            return _repeal(key, ruleset)
        case None, rule, None if rule:
            return _bare(tidy(rule), change.key, ruleset)
    raise Invalid(
        "unclear_change", _("A change needs exactly one of template, rule and repeal; give one.")
    )


def _from_template(template: Template, change: Change, ruleset: Ruleset, title: str) -> Changes:
    value = template.default if change.value is None else change.value
    if template.default is None and value is not None:
        raise Invalid(
            "template_has_no_number",
            _("%(id)s has no number to set; leave its value out.", id=template.id),
        )
    check_within(template.id, value, template.minimum)
    if template.build:
        rule = tidy(template.build(1 if value is None else value))
        return {natural_key(rule) or template.id: rule}
    if template.id == "new-class":
        return _new_class(change, ruleset)
    return _bare(tidy(HouseRule(title if change.text is None else change.text)), None, ruleset)


def _new_class(change: Change, ruleset: Ruleset) -> Changes:
    model = ruleset.class_named(change.like)
    chips = model.starting_chips
    if change.chips is not None:
        chips = Hand(*(change.chips.get(color, 0) for color in COLORS))
    new = tidy(PlayerClass(change.name, change.color or CLASS_COLORS[0], chips))
    if new.name in BASE_RULES.classes or new.name == model.name:
        raise Invalid(
            "class_exists",
            _("There is already a class %(name)s; give the new one another name.", name=new.name),
        )
    if not change.color:
        taken = {other.color for other in ruleset.classes.values() if other.name != new.name}
        new = replace(new, color=next((it for it in CLASS_COLORS if it not in taken), new.color))
    # Made again, it is a fresh copy: the sentences of the earlier one go.
    changes: dict[str, Rule | None] = {k: None for k in ruleset.rules if k.endswith(f"@{new.name}")}
    changes[f"class:{new.name}"] = new
    for key, rule in ruleset.rules.items():
        if isinstance(rule, Sentence) and rule.who.klass == model.name:
            changes[f"{key}@{new.name}"] = replace(rule, who=replace(rule.who, klass=new.name))
    return changes


def _repeal(key: str, ruleset: Ruleset) -> Changes:
    rule = _existing(key, ruleset)
    changes: dict[str, Rule | None] = {key: None}
    if isinstance(rule, PlayerClass):  # Its sentences mean nothing without it.
        for other, sentence in ruleset.rules.items():
            if isinstance(sentence, Sentence) and any(
                who.klass == rule.name for who in sentence.whos
            ):
                changes[other] = None
    return changes


def _bare(rule: Rule, key: str | None, ruleset: Ruleset) -> Changes:
    if isinstance(rule, Sentence):
        rule = replace(rule, until_ms=None)
    if key is None:
        return {natural_key(rule) or _key_from_content(rule): rule}
    old = _existing(key, ruleset)
    if old.block != rule.block or natural_key(rule) not in (None, key):
        raise Invalid(
            "another_kind_of_rule",
            _(
                "That is another kind of rule than %(key)r; repeal it, and add the new one.",
                key=key,
            ),
        )
    if isinstance(rule, Sentence) and isinstance(old, Sentence):
        rule = replace(rule, role=rule.role or old.role)
    return {key: rule}


def _existing(key: str, ruleset: Ruleset) -> Rule:
    if key not in ruleset.rules:
        raise Invalid(
            "no_such_rule",
            _("There is no rule %(key)r in force; it may have gone already.", key=key[:60]),
        )
    return ruleset.rules[key]


def _key_from_content(rule: Rule) -> str:
    """Numbers are left out, so that the same sentence with a new number replaces the old."""
    shape: object = rule
    if isinstance(rule, Sentence):
        effect = rule.effect
        about = effect.color if isinstance(effect, ChipValue) else effect.effect
        about_power = (effect.power, effect.allowed) if isinstance(effect, Permission) else None
        per = getattr(effect, "per", None)
        shape = (rule.name, rule.who, rule.when, about, about_power, per, rule.minutes is None)
    return f"{rule.block}:{zlib.crc32(repr(shape).encode()):08x}"
