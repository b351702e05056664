"""The players whom a rule is about, in words.

Only the noun has a form for each role. What narrows it is put round it, and needs no agreement.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from hub.games.rulecraft.rules.blocks import Who
from hub.games.rulecraft.rules.stock_phrases import respelled
from hub.words import N_, _, pgettext

Role = Literal["subject", "object", "as"]


@dataclass(frozen=True)
class Names:
    """What to call the players and teams that sentences name by id."""

    players: Mapping[int, str] = field(default_factory=dict)
    teams: Mapping[int, str] = field(default_factory=dict)


def who_words(who: Who, role: Role, names: Names) -> str:
    words = _of_level(_somebody(who, role, names), who.min_level, who.max_level)
    if who.boss is not None:
        pattern = (
            N_("%(who)s who is a raid boss") if who.boss else N_("%(who)s who is no raid boss")
        )
        words = _(pattern, who=words)
    if who.leader:
        words = _("%(who)s with the highest level in the room", who=words)
    if who.team is not None:
        members = names.teams.get(who.team, who.team)
        return _("%(who)s in the team of %(members)s", who=words, members=members)
    if who.in_team is None:
        return words
    return _("%(who)s in a team", who=words) if who.in_team else _("%(who)s in no team", who=words)


def _somebody(who: Who, role: Role, names: Names) -> str:
    if who.player is None:
        return _one_of(who.klass, role)
    name = names.players.get(who.player) or _("player %(number)s", number=who.player)
    if not who.klass:
        return name
    # Translators: a player's name, then a phrase with the context "after as".
    return _("%(name)s as %(who)s", name=name, who=_one_of(who.klass, "as"))


def _one_of(klass: str | None, role: Role) -> str:
    match role:
        case "subject":
            typed = pgettext("subject", "a %(klass)s", klass=klass)
            stock = {
                None: pgettext("subject", "a player"),
                "fighter": pgettext("subject", "a fighter"),
                "wizard": pgettext("subject", "a wizard"),
                "thief": pgettext("subject", "a thief"),
            }
        case "object":
            typed = pgettext("after against, for or on", "a %(klass)s", klass=klass)
            stock = {
                None: pgettext("after against, for or on", "a player"),
                "fighter": pgettext("after against, for or on", "a fighter"),
                "wizard": pgettext("after against, for or on", "a wizard"),
                "thief": pgettext("after against, for or on", "a thief"),
            }
        case "as":
            typed = pgettext("after as", "a %(klass)s", klass=klass)
            stock = {
                None: pgettext("after as", "a player"),
                "fighter": pgettext("after as", "a fighter"),
                "wizard": pgettext("after as", "a wizard"),
                "thief": pgettext("after as", "a thief"),
            }
    return stock.get(klass or None) or respelled(typed, klass or "")


def _of_level(who: str, least: int | None, most: int | None) -> str:
    if least and least == most:
        return _("%(who)s of level %(level)s", who=who, level=least)
    if least and most:
        return _("%(who)s of level %(least)s to %(most)s", who=who, least=least, most=most)
    if least:
        return _("%(who)s of level %(level)s or more", who=who, level=least)
    return _("%(who)s below level %(level)s", who=who, level=most + 1) if most else who
