"""What the console's and the projector's controls for the slides post to."""

from hub.games.rulecraft.slides.show import Slideshow
from hub.web.api.bodies import Body
from hub.web.api.routes import Pages
from hub.web.context import changing

blueprint = Pages("slides", __name__, url_prefix="/slides")


class TurnBody(Body):
    """It names the slide to go to, so that two moderators who press Next skip none."""

    number: int
    playing: bool = False


@blueprint.post("/start")
def start() -> None:
    with changing() as room:
        room[Slideshow].start()


@blueprint.post("/turn")
def turn(body: TurnBody) -> None:
    with changing() as room:
        room[Slideshow].turn_to(body.number, body.playing)


@blueprint.post("/stop")
def stop() -> None:
    with changing() as room:
        room[Slideshow].stop()
