"""What the rules remember of a player: counters, streaks, uses left and cooldowns."""

import math

from hub.games.rulecraft.rules.blocks import Counter
from hub.games.rulecraft.rules.duel import Character, is_about
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.engine.programs import THE_ROOM, Program
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.games.rulecraft.rules.sheet import Memory
from hub.games.rulecraft.rules.stock import rule_name
from hub.view import View


class Count(View):
    name: str
    value: int
    most: int | None
    shared: bool


class Allowance(View):
    """Of a rule with limits. With ``uses_left`` None, it has only a cooldown."""

    rule: str
    uses_left: int | None
    wait_ms: int


class Purse(View):
    """A streak is None unless a rule reads it. ``shared`` are the room's counters."""

    counts: list[Count]
    shared: list[Count]
    win_streak: int | None
    loss_streak: int | None
    allowances: list[Allowance]


class Purses:
    """What is worth showing under one ruleset, worked out once for all its players."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        amounts = (it for rule in ruleset.triggers.values() for it in rule.amounts)
        self._read = {measure for it in amounts for _, measure in it.measures}
        # A shop shows the limits of its own.
        self._limited = [
            it for it in ruleset.programs if it.is_limited and it.fires_for not in ("use", THE_ROOM)
        ]

    def of(self, pad: Pad, player: Character) -> Purse:
        sheet = pad.sheet(player.id)
        return Purse(
            counts=counts(self._ruleset, sheet, shared=False),
            shared=counts(self._ruleset, pad.room, shared=True),
            win_streak=sheet.win_streak if "win-streak" in self._read else None,
            loss_streak=sheet.loss_streak if "loss-streak" in self._read else None,
            allowances=[
                allowance(pad, it, player.id) for it in self._limited if is_about(it.who, player)
            ],
        )


def counts(ruleset: Ruleset, memory: Memory, shared: bool) -> list[Count]:
    def count(it: Counter) -> Count:
        return Count(name=it.name, value=memory.value_of(it), most=it.max, shared=shared)

    return [count(it) for it in ruleset.counters.values() if it.shared == shared]


def allowance(pad: Pad, program: Program, player: int) -> Allowance:
    """In whole seconds, so that it changes no faster than a page shows."""
    return Allowance(
        rule=rule_name(program.name),
        uses_left=pad.uses_left(program, player),
        wait_ms=1000 * math.ceil(pad.cooling_ms(program, player) / 1000),
    )
