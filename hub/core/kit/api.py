"""Routes for the kit: its tags, readiness, and finding a table."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.core.kit import views
from hub.core.kit.commands import enrol
from hub.core.kit.tags import Tag
from hub.core.tables.floor import BLINK_S
from hub.games.rulecraft.readiness.checks import readiness
from hub.web import network
from hub.web.api import bodies
from hub.web.api.bodies import body
from hub.web.context import changing, hub, looking

blueprint = Blueprint("kit", __name__)


@blueprint.get("/tags")
def list_tags() -> ResponseReturnValue:
    with looking() as room:
        return [views.tag(room, tag) for tag in room.kit.tags.values()]


@blueprint.post("/tags")
def enrol_tags() -> ResponseReturnValue:
    given = body(bodies.TagsBody)
    with changing() as room:
        event = enrol(
            room.kit, [Tag(it.uid, it.kind, it.color, it.card) for it in given.tags], given.replace
        )
        if event.tags:
            room.record(event)
        return {"enrolled": len(event.tags)}, 201


@blueprint.get("/kit")
def kit_totals() -> ResponseReturnValue:
    with looking() as room:
        return views.totals(room.kit)


@blueprint.get("/readiness")
def get_readiness() -> ResponseReturnValue:
    with looking() as room:
        return readiness(room, hub().floor, network.as_it_stands())


@blueprint.post("/tables/<name>/blink")
def blink(name: str) -> ResponseReturnValue:
    hub().floor.blink(name)
    return {"seconds": BLINK_S}
