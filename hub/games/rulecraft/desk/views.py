"""Teams, and what the desk owes."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.sheet import Sheet
from hub.view import View
from hub.words import listed, ngettext


class Team(View):
    id: int
    members: list[int]
    name: str | None


class Owed(View):
    """Negative numbers are to be taken back."""

    player: int
    chips: int
    stickers: int


def teams(game: Game) -> list[Team]:
    return [
        Team(id=number, members=[*ids], name=game.team_names.get(number))
        for number, ids in game.active_teams.items()
    ]


def owed(game: Game) -> list[Owed]:
    """The desk's queue. Nobody waits for a player who has left."""
    return [
        Owed(player=sheet.id, chips=sheet.chips_owed, stickers=sheet.stickers_owed)
        for sheet in game.players.values()
        if any(debt_of(sheet)) and not sheet.left
    ]


def things(chips: int, stickers: int) -> str:
    """Those of which there are more than none: "2 chips and 1 sticker"."""
    some = []
    if chips > 0:
        some.append(ngettext("%(num)s chip", "%(num)s chips", chips))
    if stickers > 0:
        some.append(ngettext("%(num)s sticker", "%(num)s stickers", stickers))
    return listed(some)


def debt_of(sheet: Sheet) -> tuple[int, int]:
    return sheet.chips_owed, sheet.stickers_owed
