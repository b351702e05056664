"""Routes for the kit: its tags and its totals."""

from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from hub.core.kit import views
from hub.core.kit.colors import Color
from hub.core.kit.commands import enrol
from hub.core.kit.overruling import back_up_before
from hub.core.kit.piles import item_name
from hub.core.kit.tags import Tag, TagKind
from hub.errors import Invalid
from hub.view import View
from hub.web.api.bodies import Body
from hub.web.api.routes import Api, Created
from hub.web.context import changing, hub, in_turns, looking
from hub.words import _, listed
from table_node.messages import Uid

MAX_TAGS = 10_000

blueprint = Api("kit", __name__)


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


class TagBody(Body):
    """A chip has a `color`. A card has a `card`: the key of a face in an installed game's deck.
    An item has an `item`: its name in the rules, which need not have it yet.
    """

    uid: Uid
    kind: Annotated[TagKind, BeforeValidator(_lower)]
    color: Annotated[Color | None, BeforeValidator(_lower)] = None
    card: Annotated[str | None, BeforeValidator(_lower)] = None
    item: str | None = None

    def tag(self) -> Tag:
        item = None if self.item is None else item_name(self.item)
        return Tag(self.uid, self.kind, self.color, self.card, item)


class TagsBody(Body):
    tags: list[TagBody] = Field(max_length=MAX_TAGS, fail_fast=True)
    replace: bool = False


class Enrolled(View):
    enrolled: int


@blueprint.get("/tags")
def list_tags() -> list[views.EnrolledTag]:
    """List enrolled tags."""
    with looking() as room:
        tags = [*room.kit.tags.values()]
    return in_turns(tags, partial(views.enrolled_tag, room))


@blueprint.post("/tags")
def enrol_tags(body: TagsBody) -> Created[Enrolled]:
    """Enrol tags."""
    tags = [it.tag() for it in body.tags]
    room = hub().room
    for tag in tags:
        if tag.card is not None and tag.card not in room.games.faces:
            raise Invalid(
                "no_such_card",
                _(
                    "There is no card %(card)r; name one of %(cards)s.",
                    card=tag.card[:40],
                    cards=listed(room.games.faces, "unit"),
                ),
            )
    if body.replace:
        back_up_before(room, lambda: enrol(room.kit, tags, replace=True).tags)
    with changing():
        event = enrol(room.kit, tags, body.replace)
        if event.tags:
            room.record(event)
    return Created(Enrolled(enrolled=len(event.tags)))


@blueprint.get("/kit")
def kit_totals() -> views.KitTotals:
    """Read the kit's totals."""
    with looking() as room:
        return views.totals(room.kit)
