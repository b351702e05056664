"""What a tap means: a check-in, a seat, a concession, a pickpocket, or the referee's call."""

from dataclasses import replace

from hub.core.tables.sides import OTHER, Side
from hub.games.rulecraft.duels.events import DuelVoided
from hub.games.rulecraft.rules.duel import Character, Party
from hub.games.rulecraft.rules.scoring import Matchup, refusal_in
from hub.games.rulecraft.rules.timings import ms
from hub.games.rulecraft.standings.timeline import Conditions
from hub.games.rulecraft.table import newcomers
from hub.games.rulecraft.table.state import Duel
from hub.games.rulecraft.table.table import Table, matchup_of


def tap(table: Table, side: Side, uid: str, conditions: Conditions, late: bool) -> None:
    state, tray = table.state, table.state.trays[side]
    player = table.game.people.badges.get(uid)
    if table.game.virtual_chips:  # A tray can read only real ones.
        state.flash("refused", side)
        return
    if tray.newcomer and tray.newcomer.badge == uid and player not in table.game.players:
        return
    newcomers.make_way(table, side)
    if player is None or player not in table.game.players:
        if not _holds_result(table):
            newcomers.begin(table, side, uid)
    elif table.game.player(player).left and not late and player not in (tray.player, *tray.mates):
        state.flash("refused", side)
    elif state.duel:
        _tap_during_duel(table, side, _character(table, player, conditions))
    elif _may_sit(table, late):
        _take_seat(table, side, player, conditions, late)


def referee(table: Table, side: Side) -> None:
    """Void the duel under way, or else the last one while the table still remembers it."""
    state = table.state
    if state.trays[side].newcomer:  # It calls off the check-in, and nothing at the other tray.
        state.trays[side].newcomer = None
        state.flash("void", side)
        return
    if state.duel or state.chip_was_bid:
        state.result = None
    elif state.result:
        duel_id, state.result = state.result.duel, None
        if duel_id and not table.game.duel(duel_id).void:
            table.record(DuelVoided(duel_id))
    elif not state.is_taken:
        state.flash("refused", side)
        return
    state.clear_seats()
    state.flash("void")


def _character(table: Table, player: int, conditions: Conditions) -> Character:
    # Someone who joined while this table was cut off is not in its conditions.
    return conditions.characters.get(player) or table.game.character(player)


def _holds_result(table: Table) -> bool:
    state = table.state
    held_until = state.result_at + ms(table.game.timings.result_hold)
    return state.stage == "result" and state.now < held_until


def _may_sit(table: Table, late: bool) -> bool:
    if _holds_result(table):
        return False
    # A table that was cut off could not show a freeze or the bell, so its players played on.
    return late or table.game.phase in ("setup", "running")


def _take_seat(table: Table, side: Side, player: int, conditions: Conditions, late: bool) -> None:
    state = table.state
    if state.stage == "result":
        state.clear_seats()
    tray, other = state.trays[side], state.trays[OTHER[side]]
    if player == other.player or player in other.mates:
        state.flash("refused", side)
        return
    if player == tray.player or player in tray.mates:
        return
    if other.player is None:
        if not _joins_waiting_team(table, side, _character(table, player, conditions), conditions):
            tray.player, tray.mates, tray.flash = player, [], None
            tray.clear_bid()
            state.chip_was_bid = state.saw_unknown_tag = False
        return

    ours = (_character(table, player, conditions),)
    theirs = (*[_character(table, it, conditions) for it in (other.player, *other.mates)],)
    sides: dict[Side, Party] = {"a": ours, "b": theirs} if side == "a" else {"a": theirs, "b": ours}
    practice = table.game.phase == "setup"
    duel = Duel(
        sides,
        conditions.patch,
        conditions.clock_ms,
        conditions.duels,
        practice,
        late,
        maybe_practice=conditions.phase == "setup" and not practice,
    )
    matchup = matchup_of(duel, table.game)
    if not _may_meet(table, duel, matchup):
        state.flash("refused", side)
        return
    course = matchup.start(table.dice)
    if refusal := refusal_in(course):
        state.flash("refused")
        state.refusal = refusal
        return
    duel.course = course if matchup.books else None
    tray.player, tray.flash = player, None
    tray.clear_bid()
    state.stage, state.duel, state.refusal = "bidding", duel, None
    duel.number = state.duels_begun = state.duels_begun + 1


def _joins_waiting_team(
    table: Table, side: Side, character: Character, conditions: Conditions
) -> bool:
    """A team-mate's tap shares a lone seat, where anyone else's takes it over."""
    tray = table.state.trays[side]
    most = table.game.rulesets[conditions.patch].side_size
    if tray.player is None or character.team is None or most < 2:
        return False
    if _character(table, tray.player, conditions).team != character.team:
        return False
    if 1 + len(tray.mates) < most:
        tray.mates.append(character.id)
        table.state.flash("joined", side)
    else:
        table.state.flash("refused", side)
    return True


def _may_meet(table: Table, duel: Duel, matchup: Matchup) -> bool:
    # A table that was cut off refused nobody, and its backlog comes all at once.
    too_soon = not duel.late and table.game.rematch_wait_ms(
        duel.sides, matchup.ruleset, duel.clock_ms
    )
    return not too_soon and not matchup.sides_fault()


def _tap_during_duel(table: Table, side: Side, character: Character) -> None:
    state, duel = table.state, table.duel
    tray = state.trays[side]
    if character.id == tray.player or character.id in tray.mates:
        if state.stage == "tie" and not tray.conceding:
            tray.conceding, tray.concede_at = True, state.now
    elif state.stage == "bidding" and _joins_side(table, side, character):
        state.flash("joined", side)
    elif table.matchup.pickpocket_fault(character) or (
        duel.thief and duel.thief.id != character.id
    ):
        state.flash("refused", side)
    else:
        duel.thief = character
        state.flash("pickpocket")


def _joins_side(table: Table, side: Side, character: Character) -> bool:
    """Until the first reveal a side can grow, by a team-mate or by another who takes on a boss."""
    state, duel = table.state, table.duel
    grown = replace(duel, sides={**duel.sides, side: (*duel.sides[side], character)})
    matchup = matchup_of(grown, table.game)
    if not _may_meet(table, grown, matchup) or (duel.thief and duel.thief.id == character.id):
        return False
    if duel.thief and matchup.pickpocket_fault(duel.thief):
        grown.thief = None  # The newcomer protects the duel.
    state.duel = grown
    state.trays[side].mates.append(character.id)
    state.trays[side].bid_at = state.now
    return True
