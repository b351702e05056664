"""The duels under way, as a moderator may see them. Moderators play, so no bid is read here."""

from typing import Literal

from hub.core.room import Room
from hub.core.tables.sides import SIDES, Side
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.duel import Party
from hub.games.rulecraft.rules.live_ruling import LiveRuling
from hub.games.rulecraft.table.duel_table import duel_table
from hub.view import View


class LiveDuel(View):
    """`number` counts the duels of its `table`, or with none the challenges by phone. `ruling` is
    what stands on this round, and `version` counts the duel's rulings.
    """

    table: str | None
    number: int
    round: int
    stage: Literal["bidding", "illusion", "tie"]
    sides: dict[Side, list[int]]
    practice: bool
    ruling: LiveRuling
    version: int


def live_duels(room: Room) -> list[LiveDuel]:
    states = {name: duel_table(station).state for name, station in room.tables.items()}
    at_tables = [
        (name, it.duel.number, it.stage, it.duel) for name, it in states.items() if it.duel
    ]
    by_phone = [
        (None, it.id, it.stage, it)
        for it in room[Game].challenges.open.values()
        if it.stage not in ("asked", "picking")
    ]
    return [
        LiveDuel(
            table=table,
            number=number,
            round=len(duel.ties) + 1,
            stage="illusion" if stage == "illusion" else "tie" if duel.ties else "bidding",
            sides={side: _ids(duel.sides[side]) for side in SIDES},
            practice=duel.practice,
            ruling=duel.ruling,
            version=duel.rulings,
        )
        for its in (at_tables, by_phone)
        for table, number, stage, duel in its
    ]


def _ids(party: Party) -> list[int]:
    return [it.id for it in party]
