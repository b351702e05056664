"""Patch templates: presets over the general blocks, each with a first number to set."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from hub.games.rulecraft.patching import presets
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
    natural_key,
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
    "luck": N_("Luck"),
    "shop": N_("Shop"),
    "streaks": N_("Streaks"),
    "teams": N_("Teams"),
    "thieves": N_("Thieves"),
    "wizards": N_("Wizards"),
    "other": N_("Anything else"),
}


@dataclass(frozen=True)
class Template:
    """``build`` makes the rules from the number. ``default`` is None where there is no number.

    Two templates take words instead, and have no ``build``: ``changes.py`` makes their rules.
    """

    id: str
    group: str
    build: Callable[[int], Rule | tuple[Rule, ...]] | None
    default: int | None = None
    minimum: int = 0

    def rules(self, number: int | None = None) -> dict[str, Rule]:
        """By key. Those with none of their own get its id, then ``id.2`` and so on."""
        if number is None:
            number = 1 if self.default is None else self.default
        built = self.build(number) if self.build else ()
        keys = (f"{self.id}.{n}" if n > 1 else self.id for n in count(1))
        parts = built if isinstance(built, tuple) else (built,)
        return {natural_key(it) or next(keys): it for it in parts}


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
        Template("hot-streak", "streaks", presets.hot_streak, 1, minimum=1),
        Template("pity", "streaks", presets.pity, 2, minimum=1),
        Template("streak-breaker", "streaks", presets.streak_breaker, 2, minimum=1),
        Template("dice-bonus", "luck", presets.dice_bonus, 6, minimum=2),
        Template("critical-hit", "luck", presets.critical_hit, 3, minimum=1),
        _setting("rage-cooldown", "fighters", "rage_cooldown", 120),
        Template("second-wind", "duels", presets.second_wind, 4, minimum=1),
        Template("consolation", "chips", presets.consolation, 1, minimum=1),
        Template("entry-fee", "chips", presets.entry_fee, 1, minimum=1),
        Template("winner-takes-all", "chips", presets.winner_takes_all),
        Template("wealth-tax", "chips", presets.wealth_tax, 5, minimum=1),
        Template("basic-income", "chips", presets.basic_income, 5, minimum=1),
        Template("shop-sword", "shop", presets.shop_sword, 4, minimum=1),
        Template("shop-potion", "shop", presets.shop_potion, 2, minimum=1),
        Template("level-for-sale", "shop", presets.level_for_sale, 10, minimum=1),
        Template("jackpot", "luck", presets.jackpot, 1, minimum=1),
        Template("quest-classes", "levels", presets.quest_classes, 1, minimum=1),
        Template("color-triangle", "duels", presets.color_triangle, 1, minimum=1),
        Template("half-level", "levels", presets.half_level),
        Template("double-illusion", "wizards", presets.double_illusion, 2, minimum=2),
        Template("steal-a-win", "thieves", presets.steal_a_win, 1, minimum=1),
        Template("no-bullying", "levels", presets.no_bullying, 3, minimum=1),
        Template("revenge", "streaks", presets.revenge, 2, minimum=1),
        Template("guilds", "teams", presets.guilds, 6, minimum=2),
        Template("happy-hour", "levels", presets.happy_hour, 5, minimum=1),
    ]
}

# What a player who wants it might say.
WISHES = {
    "refill": N_("I have no chips left"),
    "teams": N_("Let us fight together"),
    "team-loot": N_("My captain keeps all the loot"),
    "class-change": N_("I picked the wrong class"),
    "trading": N_("Let us trade"),
    "thief-blues": N_("Thieves never win"),
    "rage-cap": N_("Fighters are too strong"),
    "pickpocket-wins": N_("Pickpocketing gets me nowhere"),
    "pickpocket-take": N_("Thieves take too much"),
    "pickpocket-immunity": N_("I keep getting robbed"),
    "illusion-cap": N_("Wizards are too strong"),
    "illusion-any-color": N_("Illusions are useless"),
    "max-bid": N_("The biggest bid always wins"),
    "level-bonus-cap": N_("Nobody can beat the high levels"),
    "underdog": N_("I can't catch up"),
    "upset-credit": N_("Beating a high level should count for more"),
    "wins-per-level": N_("Levelling up is too slow"),
    "repeat-names": N_("I've already beaten everyone"),
    "rematch-cooldown": N_("The same two keep duelling"),
    "ties-to-lower": N_("Too many ties"),
    "odd-chip-to-loser": N_("Losing costs too many chips"),
    "rainbow": N_("Everyone bids one colour"),
    "bounty": N_("The leader is too far ahead"),
    "new-class": N_("We want a new class"),
    "raid-boss": N_("Give us a boss to fight"),
    "hot-streak": N_("Reward me for being on fire"),
    "pity": N_("I keep losing"),
    "streak-breaker": N_("Somebody stop her"),
    "dice-bonus": N_("It's too predictable"),
    "critical-hit": N_("We want crits"),
    "rage-cooldown": N_("Fighters rage all the time"),
    "second-wind": N_("Give me one big move"),
    "consolation": N_("Losing should give something"),
    "entry-fee": N_("People duel without thinking"),
    "winner-takes-all": N_("Winning pays too little"),
    "wealth-tax": N_("The rich have all the chips"),
    "basic-income": N_("I'm always broke"),
    "shop-sword": N_("Let us buy weapons"),
    "shop-potion": N_("Let us buy potions"),
    "level-for-sale": N_("Can I pay to level up?"),
    "jackpot": N_("We want a lottery"),
    "quest-classes": N_("Give us quests"),
    "color-triangle": N_("Make it rock, paper, scissors"),
    "half-level": N_("Levels matter too much"),
    "double-illusion": N_("Wizards are weak"),
    "steal-a-win": N_("Thieves should steal something real"),
    "no-bullying": N_("High levels farm the new players"),
    "revenge": N_("Let me get my own back"),
    "guilds": N_("We want guilds"),
    "happy-hour": N_("Run an event"),
}
# Offered for a draft that answers no complaint.
STARTERS = ("refill", "thief-blues", "underdog", "dice-bonus", "shop-sword")
