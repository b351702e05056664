"""What the buttons of /play post. The cookie says who acts."""

from collections.abc import Callable
from typing import Annotated

from flask import Blueprint
from flask.typing import ResponseReturnValue
from pydantic import Field

from hub.games.rulecraft.phones import joining, offers, rounds, views
from hub.games.rulecraft.phones.challenges import ChallengeEvent
from hub.games.rulecraft.rules.chips import Hand
from hub.web import limits
from hub.web.api.bodies import MAX_CHIPS, Body, Change, body
from hub.web.auth import public
from hub.web.context import hub

ANSWERS: dict[str, Callable[[offers.Scene, int, int], ChallengeEvent]] = {
    "accept": offers.accept,
    "refuse": offers.refuse,
    "withdraw": offers.withdraw,
    "join": offers.join,
    "pickpocket": offers.pickpocket,
}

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
    with limits.acting() as (room, player):
        room.record(joining.give_name(room.game, player, given.name))
    return {}


@blueprint.post("/play/duels")
@public
def challenge() -> ResponseReturnValue:
    given = body(ChallengeBody)
    with limits.acting() as (room, player):
        made = offers.challenge(views.scene(room, hub().floor), player, given.opponent)
        limits.spend(limits.CHALLENGES)
        limits.umpire().play(made)
    return {"id": made.id}, 201


@blueprint.post(f"/play/duels/<int:duel>/<any({', '.join(ANSWERS)}):move>")
@public
def answer(duel: int, move: str) -> ResponseReturnValue:
    with limits.acting() as (room, player):
        limits.umpire().play(ANSWERS[move](views.scene(room, hub().floor), player, duel))
    return {}


@blueprint.post("/play/duels/<int:duel>/bid")
@public
def bid(duel: int) -> ResponseReturnValue:
    given = body(BidBody)
    hand = Hand(given.red, given.white, given.blue)
    with limits.acting() as (room, player):
        limits.umpire().play(rounds.bid(room.game, player, duel, given.round, hand))
    return {}


@blueprint.post("/play/duels/<int:duel>/illusion")
@public
def conjure(duel: int) -> ResponseReturnValue:
    given = body(IllusionBody)
    illusion = Hand(given.red, given.white, given.blue)
    with limits.acting() as (room, player):
        move = rounds.conjure(room.game, player, duel, given.round, illusion)
        limits.spend(limits.ILLUSIONS)
        limits.umpire().play(move)
    return {}


@blueprint.post("/play/duels/<int:duel>/<any(keep, concede):move>")
@public
def stand(duel: int, move: str) -> ResponseReturnValue:
    given = body(TurnBody)
    command = rounds.keep_hand if move == "keep" else rounds.concede
    with limits.acting() as (room, player):
        limits.umpire().play(command(room.game, player, duel, given.round))
    return {}
