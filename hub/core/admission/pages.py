"""The form that asks for the join code, and where moderators see and change it."""

import secrets

from flask import redirect, request
from flask.typing import ResponseReturnValue

from hub.core.admission import gate, join_code
from hub.core.people import codes
from hub.core.people.events import JoinCodeChanged
from hub.core.room import Room
from hub.errors import NotNow
from hub.view import View
from hub.web.addresses import JOIN_PATH, room_url
from hub.web.api.routes import Api, Page, Pages
from hub.web.auth import own_page, public
from hub.web.context import changing, hub, looking
from hub.web.refusals import Refusal
from hub.words import _

blueprint = Pages("admission", __name__)
api = Api("admission", __name__, "/join-code")


class JoinCode(View):
    """`join_code` is for typing, and `join_url` for a QR code or a link."""

    join_code: str
    join_url: str


@blueprint.route("/join", methods=["GET", "POST"])
@public
def form() -> ResponseReturnValue:
    page, given = own_page(request.args.get("next")) or JOIN_PATH, request.form.get("code", "")
    with looking() as room:
        if not hub().front.url or gate.admission(room):
            return redirect(page, 303)
    if request.method != "POST":
        return gate.form_page(page)
    try:
        with looking() as room:
            person = gate.present(room, given)
    except Refusal as refusal:
        return gate.form_page(page, given, refusal)
    return redirect(codes.claim_path(given) if person else page, 303)


@blueprint.get("/join-code")
def page() -> Page:
    with looking() as room:
        return Page("admission/page.html", **vars(_view(room)))


@api.get("")
def read_code() -> JoinCode:
    """Read the join code of a hub that has a public address."""
    with looking() as room:
        return _view(room)


@api.post("/change")
def change_code() -> JoinCode:
    """Change the join code. Phones that have joined keep working."""
    with changing() as room:
        _require_public()
        # Not a count, or a restored backup would give a leaked code out again as a new one.
        room.record(JoinCodeChanged(secrets.token_hex(4)))
        return _view(room)


def _view(room: Room) -> JoinCode:
    _require_public()
    return JoinCode(join_code=join_code.current(room), join_url=room_url(JOIN_PATH))


def _require_public() -> None:
    if not hub().front.url:
        sentence = _("This hub needs no join code; only one started with --public-url has one.")
        raise NotNow("no_join_code", sentence)
