"""The forms of the rules that are about players: triggers and sentences."""

from dataclasses import replace
from functools import partial
from typing import Any

from hub.games.rulecraft.builder import labels, prices
from hub.games.rulecraft.builder.actions import actions
from hub.games.rulecraft.builder.amounts import Reach, conditions, ready_made
from hub.games.rulecraft.builder.blocks import counter_form
from hub.games.rulecraft.builder.controls import (
    Part,
    Slot,
    bare,
    card,
    checkbox,
    choice,
    more,
    number,
    section,
    text,
    wide,
    worded,
)
from hub.games.rulecraft.builder.offer import Offer
from hub.games.rulecraft.builder.work import Work, default_name, handle, with_counter
from hub.games.rulecraft.rules import trigger_grammar as grammar
from hub.games.rulecraft.rules.blocks import (
    ALWAYS,
    ANYONE,
    Bonus,
    ChipValue,
    Counter,
    Effect,
    Moment,
    Permission,
    Places,
    Reward,
    Sentence,
    Trigger,
    Who,
)
from hub.games.rulecraft.rules.limits import MAX_VALUE
from hub.games.rulecraft.rules.stock import class_title, rule_name
from hub.games.rulecraft.rules.trigger_checks import LEAST_PERIOD_S, MAX_NAME
from hub.words import N_, _, pgettext

USUAL_PERIOD_S = 300
_EFFECTS: dict[str, tuple[str, Effect]] = {
    "permission": (N_("Gains or loses a power"), Permission("illusion")),
    "chip-value": (N_("Counts one colour differently"), ChipValue("red", 2)),
    "bonus": (N_("Scores more, or less"), Bonus(1)),
    "reward": (N_("Earns chips for a win"), Reward(1)),
    "places": (N_("Fills the box faster, or not at all"), Places(2)),
}
_PER = {
    "once": N_("Once"),
    "level": N_("Per own level"),
    "level-gap": N_("Per level of difference"),
    "red": N_("Per own red chip"),
    "white": N_("Per own white chip"),
    "blue": N_("Per own blue chip"),
}


def at_moment(rule: Trigger, on: Moment) -> Trigger:
    """Conditions and actions that no longer fit stay, and are marked, so that nothing is lost."""
    every = (rule.every or USUAL_PERIOD_S) if on == "clock" else None
    return replace(rule, on=on, every=every, once=rule.once and on in grammar.FOR_THE_ROOM)


def trigger_form(slot: Slot[Trigger], work: Work, offer: Offer) -> list[Part]:
    rule, new = slot.value, work.new_counters
    counters = offer.counters | {handle(place): it for place, it in new.items()}
    reach, price = Reach(rule, counters, work.next_handle), prices.price_of(rule, counters)
    is_enforced = prices.is_enforced(rule, price)
    # The price's conditions follow every change to it, and are shown as one box to tick.
    enforced = price if is_enforced else ()
    paying = slot.derived(
        "in_full", is_enforced, lambda it: prices.repriced(rule, enforced, price if it else ())
    )
    in_full = [checkbox(paying, _("Only for those who can pay in full"))] if price else []
    own = slot["conditions"].seen_as(
        prices.without(rule.conditions, enforced), lambda it: (*enforced, *it)
    )
    if is_enforced:
        slot = slot.seen_as(
            rule, lambda it: prices.repriced(it, price, prices.price_of(it, _with_next(reach)))
        )
    moment = slot.derived("on", rule.on, partial(at_moment, rule))
    when: list[Part] = [wide(bare(choice(moment, _("When"), worded(labels.MOMENTS))))]
    if rule.on == "clock":
        when.append(wide(number(slot["every"], _("Seconds between times"), LEAST_PERIOD_S)))
    if rule.on in grammar.FOR_THE_ROOM:
        when.append(checkbox(slot["once"], _("Once for the room, not for each player")))
    whos = [] if rule.once and rule.who == ANYONE else [_who(slot["who"], _("Who"), offer)]
    if reach.has_them or rule.against:
        whos.append(_against(slot["against"], offer))
    narrowed = more("whos", _("Only some players"), *whos, in_use=rule.whos != (ANYONE, ANYONE))
    # A use that does not fire costs nothing, so a player would roll until it did.
    before_firing = replace(reach, has_dice=reach.rule.on != "use")
    tests = conditions(own, before_firing, _("+ Add a condition")) + ready_made(own, reach)
    return [
        section("when", _("When"), *when),
        section("if", _("If"), *tests, *([narrowed] if whos else [])),
        section("then", _("Then"), *actions(slot["do"], reach), *in_full),
        *(
            section(
                handle(place),
                _("The new counter"),
                *counter_form(Slot(handle(place), it, partial(with_counter, work, place))),
            )
            for place, it in new.items()
        ),
        *(_name_and_limits(slot, MAX_NAME, offer) if rule.do else []),
    ]


def _with_next(reach: Reach) -> dict[str, Counter]:
    """With the counter that a tap may be about to begin."""
    return reach.counters | {reach.next_handle: Counter("")}


def sentence_form(slot: Slot[Sentence], offer: Offer) -> list[Part]:
    rule, when = slot.value, slot["when"]
    kind = slot.derived("what", str(rule.effect.effect), partial(_with_effect, rule))
    what = wide(bare(choice(kind, _("What"), {k: _(it[0]) for k, it in _EFFECTS.items()})))
    standings = {
        None: pgettext("level", "Any"),
        "lower": pgettext("level", "Higher"),
        "equal": pgettext("level", "Equal"),
        "higher": pgettext("level", "Lower"),
    }
    rarer = [
        _against(when["against"], offer),
        choice(when["standing"], _("Their level is"), standings),
    ]
    if not isinstance(rule.effect, Permission):
        hands = {
            None: _("Any hand"),
            "rainbow": _("All three colours"),
            "one-color": _("One colour"),
        }
        rarer.append(choice(when["hand"], pgettext("chips", "Own hand"), hands))
        rarer.append(checkbox(when["after_tie"], _("Only after a tie")))
    effect = _effect(slot["effect"])
    if not isinstance(rule.effect, Places | Permission):
        effect.append(number(slot["cap"], _("At most"), blank=_("No cap")))
    return [
        _who(slot["who"], _("Who"), offer),
        section("what", _("What"), what, *effect),
        more("when", _("Only in some duels"), *rarer, in_use=rule.when != ALWAYS),
        *_name_and_limits(slot, 24, offer),
    ]


def _with_effect(rule: Sentence, kind: str) -> Sentence:
    effect = _EFFECTS[kind][1]
    if isinstance(effect, Permission):
        rule = replace(rule, when=replace(rule.when, hand=None, after_tie=False))
    cap = None if isinstance(effect, Places | Permission) else rule.cap
    return replace(rule, effect=effect, cap=cap)


def _effect(slot: Slot[Effect]) -> list[Part]:
    match slot.value:
        case Bonus():
            points = number(slot["points"], _("Points"), -MAX_VALUE)
            return [
                points,
                choice(slot["per"], pgettext("how often a bonus is", "Counted"), worded(_PER)),
            ]
        case ChipValue():
            return [
                choice(slot["color"], _("Colour"), worded(labels.COLORS)),
                number(slot["points"], _("Each counts")),
            ]
        case Reward():
            return [
                number(slot["chips"], _("Chips")),
                choice(slot["per"], pgettext("how often a reward is", "Paid"), worded(_PER)),
            ]
        case Places():
            return [number(slot["places"], _("Places for a win"))]
        case Permission():
            may = {True: pgettext("permission", "May"), False: pgettext("permission", "May not")}
            powers = {
                "illusion": _("Use illusions"),
                "pickpocket": pgettext("power", "Pickpocket"),
                "immunity": _("Keep pickpockets out"),
                "duel": pgettext("power", "Duel"),
            }
            return [
                choice(slot["allowed"], _("May or may not"), may),
                choice(slot["power"], _("Power"), powers),
            ]


def _against(slot: Slot[Who | None], offer: Offer) -> Part:
    them = slot.seen_as(slot.value or ANYONE, lambda it: None if it == ANYONE else it)
    return _who(them, _("Against"), offer)


def _who(slot: Slot[Who], label: str, offer: Offer) -> Part:
    who, either = slot.value, _("Either way")
    classes = {None: _("Anyone")} | {it: class_title(it) for it in offer.classes}
    rarer = [
        number(slot["min_level"], _("From level"), 1, _("Any level")),
        number(slot["max_level"], _("Up to level"), 1, _("Any level")),
        checkbox(slot["leader"], _("The highest level in the room")),
        choice(slot["player"], _("One player"), {None: _("Any player")} | offer.players),
        choice(
            slot["boss"], _("Raid boss"), {None: either, True: _("A boss"), False: _("No boss")}
        ),
    ]
    if offer.has_teams or (who.in_team, who.team) != (None, None):
        in_team = {None: either, True: _("In a team"), False: _("In no team")}
        rarer.append(choice(slot["in_team"], _("In a team"), in_team))
        rarer.append(choice(slot["team"], _("One team"), {None: _("Any team")} | offer.teams))
    in_use = replace(who, klass=None) != ANYONE
    return card(
        slot.name,
        label,
        wide(choice(slot["klass"], label, classes)),
        more(f"{slot.name}.more", _("Level, team or one player"), *rarer, in_use=in_use),
    )


def _name_and_limits(slot: Slot[Any], longest_name: int, offer: Offer) -> list[Part]:
    rule = slot.value
    shown = rule_name(rule.name)
    # Left alone, one of our own names stays ours, and so follows each reader.
    name = slot["name"].seen_as(shown, lambda new: rule.name if new == shown else new)
    default = rule_name(default_name(rule, offer.rule_names))
    return [
        text(name, _("The rule's name"), longest_name, default),
        more(
            "limits",
            _("How long, and how often"),
            wide(number(slot["minutes"], _("Minutes that it lasts"), 1, _("Until repealed"))),
            number(slot["uses"], _("Uses for each player"), 1, _("No limit")),
            number(slot["cooldown"], _("Cooldown in seconds"), blank=_("No wait")),
            in_use=rule.minutes or rule.uses or rule.cooldown,
        ),
    ]
