"""Recorded duels."""

from hub.core.tables.sides import SIDES
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.rules.duel import Loot, Round, Term
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.untyped import Untyped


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
