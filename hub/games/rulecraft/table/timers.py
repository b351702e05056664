"""What happens at a table when time passes. The time is the node's, never the hub's."""

from collections.abc import Callable, Iterator
from functools import partial

from hub.core.tables.sides import OTHER
from hub.games.rulecraft.check_in import starter_bags
from hub.games.rulecraft.rules.timings import ms
from hub.games.rulecraft.table import newcomers, rounds
from hub.games.rulecraft.table.phrases import DROPPED_ABANDONED, DROPPED_AFTER_BELL
from hub.games.rulecraft.table.state import TableState, Tray
from hub.games.rulecraft.table.table import Table

# When it is due, and what it does.
Timer = tuple[int, Callable[[], None]]

REFUSAL_SHOWN_MS = 15_000


def advance(table: Table, t_ms: int) -> bool:
    """Fire the timers due by ``t_ms``, each at its own time. Say whether the state changed."""
    state = table.state
    changed = _hear_bell(table) | _hear_pause(table, t_ms)
    while due := [timer for timer in _running(table) if timer[0] <= t_ms]:
        at, action = min(due, key=lambda timer: timer[0])
        state.now = max(state.now, at)
        action()
        changed = True
    state.now = max(state.now, t_ms)
    return changed


def _hear_bell(table: Table) -> bool:
    """Or that it was taken back."""
    duel, has_rung = table.state.duel, table.game.phase == "ended"
    if not duel or duel.rung_out == has_rung:
        return False
    duel.rung_out, table.state.bell_at = has_rung, table.state.now
    return True


def _hear_pause(table: Table, t_ms: int) -> bool:
    """Players may have left the room in mid-duel, so afterwards every wait begins again."""
    duel, is_paused = table.state.duel, table.game.in_play and table.game.progress.paused
    if not duel or duel.paused == is_paused:
        return False
    duel.paused = is_paused
    if not is_paused:
        table.state.restart_timers(max(table.state.now, t_ms))
    return True


def _running(table: Table) -> Iterator[Timer]:
    """Timers are derived from the state, so none can be left running by mistake."""
    state, times = table.state, table.timings
    for side, tray in state.trays.items():
        if tray.flash:
            flashes = {"fault": times.unknown_tag, "welcome": times.result}
            lasts = flashes.get(tray.flash, times.flash)
            yield tray.flash_at + ms(lasts), partial(_end_flash, tray)
        if newcomer := tray.newcomer:
            whole = starter_bags.is_whole(newcomer.chips, table.game.ruleset)
            wait = times.reveal if whole else times.empty_seats
            yield newcomer.read_at + ms(wait), partial(newcomers.finish, table, side, newcomer)
        elif newcomers.bid_is_bag(table, side):  # Listed before the reveal, so it wins a tie.
            yield tray.bid_at + ms(times.reveal), partial(newcomers.welcome_from_seat, table, side)

    if state.refusal:  # It came with a flash, and any later flash has cleared it.
        yield state.trays["a"].flash_at + REFUSAL_SHOWN_MS, partial(_forget_refusal, state)
    if state.stage == "result":
        yield state.result_at + ms(times.result), state.clear_seats
    elif state.result:
        yield state.result_at + ms(times.referee), partial(_forget_result, state)

    if state.duel and state.duel.paused and not state.duel.late:
        return  # A late one was played without knowing of the pause.
    if state.stage in ("bidding", "tie"):
        yield from _bidding(table)
    elif state.stage == "illusion":
        yield state.illusion_at + ms(times.illusion), partial(rounds.judge, table)
        yield state.reveal_at + ms(times.illusion_limit), partial(rounds.judge, table)

    if state.chip_was_bid:
        drop = partial(table.drop_duel, DROPPED_ABANDONED, seconds=times.abandoned)
        yield state.reading_at + ms(times.abandoned), drop
    elif state.is_taken:
        yield state.reading_at + ms(times.empty_seats), state.clear_seats

    # A late duel is held for a moderator instead: its players could not see the game end.
    if state.duel and state.duel.rung_out and not state.duel.late:
        drop = partial(table.drop_duel, DROPPED_AFTER_BELL, seconds=times.after_bell)
        yield state.bell_at + ms(times.after_bell), drop


def _bidding(table: Table) -> Iterator[Timer]:
    state, times = table.state, table.timings
    trays = state.trays
    for side, tray in trays.items():
        other = trays[OTHER[side]]
        if tray.conceding:
            yield tray.concede_at + ms(times.concede), partial(rounds.concede, table, side)
        elif state.stage == "tie" and other.bid and not tray.bid and not other.conceding:
            waiting_since = max(other.bid_at, tray.bid_at)  # A flat tray's bid can be lifted.
            yield waiting_since + ms(times.tie_bid), partial(rounds.concede, table, side)
    if all(tray.bid and not tray.conceding for tray in trays.values()):
        wait = times.reveal + (times.unknown_tag if state.saw_unknown_tag else 0)
        if any(tray.is_tapped for tray in trays.values()):
            wait += times.next_tap
        # Tapping a chip again adds nothing, but holds the reveal as a new one would: a fair bluff.
        still_since = max(max(tray.bid_at, tray.tapped_at or 0) for tray in trays.values())
        yield still_since + ms(wait), partial(rounds.reveal, table)


def _end_flash(tray: Tray) -> None:
    tray.flash = None


def _forget_refusal(state: TableState) -> None:
    state.refusal = None


def _forget_result(state: TableState) -> None:
    state.result = None
