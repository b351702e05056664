"""Teams, and what the desk owes."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.standings.sheet import Sheet
from hub.untyped import Untyped
from hub.words import count


def teams(game: Game) -> list[Untyped]:
    return [{"id": number, "members": [*ids]} for number, ids in game.active_teams.items()]


def owed(game: Game) -> list[Untyped]:
    """The desk's queue. Nobody waits for a player who has left."""
    return [
        {"player": sheet.id, "chips": sheet.chips_owed, "stickers": sheet.stickers_owed}
        for sheet in game.players.values()
        if any(debt_of(sheet)) and not sheet.left
    ]


def things(chips: int, stickers: int) -> str:
    """Those of which there are more than none: "2 chips and 1 sticker"."""
    numbers = {"chip": chips, "sticker": stickers}
    return " and ".join(count(number, noun) for noun, number in numbers.items() if number > 0)


def debt_of(sheet: Sheet) -> tuple[int, int]:
    return sheet.chips_owed, sheet.stickers_owed
