"""Routes for alerts."""

from hub.core.alerts.views import Alert, alerts
from hub.web.api.routes import Api
from hub.web.context import changing, looking

blueprint = Api("alerts", __name__)


@blueprint.get("/alerts")
def list_alerts() -> list[Alert]:
    """List open alerts."""
    with looking() as room:
        return alerts(room)


@blueprint.post("/alerts/<int:alert_id>/dismiss")
def dismiss(alert_id: int) -> list[Alert]:
    """Dismiss an alert."""
    with changing() as room:
        room.record(room.alerts.dismiss(alert_id))
        return alerts(room)
