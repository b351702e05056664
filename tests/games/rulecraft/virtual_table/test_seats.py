"""Which tray a clicked badge goes to at the virtual table."""

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.table.duel_table import duel_table
from hub.games.rulecraft.virtual_table.pieces import natural_tray


def click(hub, table, *players):
    trays = ""
    for player in players:
        trays += natural_tray(
            hub.room[Game], duel_table(hub.room.stations[table.name]).state, player.id
        )
        table.tap(trays[-1], player)
    return trays


def test_team_mates_share_a_tray_before_and_after_the_opponent_sits(hub, ana, bo, wizard, thief):
    hub.patch("teams")
    for team in ([ana.id, wizard.id], [bo.id, thief.id]):
        hub.post("teams", {"members": team})
    table = hub.table()
    assert click(hub, table, ana, wizard, bo, thief, thief) == "aabbb"
    assert table.health["mates"] == {"a": [wizard.id], "b": [thief.id]}


def test_raiders_gather_opposite_the_boss_until_the_raid_is_full(hub, ana, bo, wizard, thief):
    hub.patch("raid-boss")
    table, boss = hub.table(), hub.player("wizard", boss=True)
    assert click(hub, table, boss, ana, bo, wizard, thief) == "abbba"
    assert table.cues == ("pickpocket", "pickpocket")
