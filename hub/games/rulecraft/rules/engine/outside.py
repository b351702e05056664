"""The moments that come outside a duel: a player's use, the clock, and publishing."""

import math
from collections.abc import Collection

from hub.errors import NotNow
from hub.games.rulecraft.rules import faults
from hub.games.rulecraft.rules.caused import Caused
from hub.games.rulecraft.rules.duel import is_about
from hub.games.rulecraft.rules.engine.books import Books, Pad
from hub.games.rulecraft.rules.engine.dice import Dice
from hub.games.rulecraft.rules.engine.programs import THE_ROOM, Lineup, Program
from hub.games.rulecraft.rules.engine.run import Fired, Part, Run
from hub.games.rulecraft.rules.ruleset import Ruleset
from hub.messages import Message


def for_everyone(ruleset: Ruleset, books: Books, keys: Collection[str], dice: Dice) -> Caused:
    """These ``clock`` triggers, or these ``publish`` ones, as one moment."""
    run = Run(Pad(books, ruleset), dice)
    fire_for_everyone(run, keys)
    return run.caused


def fire_for_everyone(run: Run, keys: Collection[str]) -> None:
    run.carry_out(read_for_everyone(run, keys))
    run.level_ups({})


def read_for_everyone(run: Run, keys: Collection[str]) -> list[Fired]:
    programs = Lineup(it for it in run.pad.ruleset.programs if it.key in keys)
    pad = run.pad
    here = [Part(pad, f"{it.id}", pad.books.characters[it.id]) for it in pad.in_the_room()]
    return programs.read(run, {THE_ROOM: [Part(pad, "None", None)], programs[0].on: here})


def use_fault(pad: Pad, program: Program, player: int) -> Message | None:
    """What stands in the way before its conditions are even read."""
    name = program.name
    if not is_about(program.who, pad.books.characters[player]):
        return faults.NOT_FOR_PLAYER(rule=name)
    if pad.uses_left(program, player) == 0:
        return faults.USED_UP(rule=name)
    if wait_ms := pad.cooling_ms(program, player):
        return faults.COOLING(rule=name, num=math.ceil(wait_ms / 1000))
    return None


def unmet(ruleset: Ruleset, books: Books, key: str, player: int, on: int | None) -> int | None:
    """The place of a use's first condition that fails, of those that can be read with no die."""
    program = ruleset.program(key)
    if program.dice:
        return None
    part = using(Pad(books, ruleset), player, on)
    return next((n for n, test in enumerate(program.tests) if not test(part)), None)


def use(
    ruleset: Ruleset, books: Books, key: str, player: int, on: int | None, dice: Dice
) -> Caused | None:
    """None if a condition fails."""
    run, program = Run(Pad(books, ruleset), dice), ruleset.program(key)
    part = using(run.pad, player, on)
    if fault := use_fault(run.pad, program, player):
        raise NotNow.of(fault)
    if not program.fits(part.me, part.them):
        raise NotNow.of(faults.NOT_ON_THEM(rule=program.name))
    run.moment(program.alone, {"use": [part]})
    if not run.pad.firings:
        return None
    run.level_ups({})
    return run.caused


def using(pad: Pad, player: int, on: int | None) -> Part:
    everyone = pad.books.characters
    return Part(pad, f"{player}", everyone[player], everyone[on] if on else None)
