"""Patch templates: presets over the general blocks, each with at most one number to adjust."""

from collections.abc import Callable
from dataclasses import dataclass

from hub.games.rulecraft.rules import stock
from hub.games.rulecraft.rules.blocks import (
    ANYONE,
    Bonus,
    ChipValue,
    DeskAction,
    Effect,
    Permission,
    Places,
    Reward,
    Rule,
    Sentence,
    Setting,
    Teams,
    When,
    Who,
)
from hub.games.rulecraft.rules.settings import DIALS
from hub.words import N_

# In the order shown.
GROUPS = {
    "chips": N_("Chips"),
    "classes": N_("Classes"),
    "duels": N_("Duels"),
    "fighters": N_("Fighters"),
    "levels": N_("Levels"),
    "teams": N_("Teams"),
    "thieves": N_("Thieves"),
    "wizards": N_("Wizards"),
    "other": N_("Anything else"),
}


@dataclass(frozen=True)
class Template:
    """``build`` makes the rule from the number. ``default`` is None where there is no number.

    Two templates take words instead, and have no ``build``: ``changes.py`` makes their rules.
    """

    id: str
    group: str
    build: Callable[[int], Rule] | None
    default: int | None = None
    minimum: int = 0


def _setting(template_id: str, group: str, name: str, default: int | None = None) -> Template:
    minimum = DIALS[name].minimum or 0
    return Template(template_id, group, lambda n: Setting(name, n), default, minimum)


def _sentence(
    template_id: str, group: str, name: str, when: When, effect: Callable[[int], Effect], n: int
) -> Template:
    return Template(template_id, group, lambda n: Sentence(name, ANYONE, effect(n), when), n)


_LOWER = When(standing="lower")
_IMMUNITY = Sentence(stock.VIGILANCE, Who("fighter"), Permission("immunity"))

TEMPLATES = {
    template.id: template
    for template in [
        Template("refill", "chips", lambda n: DeskAction("refill", n), 3, minimum=1),
        Template("teams", "teams", Teams, 2, minimum=1),
        _setting("team-loot", "teams", "team_loot"),
        Template("class-change", "classes", lambda n: DeskAction("class-change", n), 1),
        Template("trading", "chips", lambda _: DeskAction("trade")),
        Template(
            "thief-blues",
            "thieves",
            lambda n: Sentence(stock.SHADOW, Who("thief"), ChipValue("blue", n)),
            2,
        ),
        _setting("rage-cap", "fighters", "rage_cap", 2),
        _setting("pickpocket-wins", "thieves", "pickpocket_wins"),
        _setting("pickpocket-take", "thieves", "pickpocket_take", 1),
        Template("pickpocket-immunity", "fighters", lambda _: _IMMUNITY),
        _setting("illusion-cap", "wizards", "illusion_cap", 2),
        _setting("illusion-any-color", "wizards", "illusion_any_color"),
        _setting("max-bid", "duels", "max_bid", 5),
        _setting("level-bonus-cap", "levels", "level_cap", 3),
        _sentence("underdog", "levels", stock.UNDERDOG, _LOWER, Bonus, 2),
        _sentence("upset-credit", "levels", stock.UPSET, _LOWER, Places, 2),
        _setting("wins-per-level", "levels", "box_size", 3),
        _setting("repeat-names", "levels", "repeat_names"),
        _setting("rematch-cooldown", "duels", "rematch_seconds", 120),
        _setting("ties-to-lower", "duels", "ties_to_lower"),
        _setting("odd-chip-to-loser", "chips", "odd_chip_to_loser"),
        _sentence("rainbow", "duels", stock.RAINBOW, When(hand="rainbow"), Bonus, 3),
        _sentence("bounty", "chips", stock.BOUNTY, When(against=Who(leader=True)), Reward, 2),
        Template("new-class", "classes", None),
        Template("raid-boss", "teams", lambda n: Teams(3, boss_level=n), 10, minimum=1),
        Template("house-rule", "other", None),
    ]
}
