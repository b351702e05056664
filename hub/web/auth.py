"""Who is a moderator. Every route needs one, unless it is marked ``@public``."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from flask import (
    Blueprint,
    current_app,
    g,
    redirect,
    render_template,
    request,
    session,
    url_for,
)
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.core.languages.commands import follow_the_teacher
from hub.errors import StorageFailed
from hub.web import roles
from hub.web.context import hub, looking
from hub.web.guesses import Guesses
from hub.web.limits import TooOften
from hub.web.refusals import Refusal
from hub.words import _, one_line

MAX_MODERATOR_NAME = 30
# The server reads no more of a stranger's request (transport/exchanges.py).
MAX_PUBLIC_BYTES = 64_000

Route = TypeVar("Route", bound=Callable[..., object])

blueprint = Blueprint("auth", __name__)
_public_routes: set[object] = set()


def public(route: Route) -> Route:
    _public_routes.add(route)
    return route


def is_public(route: object) -> bool:
    return route in _public_routes


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["guesses"] = Guesses(state.app.extensions["hub"])


def _guesses() -> Guesses:
    kept: Guesses = current_app.extensions["guesses"]
    return kept


def is_moderator() -> bool:
    return g.get("has_bearer") is True or (
        session.get("moderator") is True and session.get("visit") not in hub().signed_out
    )


def is_staff() -> bool:
    """A moderator or a student moderator. It opens no route: see roles.py."""
    return is_moderator() or roles.recognise()


def admit() -> None:
    """Signs this browser in. Its streams have only a copy of its cookie, and go by the visit."""
    session.update(moderator=True, visit=secrets.token_hex(8))
    if (room := hub().room).kit.is_new:
        with suppress(StorageFailed), room.changing("moderator"):  # A full disk locks nobody out.
            follow_the_teacher(room)


def home() -> str:
    """Where signing in leads."""
    with looking() as room:
        return room.games.host.home(room)


def own_page(path: str | None) -> str | None:
    """Only a page of this hub, so that a link to a form cannot lead elsewhere."""
    return path if re.fullmatch(r"((/[\w-]+)+/?|/)(\?[\w=&%+.-]*)?", path or "") else None


def _page_asked_for() -> str:
    return own_page(request.args.get("next")) or home()


def check_bearer() -> None:
    """Once a request, and on every route: even a 404 page shows who is a moderator."""
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    g.has_bearer = False
    try:
        if scheme.lower() == "bearer":
            # WSGI hands a header's bytes over as Latin-1.
            g.has_bearer = _guesses().is_token(token.encode("latin-1"))
    except TooOften:
        if not is_moderator():
            raise


@blueprint.before_app_request
def guard() -> ResponseReturnValue | None:
    check_bearer()
    endpoint = request.endpoint
    if endpoint is None or endpoint.rpartition(".")[2] == "static" or g.has_bearer:
        return None
    if not is_staff():
        request.max_content_length = MAX_PUBLIC_BYTES
    route = current_app.view_functions[endpoint]
    if not is_public(route) and roles.this_student():
        roles.require_open(route)
    elif not is_public(route) and not is_moderator():
        if request.method == "GET" and not request.path.startswith("/api/"):
            form = url_for("auth.sign_in", next=request.full_path.rstrip("?"))
            return roles.farewell() or redirect(form)
        sentence = _("This needs the moderator password; sign in, or send it as a Bearer token.")
        raise Refusal(401, "not_moderator", sentence)
    # Another site can make a browser send its cookie, but never a Bearer token.
    if not _is_from_our_page():
        current_app.extensions["csrf"].protect()
    return None


def _is_from_our_page() -> bool:
    """A page's token dies with its cookie, or with the password. A browser's Origin cannot lie."""
    # A proxy may call the hub by another name than the browser used.
    if not request.origin or request.origin not in (request.host_url.rstrip("/"), hub().front.url):
        return False
    return bool(page_token())


def page_token() -> str:
    """The CSRF token that came with this request, less its time and signature."""
    sent = request.headers.get("X-CSRFToken") or request.form.get("csrf_token", "")
    return sent.rsplit(".", 2)[0]


@blueprint.route("/sign-in", methods=["GET", "POST"])
@public
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("sign_in.html")
    try:
        is_right = _guesses().is_password(request.form.get("password", ""))
    except TooOften as wait:
        page = render_template(
            "sign_in.html", error=wait.sentence, waiting=True, is_proxied=hub().front.is_proxied
        )
        return page, 429, wait.headers
    if not is_right:
        error = _("That is not the moderator password; the hub prints it when it starts.")
        return render_template("sign_in.html", error=error), 401
    name = request.form.get("name", "").strip()
    session["name"] = name and one_line(name, _("name"), MAX_MODERATOR_NAME)
    admit()
    return redirect(_page_asked_for())


@blueprint.get("/sign-in/<token>")
@public
def sign_in_once(token: str) -> ResponseReturnValue:
    """The link that the commands open. It works once, so a browser's history holds no secret."""
    if token in hub().sign_in_tokens:
        hub().sign_in_tokens.discard(token)
        admit()
    return redirect(home() if is_moderator() else url_for("auth.sign_in"))


@blueprint.post("/sign-out")
@public
def sign_out() -> ResponseReturnValue:
    roles.resign()
    if "visit" in session:
        hub().signed_out.add(session["visit"])
    for key in ("moderator", "name", "visit"):  # A moderator who plays stays that player.
        session.pop(key, None)
    return redirect("/")
