"""/feedback for players' phones, /complaints for moderators, and the QR code between them."""

import io
import zlib

import segno
from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.feedback import views
from hub.games.rulecraft.feedback.api import answer_in_draft
from hub.games.rulecraft.feedback.commands import MAX_TEXT, MAX_WAITING
from hub.games.rulecraft.game import Game
from hub.web import limits
from hub.web.addresses import room_url
from hub.web.auth import public
from hub.web.context import looking
from hub.web.live import LiveView, draw_parts

blueprint = Blueprint("feedback", __name__)


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.add_template_global(feedback_url)
    state.app.extensions["hub"].live_views.update(
        feedback=LiveView(_public_parts, public=True, interval_s=0.5),
        complaints=LiveView(_moderator_parts, interval_s=0.3),
    )


def feedback_url() -> str:
    return room_url(url_for("feedback.phone_page"))


def _public_parts() -> dict[str, str]:
    with looking() as room:
        board = views.board(room[Game])
        judged = [
            (it.id, it.status, it.patch)
            for it in room[Game].complaints.values()
            if it.status != "waiting"
        ]
    # The stream is the same for all, so it only tells a phone when to ask for its own again.
    stamp = str(zlib.crc32(repr(judged).encode()))
    return draw_parts("feedback", ["board"], board=board) | {"stamp": stamp}


def _moderator_parts() -> dict[str, str]:
    with looking() as room:
        listed, answers = views.for_moderators(room[Game]), views.possible_answers(room[Game])
    names = ("waiting", "approved", "rejected")
    return draw_parts("complaints", names, complaints=listed, most=MAX_WAITING, **answers)


@blueprint.get("/feedback")
@public
def phone_page() -> ResponseReturnValue:
    parts = _public_parts() | {"own": _own_part()}
    return render_template("feedback/page.html", parts=parts, longest=MAX_TEXT)


@blueprint.get("/feedback/own")
@public
def own_complaints() -> ResponseReturnValue:
    return _own_part(), {"Cache-Control": "no-store"}


def _own_part() -> str:
    with looking() as room:
        own = views.own(room[Game], limits.device())
    return render_template("feedback/own.html", **own)


@blueprint.get("/feedback/qr.svg")
@public
def qr_code() -> ResponseReturnValue:
    image = io.BytesIO()
    segno.make_qr(feedback_url()).save(image, kind="svg", light="white", omitsize=True)
    return Response(image.getvalue(), mimetype="image/svg+xml")


@blueprint.get("/complaints")
def moderator_page() -> ResponseReturnValue:
    return render_template("complaints/page.html", parts=_moderator_parts(), longest=MAX_TEXT)


@blueprint.post("/complaints/<int:complaint_id>/answer")
def answer(complaint_id: int) -> ResponseReturnValue:
    complaint = answer_in_draft(complaint_id, request.form.get("draft", type=int))
    return redirect(f"/drafts/{complaint['draft']}", 303)
