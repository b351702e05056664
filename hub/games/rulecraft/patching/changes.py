"""A change as a moderator asks for it, and the rules that it puts in or takes out."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from hub.core.kit.colors import COLORS, Color
from hub.errors import Invalid
from hub.games.rulecraft.patching.bundles import going_with
from hub.games.rulecraft.patching.catalogue import TEMPLATES, Template
from hub.games.rulecraft.patching.keys import bare_key, template_key
from hub.games.rulecraft.rules.blocks import (
    Clause,
    HouseRule,
    PlayerClass,
    Rule,
    Sentence,
    Teams,
    natural_key,
)
from hub.games.rulecraft.rules.checks import tidy
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.limits import check_within
from hub.games.rulecraft.rules.ruleset import BASE_RULES, Changes, Ruleset
from hub.words import _

# Far from the base classes' red, white and blue, and from each other.
CLASS_COLORS = ("#ffc020", "#20e0a0", "#ff70d0", "#a0e020", "#30d0ff")


class Change(BaseModel):
    """One of: a ``template``, a bare ``rule`` (which ``key`` may replace), or a ``repeal``.

    ``text`` is for house-rule. ``name``, ``like``, ``chips`` and ``color`` are for new-class.
    ``version`` is that of the rule which it changes, or 0 for a new one.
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
    version: int | None = None


def resolve_all(
    asked: Iterable[Change], ruleset: Ruleset, title: str = "", taken: Collection[str] = ()
) -> Changes:
    """The changes of one patch. Each may build on those before it, but not undo them."""
    changes: dict[str, Rule | None] = {}
    for change in asked:
        for key, rule in resolve(change, ruleset.patched(title, changes), title, taken).items():
            earlier = changes.setdefault(key, rule)
            if isinstance(earlier, Teams) and isinstance(rule, Teams) and earlier.solo != rule.solo:
                changes[key] = rule  # Of teams and guilds, the later counts, as in a draft.
            elif earlier != rule:
                what = change.template or key
                raise Invalid(
                    "conflicting_changes",
                    _("The patch gives %(what)s two different values; keep one.", what=what),
                )
    return changes


def resolve(
    change: Change, ruleset: Ruleset, title: str = "", taken: Collection[str] = ()
) -> Changes:
    """A house rule with no text of its own takes the patch's ``title``.

    ``taken`` is the keys of rules elsewhere in the game, which a new one must not be given.
    """
    match change.template, change.rule, change.repeal:
        case str(template_id), None, None:
            if template_id not in TEMPLATES:
                raise Invalid(
                    "no_such_template",
                    _("There is no template %(id)r; check the catalogue.", id=template_id[:40]),
                )
            return _from_template(TEMPLATES[template_id], change, ruleset, title, taken)
        case None, None, str(key):
            return _repeal(key, ruleset)
        case None, rule, None if rule:
            return _bare(tidy(rule), change, ruleset, taken)
    raise Invalid(
        "unclear_change", _("A change needs exactly one of template, rule and repeal; give one.")
    )


def _from_template(
    template: Template, change: Change, ruleset: Ruleset, title: str, taken: Collection[str]
) -> Changes:
    value = template.default if change.value is None else change.value
    if template.default is None and value is not None:
        raise Invalid(
            "template_has_no_number",
            _("%(id)s has no number to set; leave its value out.", id=template.id),
        )
    check_within(_("A number"), value, template.minimum)
    if template.build:
        rules = {key: tidy(rule) for key, rule in template.rules(value).items()}
        return {template_key(key, rule, ruleset, taken): rule for key, rule in rules.items()}
    if template.id == "new-class":
        return _new_class(change, ruleset)
    house = tidy(HouseRule(title if change.text is None else change.text))
    return {bare_key(house, ruleset, taken, may_replace=False): house}


def class_exists(name: str) -> Invalid:
    return Invalid(
        "class_exists",
        _("There is already a class %(name)s; give the new one another name.", name=name),
    )


def _new_class(change: Change, ruleset: Ruleset) -> Changes:
    model = ruleset.class_named(change.like)
    chips = model.starting_chips
    if change.chips is not None:
        chips = Hand(*(change.chips.get(color, 0) for color in COLORS))
    new = tidy(PlayerClass(change.name, change.color or CLASS_COLORS[0], chips))
    if new.name in BASE_RULES.classes or new.name == model.name:
        raise class_exists(new.name)
    if not change.color:
        taken = {other.color for other in ruleset.classes.values() if other.name != new.name}
        new = replace(new, color=next((it for it in CLASS_COLORS if it not in taken), new.color))
    # Made again, it is a fresh copy: the sentences of the earlier one go.
    changes: dict[str, Rule | None] = {k: None for k in ruleset.rules if k.endswith(f"@{new.name}")}
    changes[f"class:{new.name}"] = new
    for key, rule in ruleset.lasting.items():
        if isinstance(rule, Clause) and rule.who.klass == model.name:
            changes[f"{key}@{new.name}"] = replace(rule, who=replace(rule.who, klass=new.name))
    return changes


def _repeal(key: str, ruleset: Ruleset) -> Changes:
    rule = _existing(key, ruleset)
    changes: dict[str, Rule | None] = dict.fromkeys(going_with(key, ruleset.rules))
    if isinstance(rule, PlayerClass):  # Its sentences mean nothing without it.
        for other, sentence in (*ruleset.rules.items(), *ruleset.afterwards.items()):
            if isinstance(sentence, Clause) and any(
                who.klass == rule.name for who in sentence.whos
            ):
                changes |= dict.fromkeys(going_with(other, ruleset.rules))
    return changes


def _bare(rule: Rule, change: Change, ruleset: Ruleset, taken: Collection[str]) -> Changes:
    if isinstance(rule, Clause):
        rule = replace(rule, until_ms=None)
    if (key := change.key) is None:
        return {bare_key(rule, ruleset, taken, may_replace=change.version is None): rule}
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
