"""A player's use of a rule, whether from their phone or at the desk."""

from hub.core.room import Room
from hub.errors import NotFound, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.triggers import commands, dice
from hub.words import _


def is_duelling(room: Room, player: int) -> bool:
    by_phone = room[Game].challenges.engaged.get(player)
    at_tables = (duel for it in room.stations.values() if (duel := duel_table(it).state.duel))
    return bool(by_phone and by_phone.stage != "asked") or any(
        member and member.id == player
        for duel in at_tables
        for member in (*duel.sides["a"], *duel.sides["b"], duel.thief)
    )


def use(room: Room, player: int, rule: str, on: int | None) -> None:
    """Call inside ``changing()``."""
    game = room[Game]
    name = game.player(player, NotFound).label
    if is_duelling(room, player):
        raise NotNow("player_in_duel", _("%(name)s is in a duel; finish that first.", name=name))
    room.record(commands.use(game, room.clock.ms, player, rule, on, dice.fresh))
