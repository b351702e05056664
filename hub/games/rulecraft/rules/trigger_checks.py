"""Refuses a counter or a trigger that could not work, and says why."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any, NoReturn

from hub.errors import Invalid
from hub.games.rulecraft.rules import trigger_grammar as grammar
from hub.games.rulecraft.rules.blocks import (
    ANYONE,
    Action,
    Amount,
    Conditions,
    Counter,
    Moment,
    Quantity,
    Trigger,
)
from hub.games.rulecraft.rules.engine.measures import BY_OPPONENT, OF_A_PLAYER, PLAYED
from hub.games.rulecraft.rules.limits import (
    MAX_SECONDS,
    MAX_VALUE,
    check_durations,
    check_within,
    tidy_who,
)
from hub.games.rulecraft.rules.stock import rule_name
from hub.words import _, listed, one_line

MAX_NAME = 40
MAX_PARTS = 12
MAX_ANNOUNCEMENT = 200
LEAST_PERIOD_S = 10
# In a whole ruleset, since these moments can come for every player in the room at once. A die
# counts as an action, for each roll is recorded.
MAX_ACTIONS_ON: dict[Moment, int] = {"clock": 120, "publish": 15, "level-up": 15}
MAX_COMPARISONS_ON: dict[Moment, int] = {"clock": 240, "publish": 20, "level-up": 20}
MAX_WIDE_ACTIONS = 20
# Of each, in a whole ruleset. The first duel under it waits while they are compiled.
MAX_IN_ALL = 500


def counter_name(text: str) -> str:
    """It keeps its capitals, as in XP. The rules' own words may be typed with any."""
    name = " ".join(text.split())
    return name.lower() if name.lower() in grammar.RESERVED else name


def tidy_counter(rule: Counter) -> Counter:
    name = counter_name(one_line(rule.name, _("counter's name"), 24))
    if name in grammar.RESERVED or name.startswith(PLAYED) or "@" in name:
        sentence = _("The rules use the word %(name)r themselves; choose another.", name=name)
        raise Invalid("counter_name_reserved", sentence)
    check_within(_("A counter's most"), rule.max, 1)
    check_within(_("A counter's start"), rule.start, 0, rule.max or MAX_VALUE)
    if rule.shared and (rule.item or rule.ranked):
        sentence = _("The room has one %(name)s, so it cannot be an item or ranked.", name=name)
        raise Invalid("shared_counter_misused", sentence)
    return replace(rule, name=name)


def tidy_trigger(rule: Trigger) -> Trigger:
    against = tidy_who(rule.against or ANYONE)
    rule = replace(
        rule,
        name=one_line(rule.name, _("rule's name"), MAX_NAME),
        who=tidy_who(rule.who),
        against=None if against == ANYONE else against,
    )
    check_durations(rule)
    if not 1 <= len(rule.do) <= MAX_PARTS:
        _refuse(rule, "wrong_number_of_actions", _("give it 1 to %(most)s actions", most=MAX_PARTS))
    rule = replace(
        rule,
        conditions=_conditions(rule, rule.conditions),
        do=tuple(_action(rule, it) for it in rule.do),
    )
    _check_moment(rule)
    if rule.rolls > MAX_PARTS:
        _refuse(rule, "too_many_dice", _("give it at most %(most)s dice", most=MAX_PARTS))
    dice: dict[str, int | None] = {}
    for it in rule.amounts:
        if it.name and dice.setdefault(it.name, it.dice) != it.dice:
            why = _("the die %(name)r has two numbers of sides; keep one", name=it.name)
            _refuse(rule, "die_named_twice", why)
    return rule


def check_together(triggers: Collection[Trigger], counters: Collection[str]) -> None:
    """What no one rule shows."""
    seen: dict[str, str] = {}
    for name in counters:
        if (other := seen.setdefault(name.lower(), name)) != name:
            sentence = _("There is already a counter %(name)s; spell it that way.", name=other)
            raise Invalid("counter_exists", sentence)
    if sum(len(it.do) for it in triggers) > MAX_IN_ALL:
        sentence = _("The rules may have %(most)s actions in all; repeal some.", most=MAX_IN_ALL)
        raise Invalid("too_many_actions", sentence)
    if sum(it.comparisons for it in triggers) > MAX_IN_ALL:
        sentence = _("The rules may have %(most)s conditions in all; repeal some.", most=MAX_IN_ALL)
        raise Invalid("too_many_conditions", sentence)
    for moment, most in MAX_ACTIONS_ON.items():
        if sum(len(it.do) + it.rolls for it in triggers if it.on == moment) > most:
            sentence = _(
                "The rules on %(moment)s may have %(most)s actions and dice in all; repeal some.",
                moment=moment,
                most=most,
            )
            raise Invalid("too_many_actions", sentence)
    for moment, most in MAX_COMPARISONS_ON.items():
        if sum(it.comparisons for it in triggers if it.on == moment) > most:
            sentence = _(
                "The rules on %(moment)s may have %(most)s conditions in all; repeal some.",
                moment=moment,
                most=most,
            )
            raise Invalid("too_many_conditions", sentence)
    in_duels = (action for it in triggers if it.on in grammar.IN_A_DUEL for action in it.do)
    if sum(it.whom not in ("me", "them") for it in in_duels) > MAX_WIDE_ACTIONS:
        sentence = _(
            "A duel's rules may have %(most)s actions for a group of players; repeal some.",
            most=MAX_WIDE_ACTIONS,
        )
        raise Invalid("too_many_actions", sentence)


def check_counters(rule: Trigger, counters: Mapping[str, Counter]) -> None:
    """That each which it names is in force, and of the right kind."""

    def named(name: str) -> Counter:
        if name not in counters:
            why = _(
                "there is no counter or measure %(name)r; add that counter first", name=name[:40]
            )
            _refuse(rule, "no_such_counter", why)
        return counters[name]

    def require(name: str, shared: bool) -> None:
        if named(name).shared and not shared:
            _refuse(
                rule, "counter_is_shared", _("%(name)s is the room's, not a player's", name=name)
            )
        if shared and not named(name).shared:
            _refuse(
                rule,
                "counter_not_shared",
                _("%(name)s is each player's, not the room's", name=name),
            )

    for scope, measure in (it for amount in rule.amounts for it in amount.measures):
        if measure.startswith(PLAYED):
            if not (item := named(measure.removeprefix(PLAYED))).item:
                why = _("%(name)s is no item, so nobody can play it", name=item.name)
                _refuse(rule, "counter_not_an_item", why)
        elif measure not in grammar.RESERVED:
            require(measure, shared=scope == "room")
    for action in rule.do:
        is_counter = action.target and action.target not in grammar.RESERVED
        is_shared = is_counter and named(action.target).shared
        if is_counter and action.take is not None:
            require(action.target, shared=False)
        if rule.once and action.target and not is_shared and action.whom not in grammar.IN_THE_ROOM:
            _refuse(rule, "nobody_there", _("it fires for the room, so make it for everyone"))


def _refuse(rule: Trigger, code: str, why: str) -> NoReturn:
    raise Invalid(code, _("%(rule)s cannot work: %(why)s.", rule=rule_name(rule.name), why=why))


def _check_moment(rule: Trigger) -> None:
    if (rule.on == "clock") != (rule.every is not None):
        _refuse(rule, "bad_period", _("give every to a rule on the clock, and to no other"))
    check_within(_("The seconds between firings"), rule.every, LEAST_PERIOD_S, MAX_SECONDS)
    if rule.needs_them and rule.on not in grammar.WITH_THEM:
        _refuse(rule, "nobody_there", _("it names an opponent, and at that moment there is none"))
    if rule.once and rule.on not in grammar.FOR_THE_ROOM:
        _refuse(rule, "outside_its_moment", _("only the clock and publishing fire for the room"))
    if rule.once and (rule.who != ANYONE or any(it.my for it in rule.amounts)):
        _refuse(rule, "nobody_there", _("it fires for the room, so it can be about no one player"))


def _conditions(rule: Trigger, conditions: Conditions) -> Conditions:
    if len(conditions) > MAX_PARTS:
        _refuse(rule, "too_many_conditions", _("keep to %(most)s conditions", most=MAX_PARTS))
    return tuple((_amount(rule, left), it, _amount(rule, right)) for left, it, right in conditions)


def _action(rule: Trigger, action: Action) -> Action:
    if len(action.verbs) != 1:
        why = _("give each action exactly one of add, set, take, outcome and announce")
        _refuse(rule, "unclear_action", why)
    (verb,) = action.verbs
    action = replace(action, conditions=_conditions(rule, action.conditions))
    wanted = {"to": verb in ("add", "set"), "of": verb == "take"}
    if wanted != {"to": action.to is not None, "of": action.of is not None}:
        _refuse(
            rule, "unclear_action", _("add and set need to, take needs of, and no other has either")
        )
    if action.whom != "me" and (
        verb in ("take", "announce") or (action.outcome and action.whom != "them")
    ):
        _refuse(rule, "unclear_action", _("that action cannot be for others; leave for out"))
    if action.color and counter_name(action.target) != "chips":
        _refuse(rule, "unclear_action", _("only chips have a colour"))
    if action.announce is not None:
        return replace(
            action, announce=one_line(action.announce, _("announcement"), MAX_ANNOUNCEMENT)
        )
    if action.outcome:
        _require_moment(rule, action.outcome, grammar.OUTCOMES[action.outcome])
        return action
    target, targets = counter_name(action.target), grammar.TARGETS[verb]
    if not target or (target in grammar.RESERVED and target not in targets):
        known = listed(targets, "unit")
        why = _("%(verb)s takes a counter or one of %(known)s", verb=verb, known=known)
        _refuse(rule, "no_such_target", why)
    _require_moment(rule, target, targets.get(target, grammar.ANY))
    amount = _amount(rule, action.quantity)
    if verb == "take":
        return replace(action, take=amount, of=target)
    return (
        replace(action, add=amount, to=target)
        if verb == "add"
        else replace(action, set=amount, to=target)
    )


def _amount(rule: Trigger, amount: Quantity) -> Quantity:
    if isinstance(amount, int):
        check_within(_("A number"), amount, -MAX_VALUE)
        return amount
    if len(amount.measures) + (amount.dice is not None) != 1:
        why = _("give each amount exactly one of my, their, top, bottom, room and dice")
        _refuse(rule, "unclear_amount", why)
    if amount.over == 0:
        _refuse(rule, "division_by_zero", _("it divides by 0"))
    for number in (amount.times, amount.over, amount.plus):
        check_within(_("A number"), number, -MAX_VALUE)
    check_within(_("A cap"), amount.cap, 0)
    check_within(_("A die's sides"), amount.dice, 1)
    if amount.dice:
        name = amount.name and one_line(amount.name, _("die's name"), MAX_NAME)
        return replace(amount, name=name or None, before=False)
    if amount.name is not None:
        _refuse(rule, "unclear_amount", _("only a die can be named with as"))
    return _measure(rule, amount)


def _measure(rule: Trigger, amount: Amount) -> Amount:
    ((scope, given),) = amount.measures
    measure = counter_name(given)
    if measure.startswith(PLAYED):
        measure = PLAYED + measure.removeprefix(PLAYED).strip()
    known = grammar.ROOM_MEASURES if scope == "room" else grammar.PLAYER_MEASURES
    is_of_a_round = measure.startswith(PLAYED) or (
        measure in known
        and measure not in (*OF_A_PLAYER, *BY_OPPONENT)
        and known[measure] != grammar.ANY
    )
    is_built_in = measure in grammar.RESERVED or measure.startswith(PLAYED)
    if scope in ("top", "bottom"):
        fits = measure in OF_A_PLAYER
    else:
        fits = measure in known or (scope != "room" and measure.startswith(PLAYED))
    if is_built_in and not fits:
        why = _("%(measure)s cannot be measured with %(scope)s", measure=measure[:40], scope=scope)
        _refuse(rule, "no_such_measure", why)
    moments = grammar.WITH_HANDS if measure.startswith(PLAYED) else known.get(measure, grammar.ANY)
    _require_moment(rule, measure, moments)
    if amount.before and is_of_a_round:
        why = _("there is no %(measure)s before a duel begins", measure=measure[:40])
        _refuse(rule, "outside_its_moment", why)
    changed: dict[str, Any] = {scope: measure}
    return replace(amount, **changed)


def _require_moment(rule: Trigger, what: str, moments: tuple[str, ...]) -> None:
    if rule.on not in moments:
        why = _(
            "%(what)s belongs to %(moments)s, not to %(moment)s",
            what=what[:40],
            moments=listed(moments, "or"),
            moment=rule.on,
        )
        _refuse(rule, "outside_its_moment", why)
