"""The Flask application without its features: its settings and headers."""

from collections.abc import Callable, MutableMapping
from dataclasses import is_dataclass
from functools import cache, partial
from typing import Any

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider
from flask.sessions import SecureCookieSessionInterface
from flask.templating import Environment
from flask.typing import ResponseReturnValue
from flask_bootstrap import Bootstrap5
from flask_wtf import CSRFProtect
from werkzeug.routing import Rule

from hub.core.admission import gate
from hub.core.kit.colors import COLOR_NAMES
from hub.core.ways import Means, Way
from hub.web import (
    actions,
    addresses,
    auth,
    error_replies,
    health,
    invitations,
    languages,
    network,
    readers,
    roles,
)
from hub.web.api.routes import adapter
from hub.web.context import Context, hub, looking
from hub.web.navigation import Link, arranged
from hub.words import minutes_and_seconds, speaking

MAX_REQUEST_BYTES = 2_000_000


class _Json(DefaultJSONProvider):
    """What a page holds by ``tojson`` is sent back to a route, so it has the routes' spelling."""

    @staticmethod
    def default(it: Any) -> Any:
        kind: Any = type(it)
        if is_dataclass(it):
            return adapter(kind).dump_python(it, mode="json", by_alias=True)
        return DefaultJSONProvider.default(it)


class _Rule(Rule):
    """Werkzeug compiles two address builders for each rule, and ``url_for`` uses only one.

    The other can wait for a redirect to need it, which is never under the room's lock.
    """

    def _compile_builder(self, append_unknown: bool = True) -> Callable[..., tuple[str, str]]:
        if append_unknown:
            return super()._compile_builder(append_unknown)
        compiled = cache(partial(super()._compile_builder, append_unknown))
        return lambda rule, /, **values: compiled()(rule, **values)


class _Jinja(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's ChainMap is slow to copy, which it does for every include and import."""
        return super().make_globals(d) if d else self.globals


class _Sessions(SecureCookieSessionInterface):
    """Flask would make the cookie's signer anew for each request, and again for its reply."""

    def __init__(self, app: Flask) -> None:
        self._signer = super().get_signing_serializer(app)

    def get_signing_serializer(self, app: Flask) -> Any:
        return self._signer


class _App(Flask):
    jinja_environment = _Jinja
    url_rule_class = _Rule
    json_provider_class = _Json

    def full_dispatch_request(self) -> Response:
        with speaking(readers.of_this_request()):
            return super().full_dispatch_request()

    def handle_exception(self, e: Exception) -> Response:
        with speaking(readers.of_this_request()):
            return super().handle_exception(e)

    def dispatch_request(self) -> ResponseReturnValue:
        handle = super().dispatch_request
        return hub().reads.run(handle) if request.method in ("GET", "HEAD") else handle()

    def log_exception(self, exc_info: Any) -> None:
        """Flask would log the path, which may hold a sign-in link or a forged line."""
        self.logger.error("%s failed.", request.url_rule or "A request", exc_info=exc_info)


def new_app(context: Context, cookie_key: str) -> Flask:
    app = _App("hub", static_folder=None, static_url_path="/static")
    app.extensions["hub"] = context
    app.config.update(
        # With the password in the key, changing it signs everybody out.
        SECRET_KEY=cookie_key + context.moderator_password,
        CODE_KEY=cookie_key,  # Printed codes outlast a change of password.
        SESSION_COOKIE_NAME="rulecraft",
        SESSION_COOKIE_SECURE=context.front.is_https,
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        WTF_CSRF_CHECK_DEFAULT=False,  # auth.guard decides which requests need it.
        WTF_CSRF_TIME_LIMIT=None,  # A console stays open all evening.
        BOOTSTRAP_SERVE_LOCAL=True,
    )
    app.session_interface = _Sessions(app)
    app.url_map.strict_slashes = False  # People type "/play/" too.
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        COLOR_NAMES=COLOR_NAMES,
        arranged=arranged,
        is_room_page=readers.is_room_page,
        may=roles.may,
        menu=_menu,
        public_detour=addresses.public_detour,
        qr_svg=addresses.qr_svg,
        room_address=addresses.room_address,
        room_url=addresses.room_url,
        shown_join_code=addresses.shown_join_code,
        student_menu=roles.menu,
        this_student=roles.this_student,
        uses=_uses,
        way=_way,
    )
    app.jinja_env.filters.update(
        minutes_and_seconds=minutes_and_seconds, as_typed=addresses.as_typed
    )
    languages.set_up(app)
    Bootstrap5(app)
    CSRFProtect(app)
    error_replies.set_up(app)
    app.after_request(_confine)
    app.after_request(readers.name_language)
    app.after_request(network.notice_phone)
    # The guards come first, in this order.
    for part in (
        auth.blueprint,
        gate.blueprint,
        actions.blueprint,
        health.blueprint,
        invitations.blueprint,
    ):
        app.register_blueprint(part)
    return app


def _way() -> Way | None:
    with looking() as room:
        return room.kit.way


def _uses(means: Means) -> bool:
    """For a template to leave out what this room has no use for."""
    with looking() as room:
        return room.kit.uses(means)


def _menu() -> list[Link]:
    """Empty for players and the projector."""
    links = hub().menu if auth.is_moderator() else []
    return [it for it in links if not it.needs or _uses(it.needs)]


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
