"""A player's use of a rule, whether from their phone or at the desk."""

from hub.core.room import Room
from hub.errors import NotFound, NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.triggers import commands, dice
from hub.words import _


def duelling(room: Room) -> set[int]:
    """Everyone who is in a duel, by phone or at a table."""
    by_phone = {who for who, it in room[Game].challenges.engaged.items() if it.stage != "asked"}
    at_tables = (duel for it in room.stations.values() if (duel := duel_table(it).state.duel))
    members = (it for duel in at_tables for it in (*duel.sides["a"], *duel.sides["b"], duel.thief))
    return by_phone | {it.id for it in members if it}


def use(room: Room, player: int, rule: str, on: int | None) -> None:
    """Call inside ``changing()``."""
    game = room[Game]
    name = game.player(player, NotFound).label
    if player in duelling(room):
        raise NotNow("player_in_duel", _("%(name)s is in a duel; finish that first.", name=name))
    room.record(commands.use(game, room.clock.ms, player, rule, on, dice.fresh))
