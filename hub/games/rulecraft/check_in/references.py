"""Every place where a game's state names a player, and pointing those at whom they now are."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any, TypeVar

from hub.games.rulecraft.phones.challenges import Challenge
from hub.games.rulecraft.rules.blocks import Clause, Trigger, Who
from hub.games.rulecraft.rules.caused import Caused
from hub.games.rulecraft.rules.duel import Character, Outcome
from hub.games.rulecraft.standings.timeline import ClassTaken, LoggedDuel

if TYPE_CHECKING:
    from hub.games.rulecraft.game import Game

T = TypeVar("T")
_CAUSED = [it.name for it in fields(Caused)]


def mentioned(game: "Game") -> Iterator[int | None]:
    """Everyone of whom the game knows more than their name and class."""
    for entry in game.timeline:
        if not isinstance(entry, LoggedDuel | ClassTaken):
            yield entry.player
    practice = (it for it in game.challenges.results.values() if isinstance(it, Outcome))
    for outcome in (*practice, *(it for duel in game.duels for it in duel.versions)):
        yield from outcome.parts
    for challenge in _challenges(game):
        yield from challenge.everyone
    for offer in game.self_service.open.values():
        yield from offer.players
    for members in game.teams.values():
        yield from members
    drafted = (rule for draft in game.drafts.values() for rule in draft.changes.values())
    for rule in (*drafted, *(it for ruleset in game.rulesets for it in ruleset.clauses.values())):
        if isinstance(rule, Clause):
            yield from (who.player for who in rule.whos)
    yield from (past.merged_into for past in game.people.pasts.values())


class References:
    """Keeps what it rewrites as that was recorded, and always rewrites from there.

    So merges can be undone in any order, and nothing else need know of them.
    """

    def __init__(self, who: Callable[[int], int]) -> None:
        self._who = who
        self.moved: set[int] = set()  # Everyone who has ever been merged into another.
        # The rewritten value is kept too, so that its id() stays its own.
        self._rewritten: dict[Hashable, tuple[Any, Any]] = {}
        self._earlier: dict[Hashable, tuple[Any, Any]] = {}

    def repoint(self, game: "Game") -> None:
        self._earlier, self._rewritten = self._rewritten, {}
        for duel in game.duels_of(self.moved):
            versions = [self._follow(it, self._outcome) for it in duel.versions]
            *duel.earlier, duel.outcome = versions
            duel.parts = (*{*duel.parts, *map(self._who, duel.parts)},)
        game.timeline[:] = [
            it if isinstance(it, LoggedDuel) else self._follow(it, self._of_player)
            for it in game.timeline
        ]
        game.teams = {n: self._follow(it, self._team) for n, it in game.teams.items()}
        for number, ruleset in enumerate(game.rulesets):
            rules, afterwards = self._rules(ruleset.rules), self._rules(ruleset.afterwards)
            if (rules, afterwards) != (ruleset.rules, ruleset.afterwards):
                game.rulesets[number] = replace(ruleset, rules=rules, afterwards=afterwards)
        for draft in game.drafts.values():
            draft.changes = self._rules(draft.changes)
        self._repoint_challenges(game)

    def _repoint_challenges(self, game: "Game") -> None:
        for it in _challenges(game):
            it.captains = self._follow(it.captains, self._captains)
            for side, party in it.sides.items():
                it.sides[side] = tuple(self._follow(member, self._character) for member in party)
            it.thief = it.thief and self._follow(it.thief, self._character)
            if it.decided:  # Picks go by who has each part, and read no other id in it.
                it.decided = replace(it.decided, sides=dict(it.sides), thief=it.thief)
        phones = game.challenges
        phones.engaged = {who: it for it in phones.open.values() for who in it.everyone}
        for who, result in phones.results.items():
            if isinstance(result, Outcome):
                phones.results[who] = self._follow(result, self._outcome)

    def _follow(
        self, value: T, rewrite: Callable[[T], T], known_by: Callable[[T], Hashable] = id
    ) -> T:
        recorded: T = self._earlier.get(known_by(value), (value,))[0]
        now = rewrite(recorded)
        if now == recorded:
            return recorded
        self._rewritten[known_by(now)] = recorded, now
        return now

    def _outcome(self, it: Outcome) -> Outcome:
        who = self._who
        if all(who(player) == player for player in it.concerned):
            return it
        return replace(
            it,
            sides={side: (*map(self._character, party),) for side, party in it.sides.items()},
            thief=it.thief and self._character(it.thief),
            caused=Caused(
                *((*map(self._of_player, getattr(it.caused, name)),) for name in _CAUSED)
            ),
            shares=self._chips(it.shares),
            gains=self._chips(it.gains),
            rewards=self._chips(it.rewards),
            wins=tuple(replace(w, player=who(w.player), beaten=who(w.beaten)) for w in it.wins),
        )

    def _chips(self, by_player: dict[int, int]) -> dict[int, int]:
        summed = dict.fromkeys(map(self._who, by_player), 0)
        for player, chips in by_player.items():
            summed[self._who(player)] += chips
        return summed

    def _character(self, it: Character) -> Character:
        return replace(it, id=self._who(it.id))

    def _captains(self, captains: dict[T, int]) -> dict[T, int]:
        return {side: self._who(it) for side, it in captains.items()}

    def _team(self, members: tuple[int, ...]) -> tuple[int, ...]:
        return (*dict.fromkeys(map(self._who, members)),)

    def _of_player(self, it: Any) -> Any:
        """For any dataclass with a field ``player``."""
        return replace(it, player=it.player and self._who(it.player))

    def _rules(self, rules: dict[str, T]) -> dict[str, T]:
        return {key: self._rule(key, rule) for key, rule in rules.items()}

    def _rule(self, key: str, rule: Any) -> Any:
        if not isinstance(rule, Clause):
            return rule

        def follow(part: str, who: Who) -> Who:
            # By value, since each later patch stores its own copy of the rule.
            moved: Who = self._follow(who, self._of_player, lambda it: (key, part, it))
            return moved

        if isinstance(rule, Trigger):
            against = rule.against and follow("against", rule.against)
            return replace(rule, who=follow("who", rule.who), against=against)
        against = rule.when.against and follow("against", rule.when.against)
        return replace(rule, who=follow("who", rule.who), when=replace(rule.when, against=against))


def _challenges(game: "Game") -> list[Challenge]:
    dropped = {it.id: it for it, _why in game.challenges.dropped.values()}
    return [*game.challenges.open.values(), *dropped.values()]
