"""/feedback for players' phones, /complaints for moderators, and the QR code between them."""

import zlib

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from hub.core.people.phones import this_phone
from hub.games.rulecraft.announcements.views import announcements
from hub.games.rulecraft.feedback import api, views
from hub.games.rulecraft.feedback.commands import MAX_TEXT, MAX_WAITING
from hub.games.rulecraft.game import Game
from hub.web.addresses import qr_image, room_url
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import looking
from hub.web.live import draw_parts
from hub.web.roles import for_students

blueprint = Pages("feedback", __name__)


@blueprint.live("feedback", public=True, interval_s=0.5)
def _public_parts() -> dict[str, str]:
    with looking() as room:
        board, announced = views.board(room[Game]), announcements(room[Game], room.clock.ms)
        judged = [
            (it.id, it.status, it.patch)
            for it in room[Game].complaints.values()
            if it.status != "waiting"
        ]
    # The stream is the same for all, so it only tells a phone when to ask for its own again.
    stamp = str(zlib.crc32(repr(judged).encode()))
    parts = draw_parts("feedback", ["board"], board=board) | {"stamp": stamp}
    return parts | draw_parts("announcements", ["announced"], announced=announced)


@blueprint.live("complaints", interval_s=0.3)
@for_students
def _moderator_parts() -> dict[str, str]:
    with looking() as room:
        listed, answers = views.for_moderators(room[Game]), views.possible_answers(room[Game])
    names = ("waiting", "approved", "rejected")
    versions = {it.id: it.version for it in listed if it.status == "waiting"}
    return draw_parts(
        "feedback/complaints",
        names,
        complaints=listed,
        versions=versions,
        most=MAX_WAITING,
        **vars(answers),
    )


@blueprint.get("/feedback")
@public
def phone_page() -> ResponseReturnValue:
    parts = _public_parts() | {"own": own_complaints()}
    return render_template("feedback/page.html", parts=parts, longest=MAX_TEXT)


@blueprint.get("/feedback/own")
@public
def own_complaints() -> str:
    with looking() as room:
        own = views.own(room[Game], this_phone().voice(room))
    return render_template("feedback/own.html", **vars(own))


@blueprint.get("/feedback/qr.svg")
@public
def qr_code() -> ResponseReturnValue:
    return qr_image(room_url(url_for("feedback.phone_page")), border=4)


@blueprint.get("/complaints")
@for_students
def moderator_page() -> ResponseReturnValue:
    return render_template(
        "feedback/complaints/page.html", parts=_moderator_parts(), longest=MAX_TEXT
    )


@blueprint.post("/complaints/<int:complaint_id>/answer")
@for_students
def answer(complaint_id: int) -> ResponseReturnValue:
    draft, version = request.form.get("draft", type=int), request.args.get("version", type=int)
    chosen = api.AnswerBody(draft=draft, version=version)
    return redirect(f"/drafts/{api.answer(complaint_id, chosen).draft}", 303)
