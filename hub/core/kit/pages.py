"""/kit, where tags are enrolled, counted, exported and imported."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from flask import Response, render_template, request
from pydantic import NonNegativeInt

from hub.core.kit import commands, decks, kit_file, page_views, views
from hub.core.kit.decks import Deck
from hub.core.kit.events import FROM_FILE, TagsEnrolled
from hub.core.kit.jobs import Counting, Enrolling
from hub.core.kit.overruling import back_up_before
from hub.core.kit.piles import ITEM, PILES, item_in, item_name
from hub.core.room import Room
from hub.core.tables import loans
from hub.core.tables.labels import table_label
from hub.errors import Invalid, NotNow, require_unchanged
from hub.view import View
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.context import changing, hub, looking
from hub.web.live import draw_parts
from hub.web.readers import in_room_language
from hub.words import _

KIT_JOBS = (Enrolling, Counting)

blueprint = Pages("kit", __name__)


class JobBody(Body):
    """A pile, a face or ``item:NAME`` to enrol, or one of these.

    ``count`` starts a count afresh, unless another table is at it; ``count-on`` never does.
    ``deck`` starts at the first card that the next whole deck lacks.
    """

    job: str


class ClashesBody(Body):
    """The batch and the number of clashes that the moderator was looking at."""

    batch: int
    seen: NonNegativeInt


class WriteOffBody(Body):
    """How many tags the button offered to write off."""

    seen: NonNegativeInt | None = None


class Imported(View):
    enrolled: int
    known: int


@blueprint.app_template_global()
def installed_decks() -> list[Deck]:
    return hub().room.games.decks


@blueprint.live("kit")
def _parts() -> dict[str, str]:
    with looking() as room:
        view = page_views.workshop(room, hub().floor)
    return draw_parts("kit", ("jobs", "chooser", "totals", "batches"), **vars(view))


@contextmanager
def _changing_tables() -> Iterator[Room]:
    with changing() as room:
        yield room
    hub().floor.relight()


@blueprint.get("/kit")
def page() -> str:
    return render_template("kit/page.html", parts=_parts())


@blueprint.post("/kit/tables/<name>/start")
def start(name: str, body: JobBody) -> None:
    with _changing_tables() as room:
        loans.lend(room, hub().floor.links, name, _job(room, name, body.job), replaces=KIT_JOBS)


def _job(room: Room, name: str, wanted: str) -> Enrolling | Counting:
    if wanted in ("count", "count-on"):
        under_way = any(isinstance(it.job, Counting) for it in room.stations.values())
        return Counting(afresh=wanted == "count" and not under_way)
    if wanted in PILES:
        return Enrolling(pile=wanted)
    if item := item_in(wanted):
        return Enrolling(pile=ITEM + item_name(item))
    if deck := room.games.faces.get(wanted):
        return Enrolling(pile=wanted, deck=_number_in_hand(room, name, deck))
    if deck := decks.offered(room).get(wanted):
        number = _number_in_hand(room, name, deck)
        return Enrolling(pile=deck.next_short(room, number) or next(iter(deck.faces)), deck=number)
    raise Invalid(
        "no_such_job", _("There is no job %(job)r; choose one on the kit page.", job=wanted[:40])
    )


def _number_in_hand(room: Room, name: str, deck: Deck) -> int:
    """A table that steps from face to face stays with its deck, even once that is whole."""
    job = loans.station_named(room, name).job
    if isinstance(job, Enrolling) and job.pile in deck.faces:
        return job.deck
    return deck.whole(room) + 1


@blueprint.post("/kit/tables/<name>/finish")
def finish(name: str) -> None:
    with _changing_tables() as room:
        if isinstance(loans.station_named(room, name).job, KIT_JOBS):
            loans.take_back(room, name)


@blueprint.post("/kit/tables/<name>/overrule")
def overrule(name: str, body: ClashesBody) -> None:
    room = hub().room
    back_up_before(
        room, lambda: _enrolling(room, name, body.batch).clashing(loans.loan_of(room, name))
    )
    with changing():
        job = _enrolling(room, name, body.batch)
        job.overrule(loans.loan_of(room, name), body.seen)
        room.save_station(name)


@blueprint.post("/kit/tables/<name>/dismiss")
def dismiss(name: str, body: ClashesBody) -> None:
    with changing() as room:
        job = _enrolling(room, name, body.batch)
        job.clashes = [it.uid for it in job.clashing(loans.loan_of(room, name))[body.seen :]]
        room.save_station(name)
        room.version += 1


def _enrolling(room: Room, name: str, batch: int) -> Enrolling:
    job = loans.station_named(room, name).job
    if not isinstance(job, Enrolling) or job.batch != batch:
        raise NotNow(
            "batch_finished",
            _(
                "Table %(name)s has finished that batch; roll those tags through again.",
                name=table_label(name),
            ),
        )
    return job


@blueprint.post("/kit/batches/<int:batch_id>/undo")
def undo(batch_id: int) -> None:
    with changing() as room:
        room.record(commands.undo(room.kit, batch_id, room.people.badges))


@blueprint.post("/kit/write-off")
def write_off(body: WriteOffBody) -> None:
    with changing() as room:
        require_unchanged(
            body.seen,
            len(views.lost(room)),
            lambda: _("The count has changed meanwhile; look again at what is missing."),
        )
        for event in commands.write_off(room.kit, room.people.badges):
            room.record(event)


@blueprint.get("/kit/item-labels")
@in_room_language
def item_labels() -> str:
    with looking() as room:
        items = views.totals(room.kit).items
    labels = [item for item, count in items.items() for _copy in range(count)]
    return render_template("kit/item_labels.html", labels=labels)


@blueprint.get("/kit.csv")
def export() -> Response:
    with looking() as room:
        tags, numbers = [*room.kit.real_tags], dict(room.kit.numbers)
    content = kit_file.export(tags, numbers)
    headers = {"Content-Disposition": "attachment; filename=kit.csv"}
    return Response(content, mimetype="text/csv", headers=headers)


@blueprint.post("/kit/import")
def import_file() -> Imported:
    entries = kit_file.read(request.get_data(), installed_decks())
    room = hub().room

    def loaded() -> TagsEnrolled:
        return kit_file.load(room.kit, entries, room.people.badges, "replace" in request.args)

    back_up_before(room, lambda: loaded().tags)
    with changing():
        event = loaded()
        if event.tags:
            batch = commands.open_batch(room.kit, FROM_FILE())
            room.record(batch)
            room.record(replace(event, batch=batch.id))
    return Imported(enrolled=len(event.tags), known=len(entries) - len(event.tags))
