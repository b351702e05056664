"""The virtual table's deck, role cards and badges."""

from itertools import count

from hub.core.kit.tags import VIRTUAL_TABLE, Tag
from hub.core.room import Room
from hub.core.tables import loans
from hub.errors import NotNow
from hub.games.wiki import commands
from hub.games.wiki.matches import Match, Sitter
from hub.games.wiki.rules.cards import CARDS, MOST_PLAYERS, ROLES, Card, Role
from hub.games.wiki.table import seating
from hub.games.wiki.table import views as card_tables
from hub.games.wiki.table.taps import Lying, Tap, of_step, role_taps, whereabouts
from hub.sim.node import ACTOR, VirtualTable, virtual_uid
from hub.words import _

# Enough of each for any deal, right or wrong, so that running out can give no role away.
ROLE_CARDS = [
    Tag.of(virtual_uid("face down", number), role)
    for number, role in enumerate([*ROLES] * MOST_PLAYERS)
]
COPIES = 2**16


def tap_role(table: VirtualTable, role: Role) -> None:
    with table.room.looking():
        used = {tap.uid for tap in role_taps(game_at_table(table.room)[1])}
    spare = min((it for it in ROLE_CARDS if it.card == role), key=lambda it: it.uid in used)
    # All at once, or the order of the kit's list would be the order of the seats.
    table.tap(spare.uid, *ROLE_CARDS)


def tap_card(table: VirtualTable, card: Card, lying_before: int | None) -> None:
    """A copy from the hand, or the one that is in play at a seat."""
    with table.room.looking():
        match, taps = game_at_table(table.room)
        lying, spent = whereabouts(match, taps)
        used = {*lying, *spent, *(tap.uid for tap in of_step(taps, len(match.steps)))}
    if lying_before is None:
        copies = (virtual_uid("deck", n) for n in count([*CARDS].index(card) * COPIES))
        uid = next(uid for uid in copies if uid not in used)
    elif found := [uid for uid, it in lying.items() if it == Lying(lying_before, card)]:
        uid = found[0]
    else:
        raise NotNow("card_gone", _("That card is no longer in play; look again, then choose."))
    table.tap(uid, Tag.of(uid, card))


def tap_seat(table: VirtualTable, seat: int | None) -> None:
    """A seated player's badge, or with no seat a spare one."""
    with table.room.changing(ACTOR):
        match = game_at_table(table.room)[0]
        seated = {sitter.key for sitter in match.sitters}
        spares = (virtual_uid("extra", n) for n in count())
        if seat is None:
            uid = next(uid for uid in spares if uid not in seated)
        else:
            uid = _badge_of(table, commands.sitter_in(match, seat))
    table.tap(uid, *([Tag.of(uid, "badge")] if seat is None else []))


def _badge_of(table: VirtualTable, sitter: Sitter) -> str:
    loan = loans.loan_of(table.room, VIRTUAL_TABLE)
    person = seating.person_of(loan, sitter)
    return table.badge_of(person) if person and seating.has_lost_badge(loan, sitter) else sitter.key


def tap_person(table: VirtualTable, person_id: int) -> None:
    with table.room.changing(ACTOR):
        uid = table.badge_of(person_id)
    table.tap(uid)


def game_at_table(room: Room) -> tuple[Match, list[Tap]]:
    job = card_tables.card_table(room, VIRTUAL_TABLE)
    if job is None:
        sentence = _("The virtual table is set for duels; press Play cards here first.")
        raise NotNow("not_a_card_table", sentence)
    loan = loans.loan_of(room, VIRTUAL_TABLE)
    return job.match(loan) or card_tables.empty_lobby(loan), job.taps
