"""A ruleset as a file, to start another game from."""

import json
from dataclasses import replace
from typing import Annotated, Final, Literal, cast

from pydantic import BaseModel, ConfigDict, Discriminator, ValidationError

from hub.errors import Invalid
from hub.faults import first_fault
from hub.games.rulecraft.rules.blocks import (
    Clause,
    Counter,
    Rule,
    Sentence,
    Setting,
    Teams,
    Trigger,
    natural_key,
)
from hub.games.rulecraft.rules.checks import R, tidy
from hub.games.rulecraft.rules.ruleset import Ruleset, implies_rage
from hub.words import _

# Version 2 adds counters, triggers, and limits on a sentence's uses.
FORMAT_VERSION: Final = 2


class RuleFile(BaseModel):
    model_config = ConfigDict(strict=True)

    format: Literal["rulecraft-rules"]
    version: Literal[1, 2]
    title: str
    rules: dict[str, Rule]
    afterwards: dict[str, Annotated[Clause, Discriminator("block")]] | None = None


def save(ruleset: Ruleset) -> bytes:
    """Sentences about one player or team stay behind: the ids mean nothing in another game."""
    lasting = {key: it for key, it in ruleset.afterwards.items() if not _is_personal(it)}
    rules = {
        key: _portable(key, lasting[key] if _is_personal(rule) else rule)
        for key, rule in ruleset.rules.items()
        if key in lasting or not _is_personal(rule)
    }
    afterwards = {k: _portable(k, it) for k, it in lasting.items() if _is_timed(rules[k])}
    file = RuleFile(
        format="rulecraft-rules",
        version=FORMAT_VERSION
        if any(map(_is_of_version_2, (*rules.values(), *afterwards.values())))
        else 1,
        title=ruleset.title,
        rules=rules,
        afterwards=afterwards or None,
    )
    return file.model_dump_json(indent=2, exclude_none=True).encode() + b"\n"


def parse_json(raw: bytes, what: str) -> object:
    """``what`` is a short label for the file, in the reader's language."""
    try:
        return json.loads(raw, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        sentence = _(
            "The %(what)s is not JSON at line %(line)s, column %(column)s (%(detail)s); "
            "correct it, and try again.",
            what=what,
            line=error.lineno,
            column=error.colno,
            detail=error.msg,
        )
    except UnicodeDecodeError:
        sentence = _("The %(what)s is not UTF-8 text; correct it, and try again.", what=what)
    except (ValueError, RecursionError) as error:
        sentence = _(
            "The %(what)s cannot be read (%(detail)s); correct it, and try again.",
            what=what,
            detail=str(error)[:80],
        )
    raise Invalid("unreadable_file", sentence)


def load(raw: bytes) -> Ruleset:
    data = parse_json(raw, _("rules file"))
    if not isinstance(data, dict) or data.get("format") != "rulecraft-rules":
        raise Invalid(
            "not_a_rules_file",
            _("That is not a Rulecraft rules file; choose one that a hub has saved."),
        )
    if isinstance(version := data.get("version"), int) and version > FORMAT_VERSION:
        raise Invalid(
            "rules_file_too_new",
            _("That rules file is from a newer Rulecraft; upgrade this hub to read it."),
        )
    try:
        file = RuleFile.model_validate_json(json.dumps(data))
    except ValidationError as error:
        place, detail = first_fault(error)
        raise Invalid(
            "bad_rules_file",
            _(
                "The rules file is wrong at %(place)s (%(detail)s); correct it.",
                place=place,
                detail=detail,
            ),
        ) from None
    rules, afterwards = _checked(file.rules), _checked(file.afterwards or {})
    for key, rule in afterwards.items():
        if _is_timed(rule) or not _is_timed(rules.get(key)):
            raise Invalid(
                "bad_rules_file",
                _(
                    "In the rules file, %(key)r under afterwards must be a lasting rule that "
                    "follows a timed one; correct it.",
                    key=key[:60],
                ),
            )
    return Ruleset(0, file.title, rules, afterwards)


def _checked(written: dict[str, R]) -> dict[str, R]:
    rules: dict[str, R] = {}
    for given_key, given in written.items():
        try:
            rule = tidy(_fresh(given))
            key = natural_key(rule) or given_key
            if key in rules or (key == given_key and not natural_key(rule) and _is_reserved(key)):
                raise Invalid(
                    "rule_key_taken", _("Its key belongs to another rule; keep one of them.")
                )
            if _is_personal(rule):
                raise Invalid(
                    "personal_rule", _("It names a player or team of another game; take it out.")
                )
        except Invalid as error:
            raise Invalid(
                error.code,
                _("In the rules file's rule %(key)r: %(fault)s", key=given_key[:60], fault=error),
            ) from None
        rules[key] = rule
    return rules


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(_("it gives %(name)r twice", name=name))
        fields[name] = value
    return fields


def _is_of_version_2(rule: Rule) -> bool:
    if isinstance(rule, Sentence):
        return (rule.uses, rule.cooldown, *(it.boss for it in rule.whos)) != (None,) * 4
    if isinstance(rule, Setting):
        return rule.name == "rage_cooldown"
    return rule.solo if isinstance(rule, Teams) else isinstance(rule, Trigger | Counter)


def _is_reserved(key: str) -> bool:
    return key in ("teams", "raid") or key.startswith(("setting:", "desk:", "class:", "counter:"))


def _is_timed(rule: Rule | None) -> bool:
    return isinstance(rule, Clause) and rule.minutes is not None


def _fresh(rule: R) -> R:
    return cast(R, replace(rule, until_ms=None)) if isinstance(rule, Clause) else rule


def _portable(key: str, rule: R) -> R:
    """A hub that knows no roles refuses a file with one, so it is written only where needed."""
    if isinstance(rule, Sentence) and implies_rage(key, rule):
        return cast(R, replace(rule, role=None, until_ms=None))
    return _fresh(rule)


def _is_personal(rule: Rule) -> bool:
    named = rule.whos if isinstance(rule, Clause) else ()
    return any(who.player is not None or who.team is not None for who in named)
