"""Tells the moderators while another hub is serving the same topics."""

from hub.core.room import Room
from hub.core.tables.mqtt.presence import Presence
from hub.core.tables.table_alerts import set_alert
from hub.messages import Phrase

ANOTHER_HUB = Phrase(
    "another_hub",
    "Another hub is using this broker's topics, so neither answers the tables, which keep their "
    "taps; stop one hub, or give each its own --room.",
)


class Rivalry:
    def __init__(self, room: Room, presence: Presence) -> None:
        self._room = room
        self._presence = presence
        self._told: tuple[str, bool] | None = None
        with room.looking():
            presence.game = room.kit.game_id

    def notice(self) -> None:
        """A chore. Its first turn clears an alert that the last run left standing."""
        room = self._room
        with room.looking():
            self._presence.game = room.kit.game_id
            news = (room.kit.game_id, self._presence.has_rival)
            if news != self._told:
                with room.changing("hub"):
                    set_alert(room, ANOTHER_HUB(), raised=news[1])
                self._told = news
