"""What an item's tag means: part of a hidden bid, or one too late.

Nothing here asks who owns what, since an answer would show. That waits until the round is judged.
"""

from hub.core.tables.sides import OTHER, Side
from hub.games.rulecraft.table.phrases import ITEM_AFTER_RESULT
from hub.games.rulecraft.table.state import TableState
from hub.games.rulecraft.table.table import Table


def read(table: Table, side: Side, arrived: dict[str, str], flat: bool) -> None:
    """``arrived`` has each item's name by its UID."""
    state, tray = table.state, table.state.trays[side]
    if tray.newcomer:
        return
    if state.stage == "result":
        if state.result and arrived.keys() - set(state.result.items):
            table.flag_result(ITEM_AFTER_RESULT())
    elif state.stage == "illusion":
        # Lifting one takes nothing back, either: the other side has seen it.
        if late := _unclaimed(state, side, arrived).keys() - tray.items.keys():
            tray.late_items |= {uid: arrived[uid] for uid in sorted(late)}
            state.flash("refused", side)
    elif flat:
        _set_items(state, side, _lying_on(table, side))
        # One moved across may have been seen there before it was missed here.
        if state.trays[OTHER[side]].present:
            _set_items(state, OTHER[side], _lying_on(table, OTHER[side]))
    else:
        _set_items(state, side, tray.items | arrived)


def _lying_on(table: Table, side: Side) -> dict[str, str]:
    tray = table.state.trays[side]
    tags = (table.kit.tags.get(uid) for uid in tray.present if uid not in tray.leftovers)
    return {tag.uid: tag.item for tag in tags if tag and tag.item}


def _unclaimed(state: TableState, side: Side, items: dict[str, str]) -> dict[str, str]:
    return {uid: it for uid, it in items.items() if uid not in state.trays[OTHER[side]].items}


def _set_items(state: TableState, side: Side, items: dict[str, str]) -> None:
    tray, items = state.trays[side], _unclaimed(state, side, items)
    if tray.player and items != tray.items:
        state.stir(side, grew=bool(items.keys() - tray.items.keys()))
        tray.items = items
