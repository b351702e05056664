"""What a game's triggers did in all, and how its counters ended."""

from collections import Counter, defaultdict

from hub.games.rulecraft.debrief.naming import Named
from hub.games.rulecraft.game import Game
from hub.view import View


class RuleAtWork(View):
    """`players` is how many it fired for. `chips` is what it gave them, less what it took."""

    name: str
    fired: int
    players: int
    chips: int


class FinalCounter(View):
    """`value` is the room's if it is `shared`, and otherwise that of its `leaders`."""

    name: str
    shared: bool
    value: int
    leaders: list[str]


def rules_at_work(game: Game, naming: Named) -> list[RuleAtWork]:
    """Every trigger that was ever published, the busiest first."""
    fired: dict[str, list[int | None]] = defaultdict(list)
    chips: Counter[str] = Counter()
    in_duels = (it.outcome.caused for it in game.duels if it.counts)
    for caused in (*in_duels, *(it.caused for _, it in game.triggers.history)):
        for firing in caused.firings:
            fired[firing.rule].append(firing.player)
        for impact in caused.impacts:
            chips[impact.rule] += impact.amount if impact.to == "chips" else 0
    found = (
        RuleAtWork(
            name=naming.rule_keyed(key),
            fired=len(fired[key]),
            players=len({game.people.who(it) for it in {*fired[key]} if it}),
            chips=chips[key],
        )
        for key in dict.fromkeys(key for it in game.rulesets for key in it.triggers)
    )
    return sorted(found, key=lambda it: -it.fired)


def final_counters(game: Game, naming: Named) -> list[FinalCounter]:
    """The shared ones and the ranked ones."""
    found = []
    for it in game.ruleset.counters.values():
        name = naming.counter(it.name)
        if it.shared:
            value = game.triggers.room.value_of(it)
            found.append(FinalCounter(name=name, shared=True, value=value, leaders=[]))
        elif it.ranked:
            held = {sheet.id: sheet.value_of(it) for sheet in game.contenders}
            most = max(held.values(), default=0)
            leaders = [naming.player(who) for who, value in held.items() if value == most > 0]
            found.append(FinalCounter(name=name, shared=False, value=most, leaders=leaders))
    return found
