"""Triggers and sentences, compiled to one form that is quick to run."""

import operator
from collections.abc import Callable, Hashable, Mapping, Sequence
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
    Counter,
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
from hub.games.rulecraft.rules.engine.measures import Reading, Scene
from hub.games.rulecraft.rules.settings import Settings

# A counter that feeds on itself would otherwise outgrow any page.
LARGEST_AMOUNT = 1_000_000
THE_ROOM = "the room"
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}

# A condition, as a reading that is compared with a number.
Test = tuple[Reading, Callable[[int, int], bool], int]


def holds(test: Test, scene: Scene) -> bool:
    read, compare, number = test
    return compare(read(scene), number)


@dataclass(frozen=True, slots=True)
class Step:
    """One that is ``for_the_duel`` changes no sheet, and one that ``is_shared`` the room's.

    One that ``is_own`` only adds to or sets something of the player for whom it fires.
    """

    action: Action
    tests: tuple[Test, ...]
    amount: Reading
    verb: Literal["add", "set", "take"]
    target: str
    for_the_duel: bool
    is_shared: bool
    is_own: bool
    adds_chips: bool
    counter: Counter | None


# Steps that are to be taken, each with its amount.
Amounts = Sequence[tuple[Step, int]]


@dataclass(frozen=True, slots=True, eq=False)
class Program:
    """``on`` is a trigger's moment, or for a ``sentence`` one of three that are the engine's own:
    "base" before ``score``, "result" before ``win``, and "permission", which is only looked up.

    ``dice`` has the sides of each die that it rolls, and ``befores`` what it reads as the duel
    began. Of sentences with one ``slot``, only the latest counts. One that ``is_for_all`` names
    nobody in its ``who`` and ``against``. One that ``is_plain`` also has no limit or die. It
    ``fires_for`` those who have a part in its moment, or else ``THE_ROOM``. ``fixed`` has its
    amounts, if nothing can vary them. One that goes ``by_wealth`` aims at the richest or the
    poorest. One that ``is_early`` comes before its duel's ordinary result.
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
    is_plain: bool
    tests: tuple[Test, ...]
    steps: tuple[Step, ...]
    dice: tuple[int, ...]
    befores: dict[str, Reading]
    fixed: Amounts | None
    by_wealth: bool
    fires_for: str
    is_early: bool
    sentence: Sentence | None = None
    slot: Hashable = None

    @property
    def gives_to_groups(self) -> bool:
        return any(it.action.whom not in ("me", "them") for it in self.steps)

    def run(self, scene: Scene) -> Amounts | None:
        """None if it does not hold."""
        for read, compare, number in self.tests:
            if not compare(read(scene), number):
                return None
        return self.fixed or self.amounts(scene)

    def amounts(self, scene: Scene) -> Amounts:
        """Of each step whose own conditions hold."""
        steps = []
        for step in self.steps:
            for test in step.tests:
                if not holds(test, scene):
                    break
            else:
                steps.append((step, step.amount(scene)))
        return steps


class _Compiler:
    def __init__(self, counters: Mapping[str, Counter]) -> None:
        self.dice: list[int] = []
        self.befores: dict[str, Reading] = {}
        self._counters = counters
        self._named: dict[str, int] = {}

    def tests(self, conditions: Conditions) -> tuple[Test, ...]:
        return (*(self._test(*it) for it in conditions),)

    def amount(self, amount: Quantity) -> Reading:
        if isinstance(amount, int):
            return lambda scene: amount
        read, times, over, plus = self._source(amount), amount.times, amount.over, amount.plus
        cap = LARGEST_AMOUNT if amount.cap is None else amount.cap

        lift = (over - 1 if over > 0 else over + 1) if amount.up else 0

        def scaled(scene: Scene) -> int:
            value = (read(scene) * times + lift) // over + plus
            return cap if value > cap else value if value > -cap else -cap

        return scaled

    def step(self, action: Action) -> Step:
        counter = self._counters.get(action.target)
        for_the_duel = bool(action.outcome) or action.target in ("score", "illusions", "max-bid")
        is_shared = bool(counter and counter.shared)
        return Step(
            action,
            self.tests(action.conditions),
            self.amount(action.quantity),
            "add" if action.add is not None else "set" if action.set is not None else "take",
            action.target,
            for_the_duel,
            is_shared,
            bool(action.to) and action.whom == "me" and not (for_the_duel or is_shared),
            action.add is not None and action.target == "chips",
            counter,
        )

    def _test(self, left: Quantity, comparator: str, right: Quantity) -> Test:
        """The limit on amounts can change a comparison only if both sides reach it."""
        compare, one, most = _COMPARISONS[comparator], self._unlimited(left), LARGEST_AMOUNT
        if isinstance(right, int) and abs(right) < most:
            return one, compare, right
        other = self._unlimited(right)

        def difference(scene: Scene) -> int:
            a, b = one(scene), other(scene)
            if -most < b < most:
                return a - b
            return max(-most, min(a, most)) - max(-most, min(b, most))

        return difference, compare, 0

    def _unlimited(self, it: Quantity) -> Reading:
        if isinstance(it, int) or (it.times, it.over, it.plus, it.cap) != (1, 1, 0, None):
            return self.amount(it)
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
        read = measures.reading(scope, measure, self._counters)
        if not amount.before:
            return read
        what = f"{scope}/{measure}"
        self.befores[what] = read

        def as_it_began(scene: Scene) -> int:
            if (began := scene.pad.before.get(scene.player or 0)) and what in began:
                return began[what]
            return read(scene.untouched())  # Outside a duel, or for someone who was not in it.

        return as_it_began


def compiled(
    key: str, rule: Clause, settings: Settings, counters: Mapping[str, Counter]
) -> Program:
    compiler = _Compiler(counters)
    if isinstance(rule, Trigger):
        return _program(compiler, key, rule, rule.on, rule.conditions, rule.do)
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
    program = _program(compiler, key, rule, on, conditions, (action,))
    return replace(program, sentence=rule, slot=slot)


def _per(number: int, per: Per, cap: int | None) -> Quantity:
    if per == "once":
        return number if cap is None else max(-cap, min(number, cap))
    measure = {"level": measures.SIDE_LEVEL, "level-gap": measures.LEVEL_GAP}.get(per, per)
    return Amount(my=measure, times=number, cap=cap)


def _program(
    compiler: _Compiler,
    key: str,
    rule: Clause,
    on: str,
    conditions: Conditions,
    actions: tuple[Action, ...],
) -> Program:
    tests = compiler.tests(conditions)
    steps = [compiler.step(it) for it in actions]
    fixed = [(it, n) for it in steps if not it.tests and isinstance(n := it.action.quantity, int)]
    against = rule.against if isinstance(rule, Trigger) else rule.when.against
    is_limited = rule.uses is not None or bool(rule.cooldown)
    is_for_all = rule.who == ANYONE and against is None
    return Program(
        key=key,
        name=rule.name,
        on=on,
        who=rule.who,
        against=against,
        uses=rule.uses,
        cooldown=rule.cooldown,
        is_limited=is_limited,
        is_for_all=is_for_all,
        is_plain=is_for_all and not (is_limited or compiler.dice),
        fires_for=THE_ROOM if isinstance(rule, Trigger) and rule.once else on,
        is_early=on in ("start", "score", "tie"),
        tests=tests,
        steps=(*steps,),
        dice=(*compiler.dice,),
        befores=compiler.befores,
        fixed=fixed if len(fixed) == len(steps) else None,
        by_wealth=any(it.whom in ("richest", "poorest") for it in actions),
    )
