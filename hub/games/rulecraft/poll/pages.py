"""/poll: a player's phone says how the game was."""

from functools import partial

from flask import render_template

from hub.core.people.phones import Phone, this_phone
from hub.errors import NotNow
from hub.games.rulecraft.game import Game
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
    return render_template("poll/page.html", parts=_parts(this_phone()))


@blueprint.post("/poll")
@public
def answer(body: MoodBody) -> dict[str, int]:
    with changing("player") as room:
        if room[Game].phase == "setup":
            raise NotNow(
                "game_not_started", _("The game has not started; answer once you have played.")
            )
        phone = this_phone()
        if answered := room[Game].poll.answer(phone.guest_key, phone.player(room), body.mood):
            limits.spend(ANSWERS)
            room.record(answered)
    return {"mood": body.mood}


@blueprint.live_by_address("poll")
def _own_answer(rest: str) -> LiveView:
    phone = this_phone()
    viewer = f"{phone.guest_key} {phone.claim}"
    return LiveView(partial(_parts, phone), public=True, interval_s=0.3, viewer=viewer)


def _parts(phone: Phone) -> dict[str, str]:
    with looking() as room:
        chosen = room[Game].poll.moods.get(phone.voice(room))
        is_open = room[Game].phase != "setup"
    return draw_parts("poll", ["moods"], moods=MOODS, chosen=chosen, is_open=is_open)
