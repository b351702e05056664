"""A price in one colour. A rule's conditions count only chips in all, so this checks the rest."""

from collections.abc import Iterable

from hub.core.kit.colors import Color
from hub.games.rulecraft.rules.blocks import Amount, Trigger
from hub.games.rulecraft.rules.caused import Caused
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand


def as_listed(rule: Trigger) -> Hand:
    """As far as its numbers are fixed."""
    own = (it for it in rule.do if it.target == "chips" and it.whom == "me")
    return _price(rule, ((it.color, it.add) for it in own if isinstance(it.add, int)))


def as_charged(rule: Trigger, caused: Caused, player: int) -> Hand:
    own = (it for it in caused.impacts if it.to == "chips" and it.player == player)
    return _price(rule, ((it.color, it.amount) for it in own))


def _price(rule: Trigger, changes: Iterable[tuple[Color | None, int]]) -> Hand:
    """A rule that does not ask what its user has takes only as much as they can pay."""
    asked = (side for it in rule.conditions for side in it)
    if not any(isinstance(it, Amount) and it.my == "chips" for it in asked):
        return NO_CHIPS
    payments = (Hand(**{color: -amount}) for color, amount in changes if color and amount < 0)
    return sum(payments, NO_CHIPS)
