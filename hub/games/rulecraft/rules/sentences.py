"""Which sentences apply to whom, and by how much."""

from collections.abc import Iterable
from typing import Protocol

from hub.games.rulecraft.rules.blocks import Permission, Power
from hub.games.rulecraft.rules.duel import Party, is_about
from hub.games.rulecraft.rules.engine.programs import Program
from hub.games.rulecraft.rules.ruleset import Ruleset

# Each sentence that holds for a side, with the first of its players whom it is about.
Held = dict[Program, int]


class Limits(Protocol):
    def allows(self, program: Program, player: int) -> bool: ...


def level_of(party: Party) -> int:
    return party[0].level if len(party) == 1 else max(member.level for member in party)


def applying(ruleset: Ruleset, party: Party, opponents: Party, pad: Limits | None = None) -> Held:
    """The sentences that hold for any of ``party`` in this duel, whatever it bids."""
    gap = level_of(party) - level_of(opponents)
    standing = "lower" if gap < 0 else "higher" if gap else "equal"
    held = {}
    for program in ruleset.on("base", "result", "permission"):
        assert program.sentence
        if program.sentence.when.standing not in (None, standing):
            continue
        if program.against and not any(is_about(program.against, it) for it in opponents):
            continue
        for member in party:
            if is_about(program.who, member) and (not pad or pad.allows(program, member.id)):
                held[program] = member.id
                break
    return held


def permission(program: Program) -> Permission | None:
    effect = program.sentence and program.sentence.effect
    return effect if isinstance(effect, Permission) else None


def ruling(sentences: Iterable[Program], power: Power) -> bool | None:
    """True if granted, False if banned, and None if no sentence speaks of it."""
    said = [it.allowed for it in map(permission, sentences) if it and it.power == power]
    return all(said) if said else None
