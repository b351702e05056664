"""What the projector draws in each phase. Call ``scene`` inside ``room.looking()``."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import assert_never

from hub.core.room import Room
from hub.games.rulecraft.announcements.views import ShownAnnouncement, announced_by_the_patch
from hub.games.rulecraft.duels.page_views import DuelCard, duel
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching.views import News, RulesInForce, in_force, news
from hub.games.rulecraft.play.views import unsettled
from hub.games.rulecraft.rules.caused import Impact
from hub.games.rulecraft.standings.board import ClassRanks, classes
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.games.rulecraft.standings.timeline import Adjustment, Affected, LoggedDuel
from hub.games.rulecraft.standings.views import Verdict, champions, ranked, verdict
from hub.games.rulecraft.triggers import room_views
from hub.games.rulecraft.triggers.purse_views import Count, counts
from hub.view import View

LATEST_DUELS = 7
LATEST_LEVEL_UPS = 4


class Lobby(View):
    """The newest people come first, so that whoever has just joined sees their name."""

    people: list[NameTag]
    classes: list[ClassRanks]


class TeamRank(View):
    """A team duels at its highest level, and is ranked by it."""

    id: int
    name: str | None
    level: int
    members: list[NameTag]


class InPlay(View):
    """Each of ``level_ups`` has the level that was reached then."""

    classes: list[ClassRanks]
    teams: list[TeamRank]
    box_size: int
    duel_count: int
    duels: list[DuelCard]
    level_ups: list[NameTag]
    rules: RulesInForce
    shared: list[Count]
    guilds: list[room_views.Guild]
    leaderboards: list[room_views.Leaderboard]


class Freeze(View):
    patch: News
    announced: list[ShownAnnouncement]


class Pause(View):
    pass


class Ending(View):
    classes: list[ClassRanks]
    verdict: Verdict
    champions: dict[str, list[str]]
    unsettled: int


def scene(room: Room) -> Lobby | InPlay | Freeze | Pause | Ending:
    game = room[Game]
    match game.phase:
        case "setup":
            here = [sheet for sheet in reversed(game.players.values()) if not sheet.left]
            return Lobby(people=[_person(game, it.id) for it in here], classes=_classes(game))
        case "running":
            latest = (it for it in reversed(game.duels) if it.counts)
            return InPlay(
                classes=_classes(game),
                teams=_teams(game),
                box_size=game.ruleset.settings.box_size,
                duel_count=game.duels_counted,
                duels=[duel(game, it) for it in islice(latest, LATEST_DUELS)],
                level_ups=_level_ups(game),
                rules=in_force(room),
                shared=counts(game.ruleset, game.triggers.room, shared=True),
                guilds=room_views.guilds(game),
                leaderboards=room_views.leaderboards(game),
            )
        case "frozen" if not game.progress.patched:
            return Pause()
        case "frozen":
            return Freeze(patch=news(game, room.clock.ms), announced=announced_by_the_patch(game))
        case "ended":
            result = verdict(game)
            return Ending(
                classes=_classes(game),
                verdict=result,
                champions=champions(game, result),
                unsettled=unsettled(room),
            )
        case _:
            assert_never(game.phase)


def _classes(game: Game) -> list[ClassRanks]:
    """Only those who can win a title are ranked."""
    return classes(game, (sheet for sheet in ranked(game) if sheet.contends))


def _teams(game: Game) -> list[TeamRank]:
    if game.ruleset.side_size == 1:
        return []
    teams = [
        TeamRank(
            id=number,
            name=game.team_names.get(number),
            level=max(it.level for it in members),
            members=members,
        )
        for number, ids in game.active_teams.items()
        if (members := [_person(game, who) for who in ids if not game.player(who).left])
    ]
    return sorted(teams, key=lambda team: -team.level)


def _level_ups(game: Game) -> list[NameTag]:
    here = ((who, level) for who, level in _levels_held(game) if not game.player(who).left)
    latest = islice(here, LATEST_LEVEL_UPS)
    return [replace(_person(game, who), level=level) for who, level in latest]


def _levels_held(game: Game) -> Iterator[tuple[int, int]]:
    """Who reached which level, by a duel, a rule or an award, newest first. None since taken
    away.
    """
    then = {who: sheet.level for who, sheet in game.players.items()}
    lowest_since = dict(then)
    for entry in reversed(game.timeline):
        steps: dict[int, int] = {}
        if isinstance(entry, LoggedDuel):
            steps = _levels_given(entry.outcome.caused.impacts) if entry.counts else {}
            steps |= {who: max(1, steps.get(who, 0)) for who in entry.level_ups}
            then |= entry.level_ups  # A box that a rule filled since is in no step.
        elif isinstance(entry, Affected):
            steps = _levels_given(entry.impacts)
        elif isinstance(entry, Adjustment):
            steps = {entry.player: entry.levels}
        for who, step in steps.items():
            if who not in lowest_since:  # Removed since.
                continue
            if step > 0 and then[who] <= lowest_since[who]:
                yield who, then[who]
            then[who] -= step
            lowest_since[who] = min(lowest_since[who], then[who])


def _levels_given(impacts: tuple[Impact, ...]) -> dict[int, int]:
    given: dict[int, int] = {}
    for it in impacts:
        if it.to == "level" and it.player:
            given[it.player] = given.get(it.player, 0) + it.amount
    return given


def _person(game: Game, player_id: int) -> NameTag:
    return person(game, game.character(player_id))
