"""Every word that a person typed reaches a debrief or an export through one of these two."""

from dataclasses import replace
from typing import assert_never

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.catalogue import TEMPLATES
from hub.games.rulecraft.patching.changes import Change, resolve
from hub.games.rulecraft.rules import stock
from hub.games.rulecraft.rules.blocks import (
    Counter,
    DeskAction,
    HouseRule,
    PlayerClass,
    Rule,
    Sentence,
    Setting,
    Teams,
    Trigger,
    Who,
)
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.rules.trigger_grammar import RESERVED
from hub.games.rulecraft.rules.who_wording import Names
from hub.words import _, listed

STOCK_RULES = [
    *BASE_RULES.rules.values(),
    *(
        rule
        for template in TEMPLATES
        for rule in resolve(Change(template=template, text="-"), BASE_RULES).values()
    ),
]
STOCK_NAMES = {rule.name for rule in STOCK_RULES if isinstance(rule, Sentence | Trigger)}


def _has_only_stock_words(rule: Trigger) -> bool:
    return (
        rule.name in STOCK_NAMES
        and rule.words <= {"", *RESERVED, *stock.COUNTERS}
        and not any(it.announce for it in rule.do)
        and not any(it.name for it in rule.amounts)
    )


class Named:
    """Everything as it was typed."""

    hides = False

    def __init__(self, game: Game) -> None:
        self._game = game

    def player(self, player_id: int) -> str:
        return self._game.players[player_id].label

    def klass(self, name: str) -> str:
        return name

    def typed(self, text: str | None) -> str | None:
        return text

    def rule(self, rule: Rule) -> Rule:
        return rule

    @property
    def names(self) -> Names:
        players = {it: self.player(it) for it in self._game.players}
        teams = {n: listed(players[it] for it in ids) for n, ids in self._game.teams.items()}
        return Names(players, teams)


class Nameless(Named):
    """Typed text is left out whole: no search would find "Sammy", "S.K." or "the tall one"."""

    hides = True

    def player(self, player_id: int) -> str:
        return _("Player %(number)s", number=player_id)

    def klass(self, name: str) -> str:
        if name in BASE_RULES.classes:
            return name
        return _("class %(number)s", number=[*self._game.class_colors].index(name) + 1)

    def typed(self, text: str | None) -> str | None:
        return None

    def rule(self, rule: Rule) -> Rule:
        match rule:
            case HouseRule():
                return HouseRule(_("its words are left out."))
            case PlayerClass():
                return replace(rule, name=self.klass(rule.name))
            case Sentence(name=name, who=who, when=when):
                return replace(
                    rule,
                    name=name if name in STOCK_NAMES else _("A rule"),
                    who=self._who(who),
                    when=replace(when, against=when.against and self._who(when.against)),
                )
            case Trigger() if _has_only_stock_words(rule):
                against = rule.against and self._who(rule.against)
                return replace(rule, who=self._who(rule.who), against=against)
            case Counter(name) if name in stock.COUNTERS:
                return rule
            case Trigger() | Counter():  # Their names, counters and announcements are all typed.
                return HouseRule(_("its words are left out."))
            case Setting() | DeskAction() | Teams():  # Nothing in these is typed.
                return rule
            case _:
                assert_never(rule)

    def _who(self, who: Who) -> Who:
        return replace(who, klass=who.klass and self.klass(who.klass))
