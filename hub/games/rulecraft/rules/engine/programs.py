"""Triggers and sentences, compiled to one form that is quick to run."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, assert_never

from hub.games.rulecraft.rules.blocks import (
    ANYONE,
    Action,
    Amount,
    Bonus,
    ChipValue,
    Clause,
    Conditions,
    Counter,
    Per,
    Permission,
    Places,
    Quantity,
    Reward,
    Sentence,
    Trigger,
)
from hub.games.rulecraft.rules.duel import Character, is_about
from hub.games.rulecraft.rules.engine import measures
from hub.games.rulecraft.rules.engine.compiler import Compiler, function
from hub.games.rulecraft.rules.engine.scenes import Scene
from hub.games.rulecraft.rules.settings import Settings

if TYPE_CHECKING:
    from hub.games.rulecraft.rules.engine.run import Fired, Parts, Run

THE_ROOM = "the room"
Test = Callable[[Scene], bool]


@dataclass(frozen=True, slots=True)
class Step:
    """One that is ``for_the_duel`` changes no sheet, and one that ``is_shared`` the room's.

    One that ``is_own`` only adds to or sets something of the player for whom it fires.
    """

    action: Action
    verb: Literal["add", "set", "take"]
    target: str
    for_the_duel: bool
    is_shared: bool
    is_own: bool
    adds_chips: bool
    counter: Counter | None


# Steps that are to be taken, each with its amount.
Amounts = Sequence[tuple[Step, int]]


class Program:
    """``on`` is a trigger's moment, or for a ``sentence`` one of three that are the engine's own:
    "base" before ``score``, "result" before ``win``, and "permission", which is only looked up.

    ``dice`` has the sides of each die that it rolls, and ``befores`` what it reads as the duel
    began. Of sentences with one ``slot``, only the latest counts. One that ``is_for_all`` names
    nobody in its ``who`` and ``against``. One that ``is_plain`` also has no limit or die. It
    ``fires_for`` those who have a part in its moment, or else ``THE_ROOM``. One that ``is_early``
    comes before its duel's ordinary result.
    """

    def __init__(
        self,
        key: str,
        rule: Clause,
        on: str,
        conditions: Conditions,
        actions: Sequence[Action],
        compiler: Compiler,
        slot: Hashable = None,
    ) -> None:
        self.key, self.name, self.on, self.slot = key, rule.name, on, slot
        self.sentence = rule if isinstance(rule, Sentence) else None
        self.who = rule.who
        self.against = rule.against if isinstance(rule, Trigger) else rule.when.against
        self.uses, self.cooldown = rule.uses, rule.cooldown
        self.fires_for = THE_ROOM if isinstance(rule, Trigger) and rule.once else on
        self.steps = [_step(it, compiler.counters) for it in actions]

        self._compiler = compiler
        self._tests = compiler.tests(conditions)
        self._amounts = f"[{', '.join(_taken(it, compiler) for it in self.steps)}]"
        self.dice, self.befores = compiler.dice, compiler.befores

        self.is_limited = rule.uses is not None or bool(rule.cooldown)
        self.is_for_all = rule.who == ANYONE and self.against is None
        self.is_plain = self.is_for_all and not (self.is_limited or self.dice)
        self.is_early = on in ("start", "score", "tie")
        self.loop, self.named = self._loop(), compiler.named  # Its part in a moment's source.

    def fits(self, me: Character | None, them: Character | None) -> bool:
        """Whether its ``who`` and ``against`` are about these two."""
        if me and not is_about(self.who, me):
            return False
        return self.against is None or bool(them and is_about(self.against, them))

    @property
    def gives_to_groups(self) -> bool:
        return any(it.action.whom not in ("me", "them") for it in self.steps)

    @cached_property
    def tests(self) -> list[Test]:
        """One for each of its conditions."""
        return [self._compiler.giving(it) for it in self._tests]

    @cached_property
    def run(self) -> Callable[[Scene], Amounts | None]:
        """Gives None if it does not hold."""
        return self._compiler.giving(f"{self._amounts} if {_all(self._tests)} else None")

    @cached_property
    def alone(self) -> "Lineup":
        return Lineup([self])

    def _loop(self) -> list[str]:
        me, whose = self._compiler.name(self), self._compiler.name(self.fires_for)
        tests = [] if self.is_for_all else [f"{me}.fits(it.me, it.them)"]
        if self.dice:
            tests.append(f"run.has_rolled({me}, it)")
        elif self.is_limited:
            tests.append(f"it.pad.allows({me}, it.player)")
        lines = [
            f"for it in parts[{whose}]:",
            f"    if {_all(tests + self._tests)}:",
            f"        fired.append(({me}, it, {self._amounts}))",
        ]
        if any(it.action.whom in ("richest", "poorest") for it in self.steps):
            lines.append("        it.note_wealth()")
        return lines


class Lineup(list[Program]):
    """Triggers of one ruleset that are read together."""

    @cached_property
    def read(self) -> Callable[["Run", "Parts"], list["Fired"]]:
        """Which of them fire, and for whom. It changes nothing."""
        lines = [line for it in self for line in it.loop]
        named = {name: value for it in self for name, value in it.named.items()}
        return function("run, parts", ["fired = []", *lines, "return fired"], named)


def _step(action: Action, counters: Mapping[str, Counter]) -> Step:
    counter = counters.get(action.target)
    for_the_duel = bool(action.outcome) or action.target in ("score", "illusions", "max-bid")
    is_shared = bool(counter and counter.shared)
    return Step(
        action,
        "add" if action.add is not None else "set" if action.set is not None else "take",
        action.target,
        for_the_duel,
        is_shared,
        bool(action.to) and action.whom == "me" and not (for_the_duel or is_shared),
        action.add is not None and action.target == "chips",
        counter,
    )


def _taken(step: Step, compiler: Compiler) -> str:
    """Its place in a list of amounts, if its own conditions hold."""
    tests, quantity = compiler.tests(step.action.conditions), step.action.quantity
    if isinstance(quantity, int):
        taken = compiler.name((step, quantity))
    else:
        taken = f"({compiler.name(step)}, {compiler.amount(quantity)})"
    return f"*([{taken}] if {_all(tests)} else ())" if tests else taken


def _all(tests: list[str]) -> str:
    return " and ".join(tests) or "True"


def compiled(key: str, rule: Clause, settings: Settings, compiler: Compiler) -> Program:
    if isinstance(rule, Trigger):
        return Program(key, rule, rule.on, rule.conditions, rule.do, compiler)
    if rule.role == "rage" and settings.rage_cooldown:
        rule = replace(rule, cooldown=max(rule.cooldown or 0, settings.rage_cooldown))
    when, cap, effect = rule.when, rule.cap, rule.effect
    conditions: Conditions = ((Amount(room="round"), ">", 1),) if when.after_tie else ()
    if when.hand:
        conditions += ((Amount(my="colors"), "=", 3 if when.hand == "rainbow" else 1),)
    slot: Hashable = None
    match effect:
        case ChipValue(color, points):
            if rule.role == "rage" and settings.rage_cap is not None:
                cap = settings.rage_cap if cap is None else min(cap, settings.rage_cap)
            on, slot = "base", color
            action = Action(add=Amount(my=color, times=points - 1, cap=cap), to="score")
        case Bonus(points, per):
            # A class's copy of a sentence is the same sentence, so a team's twins count once.
            on, slot = "base", replace(rule, who=replace(rule.who, klass=rule.who.klass and "its"))
            action = Action(add=_per(points, per, cap), to="score")
        case Reward(chips, per):
            on, action = "result", Action(add=_per(chips, per, cap), to="chips")
        case Places(places):
            on, action = "result", Action(set=places, to="places")
        case Permission():
            on, action = "permission", Action()
        case _:
            assert_never(effect)
    # By a name that is quick to hash.
    slot = slot if isinstance(slot, str) else repr(slot)
    return Program(key, rule, on, conditions, (action,), compiler, slot)


def _per(number: int, per: Per, cap: int | None) -> Quantity:
    if per == "once":
        return measures.capped(number, cap)
    measure = {"level": measures.SIDE_LEVEL, "level-gap": measures.LEVEL_GAP}.get(per, per)
    return Amount(my=measure, times=number, cap=cap)
