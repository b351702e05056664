"""Triggers and sentences, compiled to one form that is quick to run."""

import operator
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Literal, assert_never

from hub.games.rulecraft.rules.blocks import (
    ANYONE,
    Action,
    Amount,
    Bonus,
    ChipValue,
    Clause,
    Conditions,
    Per,
    Permission,
    Places,
    Quantity,
    Reward,
    Sentence,
    Trigger,
    Who,
)
from hub.games.rulecraft.rules.engine import measures
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.engine.measures import Reading, Scene
from hub.games.rulecraft.rules.settings import Settings

# A counter that feeds on itself would otherwise outgrow any page.
LARGEST_AMOUNT = 1_000_000
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}

Test = Callable[[Scene], bool]


@dataclass(frozen=True, slots=True)
class Step:
    """One that is ``for_the_duel`` changes no sheet."""

    action: Action
    tests: tuple[Test, ...]
    amount: Reading
    verb: Literal["add", "set", "take"]
    target: str
    for_the_duel: bool


@dataclass(frozen=True, slots=True, eq=False)
class Program:
    """``on`` is a trigger's moment, or for a ``sentence`` one of three that are the engine's own:
    "base" before ``score``, "result" before ``win``, and "permission", which is only looked up.

    ``dice`` has the sides of each die that it rolls, and ``befores`` what it reads as the duel
    began. Of sentences with one ``slot``, only the latest counts. One that ``is_for_all`` names
    nobody in its ``who`` and ``against``. One that goes ``by_wealth`` aims at the richest or the
    poorest.
    """

    key: str
    name: str
    on: str
    who: Who
    against: Who | None
    uses: int | None
    cooldown: int | None
    is_limited: bool
    is_for_all: bool
    tests: tuple[Test, ...]
    steps: tuple[Step, ...]
    dice: tuple[int, ...]
    befores: dict[str, Reading]
    by_wealth: bool
    once: bool = False
    sentence: Sentence | None = None
    slot: Hashable = None

    def run(self, scene: Scene) -> list[tuple[Step, int]] | None:
        """Its steps with their amounts, or None if it does not hold."""
        for holds in self.tests:
            if not holds(scene):
                return None
        return self.amounts(scene)

    def amounts(self, scene: Scene) -> list[tuple[Step, int]]:
        """Of each step whose own conditions hold."""
        steps = []
        for step in self.steps:
            for holds in step.tests:
                if not holds(scene):
                    break
            else:
                steps.append((step, step.amount(scene)))
        return steps


def before_key(scene: Scene, what: str) -> str:
    return f"{scene.me}/{what}"


class _Compiler:
    def __init__(self) -> None:
        self.dice: list[int] = []
        self.befores: dict[str, Reading] = {}
        self._named: dict[str, int] = {}

    def tests(self, conditions: Conditions) -> tuple[Test, ...]:
        return (*(self._test(*it) for it in conditions),)

    def amount(self, amount: Quantity) -> Reading:
        if isinstance(amount, int):
            return lambda scene: amount
        read, times, over, plus = self._source(amount), amount.times, amount.over, amount.plus
        cap = LARGEST_AMOUNT if amount.cap is None else amount.cap

        def scaled(scene: Scene) -> int:
            value = read(scene) * times // over + plus
            return cap if value > cap else value if value > -cap else -cap

        return scaled

    def step(self, action: Action) -> Step:
        return Step(
            action,
            self.tests(action.conditions),
            self.amount(action.quantity),
            "add" if action.add is not None else "set" if action.set is not None else "take",
            action.target,
            bool(action.outcome) or action.target in ("score", "illusions", "max-bid"),
        )

    def _test(self, left: Quantity, comparator: str, right: Quantity) -> Test:
        compare = _COMPARISONS[comparator]
        if isinstance(right, int) and abs(right) < LARGEST_AMOUNT:
            # The commonest kind, which the limit on amounts cannot change.
            read = self._unscaled(left) or self.amount(left)
            if comparator == ">=":
                return lambda scene: read(scene) >= right
            return lambda scene: compare(read(scene), right)
        one, other = self.amount(left), self.amount(right)
        return lambda scene: compare(one(scene), other(scene))

    def _unscaled(self, it: Quantity) -> Reading | None:
        if isinstance(it, int) or (it.times, it.over, it.plus, it.cap) != (1, 1, 0, None):
            return None
        return self._source(it)

    def _source(self, amount: Amount) -> Reading:
        if amount.dice:
            place = len(self.dice)
            if amount.name:
                place = self._named.setdefault(amount.name, place)
            if place == len(self.dice):
                self.dice.append(amount.dice)
            return lambda scene: scene.rolls[place]
        ((scope, measure),) = amount.measures
        read = measures.reading(scope, measure)
        if not amount.before:
            return read
        what = f"{scope}/{measure}"
        self.befores[what] = read

        def as_it_began(scene: Scene) -> int:
            if scene.before and (value := scene.before.get(before_key(scene, what))) is not None:
                return value
            then = replace(scene)  # For someone who was not there then, such as a thief.
            then.pad = Pad(scene.pad.books, scene.pad.ruleset)
            return read(then)

        return as_it_began


def compiled(key: str, rule: Clause, settings: Settings) -> Program:
    if isinstance(rule, Trigger):
        return replace(_program(key, rule, rule.on, rule.conditions, rule.do), once=rule.once)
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
    return replace(_program(key, rule, on, conditions, (action,)), sentence=rule, slot=slot)


def _per(number: int, per: Per, cap: int | None) -> Quantity:
    if per == "once":
        return number if cap is None else max(-cap, min(number, cap))
    measure = {"level": measures.SIDE_LEVEL, "level-gap": measures.LEVEL_GAP}.get(per, per)
    return Amount(my=measure, times=number, cap=cap)


def _program(
    key: str, rule: Clause, on: str, conditions: Conditions, actions: tuple[Action, ...]
) -> Program:
    compiler = _Compiler()
    tests = compiler.tests(conditions)
    steps = [compiler.step(it) for it in actions]
    against = rule.against if isinstance(rule, Trigger) else rule.when.against
    is_limited = rule.uses is not None or bool(rule.cooldown)
    return Program(
        key=key,
        name=rule.name,
        on=on,
        who=rule.who,
        against=against,
        uses=rule.uses,
        cooldown=rule.cooldown,
        is_limited=is_limited,
        is_for_all=rule.who == ANYONE and against is None,
        tests=tests,
        steps=(*steps,),
        dice=(*compiler.dice,),
        befores=compiler.befores,
        by_wealth=any(it.whom in ("richest", "poorest") for it in actions),
    )
