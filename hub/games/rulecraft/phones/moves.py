"""What the buttons of /play post. The cookie says who acts."""

from collections.abc import Callable
from typing import Annotated

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from hub.core.people.phones import acting
from hub.games.rulecraft.duels.bodies import MAX_CHIPS, Change
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import joining, offers, rounds, views
from hub.games.rulecraft.phones.challenges import ChallengeEvent
from hub.games.rulecraft.phones.umpire import Umpire
from hub.games.rulecraft.rules.chips import Hand
from hub.web import limits
from hub.web.api.bodies import Body, body
from hub.web.auth import public
from hub.web.context import hub
from hub.words import N_

ANSWERS: dict[str, Callable[[offers.Scene, int, int], ChallengeEvent]] = {
    "accept": offers.accept,
    "refuse": offers.refuse,
    "withdraw": offers.withdraw,
    "join": offers.join,
    "pickpocket": offers.pickpocket,
}

CHALLENGES = limits.Limit(
    "challenges", N_("challenges"), per_device=12, per_address=3000, seconds=60
)
ILLUSIONS = limits.Limit("illusions", N_("illusions"), per_device=60, per_address=6000, seconds=20)

blueprint = Blueprint("moves", __name__)

Count = Annotated[int, Field(ge=0, le=MAX_CHIPS)]


class NameBody(Body):
    name: str


class ChallengeBody(Body):
    opponent: int


class TurnBody(Body):
    round: int


class BidBody(TurnBody):
    red: Count = 0
    white: Count = 0
    blue: Count = 0


class IllusionBody(TurnBody):
    red: Change = 0
    white: Change = 0
    blue: Change = 0


@blueprint.post("/play/name")
@public
def give_name() -> ResponseReturnValue:
    given = body(NameBody)
    with acting() as (room, player):
        room.record(joining.give_name(room[Game], player, given.name))
    return {}


@blueprint.post("/play/duels")
@public
def challenge() -> ResponseReturnValue:
    given = body(ChallengeBody)
    with acting() as (room, player):
        made = offers.challenge(views.scene(room, hub().floor), player, given.opponent)
        limits.spend(CHALLENGES)
        room[Umpire].play(made)
    return {"id": made.id}, 201


@blueprint.post(f"/play/duels/<int:duel>/<any({', '.join(ANSWERS)}):move>")
@public
def answer(duel: int, move: str) -> ResponseReturnValue:
    with acting() as (room, player):
        room[Umpire].play(ANSWERS[move](views.scene(room, hub().floor), player, duel))
    return {}


@blueprint.post("/play/duels/<int:duel>/bid")
@public
def bid(duel: int) -> ResponseReturnValue:
    given = body(BidBody)
    hand = Hand(given.red, given.white, given.blue)
    with acting() as (room, player):
        room[Umpire].play(rounds.bid(room[Game], player, duel, given.round, hand))
    return {}


@blueprint.post("/play/duels/<int:duel>/illusion")
@public
def conjure(duel: int) -> ResponseReturnValue:
    given = body(IllusionBody)
    illusion = Hand(given.red, given.white, given.blue)
    with acting() as (room, player):
        move = rounds.conjure(room[Game], player, duel, given.round, illusion)
        limits.spend(ILLUSIONS)
        room[Umpire].play(move)
    return {}


@blueprint.post("/play/duels/<int:duel>/<any(keep, concede):move>")
@public
def stand(duel: int, move: str) -> ResponseReturnValue:
    given = body(TurnBody)
    command = rounds.keep_hand if move == "keep" else rounds.concede
    with acting() as (room, player):
        room[Umpire].play(command(room[Game], player, duel, given.round))
    return {}
