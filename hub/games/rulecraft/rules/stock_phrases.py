"""Phrases that name a class or a counter.

A name that somebody typed has no known gender, so its frame is translated to need no agreement.
That reads stiffly, so the phrases in which our own names are usual are translated whole.
"""

import re

from hub.games.rulecraft.rules.stock import counter_label
from hub.words import N_, _, language

_WHOLE = {
    N_("A fighter starts with %(red)s, %(white)s, %(blue)s."),
    N_("A wizard starts with %(red)s, %(white)s, %(blue)s."),
    N_("A thief starts with %(red)s, %(white)s, %(blue)s."),
    N_("you have a second wind"),
    N_("you have a sword"),
    N_("you have a potion"),
    N_("you have no second wind"),
    N_("you have no sword"),
    N_("you have no potion"),
    N_("you get a second wind"),
    N_("you get a sword"),
    N_("you get a potion"),
    N_("you began the duel with a second wind"),
    N_("your second wind is used up"),
    N_("A player can have one second wind at most."),
    N_("A player can have one sword at most."),
    N_("each sword you play"),
    N_("each potion you play"),
    N_("Each player's sword count starts at %(start)s"),
    N_("Each player's potion count starts at %(start)s"),
    N_("your sword count"),
    N_("your potion count"),
    N_("The room has one jackpot, starting at %(start)s"),
    N_("the jackpot"),
    N_("the jackpot goes back to 0"),
    N_("the jackpot grows by %(number)s"),
}
_CONTRACTIONS = {"es": {"el ": "del "}, "fr": {"le ": "du "}}


def naming(frame: str, name: str, /, **values: object) -> str:
    """``frame`` holds ``%(name)s``, and ``name`` is as it is stored."""
    if (whole := frame.replace("%(name)s", name)) in _WHOLE:
        return _(whole, **values)
    return respelled(_(frame, name=counter_label(name), **values), name)


def respelled(said: str, name: str) -> str:
    """English turns "a archer" into "an archer". That is its spelling, and no phrase of its own."""
    if language().locale.language != "en" or not name.startswith((*"aeiou",)):
        return said
    return re.sub(rf"\b([Aa]) (?={re.escape(name)})", r"\1n ", said, count=1)


def contracted(said: str, amount: str) -> str:
    """Likewise, Spanish spells "de el" as "del". ``said`` is a frame with the ``amount`` in it."""
    for article, joined in _CONTRACTIONS.get(language().locale.language, {}).items():
        if amount.startswith(article):
            return said.replace(f"de {amount}", joined + amount.removeprefix(article), 1)
    return said
