"""The ranges that the numbers in any rule must keep to."""

from dataclasses import replace

from hub.errors import Invalid
from hub.games.rulecraft.rules.blocks import Clause, Who
from hub.words import _

MAX_VALUE = 1000
MAX_SECONDS = 86_400


def check_within(what: str, value: int | None, least: int, most: int = MAX_VALUE) -> None:
    if value is not None and not least <= value <= most:
        raise Invalid(
            "out_of_range",
            _(
                "%(what)s cannot be %(value)s; give a whole number from %(least)s to %(most)s.",
                what=what,
                value=value,
                least=least,
                most=most,
            ),
        )


def tidy_who(who: Who) -> Who:
    check_within(_("A level"), who.min_level, 1)
    check_within(_("A level"), who.max_level, 1)
    klass = " ".join(who.klass.split()).lower() if who.klass else None
    # Everybody is level 1 or more.
    return replace(who, klass=klass, min_level=None if who.min_level == 1 else who.min_level)


def check_durations(rule: Clause) -> None:
    check_within(_("A rule's minutes"), rule.minutes, 1)
    check_within(_("A rule's uses"), rule.uses, 1)
    check_within(_("A cooldown"), rule.cooldown, 0, MAX_SECONDS)
