"""The form for a work as it stands, and what a tap on that form makes of the work."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, assert_never

from hub.games.rulecraft.builder import blocks, labels
from hub.games.rulecraft.builder.clauses import at_moment, sentence_form, trigger_form
from hub.games.rulecraft.builder.controls import Part, Slot, button, controls_in, more, section
from hub.games.rulecraft.builder.offer import Offer
from hub.games.rulecraft.builder.work import Work, with_counter_begun
from hub.games.rulecraft.rules.blocks import (
    ANYONE,
    Counter,
    DeskAction,
    HouseRule,
    Moment,
    Permission,
    PlayerClass,
    Rule,
    Sentence,
    Setting,
    Teams,
    Trigger,
)
from hub.words import N_, _

_EVERYDAY: dict[Moment, str] = {
    "score": N_("Bonuses, dice and streaks"),
    "win": N_("Prizes, quests and jackpots"),
    "lose": N_("Consolations and penalties"),
    "use": N_("Shops and special moves"),
    "clock": N_("Taxes and incomes"),
    "start": N_("Fees, bans and limits on bids"),
}
_OTHER_KINDS: dict[str, Rule] = {
    N_("A power, or what a chip is worth"): Sentence("", ANYONE, Permission("illusion")),
    N_("A setting, such as the size of a box"): Setting("box_size", 3),
    N_("A counter or an item"): Counter(""),
    N_("Refills, class changes or trades"): DeskAction("refill", 3),
    N_("Teams, guilds or a raid"): Teams(2),
    N_("A house rule, in your own words"): HouseRule(""),
}


@dataclass(frozen=True)
class Tap:
    """A control's name, and what was picked or typed in it."""

    name: str
    value: str = ""


def form(work: Work, offer: Offer) -> list[Part]:
    slot: Slot[Any] = Slot("", work.rule, lambda it: replace(work, rule=it))
    has_key = work.key is not None
    match work.rule:
        case None:
            return _beginnings(slot)
        case Trigger():
            return trigger_form(slot, work, offer)
        case Sentence():
            return sentence_form(slot, offer)
        case Counter():
            return blocks.counter_form(slot, has_key)
        case Setting():
            return blocks.setting_form(slot, has_key)
        case DeskAction():
            return blocks.desk_form(slot, has_key)
        case Teams():
            return blocks.teams_form(slot, has_key)
        case PlayerClass():
            return blocks.class_form(slot)
        case HouseRule():
            return blocks.house_form(slot)
        case _:
            assert_never(work.rule)


def tapped(work: Work, taps: Iterable[Tap], offer: Offer) -> Work:
    """A tap on what has gone meanwhile does nothing. The form that comes back shows that."""
    drawn_for, parts = None, list[Part]()
    for tap in taps:
        if work != drawn_for:
            drawn_for, parts = work, form(work, offer)
        control = next((it for it in controls_in(parts) if it.name == tap.name), None)
        work = with_counter_begun((control and control.apply(tap.value)) or work)
    return work


def _beginnings(slot: Slot[Rule]) -> list[Part]:
    def moment(on: Moment) -> Part:
        hint = _(_EVERYDAY[on]) if on in _EVERYDAY else ""
        return button(
            slot, f"on-{on}", _(labels.MOMENTS[on]), at_moment(Trigger("", on, ()), on), hint
        )

    rarer = [moment(it) for it in labels.MOMENTS if it not in _EVERYDAY]
    rarer += [button(slot, f"a-{it.block}", _(label), it) for label, it in _OTHER_KINDS.items()]
    return [
        section("begin", _("When"), *map(moment, _EVERYDAY)),
        more("rarer", _("Something else"), *rarer),
    ]
