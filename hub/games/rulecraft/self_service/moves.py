"""What a phone posts to do the desk's jobs. The cookie says who acts."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import Field

from hub.core.people.phones import acting
from hub.core.room import Room
from hub.games.rulecraft.desk.api import ClassBody, HandOverBody
from hub.games.rulecraft.duels.bodies import Count
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.scene import Scene
from hub.games.rulecraft.self_service import commands, offers
from hub.games.rulecraft.self_service.clerk import Clerk
from hub.games.rulecraft.self_service.events import OfferMade, Trade
from hub.web import limits
from hub.web.api.bodies import Body
from hub.web.api.routes import Created, Pages
from hub.web.auth import public
from hub.web.context import hub
from hub.words import N_

OFFERS = limits.Limit("offers", N_("offers"), per_device=6, per_address=3000, seconds=60)

blueprint = Pages("self_service_moves", __name__)


class ChipsBody(Body):
    red: Count = 0
    white: Count = 0
    blue: Count = 0

    @property
    def hand(self) -> Hand:
        return Hand(self.red, self.white, self.blue)


class OwnRefillBody(Body):
    chips: int | ChipsBody


class OwnClassBody(ClassBody):
    free: bool = False


class TradeOfferBody(Body):
    to: int
    gives: ChipsBody = Field(default_factory=ChipsBody)
    gets: ChipsBody = Field(default_factory=ChipsBody)


class TeamOfferBody(Body):
    to: int
    members: list[int] = Field(max_length=1000)
    name: str = ""


@contextmanager
def _serving() -> Iterator[tuple[Room, Scene, int]]:
    with acting() as (room, player):
        yield room, Scene.of(room, hub().floor), player


@blueprint.post("/play/refill")
@public
def refill(body: OwnRefillBody) -> None:
    with _serving() as (room, scene, player):
        chips = body.chips if isinstance(body.chips, int) else body.chips.hand
        room.record(commands.refill(scene, player, chips))


@blueprint.post("/play/class")
@public
def change_class(body: OwnClassBody) -> None:
    with _serving() as (room, scene, player):
        room.record(commands.change_class(scene, player, body.klass, body.free))


@blueprint.post("/play/settle")
@public
def settle_up(body: HandOverBody) -> None:
    with acting() as (room, player):
        room.record(commands.settle_up(room, player, body.chips, body.stickers))


@blueprint.post("/play/teams/<int:team>/leave")
@public
def leave_team(team: int) -> None:
    with _serving() as (room, scene, player):
        room.record(commands.leave_team(scene, player, team))


@blueprint.post("/play/offers/trade")
@public
def offer_trade(body: TradeOfferBody) -> Created[dict[str, int]]:
    with _serving() as (room, scene, player):
        other, terms = scene.game.player(body.to).id, Trade(body.gives.hand, body.gets.hand)
        return _send(room, offers.trade(scene, player, other, terms))


@blueprint.post("/play/offers/team")
@public
def offer_team(body: TeamOfferBody) -> Created[dict[str, int]]:
    with _serving() as (room, scene, player):
        other = scene.game.player(body.to).id
        return _send(room, offers.team_up(scene, player, other, body.members, body.name))


@blueprint.post("/play/offers/<int:offer>/accept")
@public
def accept(offer: int) -> None:
    with _serving() as (room, scene, player):
        closed, deal = offers.accept(scene, player, offer)
        room[Clerk].record(closed)
        room.record(deal)


@blueprint.post("/play/offers/<int:offer>/decline")
@public
def decline(offer: int) -> None:
    with acting() as (room, player):
        room[Clerk].record(offers.decline(room[Game], player, offer))


@blueprint.post("/play/offers/<int:offer>/withdraw")
@public
def withdraw(offer: int) -> None:
    with acting() as (room, player):
        room[Clerk].record(offers.withdraw(room[Game], player, offer))


def _send(room: Room, offer: OfferMade) -> Created[dict[str, int]]:
    room[Clerk].require_rested(*offer.players)
    limits.spend(OFFERS)
    room[Clerk].record(offer)
    return Created({"id": offer.id})
