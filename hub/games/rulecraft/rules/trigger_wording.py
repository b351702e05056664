"""Counters and triggers as plain sentences, addressed to the player for whom they fire."""

from dataclasses import replace
from typing import assert_never

from hub.core.kit.colors import COLOR_NAMES, Color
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
from hub.games.rulecraft.rules.engine.measures import PLAYED
from hub.games.rulecraft.rules.stock import counter_label
from hub.games.rulecraft.rules.trigger_idioms import Counters
from hub.games.rulecraft.rules.who_wording import Names, who_words
from hub.words import N_, _, listed, ngettext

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
# Each is singular, and follows "your" or "the highest".
PLAYER_MEASURES = {
    "level": N_("level"),
    "chips": N_("stash"),
    "wins": N_("number of wins"),
    "losses": N_("number of losses"),
    "win-streak": N_("winning streak"),
    "loss-streak": N_("losing streak"),
    "progress": N_("number of places filled"),
    "classes-beaten": N_("number of classes beaten"),
    "wins-over-them": N_("number of wins over them"),
    "streak-over-them": N_("run of wins over them"),
    "streak-with-them": N_("run of duels against them"),
    "same-team": N_("team (1 if you share it, else 0)"),
    "class-size": N_("class's size"),
    "team-size": N_("team's size"),
    "team-wins": N_("team's number of wins"),
    "idle-minutes": N_("number of minutes without a duel"),
    "hand": N_("number of chips in the bid"),
    "red": N_("number of reds"),
    "white": N_("number of whites"),
    "blue": N_("number of blues"),
    "colors": N_("number of colours in the bid"),
    "illusion-size": N_("number of chips changed by Illusion"),
    "level-bonus": N_("level bonus"),
    "base-score": N_("score before extras"),
    "score": N_("score"),
    "loot": N_("share of the pool"),
    "leads-side": N_("role (1 if captain, else 0)"),
}
_THEIR_MEASURES = {
    "wins-over-them": N_("number of wins over you"),
    "streak-over-them": N_("run of wins over you"),
    "streak-with-them": N_("run of duels against you"),
}
# These count chips, so an amount of them needs no unit.
_IN_CHIPS = ("chips", "loot")
_SHARES = {
    (2, 1): N_("twice %(amount)s"),
    (1, 2): N_("half %(amount)s"),
    (1, 3): N_("a third of %(amount)s"),
    (1, 4): N_("a quarter of %(amount)s"),
    (1, 5): N_("a fifth of %(amount)s"),
    (1, 10): N_("a tenth of %(amount)s"),
}
ROOM_MEASURES = {
    "classes": N_("the number of classes"),
    "minute": N_("the number of minutes played"),
    "minutes-left": N_("the number of minutes left"),
    "round": N_("the round's number"),
    "pool": N_("the number of chips in the pool"),
}
TARGETS = {
    "chips": N_("stash"),
    "level": N_("level"),
    "places": N_("box"),
    "score": N_("score"),
    "illusions": N_("largest illusion"),
    "max-bid": N_("largest bid"),
}
COMPARISONS: dict[Comparator, str] = {
    "<": N_("%(left)s is under %(right)s"),
    "<=": N_("%(left)s is at most %(right)s"),
    "=": N_("%(left)s is %(right)s"),
    "!=": N_("%(left)s is not %(right)s"),
    ">=": N_("%(left)s is at least %(right)s"),
    ">": N_("%(left)s is over %(right)s"),
}
_SCOPES = {
    "my": N_("your %(measure)s"),
    "their": N_("their %(measure)s"),
    "top": N_("the room's highest %(measure)s"),
    "bottom": N_("the room's lowest %(measure)s"),
}
_OWNERS: dict[Whom, str] = {
    "me": N_("your %(measure)s"),
    "them": N_("their %(measure)s"),
    "team": N_("the %(measure)s of everyone in your team"),
    "class": N_("the %(measure)s of everyone in your class"),
    "everyone": N_("everyone's %(measure)s"),
    "richest": N_("the richest player's %(measure)s"),
    "poorest": N_("the poorest player's %(measure)s"),
}
_OBJECTS: dict[Whom, str] = {
    "me": N_("you"),
    "them": N_("them"),
    "team": N_("everyone in your team"),
    "class": N_("everyone in your class"),
    "everyone": N_("everyone"),
    "richest": N_("the richest player"),
    "poorest": N_("the poorest player"),
}
# A gain, and a loss.
_CHANGES = {
    "chips": (N_("the bank pays %(whom)s %(amount)s"), N_("the bank charges %(whom)s %(amount)s")),
    "level": (N_("%(target)s goes up by %(amount)s"), N_("%(target)s goes down by %(amount)s")),
    "places": (N_("%(target)s gains %(amount)s"), N_("%(target)s loses %(amount)s")),
}


def counter(rule: Counter) -> str:
    name = counter_label(rule.name)
    if rule.shared:
        said = _("The room has one %(name)s, starting at %(start)s", name=name, start=rule.start)
    else:
        said = _("Each player's %(name)s count starts at %(start)s", name=name, start=rule.start)
    if rule.max is not None:
        said = _("%(counter)s, and is never over %(most)s", counter=said, most=rule.max)
    if (rule.shared, rule.start, rule.max) == (False, 0, 1):
        said = _("A player can have one %(name)s at most", name=name)
    sentences = [_("%(counter)s.", counter=said)]
    if rule.item:
        sentences.append(_("It is an item: play some with a bid, and they are used up."))
    if rule.ranked:
        sentences.append(_("The projector ranks it."))
    return " ".join(sentences)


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
    then = "; ".join(actions) if any(it.conditions for it in rule.do) else listed(actions)
    return _("%(when)s, %(then)s", when=when, then=then)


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
    if as_someone:
        when = _("%(when)s as %(who)s", when=when, who=who_words(rule.who, names))
    if rule.against:
        pattern = N_("%(when)s on %(who)s") if rule.on == "use" else N_("%(when)s against %(who)s")
        when = _(pattern, when=when, who=who_words(rule.against, names))
    elif is_on_someone:
        when = _("when you use it on someone")
    if cost:
        when = _("%(when)s, %(cost)s", when=when, cost=cost) if is_on_someone else cost
    if rule.who != ANYONE and not as_someone:
        when = _("for %(who)s, %(when)s", who=who_words(rule.who, names), when=when)
    return when


def conditions(all_of: Conditions, counters: Counters | None = None) -> str:
    return listed(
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
    said = _scaled(said, quantity.times, quantity.over)
    if quantity.over != 1:
        rounded = N_("%(amount)s (rounded up)") if quantity.up else N_("%(amount)s (rounded down)")
        said = _(rounded, amount=said)
    if quantity.plus:
        pattern = (
            N_("%(amount)s plus %(more)s") if quantity.plus > 0 else N_("%(amount)s minus %(more)s")
        )
        said = _(pattern, amount=said, more=abs(quantity.plus))
    if quantity.cap is not None:
        said = _("%(amount)s (%(cap)s at most)", amount=said, cap=quantity.cap)
    return said


def _scaled(said: str, times: int, over: int) -> str:
    if share := _SHARES.get((times, over)):
        return _(share, amount=said)
    if over == 100 and times > 0:
        return _("%(percent)s%% of %(amount)s", percent=times, amount=said)
    if times != 1:
        said = _("%(times)s \N{MULTIPLICATION SIGN} %(amount)s", times=_number(times), amount=said)
    if over != 1:
        said = _("%(amount)s \N{DIVISION SIGN} %(over)s", amount=said, over=_number(over))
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
    return _("%(chips)s (in %(color)s)", chips=said, color=_(COLOR_NAMES[color])) if color else said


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
    if scope == "room":
        return _(ROOM_MEASURES[measure]) if measure in ROOM_MEASURES else _shared(measure)
    if measure.startswith(PLAYED):
        words = _("%(item)s count played", item=counter_label(measure.removeprefix(PLAYED)))
    else:
        known = PLAYER_MEASURES | (_THEIR_MEASURES if scope == "their" else {})
        words = _(known[measure]) if measure in known else _count(measure)
    return _(_SCOPES[scope], measure=words)


def _shared(name: str) -> str:
    return _("the %(counter)s", counter=counter_label(name))


def _count(name: str) -> str:
    return _("%(counter)s count", counter=counter_label(name))


def _target(name: str, whom: Whom, counters: Counters) -> str:
    if name in counters and counters[name].shared:
        return _shared(name)
    return _(_OWNERS[whom], measure=_(TARGETS[name]) if name in TARGETS else _count(name))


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
            "move %(amount)s from %(theirs)s to %(mine)s",
            amount=amount(it.take),
            theirs=theirs,
            mine=mine,
        )
    target = _target(it.target, it.whom, counters)
    if it.set is not None:
        return _("set %(target)s to %(amount)s", target=target, amount=amount(it.set))
    is_loss = (it.quantity if isinstance(it.quantity, int) else it.quantity.times) < 0
    size = -it.quantity if is_loss else it.quantity
    if it.target in _CHANGES and _is_never_negative(size):
        if (it.target, it.whom, is_loss) == ("level", "me", True) and _is_of(size, "level"):
            return _("you lose %(amount)s", amount=amount(size))
        units = {"chips": _chips, "places": _places}.get(it.target, amount)
        pattern = _CHANGES[it.target][is_loss]
        return _(pattern, amount=units(size), target=target, whom=_(_OBJECTS[it.whom]))
    if is_loss:
        return _("take %(amount)s off %(target)s", amount=amount(size), target=target)
    return _("add %(amount)s to %(target)s", amount=amount(size), target=target)


_PAIR: tuple[Whom, Whom] = ("them", "me")


def _is_of(it: Quantity, *measures: str) -> bool:
    return isinstance(it, Amount) and any(name in measures for _scope, name in it.measures)


def _chips(it: Quantity) -> str:
    if isinstance(it, int):
        return ngettext("%(num)s chip", "%(num)s chips", it)
    return (
        amount(it) if _is_of(it, *_IN_CHIPS) else _("chips equal to %(amount)s", amount=amount(it))
    )


def _places(it: Quantity) -> str:
    if isinstance(it, int):
        return ngettext("%(num)s place", "%(num)s places", it)
    return _("places equal to %(amount)s", amount=amount(it))


def _is_never_negative(it: Quantity) -> bool:
    return it >= 0 if isinstance(it, int) else min(it.times, it.over, it.plus) >= 0
