"""The games that are kept."""

from hub.core.log import archive
from hub.core.room import Room
from hub.view import View


class ListedGame(View):
    """`title` is null until the game is archived."""

    number: int
    title: str | None
    players: int
    duels: int
    archived: bool


def games(room: Room) -> list[ListedGame]:
    """Oldest first. The last is the room's own."""
    return [
        ListedGame(
            number=it.number,
            title=it.title,
            players=it.players,
            duels=it.duels,
            archived=it.number != room.game_number,
        )
        for it in archive.listed(room)
    ]
