"""The alerts that are open."""

from hub.core.room import Room
from hub.view import View


class Alert(View):
    id: int
    text: str


def alerts(room: Room) -> list[Alert]:
    return [Alert(id=number, text=str(it)) for number, it in room.alerts.open.items()]
