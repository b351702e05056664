"""What a chip means: part of a bid or starter bag, an illusion, a fumble, or one too late."""

from collections.abc import Sequence
from dataclasses import replace

from hub.core.kit.colors import COLORS, Color
from hub.core.tables.sides import OTHER, Side
from hub.games.rulecraft.table import newcomers
from hub.games.rulecraft.table.phrases import AFTER_RESULT, FUMBLE
from hub.games.rulecraft.table.state import TableState
from hub.games.rulecraft.table.table import Table


def pass_reader(table: Table, side: Side, chips: dict[str, Color]) -> None:
    """Chips have rolled past a slot tray's reader."""
    state = table.state
    tray = state.trays[side]
    chips = _unclaimed(state, side, chips)
    if tray.newcomer:
        newcomers.fill_bag(table, tray.newcomer, chips)
    elif state.stage == "illusion":
        # A slot cannot see a chip leave, so a second pass takes it back.
        new = {uid: color for uid, color in chips.items() if uid not in tray.hand}
        _after_reveal(table, side, new, [uid for uid in chips if uid in tray.hand])
    elif state.stage == "result":
        _after_result(table, chips)
    else:
        _set_bid(state, side, tray.bid | chips)


def lie_on_tray(
    table: Table, side: Side, arrived: dict[str, Color], departed: Sequence[str]
) -> None:
    """What lies on a flat tray has changed."""
    state = table.state
    tray = state.trays[side]
    hand = tray.hand
    if tray.newcomer:
        newcomers.fill_bag(table, tray.newcomer, _lying_on(table, side))
    elif state.stage == "illusion":
        # Against all that lies there, since a change refused earlier may be legal by now.
        new = {uid: color for uid, color in _lying_on(table, side).items() if uid not in hand}
        _after_reveal(table, side, new, [uid for uid in hand if uid not in tray.present])
    elif state.stage == "result":
        _after_result(table, arrived)
    else:
        _set_bid(state, side, _lying_on(table, side))
        # A chip moved across may have been seen there before it was missed here.
        if departed and state.trays[OTHER[side]].present:
            _set_bid(state, OTHER[side], _lying_on(table, OTHER[side]))


def _lying_on(table: Table, side: Side) -> dict[str, Color]:
    tray = table.state.trays[side]
    tags = (table.kit.tags.get(uid) for uid in tray.present if uid not in tray.leftovers)
    return _unclaimed(table.state, side, {tag.uid: tag.color for tag in tags if tag and tag.color})


def _unclaimed(state: TableState, side: Side, chips: dict[str, Color]) -> dict[str, Color]:
    """A chip counts once: not when it is in the pool, or already the other side's."""
    other = state.trays[OTHER[side]]
    claimed = {*other.bid, *other.hand, *(state.duel.pool if state.duel else ())}
    return {uid: color for uid, color in chips.items() if uid not in claimed}


def _set_bid(state: TableState, side: Side, bid: dict[str, Color]) -> None:
    tray = state.trays[side]
    if tray.player is None or bid == tray.bid:
        return
    state.stir(side, grew=bool(bid.keys() - tray.bid.keys()))
    tray.bid = bid


def _after_reveal(
    table: Table, side: Side, arrived: dict[str, Color], withdrawn: Sequence[str]
) -> None:
    tray = table.state.trays[side]
    matchup = table.matchup
    magic = COLORS if matchup.ruleset.settings.illusion_any_color else ("white",)
    if not matchup.illusion_allowance(side):
        magic = ()
    moves = {uid: tray.hand[uid] for uid in withdrawn if tray.hand[uid] in magic}
    for uid, color in arrived.items():
        if color in magic:
            moves[uid] = color
        else:
            _fumble(table, side, uid, color)
    # One reading can hold a swap, whose halves are legal only in one order: try twice.
    for _ in range(2):
        moves = {
            uid: color for uid, color in moves.items() if not _conjure(table, side, uid, color)
        }
    if moves:
        table.state.flash("refused", side)


def _conjure(table: Table, side: Side, uid: str, color: Color) -> bool:
    """Move one chip into or out of a wizard's hand, if the allowance permits."""
    tray = table.state.trays[side]
    hand = dict(tray.hand)
    if hand.pop(uid, None) is None:
        hand[uid] = color
    if table.matchup.illusion_fault(side, replace(tray, hand=hand).play):
        return False
    tray.hand = hand
    table.state.illusion_at = table.state.now
    return True


def _fumble(table: Table, side: Side, uid: str, color: Color) -> None:
    tray = table.state.trays[side]
    table.flag(FUMBLE())
    grown = replace(tray, bid=tray.bid | {uid: color}, hand=tray.hand | {uid: color})
    # Clearing both bids, as at the reveal, would let a loser cancel the round with a spare chip.
    if table.matchup.bid_fault(side, grown.play.bid):
        table.state.flash("refused", side)
        return
    tray.bid, tray.hand = grown.bid, grown.hand
    table.state.illusion_at = table.state.now


def _after_result(table: Table, chips: dict[str, Color]) -> None:
    if (result := table.state.result) and chips.keys() - set(result.chips):
        table.flag_result(AFTER_RESULT())
