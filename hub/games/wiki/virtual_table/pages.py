"""/virtual-table/cards: one moderator taps for every player."""

from flask import render_template

from hub.core.kit.tags import VIRTUAL_TABLE
from hub.core.room import Room
from hub.core.tables import loans
from hub.games.wiki.rules.cards import Card, Role
from hub.games.wiki.table import seating, views
from hub.games.wiki.virtual_table import pieces
from hub.sim.virtual_table import PATH, Move, light_parts, virtual_table
from hub.web.api.routes import Pages
from hub.web.context import hub, looking
from hub.web.live import draw_parts
from hub.words import natural_order

blueprint = Pages("virtual_cards", __name__, url_prefix=PATH)


class SeatMove(Move):
    seat: int | None = None


class CardMove(SeatMove):
    """With a ``seat``, it is the card that lies in play there."""

    card: Card


class RoleMove(Move):
    role: Role


class PersonMove(Move):
    player: int


class Spread(views.TableScene):
    """``people`` are those without a seat, by label and id."""

    people: list[tuple[str, int]]
    deck: list[Card]


def _spread(room: Room) -> Spread:
    match = pieces.game_at_table(room)[0]
    loan = loans.loan_of(room, VIRTUAL_TABLE)
    seated = {seating.person_of(loan, sitter) for sitter in match.sitters}
    return Spread(
        **vars(views.scene(room, VIRTUAL_TABLE)),
        people=sorted(
            ((it.label, it.id) for it in room.people.here.values() if it.id not in seated),
            key=lambda it: natural_order(it[0]),
        ),
        deck=[card for card, copies in match.settings.box.items() if copies],
    )


@blueprint.live("virtual-cards", polled=True)
def _parts() -> dict[str, str]:
    lights = light_parts()
    with looking() as room:
        link = hub().floor.links.get(VIRTUAL_TABLE)
        shown = vars(_spread(room)) if views.card_table(room, VIRTUAL_TABLE) else {}
    online = link and link.online
    return draw_parts("wiki", ("card_story", "card_pieces"), online=online, **shown) | lights


@blueprint.get("/cards")
def page() -> str:
    return render_template("wiki/virtual_table.html", parts=_parts())


@blueprint.post("/seat")
def tap_seat(body: SeatMove) -> None:
    pieces.tap_seat(virtual_table(), body.seat)


@blueprint.post("/person")
def tap_person(body: PersonMove) -> None:
    pieces.tap_person(virtual_table(), body.player)


@blueprint.post("/role")
def tap_role(body: RoleMove) -> None:
    pieces.tap_role(virtual_table(), body.role)


@blueprint.post("/card")
def tap_card(body: CardMove) -> None:
    pieces.tap_card(virtual_table(), body.card, body.seat)
