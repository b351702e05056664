"""What happens to alerts. The names of these classes and their fields are stored."""

from dataclasses import dataclass

from hub.messages import Said


@dataclass(frozen=True)
class AlertRaised:
    id: int
    text: Said


@dataclass(frozen=True)
class AlertDismissed:
    id: int


AlertEvent = AlertRaised | AlertDismissed
