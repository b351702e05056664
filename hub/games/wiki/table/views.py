"""Tables and the card game: which plays what, and what each waits for. No role is read here."""

from dataclasses import asdict

from hub.core.room import Room
from hub.core.tables import loans
from hub.core.tables.floor import Floor
from hub.core.tables.jobs import Loan
from hub.games.wiki import views as wiki_views
from hub.games.wiki.matches import Match, Matches
from hub.games.wiki.rules.state import ANSWERS
from hub.games.wiki.table import seating
from hub.games.wiki.table.job import CardTable
from hub.games.wiki.table.lights import seat_color
from hub.untyped import Untyped


def card_table(room: Room, name: str | None) -> CardTable | None:
    station = room.stations.get(name or "")
    return station.job if station and isinstance(station.job, CardTable) else None


def table(room: Room, floor: Floor, name: str) -> Untyped:
    """The API gives exactly this."""
    job, cards = room.stations[name].job, card_table(room, name)
    match = cards.match(loans.loan_of(room, name)) if cards else None
    return {
        "name": name,
        "online": floor.links[name].online,
        "game": "wiki" if cards else None if job else "rulecraft",
        "number": match.id if match else None,
        "refusal": cards.refusal if cards else None,
    }


def tables(room: Room, floor: Floor) -> list[Untyped]:
    return [table(room, floor, name) for name in room.tables]


def panel(room: Room, floor: Floor) -> list[Untyped]:
    """For the moderator's page."""
    return [
        table(room, floor, name)
        | {"job": station.job and station.job.label}
        | (scene(room, name) if card_table(room, name) else {})
        for name, station in room.tables.items()
    ]


def empty_lobby(loan: Loan) -> Match:
    """What a card table shows until a badge opens a match."""
    return Match(0, loan.table, loan.kit.game_id, loan[Matches].settings)


def scene(room: Room, name: str) -> Untyped:
    """A card table's shared screen."""
    job, loan = card_table(room, name), loans.loan_of(room, name)
    assert job
    match = job.match(loan) or empty_lobby(loan)
    return {"scene": wiki_views.scene(match, None), **_tapping(room, job, match)}


def for_screen(room: Room, match: Match) -> Untyped:
    """What a match's own screen adds while its table is at it."""
    job = card_table(room, match.table)
    if job is None or job.match(loans.loan_of(room, match.table or "")) is not match:
        return {}
    return _tapping(room, job, match)


def _tapping(room: Room, job: CardTable, match: Match) -> Untyped:
    loan, state = loans.loan_of(room, match.table or ""), match.state
    begun = job.begun(match) if state else None
    seat = state.waiting_on if state else seating.owes_role(match, job.taps)
    next_up = job.next_up if job.next_up in loan.kit.numbers else None
    return {
        "seconds": job.seconds_left(loan),
        "tapping": {
            "seat": seat,
            "color": None if seat is None else seat_color(seat),
            "begun": begun and asdict(begun),
            "answer": ANSWERS.get(state.question) if state else None,
            "next_up": next_up and seating.name_of(loan, next_up),
            "refusal": job.refusal,
            "undone": job.undone,
            "can_undo": bool(match.sitters),
        },
    }
