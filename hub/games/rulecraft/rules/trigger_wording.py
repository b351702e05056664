"""Counters and triggers as plain sentences, addressed to the player for whom they fire."""

from dataclasses import replace
from functools import reduce
from typing import assert_never

from hub.core.kit.colors import Color
from hub.games.rulecraft.rules import measure_wording
from hub.games.rulecraft.rules import trigger_idioms as idioms
from hub.games.rulecraft.rules.blocks import (
    ANYONE,
    Action,
    Amount,
    Comparator,
    Conditions,
    Counter,
    Moment,
    Quantity,
    Trigger,
    Who,
    Whom,
)
from hub.games.rulecraft.rules.stock_phrases import contracted, naming
from hub.games.rulecraft.rules.trigger_idioms import Counters
from hub.games.rulecraft.rules.who_wording import Names, who_words
from hub.words import N_, _, clauses, in_a_row, language, ngettext

MOMENTS: dict[Moment, str] = {
    "start": N_("as a duel begins"),
    "score": N_("in each round"),
    "tie": N_("when a round is tied"),
    "win": N_("when you win"),
    "lose": N_("when you lose"),
    "pickpocket": N_("when you pickpocket"),
    "level-up": N_("when you gain a level"),
    "use": N_("when you use it"),
    "clock": N_("every so often"),
    "publish": N_("as this patch comes out"),
}
# A clause has to be whole for others to stand inside it. Keyed by whether it has "as", "against".
_MOMENTS_WITH: dict[tuple[Moment, bool, bool], str] = {
    # Translators: who is "after as", and them is "after against, for or on".
    ("win", True, True): N_("when you win as %(who)s against %(them)s"),
    ("win", True, False): N_("when you win as %(who)s"),
    ("win", False, True): N_("when you win against %(them)s"),
    ("lose", True, True): N_("when you lose as %(who)s against %(them)s"),
    ("lose", True, False): N_("when you lose as %(who)s"),
    ("lose", False, True): N_("when you lose against %(them)s"),
    ("start", False, True): N_("as a duel begins against %(them)s"),
    ("score", False, True): N_("in each round against %(them)s"),
    ("tie", False, True): N_("when a round is tied against %(them)s"),
    ("pickpocket", False, True): N_("when you pickpocket against %(them)s"),
    ("use", False, True): N_("when you use it on %(them)s"),
}
# These count chips, so an amount of them needs no unit.
_IN_CHIPS = ("chips", "loot")
_SHARES = {
    # Translators: an amount is a number, or a singular phrase such as "your level".
    (2, 1): N_("twice %(amount)s"),
    (1, 2): N_("half %(amount)s"),
    (1, 3): N_("a third of %(amount)s"),
    (1, 4): N_("a quarter of %(amount)s"),
    (1, 5): N_("a fifth of %(amount)s"),
    (1, 10): N_("a tenth of %(amount)s"),
}
COMPARISONS: dict[Comparator, str] = {
    # Translators: a condition, which follows "if". Each side is an amount.
    "<": N_("%(left)s is under %(right)s"),
    "<=": N_("%(left)s is at most %(right)s"),
    "=": N_("%(left)s is %(right)s"),
    "!=": N_("%(left)s is not %(right)s"),
    ">=": N_("%(left)s is at least %(right)s"),
    ">": N_("%(left)s is over %(right)s"),
}
# A gain, and a loss.
_PAYMENTS: dict[Whom, tuple[str, str]] = {
    "me": (N_("the bank pays you %(chips)s"), N_("the bank charges you %(chips)s")),
    "them": (N_("the bank pays them %(chips)s"), N_("the bank charges them %(chips)s")),
    "team": (
        N_("the bank pays everyone in your team %(chips)s"),
        N_("the bank charges everyone in your team %(chips)s"),
    ),
    "class": (
        N_("the bank pays everyone in your class %(chips)s"),
        N_("the bank charges everyone in your class %(chips)s"),
    ),
    "everyone": (N_("the bank pays everyone %(chips)s"), N_("the bank charges everyone %(chips)s")),
    "richest": (
        N_("the bank pays the richest player %(chips)s"),
        N_("the bank charges the richest player %(chips)s"),
    ),
    "poorest": (
        N_("the bank pays the poorest player %(chips)s"),
        N_("the bank charges the poorest player %(chips)s"),
    ),
}
_CHANGES = {
    "level": (N_("%(target)s goes up by %(amount)s"), N_("%(target)s goes down by %(amount)s")),
    # Translators: the target is a box, and the amount is as "2 places".
    "places": (N_("%(target)s gains %(amount)s"), N_("%(target)s loses %(amount)s")),
}
IN_COLOR: dict[Color, str] = {
    # Translators: follows any phrase in which chips change hands, and gives their colour.
    "red": N_("%(payment)s (in red)"),
    "white": N_("%(payment)s (in white)"),
    "blue": N_("%(payment)s (in blue)"),
}


def counter(rule: Counter) -> str:
    sentences = [_bounds(rule)]
    if rule.item:
        sentences.append(_("It is an item: play some with a bid, and they are used up."))
    if rule.ranked:
        sentences.append(_("The projector ranks it."))
    return in_a_row(sentences)


def _bounds(rule: Counter) -> str:
    if (rule.shared, rule.start, rule.max) == (False, 0, 1):
        return naming(N_("A player can have one %(name)s at most."), rule.name)
    if rule.shared:
        frame = N_("The room has one %(name)s, starting at %(start)s")
    else:
        frame = N_("Each player's %(name)s count starts at %(start)s")
    said = naming(frame, rule.name, start=rule.start)
    if rule.max is None:
        # Translators: ends the clause that says where a counter starts.
        return _("%(start)s.", start=said)
    # Translators: follows the clause that says where a counter starts. It needs no verb.
    return _("%(start)s, and is never over %(most)s.", start=said, most=rule.max)


def trigger(rule: Trigger, counters: Counters, names: Names) -> str:
    """Without its name and its limits, which are worded as a sentence's are."""
    if rule.whos == (_NO_BOSS, _NO_BOSS) and rule.on != "use":
        said = trigger(replace(rule, who=ANYONE, against=None), counters, names)
        return _("%(rule)s, raids aside", rule=said)
    cost, rule = _priced(rule)
    when = _occasion(rule, cost, names)
    if rule.conditions:
        all_of = conditions(rule.conditions, counters)
        when = _("%(when)s, if %(conditions)s", when=when, conditions=all_of)
    actions = [action(it, counters) for it in rule.do]
    # A condition at the end of one action must not seem to be the next one's too.
    # A German action begins with its verb, which "und" cannot stand before.
    are_apart = any(it.conditions for it in rule.do) or language().locale.language == "de"
    then = reduce(_apart, actions) if are_apart and actions else clauses(actions)
    # Translators: the moment and its conditions, then the actions, which are main clauses.
    return _("%(when)s, %(then)s", when=when, then=then)


def _apart(first: str, second: str) -> str:
    # Translators: two actions of one rule.
    return _("%(first)s; %(second)s", first=first, second=second)


_NO_BOSS = Who(boss=False)


def _priced(rule: Trigger) -> tuple[str, Trigger]:
    """A use that needs so many chips and takes them has a price. Gives its words, and the rest."""
    for payment in rule.do if rule.on == "use" else ():
        price = -payment.add if isinstance(payment.add, int) else 0
        affords = Amount(my="chips"), ">=", price
        plain = Action(add=-price, to="chips", color=payment.color)
        is_one = payment == plain and rule.do.count(payment) == 1
        if price > 0 and is_one and affords in rule.conditions and len(rule.do) > 1:
            cost = ngettext("for %(num)s chip", "for %(num)s chips", price)
            return _in_color(cost, payment.color), replace(
                rule,
                do=tuple(it for it in rule.do if it != payment),
                conditions=tuple(it for it in rule.conditions if it != affords),
            )
    return "", rule


def _occasion(rule: Trigger, cost: str, names: Names) -> str:
    when, is_on_someone = _moment(rule), rule.on == "use" and rule.needs_them
    as_someone = rule.who != ANYONE and rule.who.player is None and rule.on in ("win", "lose")
    if frame := _MOMENTS_WITH.get((rule.on, as_someone, rule.against is not None)):
        them = who_words(rule.against or ANYONE, "object", names)
        when = _(frame, who=who_words(rule.who, "as", names), them=them)
    elif is_on_someone:
        when = _("when you use it on someone")
    if cost:
        # Translators: "when you use it on someone", then "for 3 chips".
        when = _("%(when)s, %(cost)s", when=when, cost=cost) if is_on_someone else cost
    if rule.who != ANYONE and not as_someone:
        when = _("for %(who)s, %(when)s", who=who_words(rule.who, "object", names), when=when)
    return when


def conditions(all_of: Conditions, counters: Counters | None = None) -> str:
    return clauses(
        idioms.condition(left, comparator, right, counters or {})
        or _(COMPARISONS[comparator], left=amount(left), right=amount(right))
        for left, comparator, right in all_of
    )


def amount(quantity: Quantity) -> str:
    if isinstance(quantity, int):
        return _number(quantity)
    said = _source(quantity)
    if quantity.before:
        said = _("%(amount)s before the duel", amount=said)
    said = idioms.share(quantity) or _scaled(said, quantity.times, quantity.over)
    if quantity.over != 1:
        rounded = N_("%(amount)s (rounded up)") if quantity.up else N_("%(amount)s (rounded down)")
        said = _(rounded, amount=said)
    if quantity.plus:
        pattern = (
            N_("%(amount)s plus %(more)s") if quantity.plus > 0 else N_("%(amount)s minus %(more)s")
        )
        said = _(pattern, amount=said, more=abs(quantity.plus))
    return idioms.capped(said, quantity)


def _scaled(said: str, times: int, over: int) -> str:
    if share := _SHARES.get((times, over)):
        return contracted(_(share, amount=said), said)
    if over == 100 and times > 0:
        return contracted(_("%(percent)s%% of %(amount)s", percent=times, amount=said), said)
    if times != 1:
        said = _("%(times)s times %(amount)s", times=_number(times), amount=said)
    if over != 1:
        divided = _("%(amount)s divided by %(over)s", amount=said, over=_number(over))
        said = contracted(divided, said)
    return said


def action(it: Action, counters: Counters) -> str:
    said = idioms.action(it, counters) or _bare_action(it, counters)
    said = _in_color(said, it.color)
    if it.conditions:
        return _(
            "%(action)s if %(conditions)s",
            action=said,
            conditions=conditions(it.conditions, counters),
        )
    return said


def _in_color(said: str, color: Color | None) -> str:
    return _(IN_COLOR[color], payment=said) if color else said


def _moment(rule: Trigger) -> str:
    if not rule.every:
        return _(MOMENTS[rule.on])
    if rule.every % 60:
        return ngettext("every second", "every %(num)s seconds", rule.every)
    return ngettext("every minute", "every %(num)s minutes", rule.every // 60)


def _number(number: int) -> str:
    return str(number).replace("-", "\N{MINUS SIGN}")


def _source(it: Amount) -> str:
    if it.dice and it.name:
        return _("the roll %(name)s (1 to %(sides)s)", name=it.name, sides=it.dice)
    if it.dice:
        return _("a roll of 1 to %(sides)s", sides=it.dice)
    ((scope, measure),) = it.measures
    return measure_wording.measure(scope, measure)


def _target(name: str, whom: Whom, counters: Counters) -> str:
    if name in counters and counters[name].shared:
        return measure_wording.measure("room", name)
    return measure_wording.target(name, whom)


def _bare_action(it: Action, counters: Counters) -> str:
    match it.outcome:
        case "win":
            return _("you win the round") if it.whom == "me" else _("they win the round")
        case "refuse":
            return _("the duel is refused")
        case None:
            pass
        case _:
            assert_never(it.outcome)
    if it.announce is not None:
        return _("the projector says “%(text)s”", text=it.announce)
    if it.take is not None and it.target == "chips":
        return _("you take from them %(chips)s", chips=_chips(it.take))
    if it.take is not None:
        theirs, mine = (_target(it.target, whom, counters) for whom in _PAIR)
        return _(
            # Translators: both targets can be subjects: theirs falls by the amount, and mine rises.
            "move %(amount)s from %(theirs)s to %(mine)s",
            amount=amount(it.take),
            theirs=theirs,
            mine=mine,
        )
    target = _target(it.target, it.whom, counters)
    if it.set is not None:
        # Translators: here, and with "add" and "take off", the target can be the subject.
        return _("set %(target)s to %(amount)s", target=target, amount=amount(it.set))
    is_loss = (it.quantity if isinstance(it.quantity, int) else it.quantity.times) < 0
    size = -it.quantity if is_loss else it.quantity
    if it.target == "chips" and _is_never_negative(size):
        return _(_PAYMENTS[it.whom][is_loss], chips=_chips(size))
    if it.target in _CHANGES and _is_never_negative(size):
        if (it.target, it.whom, is_loss) == ("level", "me", True) and _is_of(size, "level"):
            # Translators: levels are lost, and the amount is as "half your level".
            return _("you lose %(amount)s", amount=amount(size))
        by = _places(size) if it.target == "places" else amount(size)
        return _(_CHANGES[it.target][is_loss], amount=by, target=target)
    if is_loss:
        return _("take %(amount)s off %(target)s", amount=amount(size), target=target)
    return _("add %(amount)s to %(target)s", amount=amount(size), target=target)


_PAIR: tuple[Whom, Whom] = ("them", "me")


def _is_of(it: Quantity, *measures: str) -> bool:
    return isinstance(it, Amount) and any(name in measures for _scope, name in it.measures)


def _chips(it: Quantity) -> str:
    if isinstance(it, int):
        return ngettext("%(num)s chip", "%(num)s chips", it)
    if _is_of(it, *_IN_CHIPS):
        return amount(it)
    return idioms.chips_for_each(it) or _("chips equal to %(amount)s", amount=amount(it))


def _places(it: Quantity) -> str:
    if isinstance(it, int):
        return ngettext("%(num)s place", "%(num)s places", it)
    return _("places equal to %(amount)s", amount=amount(it))


def _is_never_negative(it: Quantity) -> bool:
    return it >= 0 if isinstance(it, int) else min(it.times, it.over, it.plus) >= 0
