"""The route that a watchdog or a script asks whether the hub works."""

from typing import Literal

from hub.view import View
from hub.web.api.routes import Api
from hub.web.auth import public
from hub.web.context import hub
from hub.web.refusals import Refusal
from hub.words import _

blueprint = Api("health", __name__, root="")


class Health(View):
    status: Literal["ok"]


@blueprint.get("/healthz")
@public
def healthz() -> Health:
    """Check that the hub is subscribed at its broker, and that the broker answers."""
    if not hub().broker_is_up():
        sentence = _("The hub's MQTT broker does not answer; check that it is running.")
        raise Refusal(503, "broker_down", sentence)
    return Health(status="ok")
