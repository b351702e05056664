"""What the buttons of /play post. The cookie says who acts."""

from collections.abc import Callable

from pydantic import Field

from hub.core.people.phones import acting
from hub.games.rulecraft.duels.bodies import Change, Count, Items, each_item
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import entering, joining, picking, rounds
from hub.games.rulecraft.phones.events import ChallengeEvent
from hub.games.rulecraft.phones.umpire import Umpire
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.scene import Scene
from hub.web import limits
from hub.web.api.bodies import Body, NameBody
from hub.web.api.routes import Created, Pages
from hub.web.auth import public
from hub.web.context import hub
from hub.words import N_

CHALLENGES = limits.Limit(
    "challenges", N_("challenges"), per_device=12, per_address=3000, seconds=60
)
ILLUSIONS = limits.Limit("illusions", N_("illusions"), per_device=60, per_address=6000, seconds=20)

blueprint = Pages("phone_moves", __name__)


class ChallengeBody(Body):
    opponent: int


class TurnBody(Body):
    round: int


class BidBody(TurnBody):
    red: Count = 0
    white: Count = 0
    blue: Count = 0
    items: Items = Field(default_factory=dict)


class PickBody(Body):
    red: Count = 0
    white: Count = 0
    blue: Count = 0


class IllusionBody(TurnBody):
    red: Change = 0
    white: Change = 0
    blue: Change = 0


@blueprint.post("/play/name")
@public
def give_name(body: NameBody) -> None:
    with acting() as (room, player):
        joining.give_name(room, player, body.name)


@blueprint.post("/play/duels")
@public
def challenge(body: ChallengeBody) -> Created[dict[str, int]]:
    with acting() as (room, player):
        made = entering.challenge(Scene.of(room, hub().floor), player, body.opponent)
        limits.spend(CHALLENGES)
        room[Umpire].play(made)
    return Created({"id": made.id})


@blueprint.post("/play/duels/<int:duel>/accept")
@public
def accept(duel: int) -> None:
    _enter(entering.accept, duel)


@blueprint.post("/play/duels/<int:duel>/refuse")
@public
def refuse(duel: int) -> None:
    _enter(entering.refuse, duel)


@blueprint.post("/play/duels/<int:duel>/withdraw")
@public
def withdraw(duel: int) -> None:
    _enter(entering.withdraw, duel)


@blueprint.post("/play/duels/<int:duel>/join")
@public
def join(duel: int) -> None:
    _enter(entering.join, duel)


@blueprint.post("/play/duels/<int:duel>/pickpocket")
@public
def pickpocket(duel: int) -> None:
    _enter(entering.pickpocket, duel)


@blueprint.post("/play/duels/<int:duel>/bid")
@public
def bid(duel: int, body: BidBody) -> None:
    hand, items = Hand(body.red, body.white, body.blue), each_item(body.items)
    with acting() as (room, player):
        room[Umpire].play(rounds.bid(room[Game], player, duel, body.round, hand, items))


@blueprint.post("/play/duels/<int:duel>/illusion")
@public
def conjure(duel: int, body: IllusionBody) -> None:
    illusion = Hand(body.red, body.white, body.blue)
    with acting() as (room, player):
        move = rounds.conjure(room[Game], player, duel, body.round, illusion)
        limits.spend(ILLUSIONS)
        room[Umpire].play(move)


@blueprint.post("/play/duels/<int:duel>/keep")
@public
def keep_hand(duel: int, body: TurnBody) -> None:
    with acting() as (room, player):
        room[Umpire].play(rounds.keep_hand(room[Game], player, duel, body.round))


@blueprint.post("/play/duels/<int:duel>/concede")
@public
def concede(duel: int, body: TurnBody) -> None:
    with acting() as (room, player):
        room[Umpire].play(rounds.concede(room[Game], player, duel, body.round))


@blueprint.post("/play/duels/<int:duel>/pick")
@public
def pick(duel: int, body: PickBody) -> None:
    chips = Hand(body.red, body.white, body.blue)
    with acting() as (room, player):
        room[Umpire].play(picking.pick(room[Game], player, duel, chips))


def _enter(command: Callable[[Scene, int, int], ChallengeEvent], duel: int) -> None:
    with acting() as (room, player):
        room[Umpire].play(command(Scene.of(room, hub().floor), player, duel))
