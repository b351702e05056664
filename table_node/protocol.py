"""The node's side of docs/reference/protocols.md, with no thread, socket or clock of its own."""

import logging
import math
from collections.abc import Callable
from itertools import islice, takewhile

from pydantic import ValidationError

from table_node.display import NAME_TAKEN, OFFLINE, READER_DOWN
from table_node.errors import NodeError
from table_node.messages import (
    MAX_MESSAGE_BYTES,
    MAX_WORD_LENGTH,
    OFFLINE_AFTER_S,
    TRAYS,
    Ack,
    ClockMark,
    Lights,
    Message,
    Tick,
    Tray,
    TrayLight,
)
from table_node.outbox import Outbox
from table_node.readers import HEALTHY
from table_node.recorder import Moment, Recorder, Stamped
from table_node.versions import SOFTWARE

log = logging.getLogger(__name__)

WINDOW = 16  # Under paho's 20 in flight, past which a message would queue and outgrow its age_ms.
RESEND_S = 1.0
BUSY_TICK_S = 0.2
IDLE_TICK_S = 2.0
BUSY_FOR_S = 30.0
MARK_EVERY_S = 1.0


class NodeProtocol:
    """Call ``step`` after anything happens, and again within the seconds that it returns."""

    def __init__(
        self,
        recorder: Recorder,
        outbox: Outbox,
        send: Callable[[str, Message], None],
        show: Callable[[Tray, TrayLight], None],
        now: Callable[[], float],
        firmware: Callable[[], str | None] = lambda: None,
    ) -> None:
        self.lights: Lights | None = None
        self.shown: dict[Tray, TrayLight] = {}
        self._recorder = recorder
        self._outbox = outbox
        self._send = send
        self._show = show
        self._now = now
        self._firmware = firmware
        self._wanted: dict[Tray, TrayLight] = {}
        self._unsaved: list[Stamped] = []
        self._disk_failing = False
        self._name_taken = False
        self._inherited = len(outbox.held)
        self._acknowledged = 0
        self._in_flight = 0  # How many at the front of the outbox are sent and awaiting an ack.
        self._highest_sent = 0  # Of this boot.
        self._health: dict[str, str] = {}
        self._down: set[str] = set()
        self._resend_at = math.inf
        self._ticked_at = self._busy_until = self._offline_at = -math.inf
        self._marked_at = now()

    @property
    def unacknowledged(self) -> int:
        """Safe from any thread: a reading counts from its stamp, wherever it now waits."""
        acknowledged = self._acknowledged
        return self._inherited + self._recorder.seq - acknowledged

    def connected(self) -> None:
        """Whatever was sent on an earlier connection may be lost, so start again at once."""
        self._in_flight = 0
        self._ticked_at = -math.inf

    def hear(self, kind: str, payload: bytes) -> None:
        if len(payload) > MAX_MESSAGE_BYTES:
            return
        try:
            if kind == "ack":
                self._hear_ack(Ack.model_validate_json(payload))
            elif kind == "lights":
                self._hear_lights(Lights.model_validate_json(payload))
        except ValidationError:
            log.debug("Ignored an invalid %s message.", kind)

    def step(self) -> float:
        moment = self._recorder.take()
        self._down = {tray for tray, status in moment.health.items() if status != HEALTHY}
        self._show_lights()
        if moment.fresh:
            self._unsaved += moment.fresh
            self._busy_until = moment.fresh[-1].made_at + BUSY_FOR_S
        tick_is_due = self._now() >= self._tick_at() or moment.health != self._health
        if self._unsaved or tick_is_due or self._recorder.game != self._outbox.game:
            self._save(moment if self._mark_is_due() else None)
        self._send_readings()
        if tick_is_due:
            self._tick(moment)
        now = self._now()
        offline_at = self._offline_at if self._is_showing_hub() else math.inf
        return max(0.0, min(self._tick_at(), self._resend_at, offline_at) - now)

    def finish(self) -> None:
        """Put the last readings on disk, for the next boot to send."""
        moment = self._recorder.take()
        self._unsaved += moment.fresh
        self._save(moment)

    def _mark_is_due(self) -> bool:
        """While ticks cannot move the table's time, the disk keeps it against a power cut.

        A finished duel would otherwise still be open when the next boot's taps reach the hub.
        """
        held, lately = self._outbox.held, self._now() - MARK_EVERY_S
        heard_at = self._offline_at - OFFLINE_AFTER_S
        unheard = heard_at < lately or (bool(held) and held[0].made_at < lately)
        return unheard and self._marked_at <= lately and self._ticked_at < self._busy_until

    def _save(self, moment: Moment | None) -> None:
        mark = None
        if moment:
            mark = ClockMark(boot=self._recorder.boot, seq=moment.seq, t_ms=moment.t_ms)
            self._marked_at = self._now()
        try:
            self._outbox.save(self._unsaved, self._recorder.game, mark)
        except NodeError as error:
            if not self._disk_failing:
                log.error("%s", error)
            self._disk_failing = True
        else:
            if self._disk_failing and self._unsaved:
                log.warning("The outbox can be written again, and no reading was lost.")
            # A save with nothing to write proves nothing.
            self._disk_failing = self._disk_failing and not (self._unsaved or mark)
            self._unsaved = []

    def _hear_ack(self, ack: Ack) -> None:
        if ack.boot == self._recorder.boot:
            if ack.name_taken and not self._name_taken:
                log.error(
                    "Another node has this table's name, so the hub scores nothing from here; "
                    "set table to another name in this node's config."
                )
            self._name_taken = ack.name_taken
        held = self._outbox.held
        of_its_boot = takewhile(lambda stamped: stamped.reading.boot == ack.boot, held)
        covered = list(takewhile(lambda stamped: stamped.reading.seq <= ack.seq, of_its_boot))
        if ack.boot == self._recorder.boot:
            possible = ack.seq <= self._highest_sent
        else:
            # An older boot may have sent any reading that it left behind, but none beyond them.
            possible = bool(covered) and covered[-1].reading.seq == ack.seq
        if not possible:
            return
        self._offline_at = self._now() + OFFLINE_AFTER_S
        if covered:
            self._outbox.release(len(covered))
            self._acknowledged += len(covered)
            self._in_flight = max(0, self._in_flight - len(covered))
            self._resend_at = self._now() + RESEND_S

    def _hear_lights(self, lights: Lights) -> None:
        self._offline_at = self._now() + OFFLINE_AFTER_S
        self._recorder.game = lights.game or self._recorder.game
        self._wanted |= {tray: lights.trays[tray] for tray in TRAYS if tray in lights.trays}
        self._show_lights()
        self.lights = lights

    def _show_lights(self) -> None:
        wanted = dict.fromkeys(TRAYS, NAME_TAKEN) if self._name_taken else self._wanted
        # With a failing disk, the hub's lights would look alive and answer no tap.
        if self._now() >= self._offline_at or self._is_stuck():
            wanted = {}
        for tray in TRAYS:
            light = READER_DOWN if tray in self._down else wanted.get(tray, OFFLINE)
            if light != self.shown.get(tray):
                self._show(tray, light)
                self.shown[tray] = light

    def _is_stuck(self) -> bool:
        return self._disk_failing and bool(self._unsaved)

    def _is_showing_hub(self) -> bool:
        return any(light not in (OFFLINE, READER_DOWN) for light in self.shown.values())

    def _send_readings(self) -> None:
        held, now = self._outbox.held, self._now()
        if not self._in_flight or now >= self._resend_at:
            self._in_flight = 0
            self._resend_at = now + RESEND_S if held else math.inf
        for reading, made_at in islice(held, self._in_flight, WINDOW):
            first = held[0].reading
            if reading.boot != first.boot:
                break  # A newer boot must not overtake a reading that may yet need resending.
            age_ms = None
            if reading.boot == self._recorder.boot:
                age_ms = round((now - made_at) * 1000)
                self._highest_sent = max(self._highest_sent, reading.seq)
            self._send(
                "reading", reading.model_copy(update={"oldest": first.seq, "age_ms": age_ms})
            )
            self._in_flight += 1

    def _tick_at(self) -> float:
        busy = self._ticked_at < self._busy_until
        return self._ticked_at + (BUSY_TICK_S if busy else IDLE_TICK_S)

    def _tick(self, moment: Moment) -> None:
        self._ticked_at = self._now()
        self._health = moment.health
        # This boot's readings are the last in the outbox, with no gaps. Any that the disk refused
        # count too, so that the table's time waits for them.
        oldest = max(1, moment.seq + 1 - len(self._unsaved) - len(self._outbox.held))
        firmware = self._firmware()  # In a board's own words, so of any length.
        tick = Tick(
            boot=self._recorder.boot,
            seq=moment.seq,
            node=self._recorder.node,
            oldest=oldest,
            disk_ok=not self._is_stuck(),
            t_ms=moment.t_ms,
            rev=self.lights.rev if self.lights else 0,
            readers=moment.health,
            software=SOFTWARE,
            firmware=firmware and firmware[:MAX_WORD_LENGTH],
        )
        self._send("tick", tick)
