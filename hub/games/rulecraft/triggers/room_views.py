"""What the whole room is shown of counters and triggers."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.view import View
from hub.words import natural_order

RANKED = 20


class Holder(NameTag):
    value: int


class Leaderboard(View):
    counter: str
    holders: list[Holder]


def leaderboards(game: Game) -> list[Leaderboard]:
    """For each ranked counter, those with most of it. As for a title, no moderator is ranked."""
    boards = []
    for counter in game.ruleset.counters.values():
        if counter.ranked:
            held = [(value, it) for it in game.contenders if (value := it.value_of(counter))]
            held.sort(key=lambda it: (-it[0], natural_order(it[1].label)))
            holders = [
                Holder(**vars(person(game, game.character(it.id))), value=value)
                for value, it in held[:RANKED]
            ]
            boards.append(Leaderboard(counter=counter.name, holders=holders))
    return boards


class Guild(View):
    """One with no name goes by its ``founder``."""

    id: int
    name: str | None
    founder: str
    wins: int


def guilds(game: Game) -> list[Guild]:
    """By the wins of their members who are in the room, as a rule reads ``team-wins``."""
    found = [
        Guild(
            id=number,
            name=game.team_names.get(number),
            founder=members[0].label,
            wins=sum(it.wins for it in members),
        )
        for number, ids in (game.active_teams if game.ruleset.has_guilds else {}).items()
        if (members := [it for it in map(game.player, ids) if not it.left])
    ]
    return sorted(found, key=lambda it: -it.wins)
