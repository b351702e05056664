"""Our own fixed words that logs and rules files store: titles, rules' names and terms' labels.

What is stored is a key, which happens to read as English and must never change. These functions
give its words in the reader's language, and pass what a person typed through as it is.
"""

import re

from hub.words import N_, _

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
UPSET = N_("Upset")
RAINBOW = N_("Rainbow")
BOUNTY = N_("Bounty")
# What the builder calls a sentence that was given no name, by its effect.
DEFAULT_NAMES = {
    "bonus": N_("Edge"),
    "chip-value": N_("Knack"),
    "reward": N_("Prize"),
    "places": N_("Glory"),
    "permission": N_("Decree"),
}
_RULE_NAMES = {
    *(RAGE, ILLUSION, PICKPOCKET, SHADOW, VIGILANCE, UNDERDOG, UPSET, RAINBOW, BOUNTY),
    *DEFAULT_NAMES.values(),
}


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
    return _(stored) if stored in _RULE_NAMES else stored


def term_label(stored: str) -> str:
    """The label of a ``Term``. Templates have this as a filter."""
    return _(stored) if stored in (CHIPS, LEVEL, RULING) else rule_name(stored)
