"""What a trigger measures or changes, as a whole phrase that says whose it is.

Each is singular and could be a sentence's subject, so one translation fits every frame.
"""

from hub.games.rulecraft.rules.blocks import Whom
from hub.games.rulecraft.rules.engine.measures import PLAYED
from hub.games.rulecraft.rules.stock import counter_label
from hub.games.rulecraft.rules.stock_phrases import naming
from hub.words import N_, _, pgettext

_MEASURES = {
    "my": {
        "level": N_("your level"),
        "chips": N_("your stash"),
        "wins": N_("your number of wins"),
        "losses": N_("your number of losses"),
        "win-streak": N_("your winning streak"),
        "loss-streak": N_("your losing streak"),
        "progress": N_("your number of places filled"),
        "classes-beaten": N_("your number of classes beaten"),
        "wins-over-them": N_("your number of wins over them"),
        "streak-over-them": N_("your run of wins over them"),
        "streak-with-them": N_("your run of duels against them"),
        "same-team": N_("your team (1 if you share it, else 0)"),
        "class-size": N_("your class's size"),
        "team-size": N_("your team's size"),
        "team-wins": N_("your team's number of wins"),
        "idle-minutes": N_("your number of minutes without a duel"),
        "hand": N_("your number of chips in the bid"),
        "red": N_("your number of reds"),
        "white": N_("your number of whites"),
        "blue": N_("your number of blues"),
        "colors": N_("your number of colours in the bid"),
        "illusion-size": N_("your number of chips changed by Illusion"),
        "level-bonus": N_("your level bonus"),
        "base-score": N_("your score before extras"),
        "score": N_("your score"),
        "loot": N_("your share of the pool"),
        "leads-side": N_("your role (1 if captain, else 0)"),
    },
    "their": {
        "level": N_("their level"),
        "chips": N_("their stash"),
        "wins": N_("their number of wins"),
        "losses": N_("their number of losses"),
        "win-streak": N_("their winning streak"),
        "loss-streak": N_("their losing streak"),
        "progress": N_("their number of places filled"),
        "classes-beaten": N_("their number of classes beaten"),
        "wins-over-them": N_("their number of wins over you"),
        "streak-over-them": N_("their run of wins over you"),
        "streak-with-them": N_("their run of duels against you"),
        "same-team": N_("their team (1 if you share it, else 0)"),
        "class-size": N_("their class's size"),
        "team-size": N_("their team's size"),
        "team-wins": N_("their team's number of wins"),
        "idle-minutes": N_("their number of minutes without a duel"),
        "hand": N_("their number of chips in the bid"),
        "red": N_("their number of reds"),
        "white": N_("their number of whites"),
        "blue": N_("their number of blues"),
        "colors": N_("their number of colours in the bid"),
        "illusion-size": N_("their number of chips changed by Illusion"),
        "level-bonus": N_("their level bonus"),
        "base-score": N_("their score before extras"),
        "score": N_("their score"),
        "loot": N_("their share of the pool"),
        "leads-side": N_("their role (1 if captain, else 0)"),
    },
    "top": {
        "level": N_("the room's highest level"),
        "chips": N_("the room's highest stash"),
        "wins": N_("the room's highest number of wins"),
        "losses": N_("the room's highest number of losses"),
        "win-streak": N_("the room's highest winning streak"),
        "loss-streak": N_("the room's highest losing streak"),
        "progress": N_("the room's highest number of places filled"),
        "classes-beaten": N_("the room's highest number of classes beaten"),
        "class-size": N_("the size of the largest class"),
        "team-size": N_("the size of the largest team"),
        "team-wins": N_("the highest number of wins of any team"),
        "idle-minutes": N_("the room's highest number of minutes without a duel"),
    },
    "bottom": {
        "level": N_("the room's lowest level"),
        "chips": N_("the room's lowest stash"),
        "wins": N_("the room's lowest number of wins"),
        "losses": N_("the room's lowest number of losses"),
        "win-streak": N_("the room's lowest winning streak"),
        "loss-streak": N_("the room's lowest losing streak"),
        "progress": N_("the room's lowest number of places filled"),
        "classes-beaten": N_("the room's lowest number of classes beaten"),
        "class-size": N_("the size of the smallest class"),
        "team-size": N_("the size of the smallest team"),
        "team-wins": N_("the lowest number of wins of any team"),
        "idle-minutes": N_("the room's lowest number of minutes without a duel"),
    },
    "room": {
        "classes": N_("the number of classes"),
        "minute": N_("the number of minutes played"),
        "minutes-left": N_("the number of minutes left"),
        "round": N_("the round's number"),
        "pool": N_("the number of chips in the pool"),
    },
}
_COUNTS = {
    # Translators: how many you have of a counter. Its name may be typed, so nothing can agree.
    "my": N_("your %(name)s count"),
    "their": N_("their %(name)s count"),
    "top": N_("the room's highest %(name)s count"),
    "bottom": N_("the room's lowest %(name)s count"),
    # Translators: the value of a counter that the room shares. Its name was typed.
    "room": N_("the %(name)s"),
}
_PLAYED = {"my": N_("your %(name)s count played"), "their": N_("their %(name)s count played")}
# What can be changed, but not measured.
_TARGETS = {
    "my": {
        "places": N_("your box"),
        "illusions": N_("your largest illusion"),
        "max-bid": N_("your largest bid"),
    },
    "their": {
        "places": N_("their box"),
        "illusions": N_("their largest illusion"),
        "max-bid": N_("their largest bid"),
    },
}
_OF_OTHERS: dict[Whom, str] = {
    # Translators: here and in the next four, the value has the context "of others, with article".
    "team": N_("the %(target)s of everyone in your team"),
    "class": N_("the %(target)s of everyone in your class"),
    "everyone": N_("everyone's %(target)s"),
    "richest": N_("the richest player's %(target)s"),
    "poorest": N_("the poorest player's %(target)s"),
}


def measure(scope: str, name: str) -> str:
    if name in _MEASURES[scope]:
        return _(_MEASURES[scope][name])
    if name.startswith(PLAYED) and scope in _PLAYED:
        return naming(_PLAYED[scope], name.removeprefix(PLAYED))
    return naming(_COUNTS[scope], name)


def target(name: str, whom: Whom) -> str:
    if whom in _OF_OTHERS:
        return _(_OF_OTHERS[whom], target=_of_others(name))
    scope = "my" if whom == "me" else "their"
    return _(_TARGETS[scope][name]) if name in _TARGETS[scope] else measure(scope, name)


def _of_others(name: str) -> str:
    known = {
        "chips": pgettext("of others, with article", "stash"),
        "level": pgettext("of others, with article", "level"),
        "places": pgettext("of others, with article", "box"),
        "score": pgettext("of others, with article", "score"),
        "illusions": pgettext("of others, with article", "largest illusion"),
        "max-bid": pgettext("of others, with article", "largest bid"),
    }
    return known.get(name) or pgettext(
        "of others, with article", "%(name)s count", name=counter_label(name)
    )
