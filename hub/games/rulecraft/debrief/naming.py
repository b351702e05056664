"""Every word that a person typed reaches a debrief or an export through one of these two."""

from dataclasses import replace
from functools import cached_property
from typing import assert_never

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.catalogue import TEMPLATES
from hub.games.rulecraft.patching.changes import Change, resolve
from hub.games.rulecraft.rules import stock
from hub.games.rulecraft.rules.blocks import (
    Action,
    Amount,
    Conditions,
    Counter,
    DeskAction,
    HouseRule,
    PlayerClass,
    Quantity,
    Rule,
    Sentence,
    Setting,
    Teams,
    Trigger,
    Who,
)
from hub.games.rulecraft.rules.engine.measures import PLAYED
from hub.games.rulecraft.rules.ruleset import BASE_RULES
from hub.games.rulecraft.rules.trigger_grammar import RESERVED
from hub.games.rulecraft.rules.who_wording import Names
from hub.games.rulecraft.triggers.events import AWARD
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

    def counter(self, name: str) -> str:
        """Also for any other word that a trigger may measure or change."""
        return name

    def rule_name(self, name: str) -> str:
        return name

    def rule_keyed(self, key: str) -> str:
        """Its name. The key itself must not go out, since it is made from the rule's own words."""
        if key.startswith("counter:"):
            return self.counter(key.removeprefix("counter:"))
        return key if key == AWARD else self.rule_name(self._game.rule_called(key))

    def rule(self, rule: Rule) -> Rule:
        return rule

    @property
    def names(self) -> Names:
        players = {it: self.player(it) for it in self._game.players}
        teams = {n: listed(players[it] for it in ids) for n, ids in self._game.teams.items()}
        named = {n: it for n, name in self._game.team_names.items() if (it := self.typed(name))}
        return Names(players, teams | named)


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

    def counter(self, name: str) -> str:
        if name in RESERVED or name in stock.COUNTERS:
            return name
        if name.startswith(PLAYED):
            return PLAYED + self.counter(name.removeprefix(PLAYED))
        return _(
            "counter %(number)s", number=self._counters.setdefault(name, len(self._counters) + 1)
        )

    def rule_name(self, name: str) -> str:
        return name if name in STOCK_NAMES else _("A rule")

    def rule(self, rule: Rule) -> Rule:
        match rule:
            case HouseRule():
                return HouseRule(_("its words are left out."))
            case PlayerClass():
                return replace(rule, name=self.klass(rule.name))
            case Sentence(name=name, who=who, when=when):
                return replace(
                    rule,
                    name=self.rule_name(name),
                    who=self._who(who),
                    when=replace(when, against=when.against and self._who(when.against)),
                )
            case Trigger():
                return self._trigger(rule)
            case Counter(name):
                return replace(rule, name=self.counter(name))
            case Setting() | DeskAction() | Teams():  # Nothing in these is typed.
                return rule
            case _:
                assert_never(rule)

    def _who(self, who: Who) -> Who:
        return replace(who, klass=who.klass and self.klass(who.klass))

    @cached_property
    def _counters(self) -> dict[str, int]:
        """Numbered as they were published, so that every file of a game agrees."""
        names = dict.fromkeys(name for it in self._game.rulesets for name in it.counters)
        return {name: number for number, name in enumerate(names, 1)}

    def _trigger(self, rule: Trigger) -> Trigger:
        rolls = [*dict.fromkeys(it.name for it in rule.amounts if it.name)]

        def amount(it: Amount) -> Amount:
            return replace(
                it,
                my=it.my and self.counter(it.my),
                their=it.their and self.counter(it.their),
                top=it.top and self.counter(it.top),
                bottom=it.bottom and self.counter(it.bottom),
                room=it.room and self.counter(it.room),
                name=it.name and str(rolls.index(it.name) + 1),
            )

        def quantity(it: Quantity) -> Quantity:
            return it if isinstance(it, int) else amount(it)

        def conditions(all_of: Conditions) -> Conditions:
            return (*((quantity(left), how, quantity(right)) for left, how, right in all_of),)

        def action(it: Action) -> Action:
            return replace(
                it,
                add=it.add and quantity(it.add),
                set=it.set and quantity(it.set),
                take=it.take and quantity(it.take),
                announce=it.announce and "\N{HORIZONTAL ELLIPSIS}",
                to=it.to and self.counter(it.to),
                of=it.of and self.counter(it.of),
                conditions=conditions(it.conditions),
            )

        return replace(
            rule,
            name=self.rule_name(rule.name),
            who=self._who(rule.who),
            against=rule.against and self._who(rule.against),
            conditions=conditions(rule.conditions),
            do=(*map(action, rule.do),),
        )
