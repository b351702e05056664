"""Checks what nodes send. Nothing past the limit on a message is ever parsed."""

import json
from collections.abc import Callable

from pydantic import ValidationError
from pydantic_core import from_json

from hub.core.tables.readings import Unusable
from hub.messages import Message, Phrase
from table_node.messages import MAX_MESSAGE_BYTES, Envelope, Reading, Seq, Tick, explain

# ``why`` is in pydantic's English.
MALFORMED = {
    "reading": Phrase("bad_reading", "bad reading (%(why)s)"),
    "tick": Phrase("bad_tick", "bad tick (%(why)s)"),
}
TOO_LONG = {
    "reading": Phrase("long_reading", "bad reading (over the limit of %(most)s bytes)"),
    "tick": Phrase("long_tick", "bad tick (over the limit of %(most)s bytes)"),
}
# As ``model_validate_json``, without the Python around it that a tap would wait for.
_VALIDATE: dict[str, Callable[[bytes], Reading | Tick]] = {
    "reading": Reading.__pydantic_validator__.validate_json,
    "tick": Tick.__pydantic_validator__.validate_json,
}


class _Place(Envelope):
    oldest: Seq = 1


def parse(kind: str, payload: bytes) -> Reading | Tick | Message:
    """The message, or what is wrong with it."""
    if len(payload) > MAX_MESSAGE_BYTES:
        return TOO_LONG[kind](most=MAX_MESSAGE_BYTES)
    try:
        return _VALIDATE[kind](payload)
    except ValidationError as error:
        return MALFORMED[kind](why=explain(error))


def salvage(payload: bytes, fault: Message) -> Unusable | None:
    """A node resends a reading until it is acknowledged, so even a bad one needs its turn."""
    try:
        fields = _fields(payload)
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


def _fields(payload: bytes) -> object:
    text = payload[:MAX_MESSAGE_BYTES].decode(errors="replace")
    if len(payload) > MAX_MESSAGE_BYTES:
        # A number that the cut went through would be read as a smaller one.
        return from_json(text.rstrip("0123456789"), allow_partial=True)
    # More forgiving than pydantic's parser: noise in one field must not hide the others.
    return json.loads(text, strict=False)
