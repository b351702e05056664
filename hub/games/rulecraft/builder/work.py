"""A rule in the making, which the page holds until it is put in a draft."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from itertools import count

from hub.games.rulecraft.rules.blocks import (
    Amount,
    Conditions,
    Counter,
    Quantity,
    Rule,
    Sentence,
    Trigger,
)
from hub.games.rulecraft.rules.engine.measures import PLAYED
from hub.games.rulecraft.rules.stock import DEFAULT_NAMES, rule_name
from hub.games.rulecraft.rules.trigger_checks import counter_name

_NAMED_LIKE = {"score": "bonus", "win": "reward", "level-up": "places"}


@dataclass(frozen=True)
class Work:
    """The rule need not be sound yet. It has a ``key`` if it changes one that exists.

    It mentions the ``counters`` that are being made with it by their handles, so that a name which
    is half typed is never taken for another counter's.
    """

    rule: Rule | None = None
    key: str | None = None
    counters: tuple[Counter, ...] = ()

    @property
    def next_handle(self) -> str:
        return handle(len(self.counters))

    @property
    def new_counters(self) -> dict[int, Counter]:
        """Those that the rule still mentions, by their place."""
        named = {it.removeprefix(PLAYED) for _, it in _mentions(self.rule)}
        return {place: it for place, it in enumerate(self.counters) if handle(place) in named}


def handle(place: int) -> str:
    return f"@{place}"  # No counter's name may hold an @.


def with_counter_begun(work: Work) -> Work:
    """Mentioning the next handle begins a counter, of the kind that the mention needs."""
    for scope, name in _mentions(work.rule):
        if name.removeprefix(PLAYED) == work.next_handle:
            counter = Counter("", shared=scope == "room", item=name.startswith(PLAYED))
            return replace(work, counters=(*work.counters, counter))
    return work


def with_counter(work: Work, place: int, counter: Counter) -> Work:
    """One that becomes the room's, or each player's, is from then on read as such."""

    def rescoped(it: Amount) -> Amount:
        if (
            counter.shared == (it.room is not None)
            or handle(place) not in dict(it.measures).values()
        ):
            return it
        return measuring(it, "room" if counter.shared else "my", handle(place))

    counters = (*work.counters[:place], counter, *work.counters[place + 1 :])
    rule = _rewritten(work.rule, rescoped, str) if isinstance(work.rule, Trigger) else work.rule
    return replace(work, rule=rule, counters=counters)


def measuring(amount: Amount, scope: str, measure: str) -> Amount:
    """The same arithmetic, on another measure."""
    my, their, top, bottom, room = (
        measure if it == scope else None for it in ("my", "their", "top", "bottom", "room")
    )
    return replace(
        amount, my=my, their=their, top=top, bottom=bottom, room=room, dice=None, name=None
    )


def default_name(rule: Sentence | Trigger, taken: Collection[str]) -> str:
    """Numbered if need be, so that it reads like none of those ``taken``."""
    if isinstance(rule, Sentence):
        name = DEFAULT_NAMES[rule.effect.effect]
    else:
        name = DEFAULT_NAMES[_NAMED_LIKE.get(rule.on, "permission")]
    shown = {rule_name(it).casefold() for it in taken}
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(it for it in names if rule_name(it).casefold() not in shown)


def finished(work: Work, taken: Collection[str] = ()) -> Rule | None:
    """The rule, with a name of its own and those of its new counters."""
    rule = work.rule
    if isinstance(rule, Sentence | Trigger) and not rule.name.strip():
        rule = replace(rule, name=default_name(rule, taken))
    if not isinstance(rule, Trigger):
        return rule
    names = {handle(place): counter_name(it.name) for place, it in work.new_counters.items()}
    names |= {PLAYED + old: PLAYED + new for old, new in names.items()}

    def named(it: Amount) -> Amount:
        for scope, measure in it.measures:
            if measure in names:
                return measuring(it, scope, names[measure])
        return it

    return _rewritten(rule, named, lambda it: names.get(it, it))


def _mentions(rule: Rule | None) -> list[tuple[str, str]]:
    if not isinstance(rule, Trigger):
        return []
    measures = [it for amount in rule.amounts for it in amount.measures]
    return measures + [("", it.target) for it in rule.do]


def _rewritten(
    rule: Trigger, amount: Callable[[Amount], Amount], target: Callable[[str], str]
) -> Trigger:
    def quantity(it: Quantity) -> Quantity:
        return amount(it) if isinstance(it, Amount) else it

    def conditions(all_of: Conditions) -> Conditions:
        return tuple((quantity(left), it, quantity(right)) for left, it, right in all_of)

    actions = tuple(
        replace(
            it,
            add=it.add and quantity(it.add),
            set=it.set and quantity(it.set),
            take=it.take and quantity(it.take),
            to=it.to and target(it.to),
            of=it.of and target(it.of),
            conditions=conditions(it.conditions),
        )
        for it in rule.do
    )
    return replace(rule, conditions=conditions(rule.conditions), do=actions)
