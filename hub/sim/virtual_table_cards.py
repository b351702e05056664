"""The virtual table's deck, role cards and badges, and what its card page draws."""

from itertools import count

from hub.core.kit.tags import VIRTUAL_TABLE, Tag
from hub.core.room import Room
from hub.core.tables import loans
from hub.errors import NotNow
from hub.games.rulecraft.game import Game
from hub.games.wiki import commands
from hub.games.wiki.matches import Match
from hub.games.wiki.rules.cards import CARDS, MOST_PLAYERS, ROLES, Card, Role
from hub.games.wiki.table import views as card_tables
from hub.games.wiki.table.taps import Lying, Tap, of_step, role_taps, whereabouts
from hub.sim.virtual_table_node import VirtualTable, virtual_uid
from hub.untyped import Untyped

# Enough of each for any deal, right or wrong, so that running out can give no role away.
ROLE_CARDS = [
    Tag.of(virtual_uid("face down", number), role)
    for number, role in enumerate([*ROLES] * MOST_PLAYERS)
]
COPIES = 2**16


def tap_role(table: VirtualTable, room: Room, role: Role) -> None:
    with room.looking():
        used = {tap.uid for tap in role_taps(_game(room)[1])}
    spare = min((it for it in ROLE_CARDS if it.card == role), key=lambda it: it.uid in used)
    # All at once, or the order of the kit's list would be the order of the seats.
    table.tap(spare.uid, *ROLE_CARDS)


def tap_card(table: VirtualTable, room: Room, card: Card, lying_before: int | None) -> None:
    """A copy from the hand, or the one that is in play at a seat."""
    with room.looking():
        match, taps = _game(room)
        lying, spent = whereabouts(match, taps)
        used = {*lying, *spent, *(tap.uid for tap in of_step(taps, len(match.steps)))}
    if lying_before is None:
        copies = (virtual_uid("deck", n) for n in count([*CARDS].index(card) * COPIES))
        uid = next(uid for uid in copies if uid not in used)
    elif found := [uid for uid, it in lying.items() if it == Lying(lying_before, card)]:
        uid = found[0]
    else:
        raise NotNow("That card is no longer in play; look again, then choose.")
    table.tap(uid, Tag.of(uid, card))


def tap_seat(table: VirtualTable, room: Room, seat: int | None) -> None:
    """A seated player's badge, or with no seat a spare one."""
    with room.looking():
        match, _ = _game(room)
        seated = {sitter.key for sitter in match.sitters}
        spares = (virtual_uid("extra", n) for n in count())
        if seat is None:
            uid = next(uid for uid in spares if uid not in seated)
        else:
            uid = commands.sitter_in(match, seat).key
    table.tap(uid, *([Tag.of(uid, "badge")] if seat is None else []))


def scene(room: Room) -> Untyped:
    """Call it inside ``room.looking()``."""
    if not card_tables.card_table(room, VIRTUAL_TABLE):
        return {"scene": None}
    match, _ = _game(room)
    seated = {room.people.badges.get(sitter.key) for sitter in match.sitters}
    people = (it for it in room[Game].players.values() if not it.left and it.id not in seated)
    return card_tables.scene(room, VIRTUAL_TABLE) | {
        "people": sorted((it.label, it.id) for it in people),
        "deck": [card for card in CARDS if match.settings.deck.get(card)],
    }


def _game(room: Room) -> tuple[Match, list[Tap]]:
    job = card_tables.card_table(room, VIRTUAL_TABLE)
    if job is None:
        raise NotNow("The virtual table is set for duels; press Play cards here first.")
    loan = loans.loan_of(room, VIRTUAL_TABLE)
    return job.match(loan) or card_tables.empty_lobby(loan), job.taps
