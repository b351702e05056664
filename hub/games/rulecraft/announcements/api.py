"""Routes by which a moderator tells the room something."""

from hub.games.rulecraft.announcements.events import Announced, AnnouncementsTakenDown
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.rules.trigger_checks import MAX_ANNOUNCEMENT
from hub.view import View
from hub.web.api.bodies import Body
from hub.web.api.routes import Api, Created
from hub.web.context import changing
from hub.words import _, one_line

blueprint = Api("announcements", __name__)


class AnnouncementBody(Body):
    text: str


class MadeAnnouncement(View):
    id: int
    text: str


@blueprint.post("/announcements")
def announce(body: AnnouncementBody) -> Created[MadeAnnouncement]:
    """Tell the projector and every phone, with no freeze."""
    text = one_line(body.text, _("announcement"), MAX_ANNOUNCEMENT)
    with changing() as room:
        room.record(Announced(text))
        return Created(MadeAnnouncement(id=len(room[Game].noticeboard.made), text=text))


@blueprint.post("/announcements/take-down")
def take_down() -> None:
    """Take down the moderators' announcements."""
    with changing() as room:
        board = room[Game].noticeboard
        if board.made[board.taken_down :]:
            room.record(AnnouncementsTakenDown())
