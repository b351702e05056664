"""/play, a player's phone."""

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from hub.core.people import codes
from hub.core.people.phones import COOKIE, acting, own_player
from hub.games.rulecraft.phones import join_pages, lobby
from hub.games.rulecraft.phones.parts import Screen
from hub.games.rulecraft.scene import Scene
from hub.web import limits
from hub.web.api.routes import Page, Pages
from hub.web.auth import public
from hub.web.context import hub, looking
from hub.web.live import LiveView

REDRAW_S = 0.1

blueprint = Pages("phone", __name__)


@blueprint.live_by_address("play")
def _own_stream(player_id: str) -> LiveView | None:
    """The id in the address only makes a stale tab reload; the cookie decides whose it is."""
    with looking() as room:
        player = own_player(room)
        if player is None or str(player) != player_id:
            return None
        key = request.cookies[COOKIE]
        return LiveView(Screen(room, player).render, public=True, interval_s=REDRAW_S, viewer=key)


@blueprint.get("/play")
@public
def page() -> ResponseReturnValue | Page:
    limits.device()  # Named now, so that its limits hold from its first post.
    if code := request.args.get("code"):
        return join_pages.claim(code)
    with looking() as room:
        player = own_player(room)
        if player is None:
            return join_pages.form(room)
        screen = Screen(room, player)
        code = codes.player_code(room.kit.game_id, room.people.person(player))
    if "unlinked" in (parts := screen.render()):  # Just now.
        return redirect("/play", 303)
    return render_template("phones/page.html", parts=parts, player=player, code=code)


@blueprint.get("/play/opponents")
@public
def opponents() -> str:
    """Asked for, not streamed: a list for each phone would grow with the square of the room."""
    with acting() as (room, player):
        scene = Scene.of(room, hub().floor)
        found = lobby.opponents(scene, player, request.args.get("search", "").strip())
    return render_template("phones/opponents.html", **vars(found))
