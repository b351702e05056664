"""The kit page: what is in the box, the latest batches, and the tables that are at work on it."""

from itertools import islice

from hub.core.kit import decks, piles, views
from hub.core.kit.decks import Deck
from hub.core.kit.events import WRITTEN_OFF
from hub.core.kit.jobs import Counting, Enrolling
from hub.core.kit.state import Kit
from hub.core.room import Room
from hub.core.tables import loans
from hub.core.tables.floor import Floor
from hub.messages import Said
from hub.view import View
from hub.words import ngettext

BATCHES_SHOWN = 6


class FaceTally(View):
    title: str
    have: int
    wanted: int


class DeckInHand(View):
    """The ``number``-th whole deck, which a table is making up. ``next`` is a face it lacks."""

    number: int
    template: str
    faces: dict[str, FaceTally]
    next: str | None


def _deck_in_hand(room: Room, job: Enrolling) -> DeckInHand | None:
    if not (deck := room.games.faces.get(job.pile)):
        return None
    have, wanted = room.kit.piles, deck.wanted(room)
    return DeckInHand(
        number=job.deck,
        template=deck.template,
        faces={
            it: FaceTally(title=piles.title(it), have=have[it], wanted=wanted[it] * job.deck)
            for it in deck.faces
        },
        next=deck.next_short(room, job.deck, after=job.pile),
    )


class Clashes(View):
    """Tags that were rolled into the wrong pile: what they ``are``, and what they ``would_be``."""

    batch: int
    count: int
    are: str
    would_be: str


class TableAtWork(View):
    """``count`` is how many tags are new in ``pile``. With no pile, it is how many are found."""

    table: str
    label: str
    online: bool
    dead_readers: list[str]
    repeats: int
    missed: int
    badge_number: int | None
    count: int = 0
    pile: str | None = None
    deck: DeckInHand | None = None
    clashes: Clashes | None = None
    strangers: int = 0


def _at_work(room: Room, floor: Floor, name: str) -> TableAtWork | None:
    job, kit, link = room.stations[name].job, room.kit, floor.links[name]
    if not isinstance(job, Enrolling | Counting):
        return None
    view = TableAtWork(
        table=name,
        label=job.label,
        online=link.online,
        dead_readers=[tray for tray, health in link.readers.items() if health != "ok"],
        repeats=job.repeats,
        missed=job.missed,
        badge_number=kit.numbers.get(job.last or ""),
    )
    if isinstance(job, Counting):
        view.count = len(kit.real_tags) - len(kit.missing)
        view.strangers = sum(uid not in kit.tags for uid in job.strangers)
        return view
    view.count, view.pile = len(kit.standing(job.batch)), job.pile
    view.deck = _deck_in_hand(room, job)
    if clashing := job.clashing(loans.loan_of(room, name)):
        view.clashes = Clashes(
            batch=job.batch,
            count=len(clashing),
            are=views.in_words(clashing),
            would_be=piles.so_many(job.pile, len(clashing)),
        )
    return view


class CardTotal(View):
    """One game's cards, or those that no installed game knows, which make no ``whole_decks``."""

    count: int
    noun: str
    missing: int
    whole_decks: int | None


def _card_total(room: Room, totals: views.KitTotals, deck: Deck | None) -> CardTotal:
    faces = [it for it in totals.cards if room.games.faces.get(it) is deck]
    count = sum(totals.cards[it] for it in faces)
    return CardTotal(
        count=count,
        noun=deck.noun(count)
        if deck
        else ngettext("card of another game", "cards of another game", count),
        missing=sum(totals.missing_cards.get(it, 0) for it in faces),
        whole_decks=deck.whole(room) if deck else None,
    )


class BatchRow(View):
    id: int
    tags: str
    source: Said


def _batches(kit: Kit) -> list[BatchRow]:
    """Newest first, without those that have nothing left to undo."""
    rows = (
        BatchRow(
            id=number,
            tags=views.in_words(tag or batch.before[uid] for uid, tag in standing.items()),
            source=batch.source,
        )
        for number, batch in reversed(kit.batches.items())
        if (standing := kit.standing(number))
    )
    return list(islice(rows, BATCHES_SHOWN))


class Workshop(views.KitTotals):
    """``free`` are the tables that could take a job. ``lost`` tags could be written off."""

    tags: int
    lost: int
    decks: dict[str, Deck]
    item_piles: dict[str, str]
    card_totals: list[CardTotal]
    missing_cards_are: str
    jobs: list[TableAtWork]
    free: list[str]
    written_off: BatchRow | None
    batches: list[BatchRow]


def workshop(room: Room, floor: Floor) -> Workshop:
    tables, totals = views.real_tables(room), views.totals(room.kit)
    card_totals = (_card_total(room, totals, deck) for deck in (*room.games.decks, None))
    batches = _batches(room.kit)
    # The newest write-off has its Undo where its button was.
    written_off = batches.pop(0) if batches and batches[0].source == WRITTEN_OFF() else None
    return Workshop(
        **vars(totals),
        tags=len(room.kit.real_tags),
        lost=len(views.lost(room)),
        decks=decks.offered(room),
        item_piles={piles.ITEM + it: it for it in views.items_on_offer(room)},
        card_totals=[it for it in card_totals if it.count],
        missing_cards_are=views.in_words(tag for tag in room.kit.missing if tag.card),
        jobs=[job for name in tables if (job := _at_work(room, floor, name))],
        free=[it for it in tables if floor.links[it].online and not room.stations[it].job],
        written_off=written_off,
        batches=batches,
    )
