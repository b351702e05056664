"""A rule's conditions and amounts as Python, since a forecast reads them millions of times.

"My win streak is at least 3" becomes ``it.my.win_streak >= 3``. The source has only whole numbers,
and text from here, ``measures.py`` and ``programs.py``. Users' words and all else go in by name.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from hub.games.rulecraft.rules.blocks import Amount, Conditions, Counter, Quantity
from hub.games.rulecraft.rules.engine import measures
from hub.games.rulecraft.rules.engine.measures import LARGEST_AMOUNT, PLAYED
from hub.games.rulecraft.rules.engine.scenes import Reading

_COMPARISONS = {"<": "<", "<=": "<=", "=": "==", "!=": "!=", ">=": ">=", ">": ">"}
_WHOSE = {
    "my": {"pad": "it.pad", "sheet": "it.my", "other": "it.their", "stake": "it.mine"},
    "their": {"pad": "it.pad", "sheet": "it.their", "other": "it.my", "stake": "it.theirs"},
}


class Compiler:
    """For one rule that has passed the checks. Its ``number`` keeps its names from another's.

    ``dice`` gathers the sides of each die, and ``befores`` what is read as the duel began.
    """

    def __init__(self, counters: Mapping[str, Counter], number: int = 0) -> None:
        self.named: dict[str, object] = {}
        self.dice: list[int] = []
        self.befores: dict[str, Reading] = {}
        self.counters, self._number = counters, number
        self._dice_by_name: dict[str, int] = {}

    def name(self, value: object) -> str:
        self.named[name := f"_{self._number}_{len(self.named)}"] = value
        return name

    def giving(self, source: str, parameters: str = "it") -> Callable[..., Any]:
        return function(parameters, [f"return {source}"], self.named)

    def tests(self, conditions: Conditions) -> list[str]:
        return [self._test(*it) for it in conditions]

    def amount(self, it: Quantity) -> str:
        if isinstance(it, int):
            return f"{it:d}"
        value = self._source(it)
        if it.times != 1:
            value = f"{value} * {it.times:d}"
        if it.over != 1:
            lift = (it.over - 1 if it.over > 0 else it.over + 1) if it.up else 0
            value = f"({value} + {lift:d}) // {it.over:d}"
        if it.plus:
            value = f"{value} + {it.plus:d}"
        return f"capped({value}, {LARGEST_AMOUNT if it.cap is None else it.cap:d})"

    def _test(self, left: Quantity, comparator: str, right: Quantity) -> str:
        one, sign = self._unlimited(left), _COMPARISONS[comparator]
        if isinstance(right, int) and abs(right) < LARGEST_AMOUNT:
            return f"{one} {sign} {right:d}"
        return f"difference({one}, {self._unlimited(right)}) {sign} 0"

    def _unlimited(self, it: Quantity) -> str:
        if isinstance(it, int) or (it.times, it.over, it.plus, it.cap) != (1, 1, 0, None):
            return self.amount(it)
        return self._source(it)

    def _source(self, amount: Amount) -> str:
        if amount.dice:
            place = len(self.dice)
            if amount.name:
                place = self._dice_by_name.setdefault(amount.name, place)
            if place == len(self.dice):
                self.dice.append(amount.dice)
            return f"it.rolls[{place}]"
        ((scope, measure),) = amount.measures
        if not amount.before:
            return self._measure(scope, measure)
        what, apart = f"{scope}/{measure}", Compiler(self.counters)
        self.befores[what] = read = apart.giving(apart._measure(scope, measure))
        return f"as_it_began(it, {self.name(what)}, {self.name(read)})"

    def _measure(self, scope: str, measure: str) -> str:
        """Any name that is no measure's is a counter's."""
        if scope == "room":
            source = (measures.OF_THE_ROOM | measures.OF_THE_DUEL).get(measure)
            return (source or self._counter(measure)).format(pad="it.pad", sheet="it.pad.room")
        if scope in _WHOSE:
            return self._of_someone(measure).format_map(_WHOSE[scope])
        apart = Compiler(self.counters)
        source = apart._of_someone(measure).format(pad="pad", sheet="sheet")
        of_sheet = apart.giving(source, "pad, sheet")
        return f"{self.name(measures.extreme(scope, measure, of_sheet))}(it)"

    def _of_someone(self, measure: str) -> str:
        if measure.startswith(PLAYED):
            return f"{{stake}}.items.count({self.name(measure.removeprefix(PLAYED))})"
        return measures.OF_SOMEONE.get(measure) or self._counter(measure)

    def _counter(self, name: str) -> str:
        """Most players hold none of most counters, and that needs no look at its limit."""
        counter = self.counters[name]
        held = f"{{sheet}}.counters.get({self.name(name)}, {counter.start:d})"
        return f"({held} and {{sheet}}.value_of({self.name(counter)}))"


def function(parameters: str, lines: list[str], named: dict[str, object]) -> Callable[..., Any]:
    """Its lines may also use whatever ``measures.py`` defines."""
    body = "".join(f"\n        {it}" for it in lines)
    source = f"def make({', '.join(named)}):\n    def made({parameters}):{body}\n    return made"
    return _maker(source)(*named.values())


@lru_cache(maxsize=512)  # A patch leaves most rules as they were.
def _maker(source: str) -> Callable[..., Callable[..., Any]]:
    defined: dict[str, Callable[..., Any]] = {}
    exec(source, vars(measures), defined)
    return defined["make"]
