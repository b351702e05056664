"""The route that finds a table in the room."""

from hub.core.tables.floor import BLINK_S
from hub.view import View
from hub.web.api.routes import Api
from hub.web.context import hub

blueprint = Api("lights", __name__)


class Blink(View):
    seconds: int


@blueprint.post("/tables/<name>/blink")
def blink(name: str) -> Blink:
    """Blink a table's lights."""
    hub().floor.blink(name)
    return Blink(seconds=BLINK_S)
