"""Folding the desk's events into a game."""

from typing import TYPE_CHECKING, assert_never

from hub.games.rulecraft.desk.events import (
    Awarded,
    ChipsTraded,
    ClassChanged,
    DeskEvent,
    Refilled,
    RewardsHandedOver,
    TeamDisbanded,
    TeamFormed,
    TeamJoined,
    TeamLeft,
)
from hub.games.rulecraft.standings.timeline import (
    Adjustment,
    ClassTaken,
)

if TYPE_CHECKING:
    from hub.games.rulecraft.game import Game


def fold_desk(game: "Game", event: DeskEvent, clock_ms: int) -> None:
    match event:
        case RewardsHandedOver(player_id, chips, stickers):
            game.players[player_id].chips_handed += chips
            game.players[player_id].stickers_handed += stickers
        case ClassChanged(player_id, klass, free):
            game.players[player_id].class_changes += 1
            game.players[player_id].free_class_changes += free
            game.enter(ClassTaken(clock_ms, player_id, klass))
        case Refilled(player_id, chips, correction):
            game.enter(Adjustment(clock_ms, player_id, chips + correction, leaves=chips))
            game.self_service.refilled(event, game.players[player_id], clock_ms)
        case ChipsTraded(a, b, a_gives, b_gives, gift):
            game.enter(Adjustment(clock_ms, a, b_gives - a_gives, gift=gift))
            game.enter(Adjustment(clock_ms, b, a_gives - b_gives, gift=gift))
        case Awarded(player_id, chips, levels, _, key, gift):
            game.enter(Adjustment(clock_ms, player_id, chips, levels, gift))
            if key:
                game.award_keys.add(key)
        case TeamFormed(team_id, members, team_name):
            if team_name:
                game.team_names[team_id] = team_name
            game.teams[team_id] = members
            _set_team(game, members, team_id)
        case TeamJoined(team_id, player_id):
            game.teams[team_id] += (player_id,)
            _set_team(game, (player_id,), team_id)
        case TeamLeft(team_id, player_id):
            game.teams[team_id] = (*(it for it in game.teams[team_id] if it != player_id),)
            _set_team(game, (player_id,), None)
            game.self_service.tell(game.teams[team_id], event, clock_ms)
        case TeamDisbanded(team_id):
            game.self_service.tell(game.teams[team_id], event, clock_ms)
            _set_team(game, game.teams[team_id], None)
        case _:
            assert_never(event)


def _set_team(game: "Game", members: tuple[int, ...], team_id: int | None) -> None:
    game.forget_characters()
    for member in members:
        game.players[member].team = team_id
