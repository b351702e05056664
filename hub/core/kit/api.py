"""Routes for the kit: its tags, readiness, and finding a table."""

from typing import Annotated, Any

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import BeforeValidator

from hub.core.kit import views
from hub.core.kit.colors import Color
from hub.core.kit.commands import enrol
from hub.core.kit.tags import Face, Tag, TagKind
from hub.web.api.bodies import Body, body
from hub.web.context import changing, looking
from table_node.messages import Uid

blueprint = Blueprint("kit", __name__)


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


class TagBody(Body):
    uid: Uid
    kind: Annotated[TagKind, BeforeValidator(_lower)]
    color: Annotated[Color | None, BeforeValidator(_lower)] = None
    card: Annotated[Face | None, BeforeValidator(_lower)] = None


class TagsBody(Body):
    tags: list[TagBody]
    replace: bool = False


@blueprint.get("/tags")
def list_tags() -> ResponseReturnValue:
    with looking() as room:
        return [views.tag(room, tag) for tag in room.kit.tags.values()]


@blueprint.post("/tags")
def enrol_tags() -> ResponseReturnValue:
    given = body(TagsBody)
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
