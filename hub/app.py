"""Builds the Flask application, and turns errors into replies."""

from pathlib import Path
from typing import Any

from flask import Flask, Response, make_response, render_template, request
from flask.typing import ResponseReturnValue
from flask_bootstrap import Bootstrap5
from flask_wtf import CSRFProtect
from werkzeug.exceptions import HTTPException

from hub import errors
from hub.core.kit import pages as kit_pages
from hub.core.tables import setup
from hub.games.rulecraft.balance import pages as balance_page
from hub.games.rulecraft.check_in import pages as people_pages
from hub.games.rulecraft.console import pages as console_pages
from hub.games.rulecraft.debrief import pages as debrief_pages
from hub.games.rulecraft.desk import pages as desk_page
from hub.games.rulecraft.duels import dispute_pages, entry_pages
from hub.games.rulecraft.feedback import pages as feedback_pages
from hub.games.rulecraft.patching import pages as patch_pages
from hub.games.rulecraft.phones import pages as phone_pages
from hub.games.rulecraft.printouts import pages as printouts
from hub.games.rulecraft.projector import pages as screens
from hub.games.rulecraft.roster import pages as roster_page
from hub.games.rulecraft.standings import pages
from hub.games.wiki import pages as wiki
from hub.web import addresses, api, assets, auth, invitations
from hub.web.context import Context, hub

MAX_REQUEST_BYTES = 2_000_000

STATUS: dict[type[Exception], int] = {
    errors.Invalid: 422,
    errors.NotFound: 404,
    errors.NotNow: 409,
    errors.StorageFailed: 503,
}


class _App(Flask):
    def log_exception(self, exc_info: Any) -> None:
        """Flask would log the path, which may hold a sign-in link or a forged line."""
        self.logger.error("%s failed.", request.url_rule or "A request", exc_info=exc_info)


def create_app(context: Context, cookie_key: str) -> Flask:
    app = _App(__name__, static_folder=None, static_url_path="/static")
    here = Path(__file__).parent
    assets.serve_from(app, [here / "web", here / "core", here / "games"])
    app.extensions["hub"] = context
    app.config.update(
        # With the password in the key, changing it signs everybody out.
        SECRET_KEY=cookie_key + context.moderator_password,
        CODE_KEY=cookie_key,  # Printed codes outlast a change of password.
        SESSION_COOKIE_NAME="rulecraft",
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        WTF_CSRF_CHECK_DEFAULT=False,  # auth.guard decides which requests need it.
        WTF_CSRF_TIME_LIMIT=None,  # A console stays open all evening.
        BOOTSTRAP_SERVE_LOCAL=True,
    )
    app.url_map.strict_slashes = False  # People type "/play/" too.
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(room_url=addresses.room_url, qr_svg=addresses.qr_svg)
    Bootstrap5(app)
    CSRFProtect(app)
    for module in (
        auth,
        invitations,
        api,
        pages,
        patch_pages,
        setup,
        feedback_pages,
        desk_page,
        entry_pages,
        balance_page,
        console_pages,
        debrief_pages,
        dispute_pages,
        kit_pages,
        people_pages,
        phone_pages,
        printouts,
        roster_page,
        screens,
        wiki,
    ):
        app.register_blueprint(module.blueprint)
    app.add_url_rule("/healthz", view_func=healthz)
    app.register_error_handler(errors.HubError, _refused)
    app.register_error_handler(HTTPException, _http_error)
    app.after_request(_confine)
    return app


@auth.public
def healthz() -> ResponseReturnValue:
    if hub().broker_is_up():
        return {"status": "ok"}
    return {"error": "The hub has lost its MQTT broker; check that it is running."}, 503


def _refused(error: errors.HubError) -> ResponseReturnValue:
    return _error_reply(str(error), STATUS[type(error)])


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status, sentence = error.code or 500, error.description or error.name
    if status == 404:
        sentence = "There is nothing at this address; check its spelling."
    elif status == 413:
        most = request.max_content_length or MAX_REQUEST_BYTES
        size = f"{most // 1_000_000} MB" if most >= 1_000_000 else f"{most // 1000} kB"
        sentence = f"The request is too large; keep it under {size}."
    reply = make_response(_error_reply(sentence, status))
    reply.headers.extend(it for it in error.get_headers() if it[0] != "Content-Type")
    return reply


def _error_reply(sentence: str, status: int) -> ResponseReturnValue:
    if request.path.startswith("/api/") or "text/html" not in request.accept_mimetypes.values():
        return {"error": sentence}, status
    return render_template("error.html", error=sentence), status


def _confine(response: Response) -> Response:
    """Pages load nothing from elsewhere, and run no script that is written into them."""
    response.headers["Content-Security-Policy"] = (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
    )
    response.headers["X-Content-Type-Options"] = "nosniff"
    # Static files name their own. The rest must not outlast a sign-out on a shared computer.
    response.headers.setdefault("Cache-Control", "no-store")
    return response
