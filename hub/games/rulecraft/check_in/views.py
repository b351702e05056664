"""Everyone in a game, checked in or expected, with their badges. For moderators only."""

from hub.core.kit.state import Kit
from hub.core.room import Room
from hub.games.rulecraft.play import views as play
from hub.untyped import Untyped


def person(room: Room, player_id: int) -> Untyped:
    """Someone expected has a player's fields, with no class."""
    game = room.game
    if player_id in game.expected:
        name = game.expected[player_id]
        view = _NOT_CHECKED_IN | {"id": player_id, "name": name, "label": name}
    else:
        sheet = game.player(player_id)
        view = play.player(game, sheet.id) | {"unnamed": sheet.unnamed, "phone": sheet.has_phone}
    badges = [
        {"uid": uid, "number": room.kit.numbers.get(uid)} for uid in game.badges_of(player_id)
    ]
    return view | {"badges": badges}


def everyone(room: Room) -> list[Untyped]:
    return [person(room, who) for who in sorted([*room.game.players, *room.game.expected])]


def numbered_badges(kit: Kit) -> dict[int, str]:
    """Each badge's UID by its number. A tag keeps its number when it stops being a badge."""
    return {kit.numbers[uid]: uid for uid, tag in kit.tags.items() if tag.kind == "badge"}


def spare_badges(room: Room) -> list[int]:
    badges = numbered_badges(room.kit)
    return sorted(number for number, uid in badges.items() if uid not in room.game.badges)


_NOT_CHECKED_IN: Untyped = {
    "class": None,
    "level": 1,
    "team": None,
    **dict.fromkeys(("wins", "progress", "stash_estimate", "class_changes"), 0),
    **dict.fromkeys(("moderator", "boss", "leader", "left", "unnamed", "phone"), False),
}
