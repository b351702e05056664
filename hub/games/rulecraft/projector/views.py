"""What the projector draws in each phase. Call ``scene`` inside ``room.looking()``."""

from collections.abc import Iterator
from itertools import islice

from hub.core.room import Room
from hub.games.rulecraft.duels import page_views
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.patching import views as rules
from hub.games.rulecraft.play import views as play
from hub.games.rulecraft.standings import board, views
from hub.games.rulecraft.standings.name_tags import person
from hub.games.rulecraft.standings.timeline import Adjustment, LoggedDuel
from hub.games.rulecraft.standings.views import ranked
from hub.untyped import Untyped

LATEST_DUELS = 7
LATEST_LEVEL_UPS = 4


def scene(room: Room) -> Untyped:
    game = room[Game]
    match game.phase:
        case "setup":
            return _lobby(game)
        case "running":
            return _board(game) | {"rules": rules.in_force(room)}
        case "frozen":
            return {"patch": rules.patch(game, game.ruleset.number)}
        case "ended":
            return _bell(room)


def _lobby(game: Game) -> Untyped:
    """The newest come first, so that whoever has just joined sees their name."""
    here = [sheet for sheet in reversed(game.players.values()) if not sheet.left]
    return {"people": [_person(game, sheet.id) for sheet in here], "classes": _classes(game)}


def _board(game: Game) -> Untyped:
    latest = (duel for duel in reversed(game.duels) if duel.counts)
    return {
        "classes": _classes(game),
        "teams": _teams(game),
        "box_size": game.ruleset.settings.box_size,
        "duel_count": game.duels_counted,
        "duels": [page_views.duel(game, duel) for duel in islice(latest, LATEST_DUELS)],
        "level_ups": _level_ups(game),
    }


def _bell(room: Room) -> Untyped:
    game, verdict = room[Game], views.verdict(room[Game])
    return {
        "classes": _classes(game),
        "verdict": verdict,
        "champions": {
            klass: [_person(game, who) for who in ids]
            for klass, ids in verdict["champions"].items()
        },
        "unsettled": play.unsettled(room),
    }


def _classes(game: Game) -> list[Untyped]:
    """Only those who can win a title are ranked."""
    return board.classes(game, (sheet for sheet in ranked(game) if sheet.contends))


def _teams(game: Game) -> list[Untyped]:
    """A team duels at its highest level, and is ranked by it."""
    if game.ruleset.team_size == 1:
        return []
    teams: list[Untyped] = []
    for number, ids in game.active_teams.items():
        if members := [_person(game, who) for who in ids if not game.player(who).left]:
            level = max(member["level"] for member in members)
            teams.append({"id": number, "level": level, "members": members})
    return sorted(teams, key=lambda team: -team["level"])


def _level_ups(game: Game) -> list[Untyped]:
    here = ((who, level) for who, level in _levels_held(game) if not game.player(who).left)
    return [_person(game, who) | {"level": level} for who, level in islice(here, LATEST_LEVEL_UPS)]


def _levels_held(game: Game) -> Iterator[tuple[int, int]]:
    """Who reached which level, by a duel or an award, newest first. None since taken away."""
    then = {who: sheet.level for who, sheet in game.players.items()}
    lowest_since = dict(then)
    for entry in reversed(game.timeline):
        steps = {}
        if isinstance(entry, LoggedDuel):
            steps = dict.fromkeys(entry.level_ups, 1)
        elif isinstance(entry, Adjustment):
            steps = {entry.player: entry.levels}
        for who, step in steps.items():
            if step > 0 and then[who] == lowest_since[who]:
                yield who, then[who]
            then[who] -= step
            lowest_since[who] = min(lowest_since[who], then[who])


def _person(game: Game, player_id: int) -> Untyped:
    return person(game, game.character(player_id))
