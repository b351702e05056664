"""Who is let in. Every route and stream of every game is shut, unless it is in ``OPEN``."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass

from flask import Blueprint, after_this_request, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from hub.core.admission import join_code
from hub.core.people import codes, phones
from hub.core.room import Room
from hub.web import limits, network, roles, seals
from hub.web.auth import is_moderator, own_page
from hub.web.context import hub, looking
from hub.web.cookies import keep_cookie
from hub.web.error_replies import wants_page
from hub.web.refusals import Refusal
from hub.words import _

COOKIE = "rulecraft-admitted"
# Endpoints that show nothing of any game.
OPEN = {
    "static",
    "bootstrap.static",
    "health_api.healthz",
    "openapi_api.description",
    "auth.sign_in",
    "auth.sign_in_once",
    "auth.sign_out",
    "admission.form",
    "languages.page",
}

blueprint = Blueprint("gate", __name__)


@dataclass(frozen=True)
class Admission:
    """``member`` names a caller whom the hub knows, so that limits need not go by their address.

    A stream ends once its admission no longer ``holds``, and is judged anew when it reconnects.
    """

    member: str = ""
    holds: Callable[[], bool] = lambda: True


@blueprint.before_app_request
def guard() -> ResponseReturnValue | None:
    if not hub().front.url or request.endpoint in OPEN:
        return None
    try:
        g.member = require_admission().member
    except Refusal as refusal:
        if not wants_page():
            raise
        # A form's own address is no page to go back to.
        page = request.path if request.method == "GET" else None
        if given := _in_address():
            return form_page(page, given.partition(seals.MARK)[0], refusal)
        return redirect(url_for("admission.form", next=page), 303)
    return None


def require_admission() -> Admission:
    """By who this is, or else by a code in the address."""
    if not hub().front.url:
        return Admission()
    with looking() as room:
        if known := admission(room):
            return known
        if given := _in_address():
            present(room, given)
            return Admission(holds=_while_code_lasts(room))
    sentence = _("This game needs its join code; scan the QR code in the room, or type the code.")
    raise Refusal(401, "join_code_needed", sentence)


def admission(room: Room) -> Admission | None:
    """Of a moderator, a player's phone, one that has given the code, or a guest in some game."""
    code_lasts = _while_code_lasts(room)
    if is_moderator():
        return Admission(f"moderator {limits.device()}", code_lasts)
    if roles.recognise() and (student := roles.this_student()):
        return Admission(
            f"student {student.id}", lambda: code_lasts() and student.id in room.students.present
        )
    if player := phones.own_player(room):
        resets = room.people.here[player].phone_resets

        def is_linked() -> bool:
            person = room.people.here.get(player)
            return person is not None and person.phone_resets == resets

        return Admission(f"player {player}", lambda: code_lasts() and is_linked())
    kept = request.cookies.get(COOKIE, "")
    if hmac.compare_digest(kept.encode(), join_code.proof(room).encode()) or _is_guest(room):
        return Admission(holds=code_lasts)
    return None


def present(room: Room, given: str) -> int | None:
    """Let this browser in by the join code, or by a person's own. That gives their id."""
    codes.allow_guess(given)
    person = None
    if not join_code.is_right(room, given) and (person := codes.holder(room, given)) is None:
        raise _refusal(room, given)
    proof = join_code.proof(room)
    after_this_request(lambda response: keep_cookie(response, COOKIE, proof))
    network.notice_admitted()
    return person


def form_page(
    page: str | None, typed: str = "", error: Refusal | None = None
) -> ResponseReturnValue:
    limits.device()  # Named now, so that its guesses count as its own.
    markup = render_template("admission/form.html", page=own_page(page), typed=typed, error=error)
    return (markup, error.status, error.headers) if error else markup


def _refusal(room: Room, given: str) -> Refusal:
    if codes.badge_number(room, given):  # Whoever kept a badge from last term is a stranger now.
        sentence = _("That badge has not checked in; type the join code from the projector.")
    elif seals.is_sealed(given):
        sentence = _("That code is out of date; scan or type the one on the projector.")
    else:
        codes.count_guess(given)
        sentence = _("That is not this game's code; check it against the projector.")
    return Refusal(401, "wrong_join_code", sentence)


def _in_address() -> str:
    """``code`` is a player's own, as on their sheet."""
    return request.args.get("join") or request.args.get("code", "")


def _is_guest(room: Room) -> bool:
    return phones.is_known() and any(it.has_guest(room, limits.device()) for it in room.games.all)


def _while_code_lasts(room: Room) -> Callable[[], bool]:
    edition = join_code.edition(room)
    return lambda: join_code.edition(room) == edition
