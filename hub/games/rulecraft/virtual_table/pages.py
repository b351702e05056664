"""/virtual-table: duels and check-in, played by hand."""

from flask import render_template

from hub.core.kit.colors import Color
from hub.core.kit.piles import item_name
from hub.core.tables.sides import SIDES
from hub.games.rulecraft.virtual_table import pieces, views
from hub.sim.virtual_table import PATH, Move, light_parts, virtual_table
from hub.web.api.routes import Pages
from hub.web.context import looking
from hub.web.live import draw_parts
from table_node.messages import Uid

PARTS = ("mode", "hint", "badges", "starters", "result")

blueprint = Pages("virtual_duels", __name__, url_prefix=PATH)


class BadgeMove(Move):
    player: int


class ChipMove(Move):
    color: Color


class ItemMove(Move):
    item: str


class BagMove(Move):
    bag: str


class RepeatMove(Move):
    uid: Uid


@blueprint.live("virtual-table", interval_s=0.05, polled=True)
def _parts() -> dict[str, str]:
    cues = [virtual_table().light(side).cue for side in SIDES]
    with looking() as room:
        scene = views.scene(room)
    seats = {
        f"{part}-{side}": render_template(
            f"virtual_table/{part}.html", side=side, tray=tray, items=scene.items
        ).strip()
        for side, tray in scene.trays.items()
        for part in ("seat", "items")
    }
    return draw_parts("virtual_table", PARTS, cues=cues, **vars(scene)) | seats | light_parts()


@blueprint.get("")
def page() -> str:
    return render_template("virtual_table/page.html", parts=_parts())


@blueprint.post("/badge")
def tap_badge(body: BadgeMove) -> None:
    pieces.tap_badge(virtual_table(), body.player, body.tray)


@blueprint.post("/spare")
def tap_spare_badge(body: Move) -> None:
    pieces.tap_spare_badge(virtual_table(), body.tray)


@blueprint.post("/bag")
def drop_bag(body: BagMove) -> None:
    pieces.drop_bag(virtual_table(), body.bag, body.tray)


@blueprint.post("/chip")
def drop_chip(body: ChipMove) -> None:
    pieces.drop_chips(virtual_table(), [body.color], body.tray or "a")


@blueprint.post("/item")
def drop_item(body: ItemMove) -> None:
    pieces.drop_item(virtual_table(), item_name(body.item), body.tray or "a")


@blueprint.post("/again")
def pass_again(body: RepeatMove) -> None:
    pieces.pass_again(virtual_table(), body.uid, body.tray or "a")
