"""A signed-in moderator signs in another phone with a QR code.

It needs no password, so it works while guessers at the same address keep the form waiting.
"""

import hmac
import secrets

from flask import current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from hub.errors import NotFound
from hub.web.addresses import room_url
from hub.web.api.routes import Page, Pages
from hub.web.auth import admit, home, public
from hub.web.context import hub, looking
from hub.words import _

VALID_S = 120
LATEST = "invitation"

blueprint = Pages("invitations", __name__, url_prefix="/invite")


@blueprint.route("", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    """The code waits for a tap, since this screen may be on the projector."""
    link = None
    if request.method == "POST":
        token = secrets.token_urlsafe(16)
        current_app.extensions[LATEST] = token, hub().room.monotonic() + VALID_S
        link = room_url(url_for(".accept", token=token))
    return render_template("invite.html", link=link, minutes=VALID_S // 60)


@blueprint.route("/<token>", methods=["GET", "POST"])
@public
def accept(token: str) -> ResponseReturnValue | Page:
    """Only a tap uses it up, since a camera may fetch a link just to preview it."""
    with looking() as room:
        latest, until = current_app.extensions.get(LATEST, ("", 0))
        if not hmac.compare_digest(token.encode(), latest.encode()) or room.monotonic() > until:
            raise NotFound(
                "no_such_invitation",
                _("That code is used or too old; ask the moderator to show a new one."),
            )
        if request.method != "POST":
            return Page("invite.html", invited=True)
        del current_app.extensions[LATEST]
    admit()
    return redirect(home())
