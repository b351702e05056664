"""Everyone in a game, checked in or expected, with their badges. For moderators only."""

from hub.core.room import Room
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.views import player
from hub.untyped import Untyped


def person(room: Room, player_id: int) -> Untyped:
    """Someone expected has a player's fields, with no class."""
    game = room[Game]
    if player_id in game.people.expected:
        name = game.people.expected[player_id]
        view = _NOT_CHECKED_IN | {"id": player_id, "name": name, "label": name}
    else:
        sheet = game.player(player_id)
        view = player(game, sheet.id) | {
            "unnamed": sheet.person.unnamed,
            "phone": sheet.person.has_phone,
        }
    badges = [
        {"uid": uid, "number": room.kit.numbers.get(uid)}
        for uid in game.people.badges_of(player_id)
    ]
    return view | {"badges": badges}


def everyone(room: Room) -> list[Untyped]:
    return [person(room, who) for who in sorted([*room[Game].players, *room.people.expected])]


_NOT_CHECKED_IN: Untyped = {
    "class": None,
    "level": 1,
    "team": None,
    **dict.fromkeys(("wins", "progress", "stash_estimate", "class_changes"), 0),
    **dict.fromkeys(("moderator", "boss", "leader", "left", "unnamed", "phone"), False),
}
