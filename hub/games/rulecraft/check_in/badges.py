"""Handing a badge to someone, whether at the desk or by a roster."""

from hub.core.kit.commands import enrol
from hub.core.kit.tags import Tag
from hub.core.languages.stand_ins import named_after
from hub.core.people.commands import give_badge
from hub.core.room import Room
from hub.games.rulecraft.check_in.commands import name_after_badge
from hub.games.rulecraft.game import Game


def give(
    room: Room, player_id: int, uid: str, number: int | None = None, after: object = None
) -> None:
    """Call inside ``changing()``. A new tag is enrolled, and a stand-in name follows the badge.

    A refusal calls the badge by its ``number``, if that is how it was asked for. ``after`` is an
    event to record first, but only once nothing can be refused.
    """
    game, enrolled = room[Game], enrol(room.kit, [Tag(uid, "badge")])
    given = give_badge(game.people, player_id, uid, number)
    if after:
        room.record(after)
    room.record(given)
    if enrolled.tags:
        room.record(enrolled)
    if player_id in game.players and game.players[player_id].person.unnamed:
        room.record(name_after_badge(game, player_id, named_after(room.kit, uid)))
