"""The virtual table: a page on which a moderator feeds a real node by hand."""

from contextlib import ExitStack
from typing import Literal

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from hub.core.kit.colors import Color
from hub.core.kit.tags import VIRTUAL_TABLE
from hub.core.tables.sides import SIDES, Side
from hub.games.wiki.rules.cards import Card, Role
from hub.server import RunningHub
from hub.sim import virtual_table_cards as cards
from hub.sim.virtual_table_node import VirtualTable
from hub.sim.virtual_table_view import light, scene
from hub.web.api.bodies import Body, body
from hub.web.live import LiveView, draw_parts
from hub.web.navigation import Link
from hub.words import N_
from table_node.messages import Uid

PATH = "/virtual-table"
FRAME_S = 0.05

Piece = Literal["badge", "chip", "again", "referee", "unknown", "spare", "bag"]


class Move(Body):
    """Without a ``tray``, the piece goes where a player would put it."""

    tray: Side | None = None


class BadgeMove(Move):
    player: int


class ChipMove(Move):
    color: Color


class BagMove(Move):
    bag: str


class RepeatMove(Move):
    uid: Uid


class SeatMove(Move):
    seat: int | None = None


class CardMove(SeatMove):
    """With a ``seat``, it is the card that lies in play there."""

    card: Card


class RoleMove(Move):
    role: Role


def add_virtual_table(hub: RunningHub, stack: ExitStack) -> None:
    room = hub.context.room
    table = VirtualTable(room, hub.broker)
    stack.callback(table.close)
    blueprint = Blueprint(
        "virtual_table",
        __name__,
        url_prefix=PATH,
        template_folder="virtual_table_page/templates",
        static_folder="virtual_table_page/static",
    )

    def parts() -> dict[str, str]:
        node = table.node()
        with room.looking():
            data = scene(room, node)
        drawn = draw_parts("virtual", ("mode", "hint", "badges", "starters", "result"), **data)
        for side in SIDES:
            tray = draw_parts("virtual", ("light", "seat"), side=side, **data["trays"][side])
            drawn |= {f"{name}-{side}": part for name, part in tray.items()}
        return drawn

    def card_parts() -> dict[str, str]:
        node = table.node()
        with room.looking():
            link = hub.context.floor.links.get(VIRTUAL_TABLE)
            data = cards.scene(room) | {"online": link and link.online}
        return draw_parts("virtual", ("card_story", "card_pieces"), **data) | {
            f"light-{side}": render_template("virtual/light.html", **light(node, side))
            for side in SIDES
        }

    @blueprint.get("/cards")
    def card_page() -> ResponseReturnValue:
        return render_template("virtual/cards.html", parts=card_parts())

    @blueprint.post("/<any(seat, role, card):piece>")
    def card_move(piece: Literal["seat", "role", "card"]) -> ResponseReturnValue:
        match piece:
            case "seat":
                cards.tap_seat(table, room, body(SeatMove).seat)
            case "role":
                cards.tap_role(table, room, body(RoleMove).role)
            case "card":
                given = body(CardMove)
                cards.tap_card(table, room, given.card, given.seat)
        return {}

    @blueprint.get("")
    def page() -> ResponseReturnValue:
        return render_template("virtual/page.html", parts=parts())

    @blueprint.post("/<any(badge, chip, again, referee, unknown, spare, bag):piece>")
    def move(piece: Piece) -> ResponseReturnValue:
        tray = body(Move).tray
        match piece:
            case "badge":
                table.tap_badge(body(BadgeMove).player, tray)
            case "chip":
                table.drop_chips([body(ChipMove).color], tray or "a")
            case "again":
                table.pass_again(body(RepeatMove).uid, tray or "a")
            case "referee":
                table.tap_referee(tray or "a")
            case "unknown":
                table.drop_unknown(tray or "a")
            case "spare":
                table.tap_spare_badge(tray)
            case "bag":
                table.drop_bag(body(BagMove).bag, tray)
        return {}

    hub.app.register_blueprint(blueprint)
    hub.context.live_views["virtual-table"] = LiveView(parts, interval_s=FRAME_S, polled=True)
    hub.context.live_views["virtual-cards"] = LiveView(card_parts, interval_s=0.1, polled=True)
    hub.context.menu.append(Link(N_("Virtual table"), PATH))
