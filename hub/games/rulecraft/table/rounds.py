"""A round's end: the reveal, then a tie or the result."""

from hub.core.tables.sides import OTHER, SIDES, Side
from hub.games.rulecraft.duels.events import DuelPlayed
from hub.games.rulecraft.rules.duel import Concession, Outcome
from hub.games.rulecraft.rules.live_ruling import NO_RULING, LiveRuling
from hub.games.rulecraft.table import phrases
from hub.games.rulecraft.table.state import Result
from hub.games.rulecraft.table.table import Table
from hub.messages import Message


def reveal(table: Table) -> None:
    state, matchup = table.state, table.matchup
    for tray in state.trays.values():
        tray.hand = dict(tray.bid)
    if any(matchup.bid_fault(side, state.trays[side].play.bid) for side in SIDES):
        state.flash("refused")
        _clear_bids(table)
    elif not table.duel.ruling.declared and any(matchup.illusion_allowance(side) for side in SIDES):
        state.stage = "illusion"
        state.reveal_at = state.illusion_at = state.now
    else:
        judge(table)


def judge(table: Table) -> None:
    """The hands are final."""
    state, duel, matchup = table.state, table.duel, table.matchup
    plays = matchup.as_owned(state.plays)
    if state.saw_unknown_tag:
        table.flag(phrases.UNKNOWN_TAG())
    judged = matchup.played([*duel.ties, plays], table.dice)
    if judged.rounds[-1].winner or duel.ruling.declared:
        _finish(table, judged.settle([], duel.thief, None, table.dice, duel.ruling.declared))
        return
    duel.ruling = NO_RULING
    duel.course = judged.course if judged.books else None
    duel.ties.append(plays)
    duel.item_tags += [uid for tray in state.trays.values() for uid in tray.items | tray.late_items]
    duel.pool += [uid for tray in state.trays.values() for uid in tray.hand]
    state.stage = "tie"
    _clear_bids(table)


def concede(table: Table, side: Side) -> None:
    """Chips bid since the tie were never revealed, so they stay out of the pool."""
    who: Concession = "both" if table.state.trays[OTHER[side]].conceding else side
    _finish(table, table.matchup.settle(table.duel.ties, table.duel.thief, who, table.dice))


def rule(table: Table, ruling: LiveRuling | None) -> None:
    """A winner who is named before the first reveal waits for it, as there is no pool until
    then.
    """
    stage, duel = table.state.stage, table.duel
    duel.ruling, duel.rulings = duel.ruling.plus(ruling), duel.rulings + 1
    if not (declared := duel.ruling.declared):
        return
    if stage == "illusion":
        judge(table)
    elif stage == "tie":  # As for a concession, chips bid since then stay out of the pool.
        outcome = table.matchup.settle(duel.ties, duel.thief, None, table.dice, declared)
        _finish(table, duel.ruling.noted_on(outcome))


def _clear_bids(table: Table) -> None:
    table.state.saw_unknown_tag = False
    for tray in table.state.trays.values():
        tray.clear_bid()


def _finish(table: Table, outcome: Outcome) -> None:
    state, duel = table.state, table.duel
    duel_id = None
    if not duel.practice:
        duel_id = len(table.game.duels) + 1
        held = _why_held(table, outcome) if duel.late or duel.was_cut_off else None
        table.record(DuelPlayed(duel_id, outcome, table.name, duel.late, held, (*duel.flags,)))
    chips = [*duel.pool, *(uid for tray in state.trays.values() for uid in tray.bid | tray.hand)]
    items = [uid for tray in state.trays.values() for uid in tray.items | tray.late_items]
    shown = outcome.as_practice() if duel.practice else outcome
    state.clear_seats()
    state.stage, state.result_at = "result", state.now
    state.result = Result(shown, duel_id, chips, [*duel.item_tags, *items])
    for tray in state.trays.values():
        if tray.flash != "pickpocket":  # That one must never go unnoticed.
            tray.flash = None


def _why_held(table: Table, outcome: Outcome) -> Message | None:
    if table.duel.late and table.game.phase == "ended":
        return phrases.HELD_AFTER_END()
    if table.duel.maybe_practice:
        return phrases.HELD_MAYBE_PRACTICE()
    for other in table.game.duels[table.duel.duels_before :]:
        if not other.table and not other.void and other.outcome.duellists == outcome.duellists:
            return phrases.HELD_ENTERED_BY_HAND(duel=other.id)
    return None
