"""Our own fixed words that logs and rules files store: titles, and the names of things.

What is stored is a key, which happens to read as English and must never change. These functions
give its words in the reader's language, and pass what a person typed through as it is.
"""

import re

from hub.messages import LABELS
from hub.words import N_, _, pgettext

BASE_GAME = N_("The base game")
NEW_RULES = N_("New rules")
_BACK_TO_BASE = N_("Back to the base game")
_BACK_TO_PATCH = N_("Back to patch %(number)s")
_ROLL_BACK = re.compile(_BACK_TO_PATCH % {"number": "([0-9]+)"})

CHIPS = N_("chips")
LEVEL = N_("level")
RULING = N_("ruling")

RAGE = N_("Rage")
ILLUSION = N_("Illusion")
PICKPOCKET = N_("Pickpocket")
SHADOW = N_("Shadow")
VIGILANCE = N_("Vigilance")
UNDERDOG = N_("Underdog")
# Translators: a rule's name, for a surprise win.
UPSET = N_("Upset")
RAINBOW = N_("Rainbow")
BOUNTY = N_("Bounty")
HOT_STREAK = N_("Hot streak")
# Translators: a rule's name, for help after a run of losses.
PITY = N_("Pity")
STREAK_BREAKER = N_("Streak breaker")
LUCK = N_("Luck")
CRITICAL_HIT = N_("Critical hit")
SECOND_WIND = N_("Second wind")
CONSOLATION = N_("Consolation")
ENTRY_FEE = N_("Entry fee")
WINNER_TAKES_ALL = N_("Winner takes all")
WEALTH_TAX = N_("Wealth tax")
BASIC_INCOME = N_("Basic income")
BUY_A_SWORD = N_("Buy a sword")
SWORD = N_("Sword")
BUY_A_POTION = N_("Buy a potion")
POTION = N_("Potion")
BUY_A_LEVEL = N_("Buy a level")
GROWING_POT = N_("Growing pot")
JACKPOT = N_("Jackpot")
QUEST = N_("Quest")
COLOR_TRIANGLE = N_("Colour triangle")
HALF_LEVEL = N_("Half level")
GRAND_ILLUSION = N_("Grand illusion")
STOLEN_WIN = N_("Stolen win")
NO_BULLYING = N_("No bullying")
REVENGE = N_("Revenge")
GUILD_PRIDE = N_("Guild pride")
HAPPY_HOUR = N_("Happy hour")
# What the builder calls a sentence that was given no name, by its effect. The next is "Edge 2".
DEFAULT_NAMES = {
    # Translators: this and the next four name a rule. An edge is an advantage.
    "bonus": N_("Edge"),
    "chip-value": N_("Knack"),
    "reward": N_("Prize"),
    "places": N_("Glory"),
    "permission": N_("Decree"),
}
_RULE_NAMES = {
    *(RAGE, ILLUSION, PICKPOCKET, SHADOW, VIGILANCE, UNDERDOG, UPSET, RAINBOW, BOUNTY),
    *(HOT_STREAK, PITY, STREAK_BREAKER, LUCK, CRITICAL_HIT, SECOND_WIND, CONSOLATION, ENTRY_FEE),
    *(WINNER_TAKES_ALL, WEALTH_TAX, BASIC_INCOME, BUY_A_SWORD, SWORD, BUY_A_POTION, POTION),
    *(BUY_A_LEVEL, GROWING_POT, JACKPOT, QUEST, COLOR_TRIANGLE, HALF_LEVEL, GRAND_ILLUSION),
    *(STOLEN_WIN, NO_BULLYING, REVENGE, GUILD_PRIDE, HAPPY_HOUR),
    *DEFAULT_NAMES.values(),
}

# Translators: this and the next three are counters, with no article, beside a number.
WINDS = N_("second wind")
SWORDS = N_("sword")
POTIONS = N_("potion")
POT = N_("jackpot")
_COUNTER_TITLES = {WINDS: SECOND_WIND, SWORDS: SWORD, POTIONS: POTION, POT: JACKPOT}
COUNTERS = {*_COUNTER_TITLES}


def roll_back_title(number: int) -> str:
    """The title to store for a return to that patch."""
    return _BACK_TO_PATCH % {"number": number} if number else _BACK_TO_BASE


def patch_title(stored: str) -> str:
    """The title of a ruleset or a draft. Templates have this as a filter."""
    if stored in (BASE_GAME, NEW_RULES, _BACK_TO_BASE):
        return _(stored)
    back = _ROLL_BACK.fullmatch(stored)
    return _(_BACK_TO_PATCH, number=back[1]) if back else stored


def rule_name(stored: str) -> str:
    if stored in _RULE_NAMES:
        return _(stored)
    name, _space, number = stored.rpartition(" ")
    return f"{_(name)} {number}" if name in DEFAULT_NAMES.values() and number.isdigit() else stored


def class_label(stored: str) -> str:
    """The name of a class, with no article, as in "level 3 thief". Templates have this filter."""
    match stored:
        case "fighter":
            return pgettext("class", "fighter")
        case "wizard":
            return pgettext("class", "wizard")
        case "thief":
            return pgettext("class", "thief")
    return stored


def class_title(stored: str) -> str:
    """The same as a heading, or on a button. Templates have this as a filter."""
    match stored:
        case "fighter":
            return pgettext("class", "Fighter")
        case "wizard":
            return pgettext("class", "Wizard")
        case "thief":
            return pgettext("class", "Thief")
    return stored.capitalize()


def counter_label(stored: str) -> str:
    """The name of a counter. Templates have this as a filter."""
    return _(stored) if stored in COUNTERS else stored


def counter_title(stored: str) -> str:
    """The same as a heading. Templates have this as a filter."""
    return _(_COUNTER_TITLES[stored]) if stored in COUNTERS else stored.capitalize()


def term_label(stored: str) -> str:
    """The label of a ``Term``. Templates have this as a filter."""
    return _(stored) if stored in (CHIPS, LEVEL, RULING) else rule_name(stored)


def rule_or_counter(stored: str) -> str:
    """The name of either."""
    return counter_label(stored) if stored in COUNTERS else rule_name(stored)


LABELS.update(klass=class_label, item=counter_label, rule=rule_or_counter)
