"""Between the broker and the floor: hands on what nodes send, and publishes the answers."""

import logging
import threading
import time
from collections.abc import Callable

from hub.core.tables.floor import Floor
from hub.core.tables.mqtt import incoming, presence
from hub.errors import CannotStart, StorageFailed
from table_node import messages
from table_node.connection import BrokerAddress, Connection
from table_node.messages import Reading, Tick

log = logging.getLogger(__name__)

GLANCE_S = 0.005


class Gateway:
    """Connects first and gets its ``floor`` later, so that a bad broker stops the start early.

    What arrives in between, or while another hub may be serving, is dropped. Nodes send it again.
    ``broker_is_new`` says that the hub has just started the broker, so no other can be on it yet.
    """

    def __init__(self, broker: BrokerAddress, broker_is_new: bool = False) -> None:
        self.floor: Floor | None = None
        self.presence = presence.Presence(self._publish_beacon, time.monotonic)
        self._broker = broker
        self._answer_s = 0 if broker_is_new else presence.ANSWER_S
        self._trouble: str | None = None
        self._was_lost = False
        self._answered = threading.Event()
        self._stopping = threading.Event()
        self._beacons = messages.topic(presence.SENDER, presence.KIND, broker.room)
        self._connection = Connection(
            broker,
            [messages.topic("+", kind, broker.room) for kind in ("reading", "tick")],
            self._receive,
            self._state_changed,
            # On the same connection, so that a rival is heard before any later reading.
            optional_topics=[self._beacons],
        )

    @property
    def is_up(self) -> bool:
        is_ready = self._connection.is_up and not self.presence.is_listening
        return is_ready and not self.presence.broker_is_silent

    def start(self) -> None:
        self._connection.start()
        self._wait_until(self._answered.is_set)
        threading.Thread(target=self._beat, name="presence", daemon=True).start()

    def claim_topics(self) -> None:
        """Refuse to start if another hub has answered since ``start``."""
        ours, broker = self.presence, self._broker
        root = messages.topic_root(broker.room)
        self._wait_until(lambda: ours.has_rival or not ours.is_listening)
        if ours.has_rival:
            raise CannotStart(
                "topics_in_use",
                f"Another hub is serving the {root}/ topics on the MQTT broker at {broker}; "
                "stop it, or give this one another --room.",
            )
        if ours.is_barred and broker.room:
            raise CannotStart(
                "room_barred",
                f"The MQTT broker at {broker} does not pass the {root}/ topics on; "
                "allow them in its ACL (on a Pi, run install.sh hub again), or leave --room out.",
            )
        if ours.is_barred:
            log.warning(
                "The MQTT broker does not pass %s on, so a second hub would go unnoticed; "
                "let this user read and write that topic.",
                self._beacons,
            )
        ours.run()
        self._wait_until(lambda: not ours.is_listening)

    def stop(self) -> None:
        self._stopping.set()
        self.presence.leave()
        self._connection.stop()

    def send(self, table: str, kind: str, message: messages.Message) -> None:
        # QoS 0 is enough: a lost answer is sent again at the next tick.
        self.publish(messages.topic(table, kind, self._broker.room), message.encode())

    def publish(self, topic: str, payload: bytes) -> None:
        if self.presence.may_serve:
            self._connection.publish(topic, payload)

    def _wait_until(self, condition: Callable[[], bool]) -> None:
        while not self._trouble and not condition():  # In steps, so Ctrl-C is heard on Windows.
            time.sleep(GLANCE_S)
        if trouble := self._trouble:
            raise CannotStart("broker_unreachable", trouble)

    def _beat(self) -> None:
        """Not a chore, since those wait for the room's lock and silence would say "gone"."""
        while not self._stopping.wait(presence.BEAT_S):
            self.presence.beat()
            if self._was_lost and self.is_up:
                self._was_lost = False
                log.warning("The MQTT broker is back.")

    def _publish_beacon(self, payload: bytes) -> None:
        self._connection.publish(self._beacons, payload)

    def _state_changed(self, trouble: str | None) -> None:
        if trouble:
            self.presence.disconnected()
            if self.floor:
                log.warning("%s", trouble)
                self._was_lost = True
        else:
            self.presence.connected(self._answer_s)
            self._answer_s = presence.ANSWER_S
        self._trouble = trouble
        self._answered.set()

    def _receive(self, topic: str, payload: bytes) -> None:
        if topic == self._beacons:
            self.presence.hear(payload)
        elif (floor := self.floor) and self.presence.may_serve:
            try:
                dispatch(floor, topic, payload, self._broker.room, self.presence.restamp)
            except StorageFailed:
                return  # The floor has said so, once. Unanswered, nodes send again.


def dispatch(
    floor: Floor,
    topic: str,
    payload: bytes,
    room: str | None = None,
    restamp: Callable[[Reading], Reading] = lambda reading: reading,
) -> None:
    table, _, kind = topic.removeprefix(f"{messages.topic_root(room)}/").partition("/")
    # amqtt also delivers retained messages from topics that were never subscribed to.
    if kind not in ("reading", "tick") or not messages.TABLE_NAME.fullmatch(table):
        return
    message = incoming.parse(kind, payload)
    if isinstance(message, Reading):
        floor.reading(table, restamp(message))
    elif isinstance(message, Tick):
        floor.tick(table, message)
    elif kind == "reading" and (unusable := incoming.salvage(payload, message)):
        floor.reading(table, unusable)
    else:
        floor.bad_message(table, message)
