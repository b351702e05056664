"""The lists and forms of a phone's picker. They are asked for, as the list of opponents is."""

from collections.abc import Callable

from flask import render_template, request

from hub.core.people.phones import acting
from hub.core.room import Room
from hub.errors import HubError
from hub.games.rulecraft.desk import new_classes
from hub.games.rulecraft.desk.commands import MAX_AWARD, MAX_TEAM_NAME
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones import views as phone_views
from hub.games.rulecraft.phones.lobby import MAX_LISTED
from hub.games.rulecraft.scene import Scene
from hub.games.rulecraft.self_service import offers, views
from hub.games.rulecraft.self_service.clerk import Clerk
from hub.games.rulecraft.standings.name_tags import NameTag, person
from hub.games.rulecraft.stashes.tastes import liking
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import hub
from hub.words import answers_to, natural_order

blueprint = Pages("self_service", __name__)


class Partner(NameTag):
    """``team`` is its name, or else its members'."""

    why_not: str | None
    team: str | None


@blueprint.get("/play/classes")
@public
def classes() -> str:
    with acting() as (room, player):
        game, now = room[Game], room.clock.ms
        sheet, left = game.player(player), views.changes_left(game, player)
        free = new_classes.free_for(game, sheet, now)
        choices = [
            it
            for it in phone_views.classes(game, now)
            if it.name in free or (left > 0 and it.name != sheet.klass)
        ]
    choices.sort(key=lambda it: it.name not in free)
    return render_template("self_service/classes.html", classes=choices, free=free, left=left)


@blueprint.get("/play/traders")
@public
def traders() -> str:
    with acting() as (room, player):
        found = _partners(room, player, lambda other: True)
    return render_template("self_service/partners.html", trading=True, **found)


@blueprint.get("/play/team-mates")
@public
def team_mates() -> str:
    with acting() as (room, player):
        game = room[Game]

        def fits(other: int) -> bool:
            terms = offers.team_terms(game, player, other)
            joiner = game.player(terms.members[-1])
            has_room = len(terms.members) <= game.ruleset.team_size
            return has_room and not joiner.team and not game.player(other).is_boss

        found = _partners(room, player, fits)
    return render_template("self_service/partners.html", trading=False, **found)


@blueprint.get("/play/trade/<int:other>")
@public
def trade_form(other: int) -> str:
    with acting() as (room, player):
        game = room[Game]
        partner = person(game, game.character(other))
        stash, estimate = game.stash_of(player), game.player(player).stash_estimate
    return render_template(
        "self_service/trade.html", other=partner, stash=stash, estimate=estimate, most=MAX_AWARD
    )


@blueprint.get("/play/refill")
@public
def refill_form() -> str:
    """For virtual chips. It opens on what the bank would give them unasked."""
    with acting() as (room, player):
        chips, best = room[Game].ruleset.desk.get("refill", 0), liking(room[Game], player)[0]
    return render_template("self_service/refill.html", chips=chips, chosen={best: chips})


@blueprint.get("/play/team/<int:other>")
@public
def team_form(other: int) -> str:
    with acting() as (room, player):
        game = room[Game]
        terms = offers.team_terms(game, player, game.player(other).id)
        members = [person(game, game.character(it)) for it in terms.members]
    return render_template(
        "self_service/team.html", to=other, terms=terms, members=members, longest=MAX_TEAM_NAME
    )


def _partners(room: Room, player: int, fits: Callable[[int], bool]) -> dict[str, object]:
    """Those who can be asked now come first."""
    game, scene = room[Game], Scene.of(room, hub().floor)
    search = request.args.get("search", "").strip()
    why_not: dict[int, str | None] = {}
    for other in sorted(game.players.values(), key=lambda it: natural_order(it.label)):
        if (
            other.id == player
            or other.left
            or not answers_to(other.label, search)
            or not fits(other.id)
        ):
            continue
        why_not[other.id] = None
        try:
            offers.require_reachable(scene, player, other.id)
            room[Clerk].require_rested(player, other.id)
        except HubError as error:
            why_not[other.id] = error.sentence
    found = sorted(why_not, key=lambda it: bool(why_not[it]))
    teams = game.names.teams
    partners = [
        Partner(**vars(person(game, it)), why_not=why_not[it.id], team=teams.get(it.team or 0))
        for it in map(game.character, found[:MAX_LISTED])
    ]
    return {"partners": partners, "more": len(found[MAX_LISTED:])}
