"""Between the broker and the floor: checks what nodes send, and publishes the answers."""

import json
import logging
import threading
from contextlib import suppress

from pydantic import ValidationError

from hub.core.tables.floor import Floor
from hub.core.tables.readings import Unusable
from hub.errors import CannotStart, StorageFailed
from hub.messages import Message, Phrase
from table_node import messages
from table_node.connection import BrokerAddress, Connection
from table_node.messages import Envelope, Reading, Seq, Tick

log = logging.getLogger(__name__)

# ``why`` is in pydantic's English.
MALFORMED = {
    "reading": Phrase("bad_reading", "bad reading (%(why)s)"),
    "tick": Phrase("bad_tick", "bad tick (%(why)s)"),
}
TOO_LONG = {
    "reading": Phrase("long_reading", "bad reading (%(size)s bytes, over the limit of %(most)s)"),
    "tick": Phrase("long_tick", "bad tick (%(size)s bytes, over the limit of %(most)s)"),
}


class Gateway:
    """Connects first and gets its ``floor`` later, so that a bad broker stops the start early.

    What arrives in between is dropped, and nodes send it again.
    """

    def __init__(self, broker: BrokerAddress) -> None:
        self.floor: Floor | None = None
        self._trouble: str | None = None
        self._answered = threading.Event()
        topics = [messages.topic("+", "reading"), messages.topic("+", "tick")]
        self._connection = Connection(broker, topics, self._receive, self._state_changed)

    @property
    def is_up(self) -> bool:
        return self._connection.is_up

    def start(self) -> None:
        self._connection.start()
        while not self._answered.wait(0.1):  # In steps, so that Ctrl-C is heard on Windows.
            pass
        if self._trouble:
            raise CannotStart("broker_unreachable", self._trouble)

    def stop(self) -> None:
        self._connection.stop()

    def send(self, table: str, kind: str, message: messages.Message) -> None:
        # QoS 0 is enough: a lost answer is sent again at the next tick.
        self._connection.publish(messages.topic(table, kind), message.encode())

    def _state_changed(self, trouble: str | None) -> None:
        if self.floor:
            log.warning(trouble or "The MQTT broker is back.")
        self._trouble = trouble
        self._answered.set()

    def _receive(self, topic: str, payload: bytes) -> None:
        with suppress(StorageFailed):  # The floor has said so, once. Unanswered, nodes send again.
            if floor := self.floor:
                dispatch(floor, topic, payload)


def dispatch(floor: Floor, topic: str, payload: bytes) -> None:
    table, _, kind = topic.removeprefix(f"{messages.TOPIC_ROOT}/").partition("/")
    # amqtt also delivers retained messages from topics that were never subscribed to.
    if kind not in ("reading", "tick") or not messages.TABLE_NAME.fullmatch(table):
        return
    message = _parse(kind, payload)
    if isinstance(message, Reading):
        floor.reading(table, message)
    elif isinstance(message, Tick):
        floor.tick(table, message)
    elif kind == "reading" and (unusable := _salvage(payload, message)):
        floor.reading(table, unusable)
    else:
        floor.bad_message(table, message)


def _parse(kind: str, payload: bytes) -> Reading | Tick | Message:
    """The message, or what is wrong with it."""
    if len(payload) > messages.MAX_MESSAGE_BYTES:
        return TOO_LONG[kind](size=len(payload), most=messages.MAX_MESSAGE_BYTES)
    try:
        return (Reading if kind == "reading" else Tick).model_validate_json(payload)
    except ValidationError as error:
        return MALFORMED[kind](why=messages.explain(error))


class _Place(Envelope):
    oldest: Seq = 1


def _salvage(payload: bytes, fault: Message) -> Unusable | None:
    """A node resends a reading until it is acknowledged, so even a bad one needs its turn."""
    try:  # More forgiving than pydantic's parser: noise in one field must not hide the others.
        fields = json.loads(payload.decode(errors="replace"), strict=False)
    except (ValueError, RecursionError):
        return None
    for model in (_Place, Envelope):
        try:
            place = model.model_validate(fields)
        except ValidationError:
            continue
        oldest = place.oldest if isinstance(place, _Place) and place.oldest <= place.seq else 1
        return Unusable(place.boot, place.seq, oldest, fault)
    return None
