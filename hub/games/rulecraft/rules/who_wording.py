"""The players whom a rule is about, in words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hub.games.rulecraft.rules.blocks import Who
from hub.words import N_, _


@dataclass(frozen=True)
class Names:
    """What to call the players and teams that sentences name by id."""

    players: Mapping[int, str] = field(default_factory=dict)
    teams: Mapping[int, str] = field(default_factory=dict)


def begins_with_a_vowel(klass: str) -> bool:
    return klass[0] in "aeiou"


def who_words(who: Who, names: Names) -> str:
    words = _of_level(_somebody(who, names), who.min_level, who.max_level)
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


def _somebody(who: Who, names: Names) -> str:
    if not who.klass:
        anyone = _("a player")
    elif begins_with_a_vowel(who.klass):
        anyone = _("an %(klass)s", klass=who.klass)
    else:
        anyone = _("a %(klass)s", klass=who.klass)
    if who.player is None:
        return anyone
    name = names.players.get(who.player) or _("player %(number)s", number=who.player)
    return (
        _("%(name)s as %(one_of_a_class)s", name=name, one_of_a_class=anyone) if who.klass else name
    )


def _of_level(who: str, least: int | None, most: int | None) -> str:
    if least and least == most:
        return _("%(who)s of level %(level)s", who=who, level=least)
    if least and most:
        return _("%(who)s of level %(least)s to %(most)s", who=who, least=least, most=most)
    if least:
        return _("%(who)s of level %(level)s or more", who=who, level=least)
    return _("%(who)s below level %(level)s", who=who, level=most + 1) if most else who
