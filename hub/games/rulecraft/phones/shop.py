"""What the shop on /play asks for and posts. The cookie says who acts."""

from flask import render_template, request

from hub.core.people.phones import acting
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.phones.lobby import MAX_LISTED
from hub.games.rulecraft.triggers import using
from hub.games.rulecraft.triggers.api import UseBody
from hub.games.rulecraft.triggers.shop_views import Shop
from hub.web import limits
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.words import N_

USES = limits.Limit("uses", N_("uses of rules"), per_device=30, per_address=6000, seconds=60)

blueprint = Pages("phone_shop", __name__)


@blueprint.post("/play/use")
@public
def use(body: UseBody) -> None:
    with acting() as (room, player):
        limits.spend(USES)
        using.use(room, player, body.rule, body.on)


@blueprint.get("/play/targets")
@public
def targets() -> str:
    """Asked for, not streamed, as the list of opponents is."""
    rule, search = request.args.get("rule", ""), request.args.get("search", "").strip()
    with acting() as (room, player):
        found = Shop(room).targets(rule, room[Game].character(player), search)
    listed, more = found[:MAX_LISTED], len(found[MAX_LISTED:])
    return render_template("phones/targets.html", rule=rule, targets=listed, more=more)
