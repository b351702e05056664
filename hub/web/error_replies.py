"""How any error reaches its reader: as JSON with a code, or as a page for a browser."""

from flask import Flask, Response, current_app, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from hub.errors import HubError
from hub.web.api.routes import ApiRoute
from hub.web.context import hub
from hub.web.navigation import Link
from hub.web.refusals import Refusal, as_refusal
from hub.words import N_, _

# What Flask and Werkzeug refuse by themselves.
HTTP_ERRORS = {
    400: (
        "bad_request",
        N_("The browser (or proxy) sent a request that this server could not understand."),
    ),
    404: ("not_found", N_("There is nothing at this address; check its spelling.")),
    405: ("method_not_allowed", N_("The method is not allowed for the requested URL.")),
    416: ("bad_range", N_("The server cannot provide the requested range.")),
    500: (
        "internal_error",
        N_(
            "The server encountered an internal error and was unable to complete your request. "
            "Either the server is overloaded or there is an error in the application."
        ),
    ),
}
# Flask-WTF tells its reasons apart only by these words.
CSRF_FAULTS = {
    N_("The CSRF token is missing."),
    N_("The CSRF session token is missing."),
    N_("The CSRF token is invalid."),
    N_("The CSRF tokens do not match."),
    N_("The referrer header is missing."),
    N_("The referrer does not match the host."),
}


def set_up(app: Flask) -> None:
    app.register_error_handler(HubError, _reply)
    app.register_error_handler(HTTPException, _http_error)


def _http_error(error: HTTPException) -> Response:
    reply = _reply(Refusal(error.code or 500, *_code_and_sentence(error)))
    reply.headers.extend(it for it in error.get_headers() if it[0] != "Content-Type")
    return reply


def _code_and_sentence(error: HTTPException) -> tuple[str, str]:
    if isinstance(error, CSRFError):
        is_known = error.description in CSRF_FAULTS
        return "bad_csrf_token", _(error.description) if is_known else _("CSRF validation failed.")
    if error.code == 413:
        return "request_too_large", _too_large(request.max_content_length or 0)
    if error.code in HTTP_ERRORS:
        code, sentence = HTTP_ERRORS[error.code]
        return code, _(sentence)
    return f"http_{error.code}", error.description or error.name


def _too_large(most: int) -> str:
    if most >= 1_000_000:
        return _("The request is too large; keep it under %(size)s MB.", size=most // 1_000_000)
    return _("The request is too large; keep it under %(size)s kB.", size=most // 1000)


def _reply(error: HubError) -> Response:
    refusal = as_refusal(error)
    body = _page(error) if wants_page() else refusal.json
    return make_response(body, refusal.status, refusal.headers)


def _page(error: HubError) -> str:
    """It leads back to the game whose page was asked for."""
    ways = filter(None, (game.way_back(request.path) for game in hub().room.games.all))
    way_back = next(ways, Link(N_("Back to the game"), "/"))
    return render_template(
        "error.html",
        error=str(error),
        way_back=way_back,
        after_a_game=as_refusal(error).status == 404,
    )


def wants_page() -> bool:
    route = current_app.view_functions.get(request.endpoint or "")
    is_api = request.path.startswith("/api/") or isinstance(route, ApiRoute)
    return not is_api and "text/html" in request.accept_mimetypes.values()
