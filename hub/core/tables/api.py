"""The route that finds a table in the room."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.core.tables.floor import BLINK_S
from hub.web.context import hub

blueprint = Blueprint("blink", __name__)


@blueprint.post("/tables/<name>/blink")
def blink(name: str) -> ResponseReturnValue:
    hub().floor.blink(name)
    return {"seconds": BLINK_S}
