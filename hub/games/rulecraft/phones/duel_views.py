"""A duel by phone, as one player may see it. Call these inside ``room.looking()``."""

from dataclasses import asdict

from hub.core.kit.colors import COLORS
from hub.core.tables.sides import OTHER, SIDES, Side
from hub.games.rulecraft.duels import page_views
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import offers, rounds
from hub.games.rulecraft.phones.challenges import Challenge
from hub.games.rulecraft.rules.chips import NO_CHIPS, Hand
from hub.games.rulecraft.rules.duel import Outcome, Play
from hub.games.rulecraft.standings.name_tags import person
from hub.games.rulecraft.standings.timeline import LoggedDuel
from hub.untyped import Untyped


def duel_for(game: Game, duel: Challenge, viewer: int) -> Untyped:
    """The only way out of the hub for a bid by phone. Until the reveal, only its maker gets it."""
    mine = duel.side_led_by(viewer)
    view: Untyped = {
        "id": duel.id,
        "stage": duel.stage,
        "round": duel.round,
        "mine": mine,
        "theirs": mine and OTHER[mine],
        "practice": duel.practice,
        "thief": duel.thief and person(game, duel.thief),
        "sides": {side: _side(game, duel, side) for side in SIDES},
    }
    if duel.stage == "asked":
        return view | {"may_refuse": offers.may_refuse(game, duel)}
    if duel.ties:
        tied = offers.matchup_of(duel, game).score(duel.ties[-1], len(duel.ties) > 1)
        view["tied_at"] = tied.scores["a"]
    if duel.stage == "illusion":
        return view | _revealed(game, duel, mine)
    if mine in duel.plays:
        view["my_bid"] = asdict(duel.plays[mine].bid)
    elif mine:
        view["most"] = rounds.largest_bid(game, duel, mine)
    return view


def _side(game: Game, duel: Challenge, side: Side) -> Untyped:
    party = duel.sides.get(side) or (game.character(duel.captains[side]),)
    return {
        "party": [person(game, member) for member in party],
        "has_bid": side in duel.plays,
        "conceding": side in duel.conceding,
        "pooled": asdict(duel.pooled(side)),
    }


def _revealed(game: Game, duel: Challenge, mine: Side | None) -> Untyped:
    played = offers.matchup_of(duel, game).score(duel.plays, bool(duel.ties))
    conjurers = rounds.conjurers(game, duel)
    return {
        "hands": {side: asdict(duel.plays[side].hand) for side in SIDES},
        "terms": {side: [asdict(term) for term in played.terms[side]] for side in SIDES},
        "scores": played.scores,
        "leader": played.winner,
        "conjurers": conjurers,
        "spells": _spells(game, duel, mine) if mine in conjurers else [],
    }


def _spells(game: Game, duel: Challenge, side: Side) -> list[Untyped]:
    """Each way to add or take back one chip. Those not allowed are listed, to keep their place."""
    any_color = game.rulesets[duel.patch].settings.illusion_any_color
    spells = []
    for color in COLORS if any_color else COLORS[1:2]:
        for step in (-1, 1):
            illusion = duel.plays[side].illusion + Hand(**{color: step})
            allowed = not rounds.illusion_fault(game, duel, side, illusion)
            spells.append(
                {"color": color, "step": step, "illusion": asdict(illusion), "allowed": allowed}
            )
    return spells


def result_for(game: Game, result: int | Outcome, viewer: int) -> Untyped:
    """As the duel now stands, since a moderator may have amended it."""
    if isinstance(result, Outcome):
        logged = LoggedDuel(
            0, result, 0, table=None, late=False, held=None, flags=[], by_phone=True
        )
    else:
        logged = game.duel(result)
    outcome = logged.outcome
    stakes = {side: _staked([it.plays[side] for it in outcome.rounds]) for side in SIDES}
    pool = stakes["a"] + stakes["b"] + (Hand(blue=1) if outcome.thief else NO_CHIPS)
    mine = next((side for side in SIDES if viewer in [it.id for it in outcome.sides[side]]), None)
    return {
        "duel": page_views.duel(game, logged) | {"table": "by phone"},
        "mine": mine,
        "is_thief": bool(outcome.thief and outcome.thief.id == viewer),
        "level_up": logged.level_ups.get(viewer),
        "stakes": {side: asdict(stake) for side, stake in stakes.items()},
        "pool": pool.size,
        "gain": outcome.gains.get(viewer, 0),
    }


def _staked(plays: list[Play]) -> Hand:
    return sum((play.hand for play in plays), NO_CHIPS)
