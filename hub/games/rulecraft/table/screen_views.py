"""What a table's screen draws. Call these inside ``room.looking()``.

Like the lights, nothing here reads a tray's chips before the reveal.
"""

from dataclasses import asdict

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.core.tables.lighting import showing
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.duels import page_views
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Party, Round
from hub.games.rulecraft.standings.name_tags import person, seated
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.table.state import Duel, TableState, Tray
from hub.games.rulecraft.table.table import matchup_of
from hub.untyped import Untyped


def tables(room: Room, floor: Floor) -> list[Untyped]:
    return [
        {
            "name": name,
            "online": floor.links[name].online,
            "taken": duel_table(station).state.is_taken or station.job is not None,
        }
        for name, station in room.tables.items()
    ]


def scene(room: Room, floor: Floor, name: str) -> Untyped:
    game, station = room[Game], room.stations[name]
    state, lights = duel_table(station).state, showing(room, name, floor.links[name])
    arrivals = {side: _arrival(game, state.trays[side]) for side in SIDES}
    busy = station.job or state.is_taken or any(arrivals.values())
    last = None if busy else _last_duel(game, state, name)
    if state.duel:
        parties, revealed = state.duel.sides, _revealed(game, state, state.duel)
    elif last:
        parties, revealed = last.outcome.sides, last.outcome.rounds[-1]
    else:
        parties, revealed = {side: _waiting(game, state, side) for side in SIDES}, None
    return {
        "online": floor.links[name].online,
        "stage": state.stage,
        "job": station.job and station.job.label,
        "duel": state.duel and _under_way(game, state, state.duel),
        "result": last and page_views.duel(game, last),
        "trays": {
            side: {
                "members": [person(game, member) for member in parties[side]],
                "light": lights[side].model_dump(include={"cue", "color", "motion"}),
                "arrival": arrivals[side],
                "shown": revealed and _arithmetic(revealed, side),
            }
            for side in SIDES
        },
    }


def _waiting(game: Game, state: TableState, side: Side) -> Party:
    tray = state.trays[side]
    return tuple(game.character(who) for who in (tray.player, *tray.mates) if who)


def _arrival(game: Game, tray: Tray) -> Untyped | None:
    """A check-in, with the starter bag so far, or the player that it has just made."""
    if tray.newcomer:
        return {"bag": asdict(tray.newcomer.chips)}
    if tray.flash == "welcome" and tray.welcomed in game.players and not tray.player:
        return {"player": seated(game, tray.welcomed)}
    return None


def _last_duel(game: Game, state: TableState, name: str) -> LoggedDuel | None:
    """It outlasts its lights, for slow readers, until somebody sits down."""
    if state.result is None:
        return None
    if state.result.duel:
        return game.duel(state.result.duel)
    return LoggedDuel(0, state.result.outcome, 0, name, late=False, held=None, flags=[])


def _revealed(game: Game, state: TableState, duel: Duel) -> Round | None:
    """After a tie this is the tied round: the new bids are as secret as the first."""
    matchup = matchup_of(duel, game)
    if state.stage == "illusion":
        return matchup.score({side: state.trays[side].play for side in SIDES}, bool(duel.ties))
    return matchup.score(duel.ties[-1], len(duel.ties) > 1) if duel.ties else None


def _under_way(game: Game, state: TableState, duel: Duel) -> Untyped:
    matchup = matchup_of(duel, game)
    settings = matchup.ruleset.settings
    return {
        "practice": duel.practice,
        "max_bid": settings.max_bid,
        "any_color": settings.illusion_any_color,
        "allowance": {side: matchup.illusion_allowance(side) for side in SIDES},
        "conceding": [side for side in SIDES if state.trays[side].conceding],
        "pool": len(duel.pool),
        "thief": duel.thief and person(game, duel.thief),
    }


def _arithmetic(played: Round, side: Side) -> Untyped:
    return {
        "hand": asdict(played.plays[side].hand),
        "terms": [asdict(term) for term in played.terms[side]],
        "score": played.scores[side],
    }
