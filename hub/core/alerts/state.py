"""The alerts of one game, as their events leave them."""

from typing import assert_never

from hub.core.alerts.events import AlertDismissed, AlertEvent, AlertRaised
from hub.errors import NotFound
from hub.messages import Said
from hub.words import _


class Alerts:
    def __init__(self) -> None:
        self.open: dict[int, Said] = {}
        self._raised = 0

    def new(self, message: Said) -> AlertRaised:
        return AlertRaised(self._raised + 1, message)

    def dismiss(self, alert_id: int) -> AlertDismissed:
        if alert_id not in self.open:
            raise NotFound(
                "no_such_alert",
                _(
                    "There is no open alert %(id)s; it may have been dismissed already.",
                    id=alert_id,
                ),
            )
        return AlertDismissed(alert_id)

    def apply(self, event: AlertEvent, clock_ms: int) -> None:
        match event:
            case AlertRaised(alert_id, message):
                self.open[alert_id], self._raised = message, alert_id
            case AlertDismissed(alert_id):
                del self.open[alert_id]
            case _:
                assert_never(event)
