"""The tables of the room: which are there and how they are, and the answer to each message."""

import logging

from hub.core.room import Room
from hub.core.tables import lighting, loans
from hub.core.tables.disk_watch import DiskWatch
from hub.core.tables.labels import table_label
from hub.core.tables.links import Link
from hub.core.tables.name_claims import NameClaim
from hub.core.tables.readings import Readings, Unusable
from hub.core.tables.table_alerts import DISK_IS_FAILING, NAME_IS_SHARED, set_alert
from hub.core.tables.versions import versions_in
from hub.errors import NotNow
from hub.messages import Message
from hub.words import _
from table_node.messages import OFFLINE_AFTER_S, Ack, Lights, Reading, Tick, TrayLight

log = logging.getLogger(__name__)

MAX_TABLES = 500
BLINK_S = 5


class Floor:
    """``send(table, kind, message)`` publishes. It is only called for what is on disk."""

    def __init__(self, room: Room, send: lighting.Send) -> None:
        self._room = room
        self._send = send
        self.disk = DiskWatch(room)
        self._warned_full = False
        self._announced: tuple[object, ...] = ()
        with room.looking():
            self._game_id, conditions = room.kit.game_id, room.games.host.conditions(room)
            # Each name's last holder gets time to return before another node may take it.
            self.links = {
                name: Link(station.home.cut_off or conditions, claim=NameClaim(room.monotonic()))
                for name, station in room.stations.items()
            }
        room.listeners.append(self._announce)

    def reading(self, name: str, reading: Reading | Unusable) -> None:
        room = self._room
        with room.looking():
            if isinstance(reading, Reading) and self._turns_away(name, reading):
                return
            with self.disk.changing(f"table {name}"):
                link = self._hear(name)
                if link is None:
                    return
                Readings(room, name, link).reading(reading)
                self._answer(name, reading.boot)

    def tick(self, name: str, tick: Tick) -> None:
        room = self._room
        with room.looking():
            if self._turns_away(name, tick):
                return
            with self.disk.changing(f"table {name}"):
                link = self._hear(name)
                if link is None:
                    return
                self._note_health(name, link, tick)
                lighting.confirm_patch(room, link, tick.rev)
                Readings(room, name, link).tick(tick)
                self._answer(name, tick.boot, tick.rev)

    def bad_message(self, name: str, fault: Message) -> None:
        with self._room.looking(), self.disk.changing(f"table {name}"):
            if link := self._hear(name):
                Readings(self._room, name, link).fault(fault)

    def notice_silence(self) -> None:
        """Mark silent tables offline, store what their players will go by, and end blinks."""
        room = self._room
        with room.looking(), self.disk.changing("hub"):
            now = room.monotonic()
            for name, station in room.stations.items():
                link = self.links[name]
                if link.online and now - (link.heard_at or 0) > OFFLINE_AFTER_S:
                    link.online = False
                    room.version += 1
                if not link.online and station.home.cut_off is None:
                    station.home.lose_touch(link.known)
                    room.save_station(name)
        with room.looking():
            for name in room.stations:
                link = self.links[name]
                if link.blinks_until is not None and now >= link.blinks_until:
                    link.blinks_until = None
                    self._light(name)

    def forget(self, name: str) -> None:
        """Take a table that is gone off the list. Call it inside ``room.changing``."""
        loans.station_named(self._room, name)
        if self.links[name].online:
            raise NotNow(
                "table_online",
                _("Table %(name)s is online; switch it off first.", name=table_label(name)),
            )
        loans.take_back(self._room, name)
        self._room.drop_station(name)

    def blink(self, name: str) -> None:
        """Make a table stand out in the room for a few seconds, or until someone plays at it."""
        with self._room.looking():
            loans.station_named(self._room, name)
            if not self.links[name].online:
                raise NotNow(
                    "table_offline",
                    _(
                        "Table %(name)s is offline; check its power and Wi-Fi.",
                        name=table_label(name),
                    ),
                )
            self.links[name].blinks_until = self._room.monotonic() + BLINK_S
            self._light(name)

    def showing(self, name: str) -> dict[str, TrayLight]:
        """A table's lights, whether from its game, a job or a blink."""
        return lighting.showing(self._room, name, self.links[name])

    def relight(self) -> None:
        """Send whatever lights have changed. Call it only after a change has committed."""
        with self._room.looking():
            for name in self._room.stations:
                if self.links[name].lights:
                    self._light(name)

    def _turns_away(self, name: str, message: Reading | Tick) -> bool:
        """A second node with this name is told so. Its readings stay on its own disk."""
        room = self._room
        if name not in room.stations:
            return False
        claim = self.links[name].claim
        if claim.admits(message, room.stations[name].boot, room.monotonic()):
            return False
        applied = room.cursors.get((name, message.boot), 0)
        self._send(name, "ack", Ack(boot=message.boot, seq=applied, name_taken=claim.contested))
        return True

    def _note_health(self, name: str, link: Link, tick: Tick) -> None:
        room = self._room
        if tick.readers is not None and tick.readers != link.readers:
            link.readers = tick.readers
            room.version += 1
        if (versions := versions_in(tick)) != link.versions:
            link.versions = versions
            room.version += 1
        if tick.disk_ok != link.disk_ok:
            link.disk_ok = tick.disk_ok
            set_alert(room, DISK_IS_FAILING(table=name), not link.disk_ok)
            room.version += 1
        if link.claim.contested != link.name_shared:
            link.name_shared = link.claim.contested
            set_alert(room, NAME_IS_SHARED(table=name), link.name_shared)
            room.version += 1

    def _hear(self, name: str) -> Link | None:
        room = self._room
        if name not in room.stations:
            if len(room.stations) >= MAX_TABLES:
                if not self._warned_full:
                    log.warning("The hub has %d tables and ignores more; forget some.", MAX_TABLES)
                self._warned_full = True
                return None
            room.stations[name] = room.log.codec.new_station()
            room.save_station(name)
            self.links[name] = Link(
                room.games.host.conditions(room), claim=NameClaim(room.monotonic())
            )
        link = self.links[name]
        link.heard_at = room.monotonic()
        if not link.online:
            link.online = True
            room.version += 1
        return link

    def _answer(self, name: str, boot: str, rev: int | None = None) -> None:
        """The lights are made now, since the wait for the disk leaves the CPU's caches cold."""
        room = self._room
        lights = lighting.due(room, name, self.links[name], rev)

        def send() -> None:
            self._show(name, lights)
            self._send(name, "ack", Ack(boot=boot, seq=room.cursors.get((name, boot), 0)))

        room.after_commit(send)

    def _light(self, name: str) -> None:
        self._show(name, lighting.due(self._room, name, self.links[name]))

    def _show(self, name: str, lights: Lights | None) -> None:
        if lights:
            lighting.note_sent(self._room, self.links[name], lights)
            self._send(name, "lights", lights)

    def _announce(self) -> None:
        """Relight every table for a new game, or for news of this one."""
        room = self._room
        if self._game_id != room.kit.game_id:
            self._game_id = room.kit.game_id
            for link in self.links.values():  # The old game's players and patches are gone.
                link.known, link.patch_shown = room.games.host.conditions(room), None
        news = (room.kit.game_id, room.games.host.news(room))
        if news != self._announced:
            self._announced = news
            self.relight()
