"""Cookies by which a phone is known again."""

from werkzeug import Response

from hub.web.context import hub

REMEMBERED_S = 30 * 86_400


def keep_cookie(response: Response, name: str, value: str) -> Response:
    """A cookie of its own outlasts the browser, and a change of the moderator password."""
    secure = hub().front.is_https
    response.set_cookie(name, value, REMEMBERED_S, secure=secure, httponly=True, samesite="Lax")
    return response
