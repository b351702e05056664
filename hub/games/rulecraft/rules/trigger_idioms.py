"""How players would put the commonest conditions and actions. Each is None where it has no way.

They go by what a trigger does and never by its name, so they hold for any rule that is built.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

from hub.games.rulecraft.rules.blocks import Action, Amount, Comparator, Counter, Quantity
from hub.games.rulecraft.rules.engine.measures import PLAYED
from hub.games.rulecraft.rules.stock_phrases import naming
from hub.words import N_, _, ngettext

Counters = Mapping[str, Counter]

_OVER_THEM, _BEATEN, _MET = "wins-over-them", "streak-over-them", "streak-with-them"
_WHOLE: dict[tuple[Quantity, Comparator, Quantity], str] = {
    # Translators: every condition follows "if". "They" is the one opponent.
    (Amount(my="colors"), "=", 3): N_("you hold all three colours"),
    (Amount(my="colors"), "=", 1): N_("you hold only one colour"),
    (Amount(my="leads-side"), "=", 1): N_("you lead your side"),
    (Amount(my="same-team"), "=", 1): N_("you are teammates"),
    (Amount(my="illusion-size"), ">=", 1): N_("you changed your bid by Illusion"),
    (Amount(my="chips"), "=", Amount(top="chips")): N_("you are the richest"),
    (Amount(my="chips"), "=", Amount(bottom="chips")): N_("you are the poorest"),
    (Amount(their="chips"), "=", Amount(top="chips")): N_("they are the richest"),
    (Amount(room="round"), ">", 1): N_("this duel has had a tie"),
    (Amount(my=_MET), ">=", 1): N_("they were your last opponent"),
    (Amount(my=_MET, before=True), ">=", 1): N_("they were your opponent before this duel too"),
    (Amount(their=_BEATEN), ">=", 1): N_("they beat you last time"),
    (Amount(their=_BEATEN, before=True), ">=", 1): N_("they had beaten you the time before"),
    (Amount(my="classes-beaten"), ">=", Amount(room="classes")): N_(
        "you have beaten someone of every class"
    ),
    (Amount(their=_OVER_THEM), ">", Amount(my=_OVER_THEM)): N_(
        "they have beaten you more often than you have beaten them"
    ),
}
_HOLDS: dict[Amount, str] = {
    Amount(my="red"): N_("you hold any red"),
    Amount(my="white"): N_("you hold any white"),
    Amount(my="blue"): N_("you hold any blue"),
    Amount(their="red"): N_("they hold any red"),
    Amount(their="white"): N_("they hold any white"),
    Amount(their="blue"): N_("they hold any blue"),
}
_AGAINST_A_NUMBER: dict[tuple[Quantity, Comparator], Callable[[int], str]] = {
    (Amount(my="win-streak"), ">="): lambda n: ngettext(
        "you have won %(num)s or more in a row", "you have won %(num)s or more in a row", n
    ),
    (Amount(my="loss-streak"), ">="): lambda n: ngettext(
        "you have lost %(num)s or more in a row", "you have lost %(num)s or more in a row", n
    ),
    (Amount(their="win-streak"), ">="): lambda n: ngettext(
        "they have won %(num)s or more in a row", "they have won %(num)s or more in a row", n
    ),
    (Amount(their="win-streak", before=True), ">="): lambda n: ngettext(
        "they had won %(num)s or more in a row", "they had won %(num)s or more in a row", n
    ),
    (Amount(my="chips"), ">="): lambda n: ngettext(
        "you have at least %(num)s chip", "you have at least %(num)s chips", n
    ),
    (Amount(my="chips"), ">"): lambda n: ngettext(
        "you have over %(num)s chip", "you have over %(num)s chips", n
    ),
    (Amount(my="chips"), "<"): lambda n: ngettext(
        "you have under %(num)s chip", "you have under %(num)s chips", n
    ),
}
_ROLLS: dict[Comparator, str] = {
    "=": N_("you roll %(number)s on %(die)s"),
    ">=": N_("you roll %(number)s or more on %(die)s"),
    "<=": N_("you roll %(number)s or less on %(die)s"),
}
_EACH = {
    # Translators: each of these follows "you score +1 for".
    "red": N_("each red you hold"),
    "white": N_("each white you hold"),
    "blue": N_("each blue you hold"),
    "hand": N_("each chip you hold"),
    "colors": N_("each colour you hold"),
    "level": N_("each level you have"),
    "wins": N_("each of your wins"),
    "losses": N_("each of your losses"),
    "team-wins": N_("each of your team's wins"),
}
_EVERY: dict[str, Callable[[int], str]] = {
    "hand": lambda n: ngettext("every %(num)s chip you hold", "every %(num)s chips you hold", n),
    "chips": lambda n: ngettext("every %(num)s chip you have", "every %(num)s chips you have", n),
    "level": lambda n: ngettext("every %(num)s level you have", "every %(num)s levels you have", n),
    "wins": lambda n: ngettext("every %(num)s of your wins", "every %(num)s of your wins", n),
    "losses": lambda n: ngettext("every %(num)s of your losses", "every %(num)s of your losses", n),
    "team-wins": lambda n: ngettext(
        "every %(num)s of your team's wins", "every %(num)s of your team's wins", n
    ),
}
# Whole, since a language may have to decline what is halved.
_HALVES = {
    Amount(my="level", over=2): N_("half your level"),
    Amount(my="chips", over=2): N_("half your stash"),
    Amount(their="level", over=2): N_("half their level"),
    Amount(their="chips", over=2): N_("half their stash"),
}


def condition(
    left: Quantity, comparator: Comparator, right: Quantity, counters: Counters
) -> str | None:
    if whole := _WHOLE.get((left, comparator, right)):
        return _(whole)
    if isinstance(left, int):
        return None
    if isinstance(right, Amount):
        is_gap = right.plus > 0 and replace(right, plus=0) == Amount(their="level")
        if is_gap and (left, comparator) == (Amount(my="level"), ">="):
            return ngettext(
                "you are %(num)s or more levels above them",
                "you are %(num)s or more levels above them",
                right.plus,
            )
        return None
    if right < 0:
        return None
    if words := _AGAINST_A_NUMBER.get((left, comparator)):
        return words(right)
    if left.dice and left == Amount(dice=left.dice) and comparator in _ROLLS:
        return _(_ROLLS[comparator], number=right, die=_die(left.dice))
    if (comparator, right) in ((">=", 1), (">", 0)):
        return _has_some(left, counters)
    if (comparator, right) in (("<", 1), ("=", 0)) and (thing := _thing(left, counters)):
        return None if left.before else naming(N_("you have no %(name)s"), thing)
    return None


def _die(sides: int) -> str:
    # Translators: goes in "you roll 6 on ..." and "you roll ... and add it to your score".
    return ngettext("a die with %(num)s sides", "a die with %(num)s sides", sides)


def _has_some(it: Amount, counters: Counters) -> str | None:
    if it in _HOLDS:
        return _(_HOLDS[it])
    if not (thing := _thing(it, counters)):
        return None
    if it.before:
        return naming(N_("you began the duel with a %(name)s"), thing)
    return naming(N_("you have a %(name)s"), thing)


def _is_a_thing(counter: Counter | None) -> bool:
    """One can have "a sword", but not "a gold"."""
    return bool(counter and not counter.shared and (counter.item or counter.max == 1))


def _thing(it: Amount, counters: Counters) -> str | None:
    is_plain = it == Amount(my=it.my, before=it.before)
    return it.my if it.my and is_plain and _is_a_thing(counters.get(it.my)) else None


def action(it: Action, counters: Counters) -> str | None:
    quantity, counter = it.quantity, counters.get(it.target)
    if it.whom != "me":
        return None
    if it.take is not None:
        return _taking(it.target, quantity)
    if counter:
        return _counting(it, counter)
    if it.set is not None:
        return None
    if isinstance(quantity, int):
        return _everyday(it.target, quantity)
    if it.target == "score":
        return _scoring(quantity)
    per_level = quantity.times > 0 and quantity == Amount(my="level", times=quantity.times)
    if it.target == "illusions" and per_level:
        return ngettext(
            "each level counts %(num)s time for your illusions",
            "each level counts %(num)s times for your illusions",
            quantity.times + 1,
        )
    return None


def _taking(target: str, quantity: Quantity) -> str | None:
    match target, quantity:
        case "chips", int(chips) if chips > 0:
            return ngettext(
                "you take %(num)s chip from them", "you take %(num)s chips from them", chips
            )
        case "places", int(places) if places > 0:
            return ngettext(
                "you take %(num)s place from their box for yours",
                "you take %(num)s places from their box for yours",
                places,
            )
        case "chips", _ if quantity == Amount(their="loot"):
            return _("you take their share of the pool too")
    return None


def _counting(it: Action, counter: Counter) -> str | None:
    name = counter.name
    if counter.shared and it.set == 0:
        return naming(N_("the %(name)s goes back to 0"), name)
    if counter.shared and isinstance(it.add, int) and it.add > 0:
        return naming(N_("the %(name)s grows by %(number)s"), name, number=it.add)
    if _is_a_thing(counter) and it.add == 1:
        return naming(N_("you get a %(name)s"), name)
    if counter.max == 1 and not counter.shared and (it.set == 0 or it.add == -1):
        return naming(N_("your %(name)s is used up"), name)
    return None


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")


def _scoring(it: Amount) -> str | None:
    if it == Amount(my="level-bonus", times=-1, over=2):
        return _("your level counts half, rounded down")
    if it.dice and it == Amount(dice=it.dice):
        return _("you roll %(die)s and add it to your score", die=_die(it.dice))
    if not (each := _each(it)):
        return None
    return capped(_("you score %(points)s for %(each)s", points=_signed(it.times), each=each), it)


def chips_for_each(it: Amount) -> str | None:
    if it.times < 1 or not (each := _each(it)):
        return None
    said = ngettext("%(num)s chip for %(each)s", "%(num)s chips for %(each)s", it.times, each=each)
    return capped(said, it)


def _each(it: Amount) -> str | None:
    if not it.my or it.plus or it.before or it.up:
        return None
    if it.over == 1 and it.my.startswith(PLAYED):
        return naming(N_("each %(name)s you play"), it.my.removeprefix(PLAYED))
    if it.over == 1 and it.my in _EACH:
        return _(_EACH[it.my])
    if it.over > 1 and it.times == 1 and it.my in _EVERY:
        return _EVERY[it.my](it.over)
    return None


def capped(said: str, it: Amount) -> str:
    return said if it.cap is None else _("%(amount)s (%(cap)s at most)", amount=said, cap=it.cap)


def share(it: Amount) -> str | None:
    """The part that is measured and divided, without what is then done to it."""
    whole = _HALVES.get(replace(it, up=False, plus=0, cap=None))
    return _(whole) if whole else None


def _everyday(target: str, number: int) -> str | None:
    size = abs(number)
    match target, number > 0:
        case "score", _:
            return _("you score %(points)s", points=_signed(number))
        case "chips", True:
            return ngettext(
                "you get %(num)s chip from the bank", "you get %(num)s chips from the bank", size
            )
        case "chips", False:
            return ngettext("you pay the bank %(num)s chip", "you pay the bank %(num)s chips", size)
        case "level", True:
            return ngettext("you gain %(num)s level", "you gain %(num)s levels", size)
        case "level", False:
            return ngettext("you lose %(num)s level", "you lose %(num)s levels", size)
        case "places", True:
            return ngettext(
                "you fill %(num)s place in your box", "you fill %(num)s places in your box", size
            )
    return None
