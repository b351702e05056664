"""What the whole room is shown of counters and triggers."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.caused import Announcement
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.games.rulecraft.triggers import reports
from hub.view import View
from hub.words import natural_order

RANKED = 20
ANNOUNCED_FOR_MS = 40_000
ANNOUNCED_AT_ONCE = 5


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


class Cry(View):
    """One announcement, with all for whom it was made at once. The room's own has no names."""

    text: str
    names: list[str]
    others: int


def announcements(game: Game, clock_ms: int) -> list[Cry]:
    """The latest, oldest first, so that a new one moves none that is being read."""
    since = clock_ms - ANNOUNCED_FOR_MS
    duels = takewhile(lambda it: it.clock_ms > since, reversed(game.duels))
    outside = takewhile(lambda it: it[0] > since, reversed(game.triggers.history))
    made = [(it.clock_ms, it.outcome.caused.announcements) for it in duels if it.counts]
    made += [(at, it.caused.announcements) for at, it in outside]
    latest = sorted((it for it in reversed(made) if it[1]), key=lambda it: it[0])
    cries = [cry for _, its in latest[-ANNOUNCED_AT_ONCE:] for cry in cries_of(game, its)]
    return cries[-ANNOUNCED_AT_ONCE:]


def announced_by_the_patch(game: Game) -> list[Cry]:
    """These stay for the whole freeze, which may outlast them."""
    since = game.published_ms[game.news_from]
    fresh = [*takewhile(lambda it: it[0] >= since, reversed(game.triggers.history))]
    published = (it for _, it in reversed(fresh) if it.moment == "publish")
    return [cry for it in published for cry in cries_of(game, it.caused.announcements)]


def cries_of(game: Game, made: tuple[Announcement, ...]) -> Iterator[Cry]:
    players: dict[str, list[int | None]] = defaultdict(list)
    for it in made:
        players[it.text].append(it.player)
    for text, ids in players.items():
        everyone = [it for it in dict.fromkeys(ids) if it]
        named = everyone if len(everyone) <= reports.MOST_NAMED else everyone[:1]
        names = [reports.name_of(game, it) for it in named]
        yield Cry(text=text, names=names, others=len(everyone) - len(named))
