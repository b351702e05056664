"""The rules that a player may use, and what keeps them from it. Call inside ``room.looking()``."""

from dataclasses import dataclass

from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules import trigger_wording, wording
from hub.games.rulecraft.rules.blocks import Amount, Quantity, Trigger
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Character, is_about
from hub.games.rulecraft.rules.engine.books import Pad
from hub.games.rulecraft.rules.engine.programs import Program, Test
from hub.games.rulecraft.rules.engine.run import Part
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.games.rulecraft.stashes import prices
from hub.games.rulecraft.stashes.words import in_words
from hub.games.rulecraft.triggers import using
from hub.games.rulecraft.triggers.purse_views import Allowance, allowance
from hub.words import _, answers_to, minutes_and_seconds, natural_order


class Offer(Allowance):
    """``why_not`` is None if it would work now, as far as can be told with no die and no *them*."""

    key: str
    sentence: str
    needs_them: bool
    why_not: str | None


class Target(NameTag):
    why_not: str | None


@dataclass(frozen=True)
class _Condition:
    test: Test
    words: str
    needs_them: bool


@dataclass(frozen=True)
class _Ware:
    """``conditions`` leaves out those that roll a die."""

    program: Program
    sentence: str
    needs_them: bool
    conditions: list[_Condition]
    price: Hand


class Shop:
    """Good for one version of the room, in one language. Every phone shares it."""

    def __init__(self, room: Room) -> None:
        self._game = game = room[Game]
        ruleset = game.ruleset.at(room.clock.ms)
        self.pad = Pad(game.books(room.clock.ms), ruleset)
        self._wares: dict[str, _Ware] = {}
        self._duelling: set[int] = set()
        if programs := ruleset.on("use"):
            names, self._duelling = game.names, using.duelling(room)
            for it in programs:
                rule = ruleset.triggers[it.key]
                sentence = wording.describe(rule, ruleset, names)
                self._wares[it.key] = _Ware(
                    it, sentence, rule.needs_them, _conditions(rule, it), prices.as_listed(rule)
                )

    @property
    def sentences(self) -> list[str]:
        return [it.sentence for it in self._wares.values()]

    def offers(self, player: Character) -> list[Offer]:
        wares = (it for it in self._wares.values() if is_about(it.program.who, player))
        return [self._offer(it, player) for it in wares]

    def targets(self, key: str, player: Character, search: str = "") -> list[Target]:
        """Those on whom it would work come first."""
        game, ware = self._game, self._wares.get(key)
        if ware is None:
            return []
        against = ware.program.against
        others = (
            game.characters[it.id]
            for it in game.players.values()
            if it.id != player.id and not it.left and answers_to(it.label, search)
        )
        found = [
            Target(**vars(person(game, it)), why_not=self._unmet(ware, player, it))
            for it in others
            if against is None or is_about(against, it)
        ]
        return sorted(found, key=lambda it: (bool(it.why_not), natural_order(it.name)))

    def _offer(self, ware: _Ware, player: Character) -> Offer:
        limits = allowance(self.pad, ware.program, player.id)
        return Offer(
            **vars(limits),
            key=ware.program.key,
            sentence=ware.sentence,
            needs_them=ware.needs_them,
            why_not=self._hindrance(limits, player.id) or self._unmet(ware, player, None),
        )

    def _hindrance(self, limits: Allowance, player: int) -> str | None:
        if limits.uses_left == 0:
            return _("Used up.")
        if self._game.phase != "running":
            return _("Only while play is running.")
        if self._game.players[player].left:
            return _("Not after leaving the game.")
        if player in self._duelling:
            return _("Not during a duel.")
        if limits.wait_ms:
            return _("Ready again in %(time)s.", time=minutes_and_seconds(limits.wait_ms))
        return None

    def _unmet(self, ware: _Ware, player: Character, them: Character | None) -> str | None:
        if (stash := self._game.stash_of(player.id)) and not stash.covers(ware.price):
            return _("Only if you have %(chips)s.", chips=in_words(ware.price))
        part = Part(self.pad, "", player, them)
        known = (it for it in ware.conditions if them or not it.needs_them)
        return next((it.words for it in known if not it.test(part)), None)


def _conditions(rule: Trigger, program: Program) -> list[_Condition]:
    return [
        _Condition(
            test,
            _("Only if %(conditions)s.", conditions=trigger_wording.conditions((it,))),
            _is_about_them(it[0]) or _is_about_them(it[2]),
        )
        for it, test in zip(rule.conditions, program.tests, strict=True)
        if not any(isinstance(side, Amount) and side.dice for side in it)
    ]


def _is_about_them(it: Quantity) -> bool:
    return isinstance(it, Amount) and it.needs_them
