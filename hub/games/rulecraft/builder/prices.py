"""What a rule that players use costs them, and the conditions that make them pay in full.

A payment goes only as far as the player can, so without those the goods would be free to the broke.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from hub.games.rulecraft.rules.blocks import Amount, Conditions, Counter, Quantity, Trigger

_HELD_AS = {"chips": "chips", "level": "level", "places": "progress"}


def price_of(rule: Trigger, counters: Mapping[str, Counter]) -> Conditions:
    """The conditions under which they can pay. What depends on a die or an ``if`` is a risk."""
    fixed: dict[str, int] = defaultdict(int)
    least: list[tuple[str, Quantity]] = []
    for it in rule.do if rule.on == "use" else ():
        is_own = it.target in counters and not counters[it.target].shared
        measure = it.target if is_own else _HELD_AS.get(it.target)
        if not measure or it.add is None or it.whom != "me" or it.conditions:
            continue
        if isinstance(it.add, int):
            fixed[measure] += max(0, -it.add)
        elif it.add.times < 0 and not it.add.dice:
            least.append((measure, -it.add))
    least += [it for it in fixed.items() if it[1]]
    # Nobody can give up their first level.
    return (*((Amount(my=it), ">" if it == "level" else ">=", size) for it, size in least),)


def is_enforced(rule: Trigger, price: Conditions) -> bool:
    return all(it in rule.conditions for it in price)


def without(conditions: Conditions, price: Conditions) -> Conditions:
    """One of each, since the moderator may have written the same condition too."""
    rest = [*conditions]
    for it in price:
        if it in rest:
            rest.remove(it)
    return (*rest,)


def repriced(rule: Trigger, old: Conditions, new: Conditions) -> Trigger:
    if old == new:
        return rule
    return replace(rule, conditions=(*new, *without(rule.conditions, old)))
