"""Patch templates: presets over the general blocks, each with at most one number to adjust."""

from collections.abc import Callable
from dataclasses import dataclass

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
_IMMUNITY = Sentence("Vigilance", Who("fighter"), Permission("immunity"))

TEMPLATES = {
    template.id: template
    for template in [
        Template("refill", "Chips", lambda n: DeskAction("refill", n), 3, minimum=1),
        Template("teams", "Teams", Teams, 2, minimum=1),
        _setting("team-loot", "Teams", "team_loot"),
        Template("class-change", "Classes", lambda n: DeskAction("class-change", n), 1),
        Template("trading", "Chips", lambda _: DeskAction("trade")),
        Template(
            "thief-blues",
            "Thieves",
            lambda n: Sentence("Shadow", Who("thief"), ChipValue("blue", n)),
            2,
        ),
        _setting("rage-cap", "Fighters", "rage_cap", 2),
        _setting("pickpocket-wins", "Thieves", "pickpocket_wins"),
        _setting("pickpocket-take", "Thieves", "pickpocket_take", 1),
        Template("pickpocket-immunity", "Fighters", lambda _: _IMMUNITY),
        _setting("illusion-cap", "Wizards", "illusion_cap", 2),
        _setting("illusion-any-color", "Wizards", "illusion_any_color"),
        _setting("max-bid", "Duels", "max_bid", 5),
        _setting("level-bonus-cap", "Levels", "level_cap", 3),
        _sentence("underdog", "Levels", "Underdog", _LOWER, Bonus, 2),
        _sentence("upset-credit", "Levels", "Upset", _LOWER, Places, 2),
        _setting("wins-per-level", "Levels", "box_size", 3),
        _setting("repeat-names", "Levels", "repeat_names"),
        _setting("rematch-cooldown", "Duels", "rematch_seconds", 120),
        _setting("ties-to-lower", "Duels", "ties_to_lower"),
        _setting("odd-chip-to-loser", "Chips", "odd_chip_to_loser"),
        _sentence("rainbow", "Duels", "Rainbow", When(hand="rainbow"), Bonus, 3),
        _sentence("bounty", "Chips", "Bounty", When(against=Who(leader=True)), Reward, 2),
        Template("new-class", "Classes", None),
        Template("raid-boss", "Teams", lambda n: Teams(3, boss_level=n), 10, minimum=1),
        Template("house-rule", "Anything else", None),
    ]
}
