"""/poll: a player's phone says how the game was."""

from functools import partial

from flask import render_template

from hub.core.people.phones import Phone, this_phone
from hub.errors import NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.poll.ballots import ballot_of
from hub.games.rulecraft.poll.state import MOODS
from hub.web import limits
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.auth import public
from hub.web.context import changing, looking
from hub.web.live import LiveView, draw_parts
from hub.words import N_, _

ANSWERS = limits.Limit("answers", N_("answers"), per_device=20, per_address=600, seconds=120)

blueprint = Pages("poll", __name__)


class MoodBody(Body):
    mood: int


@blueprint.get("/poll")
@public
def page() -> str:
    return render_template("poll/page.html", parts=_parts(this_phone(), limits.device_secret()))


@blueprint.post("/poll")
@public
def answer(body: MoodBody) -> dict[str, int]:
    with changing("player") as room:
        if room[Game].phase == "setup":
            raise NotNow(
                "game_not_started", _("The game has not started; answer once you have played.")
            )
        phone, poll = this_phone(), room[Game].poll
        ballot = ballot_of(room, phone, limits.device_secret())
        if answered := poll.answer(ballot, body.mood):
            limits.spend(ANSWERS)
            room.record(answered)
        poll.cast_by[phone.voice(room)] = ballot
    return {"mood": body.mood}


@blueprint.live_by_address("poll")
def _own_answer(rest: str) -> LiveView:
    phone = this_phone()
    viewer = f"{phone.guest_key} {phone.claim}"
    draw = partial(_parts, phone, limits.device_secret())
    return LiveView(draw, public=True, interval_s=0.3, viewer=viewer)


def _parts(phone: Phone, secret: str) -> dict[str, str]:
    with looking() as room:
        chosen = room[Game].poll.moods.get(ballot_of(room, phone, secret))
        is_open = room[Game].phase != "setup"
    return draw_parts("poll", ["moods"], moods=MOODS, chosen=chosen, is_open=is_open)
