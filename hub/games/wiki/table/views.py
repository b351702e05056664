"""Tables and the card game: which plays what, and what each waits for. No role is read here."""

from typing import Literal

from hub.core.room import Room
from hub.core.tables import loans
from hub.core.tables.floor import Floor
from hub.core.tables.jobs import Loan
from hub.games.wiki import views as wiki_views
from hub.games.wiki.deck.words import leaving_out
from hub.games.wiki.matches import Match, Matches
from hub.games.wiki.rules.cards import Card
from hub.games.wiki.rules.decks import SIZES
from hub.games.wiki.rules.state import ANSWERS
from hub.games.wiki.table import seating
from hub.games.wiki.table.job import CardTable
from hub.games.wiki.table.lights import SEAT_COLORS, SeatColor
from hub.games.wiki.table.moves import Begun
from hub.games.wiki.table.orders import orders
from hub.view import View
from hub.words import _


def card_table(room: Room, name: str | None) -> CardTable | None:
    station = room.stations.get(name or "")
    return station.job if station and isinstance(station.job, CardTable) else None


class CardTableStatus(View):
    """`game` is null while it is lent to the kit. `refusal` is why its last tap was refused.

    `version` changes with every tap that counts, and with every undo.
    """

    name: str
    online: bool
    game: Literal["wiki", "rulecraft"] | None
    number: int | None
    refusal: str | None
    version: int


def table(room: Room, floor: Floor, name: str) -> CardTableStatus:
    job, cards = room.stations[name].job, card_table(room, name)
    match = cards.match(loans.loan_of(room, name)) if cards else None
    return CardTableStatus(
        name=name,
        online=floor.links[name].online,
        game="wiki" if cards else None if job else "rulecraft",
        number=match.id if match else None,
        refusal=str(cards.refusal) if cards and cards.refusal else None,
        version=cards.version if cards else 0,
    )


class Tapping(View):
    """What a table waits for: a tap from ``seat``, in so many ``seconds`` if there is a limit."""

    seat: int | None
    color: SeatColor | None
    seconds: int | None
    begun: Begun | None
    answer: Card | None
    next_up: str | None
    refusal: str | None
    undone: str | None
    can_undo: bool
    orders: list[str]
    leave_out: str | None
    badge_for: int | None


def _tapping(loan: Loan, job: CardTable, match: Match) -> Tapping:
    state, undone, seats = match.state, job.undone, len(match.sitters)
    seat = state.waiting_on if state else seating.owes_role(match, job.taps)
    next_up = job.next_up if job.next_up in loan.kit.numbers else None
    if isinstance(undone, str):  # Format 1 stored only the end of the sentence.
        undone = _("Undone: %(tap)s.", tap=undone)
    return Tapping(
        seat=seat,
        color=None if seat is None else SEAT_COLORS[seat],
        seconds=job.seconds_left(loan),
        begun=job.begun(match) if state else None,
        answer=ANSWERS.get(state.question) if state else None,
        next_up=next_up and seating.name_of(loan, next_up),
        refusal=str(job.refusal) if job.refusal else None,
        undone=str(undone) if undone else None,
        can_undo=bool(match.sitters),
        orders=orders(match, job.taps, job.withdrawn),
        leave_out=leaving_out(match.settings, seats) if not state and seats in SIZES else None,
        badge_for=job.badge_for if state and not match.is_over else None,
    )


def for_screen(room: Room, match: Match) -> Tapping | None:
    """What a match's own screen adds while its table is at it."""
    if not (job := card_table(room, match.table)):
        return None
    loan = loans.loan_of(room, match.table or "")
    return _tapping(loan, job, match) if job.match(loan) is match else None


def empty_lobby(loan: Loan) -> Match:
    """What a card table shows until a badge opens a match."""
    return Match(0, loan.table, loan.kit.game_id, loan[Matches].settings)


class TableScene(View):
    """A card table's shared screen."""

    scene: wiki_views.Scene
    tapping: Tapping


def scene(room: Room, name: str) -> TableScene:
    job, loan = card_table(room, name), loans.loan_of(room, name)
    assert job
    match = job.match(loan) or empty_lobby(loan)
    return TableScene(scene=wiki_views.scene(match, None), tapping=_tapping(loan, job, match))


class PanelRow(CardTableStatus):
    job: str | None
    cards: TableScene | None


def panel(room: Room, floor: Floor) -> list[PanelRow]:
    """For the moderator's page."""
    return [
        PanelRow(
            **vars(table(room, floor, name)),
            job=station.job.label if station.job else None,
            cards=scene(room, name) if card_table(room, name) else None,
        )
        for name, station in room.tables.items()
    ]
