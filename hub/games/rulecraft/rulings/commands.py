"""Ruling on a duel under way. Call ``rule`` inside ``changing()``, and relight afterwards."""

from hub.core.room import Room
from hub.core.tables.floor import Floor
from hub.core.tables.labels import table_label
from hub.core.tables.loans import loan_of
from hub.errors import Invalid, NotNow, require_unchanged
from hub.games.rulecraft.phones.umpire import Umpire
from hub.games.rulecraft.rules.live_ruling import MAX_RULING, NO_RULING, LiveRuling
from hub.games.rulecraft.rulings.events import RulingMade
from hub.games.rulecraft.rulings.views import LiveDuel, live_duels
from hub.games.rulecraft.table import rounds
from hub.games.rulecraft.table.duel_table import duel_table
from hub.words import _


def as_seen(
    room: Room, table: str | None, number: int, round_: int, version: int | None
) -> LiveDuel:
    """The duel that a moderator names, if it has not moved on."""
    duel = next((it for it in live_duels(room) if (it.table, it.number) == (table, number)), None)
    if duel is None:
        sentence = _("That duel is no longer under way; if it was finished, rule on its result.")
        raise NotNow("duel_not_under_way", sentence)
    require_unchanged(
        round_,
        duel.round,
        lambda: _("That duel is in round %(round)s now; look again.", round=duel.round),
    )
    require_unchanged(
        version,
        duel.version,
        lambda: _("Somebody has ruled on that duel meanwhile; look again."),
    )
    return duel


def rule(room: Room, floor: Floor, duel: LiveDuel, ruling: LiveRuling | None) -> None:
    """None withdraws the rulings on this round."""
    _require_sensible(duel, ruling)
    if duel.table and (
        not floor.links[duel.table].online or room.stations[duel.table].home.cut_off
    ):
        sentence = _(
            "Table %(name)s is offline, so its duel may be over; amend it once it arrives.",
            name=table_label(duel.table),
        )
        raise NotNow("table_offline", sentence)
    sides = {side: (*ids,) for side, ids in duel.sides.items()}
    room.record(RulingMade(duel.table, duel.number, duel.round, sides, ruling))
    if duel.table:
        table = duel_table(room.stations[duel.table]).at_work(loan_of(room, duel.table))
        rounds.rule(table, ruling)
        room.save_station(duel.table)
    else:
        room[Umpire].follow(duel.number)


def _require_sensible(duel: LiveDuel, ruling: LiveRuling | None) -> None:
    if ruling is None:
        if duel.ruling == NO_RULING:
            sentence = _("No ruling stands on this round; nothing needs doing.")
            raise NotNow("no_ruling", sentence)
        return
    if bool(ruling.a or ruling.b) == bool(ruling.declared):
        sentence = _("A ruling either adds to a score or names the winner; give one of the two.")
        raise Invalid("ruling_unclear", sentence)
    total = duel.ruling.plus(ruling)
    if max(abs(total.a), abs(total.b)) > MAX_RULING:
        sentence = _(
            "Rulings may change a score by %(most)s at most; name the winner instead.",
            most=MAX_RULING,
        )
        raise Invalid("ruling_too_large", sentence)
