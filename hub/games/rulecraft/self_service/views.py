"""The live parts of /play that stand in for the desk. Call these inside ``room.looking()``."""

from collections.abc import Mapping

from hub.core.room import Room
from hub.errors import HubError
from hub.games.rulecraft.desk import new_classes
from hub.games.rulecraft.desk.page_views import Debt, debt
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.chips import Hand
from hub.games.rulecraft.scene import Scene
from hub.games.rulecraft.self_service import commands, offers, receipts
from hub.games.rulecraft.self_service.clerk import Clerk
from hub.games.rulecraft.self_service.events import OfferMade, Trade
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.view import View


def parts(room: Room, scene: Scene, player: int) -> dict[str, Mapping[str, object]]:
    """By template, the data to draw it with."""
    game, state = scene.game, scene.game.self_service
    open_to_them = services(scene, player)
    theirs = [*state.waiting_for(player), *filter(None, [state.sent_by(player)])]
    return {
        "offers": {"offers": [_card(room, it, player) for it in theirs]},
        "offer_call": {"call": call(game, player)},
        "receipts": {"receipts": receipts.lately(game, player, scene.clock_ms)},
        "urgent": {"may": open_to_them, "debt": _debt(room, player)},
        "services": {"may": open_to_them},
    }


def _debt(room: Room, player: int) -> Debt | None:
    if not commands.has_open_bank(room) or player in room[Game].challenges.engaged:
        return None
    return debt(room[Game], player)


class Services(View):
    """``refill`` is its chips, and ``leave`` their team's id."""

    virtual: bool
    refill: int
    refill_wait_s: int
    new_classes: list[str]
    change_class: bool
    trade: bool
    team_up: bool
    leave: int | None


def services(scene: Scene, player: int) -> Services | None:
    """What the rules let them do just now."""
    game, sheet, ruleset = scene.game, scene.game.player(player), scene.game.ruleset
    new = [] if sheet.is_boss else new_classes.free_for(game, sheet, scene.clock_ms)
    if not (new or ruleset.desk or ruleset.team_size > 1):
        return None
    try:
        commands.require_free(scene, player)
    except HubError:
        return None
    refill = ruleset.desk.get("refill", 0) if game.in_play and not sheet.stash_estimate else 0
    may_offer, team = not game.self_service.sent_by(player), game.character(player).team
    has_room = len(game.teams[team] if team else [player]) < ruleset.team_size
    return Services(
        virtual=game.virtual_chips,
        refill=refill,
        refill_wait_s=refill and commands.refill_wait_s(scene, player),
        new_classes=new,
        change_class=changes_left(game, player) > 0 and not sheet.is_boss,
        trade=may_offer and game.in_play and "trade" in ruleset.desk,
        team_up=may_offer and has_room and not sheet.is_boss,
        leave=team,
    )


def changes_left(game: Game, player: int) -> int:
    return game.ruleset.desk.get("class-change", 0) - game.player(player).class_changes_used


class Call(View):
    name: str
    is_trade: bool


def call(game: Game, player: int) -> Call | None:
    """The oldest offer that waits for their answer, for a page that has no room for it."""
    for offer in game.self_service.waiting_for(player):
        return Call(name=game.player(offer.sender).label, is_trade=isinstance(offer.terms, Trade))
    return None


class Card(View):
    """An open offer, as one of its two players reads it."""

    id: int
    is_theirs: bool
    other: NameTag
    seconds: int


class TradeCard(Card):
    give: Hand
    get: Hand
    can_pay: bool


class TeamCard(Card):
    members: list[NameTag]
    name: str | None


def _card(room: Room, offer: OfferMade, viewer: int) -> Card:
    game, terms, is_theirs = room[Game], offer.terms, offer.sender == viewer
    card = Card(
        id=offer.id,
        is_theirs=is_theirs,
        other=person(game, game.character(offer.recipient if is_theirs else offer.sender)),
        seconds=room[Clerk].seconds_left(offer),
    )
    if isinstance(terms, Trade):
        give, get = (terms.gives, terms.gets) if is_theirs else (terms.gets, terms.gives)
        return TradeCard(**vars(card), give=give, get=get, can_pay=offers.holds(game, viewer, give))
    members = [person(game, game.character(it)) for it in terms.members]
    return TeamCard(**vars(card), members=members, name=terms.name)
