"""The route that says what stands in the way of starting."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from hub.games.rulecraft.readiness.checks import readiness
from hub.web import network
from hub.web.context import hub, looking

blueprint = Blueprint("readiness", __name__)


@blueprint.get("/readiness")
def get_readiness() -> ResponseReturnValue:
    with looking() as room:
        return readiness(room, hub().floor, network.as_it_stands())
