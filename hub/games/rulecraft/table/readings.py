"""Sorts the tags of one reading into badges, chips, items, referee tags and strangers."""

from collections.abc import Sequence

from hub.core.tables.sides import Side
from hub.games.rulecraft.standings.timeline import Conditions
from hub.games.rulecraft.table import badges, bids, items, timers
from hub.games.rulecraft.table.table import Table

REMEMBERED_UNKNOWN_TAGS = 8


def read(
    table: Table,
    t_ms: int,
    side: Side,
    uids: Sequence[str],
    *,
    flat: bool,
    conditions: Conditions,
    late: bool = False,
    tapped: bool = False,
) -> None:
    """Apply a reading: what passed a slot tray, or all that is on a ``flat`` one.

    ``conditions`` is the game as the players at this table knew it.
    """
    state = table.state
    if late and state.duel:
        state.duel.late = True
    timers.advance(table, t_ms)
    state.reading_at = state.now

    tray = state.trays[side]
    if uids:
        tray.is_tapped, tray.tapped_at = tapped, state.now if tapped else None
    seen = list(dict.fromkeys(uids))
    arrived = [uid for uid in seen if uid not in tray.present] if flat else seen
    departed = [uid for uid in tray.present if uid not in seen] if flat else []

    # Taps go first, so that chips which arrive with a badge join its bid.
    chips, things = {}, {}
    for uid in arrived:
        tag = table.kit.tags.get(uid)
        if tag is None:
            _unknown_tag(table, side, uid)
        elif tag.color:
            chips[uid] = tag.color
        elif tag.item:
            things[uid] = tag.item
        elif tag.kind == "referee":
            badges.referee(table, side)
        else:
            badges.tap(table, side, uid, conditions, late)

    if flat:
        tray.present = seen
        tray.leftovers = [uid for uid in tray.leftovers if uid in seen]
        bids.lie_on_tray(table, side, chips, departed)
    elif chips:
        bids.pass_reader(table, side, chips)
    if flat or things:
        items.read(table, side, things, flat)


def _unknown_tag(table: Table, side: Side, uid: str) -> None:
    state = table.state
    state.flash("fault", side)
    if uid not in state.unknown_tags:
        state.unknown_tags = [*state.unknown_tags, uid][-REMEMBERED_UNKNOWN_TAGS:]
    if state.is_taken and not state.trays[side].newcomer:
        state.saw_unknown_tag = True
