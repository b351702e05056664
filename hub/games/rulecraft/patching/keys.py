"""Which key a new rule takes. It gets another's only when it is that same rule again."""

import zlib
from collections.abc import Collection
from dataclasses import replace
from itertools import count

from hub.games.rulecraft.rules.blocks import ChipValue, Places, Rule, Sentence, Trigger, natural_key
from hub.games.rulecraft.rules.ruleset import Ruleset


def fingerprint(thing: object) -> int:
    """The same for equal rules, whenever they were published. Never 0."""
    if isinstance(thing, Sentence):
        thing = replace(thing, until_ms=None, role=None)
    elif isinstance(thing, Trigger):
        thing = replace(thing, until_ms=None)
    return zlib.crc32(repr(thing).encode()) + 1


def template_key(template_id: str, rule: Rule, ruleset: Ruleset, taken: Collection[str]) -> str:
    """Repeating a template replaces its rules, but for a sentence that was made into another."""
    if not isinstance(rule, Sentence):
        return template_id
    for key, old in ruleset.lasting.items():
        is_its_own = key.partition(":")[0] == template_id and "@" not in key
        if is_its_own and isinstance(old, Sentence) and _subject(old) == _subject(rule):
            return key
    if template_id not in ruleset.rules:
        return template_id
    return _unused(template_id, rule, {*taken, *ruleset.rules})


def bare_key(rule: Rule, ruleset: Ruleset, taken: Collection[str], may_replace: bool) -> str:
    """``may_replace`` lets a sentence take the place of its twin, where only one could stand.

    Every trigger that is added is a new rule.
    """
    if natural := natural_key(rule):
        return natural
    for key, old in () if isinstance(rule, Trigger) else ruleset.rules.items():
        if fingerprint(old) == fingerprint(rule) or (may_replace and _is_new_value(rule, old)):
            return key
    return _unused(rule.block, rule, {*taken, *ruleset.rules})


def _unused(prefix: str, rule: Rule, taken: Collection[str]) -> str:
    """Not counted from 1, since a rules file brings the keys of another game."""
    keys = (f"{prefix}:{number:08x}" for number in count(fingerprint(rule)))
    return next(key for key in keys if key not in taken)


def _subject(sentence: Sentence) -> object:
    """What a sentence is about, without its name, numbers and duration."""
    effect = sentence.effect
    details = (getattr(effect, name, None) for name in ("color", "per", "power", "allowed"))
    return sentence.who, sentence.when, effect.effect, *details


def _is_new_value(new: Rule, old: Rule) -> bool:
    """Bonuses and rewards add up, but a chip has one value, and a win one number of places."""
    return (
        isinstance(new, Sentence)
        and isinstance(old, Sentence)
        and isinstance(new.effect, ChipValue | Places)
        and (new.name, new.minutes, _subject(new)) == (old.name, old.minutes, _subject(old))
    )
