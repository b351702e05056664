"""The rules that one template puts in together also come out together."""

from collections.abc import Iterable

from hub.games.rulecraft.patching.catalogue import TEMPLATES
from hub.games.rulecraft.rules.blocks import Clause, Counter, Rule, Teams, Trigger
from hub.games.rulecraft.rules.ruleset import Changes

_BUNDLES = [it.rules() for it in TEMPLATES.values() if len(it.rules()) > 1]


def going_with(key: str, rules: Changes) -> list[str]:
    """That key, and the rest of its template's among ``rules``, but for what others still need."""
    for bundle in _BUNDLES:
        parts = [it for it in bundle if it in rules]
        if key in parts and any(isinstance(bundle[it], Trigger) for it in parts):
            others = [rule for it, rule in rules.items() if it not in parts]
            return [it for it in parts if it == key or not _stays(rules[it], others)]
    return [key]


def _stays(part: Rule | None, others: Iterable[Rule | None]) -> bool:
    clauses = [it for it in others if isinstance(it, Clause)]
    if isinstance(part, Counter):
        return any(isinstance(it, Trigger) and part.name in it.words for it in clauses)
    if isinstance(part, Teams):
        whos = (who for it in clauses for who in it.whos)
        return not part.solo or any(it.in_team or it.team is not None for it in whos)
    return False
