"""The route that says what stands in the way of starting."""

from hub.games.rulecraft.readiness.checks import Readiness, readiness
from hub.web import network
from hub.web.api.routes import Api
from hub.web.context import hub, looking

blueprint = Api("readiness", __name__)


@blueprint.get("/readiness")
def get_readiness() -> Readiness:
    """See what stands in the way of starting."""
    with looking() as room:
        return readiness(room, hub().floor, network.as_it_stands())
