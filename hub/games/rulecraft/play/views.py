"""Players, duels, standings and tables."""

from dataclasses import asdict

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import SIDES, Loot, Round, Term
from hub.games.rulecraft.rules.verdict import judge
from hub.games.rulecraft.standings.sheet import Sheet
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.untyped import Untyped


def game_status(room: Room) -> Untyped:
    game = room.game
    return {
        "id": room.kit.game_id,
        "phase": game.phase,
        "patch": game.ruleset.number,
        "clock_ms": room.clock.ms,
        "ms_left": room.ms_left,
        "timings": asdict(game.timings),
    }


def player(game: Game, player_id: int) -> Untyped:
    sheet, character = game.player(player_id), game.character(player_id)
    return {
        "id": sheet.id,
        "name": sheet.name,
        "label": sheet.label,
        "class": sheet.klass,
        "level": character.level,
        "wins": sheet.wins,
        "progress": len(sheet.box),
        "stash_estimate": sheet.stash_estimate,
        "moderator": sheet.plays_as_moderator,
        "boss": sheet.is_boss,
        "leader": character.leader,
        "team": character.team,
        "class_changes": sheet.class_changes,
        "left": sheet.left,
    }


def teams(game: Game) -> list[Untyped]:
    return [{"id": number, "members": [*ids]} for number, ids in game.active_teams.items()]


def ranked(game: Game) -> list[Sheet]:
    here = (sheet for sheet in game.players.values() if not sheet.left)
    return sorted(here, key=lambda it: (-it.level, -len(it.box), -it.wins))


def standings(game: Game) -> Untyped:
    return {
        "phase": game.phase,
        "patch": game.ruleset.number,
        "duels": game.duels_counted,
        "players": [
            {"name": sheet.name, "class": sheet.klass, "level": game.characters[sheet.id].level}
            for sheet in game.players.values()
        ],
    }


def duel(logged: LoggedDuel) -> Untyped:
    outcome = logged.outcome
    captains = {side: party[0].id for side, party in outcome.sides.items()}
    return {
        "id": logged.id,
        "a": captains["a"],
        "b": captains["b"],
        "sides": {side: [member.id for member in outcome.sides[side]] for side in SIDES},
        "winner": captains[outcome.winner] if outcome.winner else None,
        "thief": outcome.thief.id if outcome.thief else None,
        "rounds": [_round(played) for played in outcome.rounds],
        "conceded": outcome.conceded,
        "loot": _flat(outcome.loot),
        "shares": [{"player": who, "chips": n} for who, n in outcome.shares.items()],
        "rewards": [{"player": who, "chips": n} for who, n in outcome.rewards.items()],
        "level_ups": [{"player": who, "level": level} for who, level in logged.level_ups.items()],
        "patch": outcome.patch,
        "table": logged.table,
        "clock_ms": logged.clock_ms,
        "void": logged.void,
        "late": logged.late,
        "held": logged.held,
        "flags": [*logged.flags],
        "reviewed": logged.reviewed,
        "version": len(logged.versions),
    }


def _round(played: Round) -> Untyped:
    return {
        "score": dict(played.scores),
        "bid": {side: _flat(play.bid) for side, play in played.plays.items()},
        "hand": {side: _flat(play.hand) for side, play in played.plays.items()},
        "terms": {side: [_flat(term) for term in played.terms[side]] for side in SIDES},
    }


def _flat(numbers: Hand | Loot | Term) -> Untyped:
    """As ``asdict``, whose deep copies were a tenth of the cost of drawing a page."""
    return {name: getattr(numbers, name) for name in numbers.__match_args__}


def held_duels(game: Game) -> list[Untyped]:
    return [duel(logged) for logged in game.disputed if logged.is_waiting]


def unsettled(room: Room) -> int:
    """How many duels could still change the titles: held, or under way at a table or by phone."""
    game = room.game
    at_tables = [it.state.duel for it in room.stations.values() if it.state.duel]
    by_phone = [it for it in game.challenges.open.values() if it.stage != "asked"]
    practice = [it.practice for it in at_tables] + [it.practice for it in by_phone]
    return practice.count(False) + sum(duel.is_waiting for duel in game.disputed)


def verdict(game: Game) -> Untyped:
    result = judge(game.players.values(), game.ruleset.classes)
    return {
        "champions": {name: it.champions for name, it in result.classes.items()},
        "moderators_win": result.moderators_win,
        "top_levels": {name: it.top_level for name, it in result.classes.items()},
        "level_gap": result.level_gap,
        "class_sizes": {name: it.players for name, it in result.classes.items()},
        "fair_share": {"min": result.fair_share.start, "max": result.fair_share.stop - 1},
    }


def table(room: Room, floor: Floor, name: str) -> Untyped:
    state, link = room.stations[name].state, floor.links[name]
    job = room.stations[name].job
    return {
        "name": name,
        "online": link.online,
        "stage": state.stage,
        "job": job.label if job else None,
        "seats": {side: tray.player for side, tray in state.trays.items()},
        "mates": {side: [*tray.mates] for side, tray in state.trays.items()},
        "patch_shown": link.patch_shown,
        "lights": {side: it.model_dump() for side, it in floor.showing(name).items()},
        "readers": dict(link.readers),
        "bad_messages": link.bad_messages,
        "last_fault": link.last_fault,
        "unknown_tags": [uid for uid in state.unknown_tags if uid not in room.kit.tags],
    }


def tables(room: Room, floor: Floor) -> list[Untyped]:
    return [table(room, floor, name) for name in room.tables]


def alerts(game: Game) -> list[Untyped]:
    return [{"id": alert_id, "text": text} for alert_id, text in game.alerts.items()]
