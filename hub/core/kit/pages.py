"""/kit, where tags are enrolled, counted, exported and imported."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal

from flask import Blueprint, Response, render_template, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from pydantic import NonNegativeInt

from hub.core.kit import commands, decks, kit_file, views
from hub.core.kit.jobs import Counting, Enrolling
from hub.core.kit.tags import FACES, NOUNS, PILES, Pile
from hub.core.room import Room
from hub.core.tables import loans
from hub.errors import NotNow
from hub.games.wiki.matches import Matches
from hub.web.api.bodies import Body, body
from hub.web.context import changing, hub, looking
from hub.web.live import LiveView, draw_parts

KIT_JOBS = (Enrolling, Counting)

blueprint = Blueprint("kit", __name__)


class JobBody(Body):
    """``count`` starts a count afresh, unless another table is at it; ``count-on`` never does.

    ``deck`` starts at the first card that the next whole deck lacks.
    """

    job: Pile | Literal["count", "count-on", "deck"]


class ClashesBody(Body):
    """The batch and the number of clashes that the moderator was looking at."""

    batch: int
    seen: NonNegativeInt


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["hub"].live_views["kit"] = LiveView(_parts)


def _parts() -> dict[str, str]:
    with looking() as room:
        data = views.workshop(room, hub().floor)
    parts = ("jobs", "chooser", "totals", "batches")
    return draw_parts("kit", parts, piles=PILES, nouns=NOUNS, **data)


@contextmanager
def _changing_tables() -> Iterator[Room]:
    with changing() as room:
        yield room
    hub().floor.relight()


@blueprint.get("/kit")
def page() -> ResponseReturnValue:
    return render_template("kit/page.html", parts=_parts())


@blueprint.post("/kit/tables/<name>/start")
def start(name: str) -> ResponseReturnValue:
    wanted = body(JobBody).job
    with _changing_tables() as room:
        job: Enrolling | Counting
        match wanted:
            case "count" | "count-on":
                under_way = any(isinstance(it.job, Counting) for it in room.stations.values())
                job = Counting(afresh=wanted == "count" and not under_way)
            case "deck":
                deck = _deck_in_hand(room, name)
                first = decks.next_short(room.kit, room[Matches].settings, deck)
                job = Enrolling(pile=first or "block", deck=deck)
            case pile:
                job = Enrolling(pile=pile, deck=_deck_in_hand(room, name))
        loans.lend(room, hub().floor.links, name, job, replaces=KIT_JOBS)
    return {}


def _deck_in_hand(room: Room, name: str) -> int:
    """A table that steps from face to face stays with its deck, even once that is whole."""
    job = loans.station_named(room, name).job
    if isinstance(job, Enrolling) and job.pile in FACES:
        return job.deck
    return decks.whole_decks(room.kit, room[Matches].settings) + 1


@blueprint.post("/kit/tables/<name>/finish")
def finish(name: str) -> ResponseReturnValue:
    with _changing_tables() as room:
        if isinstance(loans.station_named(room, name).job, KIT_JOBS):
            loans.take_back(room, name)
    return {}


@blueprint.post("/kit/tables/<name>/overrule")
def overrule(name: str) -> ResponseReturnValue:
    given = body(ClashesBody)
    with changing() as room:
        _enrolling(room, name, given.batch).overrule(loans.loan_of(room, name), given.seen)
    return {}


@blueprint.post("/kit/tables/<name>/dismiss")
def dismiss(name: str) -> ResponseReturnValue:
    given = body(ClashesBody)
    with changing() as room:
        job = _enrolling(room, name, given.batch)
        job.clashes = [it.uid for it in job.clashing(loans.loan_of(room, name))[given.seen :]]
        room.version += 1
    return {}


def _enrolling(room: Room, name: str, batch: int) -> Enrolling:
    job = loans.station_named(room, name).job
    if not isinstance(job, Enrolling) or job.batch != batch:
        raise NotNow(f"Table {name} has finished that batch; roll those tags through again.")
    room.save_station(name)
    return job


@blueprint.post("/kit/batches/<int:batch_id>/undo")
def undo(batch_id: int) -> ResponseReturnValue:
    with changing() as room:
        room.record(commands.undo(room.kit, batch_id, room.people.badges))
    return {}


@blueprint.post("/kit/write-off")
def write_off() -> ResponseReturnValue:
    with changing() as room:
        for event in commands.write_off(room.kit, room.people.badges):
            room.record(event)
    return {}


@blueprint.get("/kit.csv")
def export() -> ResponseReturnValue:
    with looking() as room:
        content = kit_file.export(room.kit)
    headers = {"Content-Disposition": "attachment; filename=kit.csv"}
    return Response(content, mimetype="text/csv", headers=headers)


@blueprint.post("/kit/import")
def import_file() -> ResponseReturnValue:
    listed = kit_file.read(request.get_data())
    with changing() as room:
        event = kit_file.load(room.kit, listed, room.people.badges, "replace" in request.args)
        if event.tags:
            batch = commands.open_batch(room.kit, "from a file")
            room.record(batch)
            room.record(replace(event, batch=batch.id))
    return {"enrolled": len(event.tags), "known": len(listed) - len(event.tags)}
