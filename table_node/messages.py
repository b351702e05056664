"""The MQTT topics and payloads of table nodes and the hub (docs/reference/protocols.md)."""

import re
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    model_validator,
)

TOPIC_ROOT = "rulecraft/v1"
TABLE_NAME = ROOM_NAME = re.compile(r"[a-z0-9-]{1,32}")
_USUAL_UID = re.compile(r"[0-9A-F]{2}(?::[0-9A-F]{2}){6}")  # Seven bytes, as nodes send them.

MAX_MESSAGE_BYTES = 32_768
MAX_TAGS_PER_READING = 256
MAX_WORD_LENGTH = 128
LATE_AFTER_MS = 6_000
OFFLINE_AFTER_S = 6.0

Tray = Literal["a", "b"]
TRAYS: tuple[Tray, Tray] = ("a", "b")


def topic_root(room: str | None = None) -> str:
    return f"rulecraft-{room}/v1" if room else TOPIC_ROOT


def topic(table: str, kind: str, room: str | None = None) -> str:
    return f"{topic_root(room)}/{table}/{kind}"


def parse_room(text: str) -> str:
    if not ROOM_NAME.fullmatch(text):
        raise ValueError(
            f"{text[:40]!r} cannot name a room; use 1 to 32 lower-case letters, digits or dashes"
        )
    return text


def format_uid(raw: bytes) -> str:
    return raw.hex(":").upper()


class BadUid(ValueError):
    """It keeps the ``text``, so that the hub can say so in another language."""

    def __init__(self, text: str) -> None:
        super().__init__(
            f"{text!r} is not a tag UID; write 4, 7, 8 or 10 bytes in hex, like 04:A1:B2:C3"
        )
        self.text = text


def parse_uid(text: str) -> str:
    """Return a UID as ``04:A1:B2:C3``, from any case, with colons, dashes, spaces or nothing."""
    if _USUAL_UID.fullmatch(text):
        return text
    digits = re.sub(r"[\s:-]", "", text)
    if not re.fullmatch(r"[0-9A-Fa-f]*", digits) or len(digits) not in (8, 14, 16, 20):
        raise BadUid(text[:40])
    return format_uid(bytes.fromhex(digits))


def explain(error: ValidationError) -> str:
    """Name the first fault that pydantic found, and where, in a clause fit for a person."""
    fault = error.errors(include_url=False)[0]
    place = ".".join(str(part)[:40] for part in fault["loc"])
    cause = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {cause}" if place else cause


Uid = Annotated[str, AfterValidator(parse_uid)]
Boot = Annotated[str, StringConstraints(min_length=1, max_length=128)]
# The upper bound is what JavaScript and SQLite both hold exactly.
Count = Annotated[int, Field(ge=0, le=2**53)]
Seq = Annotated[int, Field(ge=1, le=2**53)]
Tags = Annotated[list[Uid], Field(max_length=MAX_TAGS_PER_READING)]
Word = Annotated[str, StringConstraints(max_length=MAX_WORD_LENGTH)]
Rgb = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]


class Message(BaseModel):
    """Unknown fields are ignored, so that either end can be upgraded first."""

    model_config = ConfigDict(strict=True, frozen=True)

    def encode(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self, exclude_defaults=True)


class Envelope(Message):
    """As much of a reading as the hub needs to acknowledge it in its turn."""

    boot: Boot
    seq: Seq


class ClockMark(Message):
    """``boot`` ran until ``t_ms`` at least, and had made no reading after ``seq`` by then."""

    boot: Boot
    seq: Count
    t_ms: Count


class Reading(Envelope):
    """Tags seen on one tray: ``passed`` from a slot tray, ``present`` from a flat one.

    Every boot of one ``node`` begins with that word. ``after`` is how the boot before ended.
    """

    node: Word | None = None
    after: ClockMark | None = None
    oldest: Seq = 1
    t_ms: Count
    age_ms: Count | None = 0
    game: Word | None = None
    tray: Tray
    passed: Tags | None = None
    present: Tags | None = None
    tapped: bool = False

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if (self.passed is None) == (self.present is None):
            raise ValueError("a reading needs either passed or present, and not both")
        if self.oldest > self.seq:
            raise ValueError("oldest cannot be past seq")
        return self

    @property
    def is_late(self) -> bool:
        return self.age_ms is None or self.age_ms > LATE_AFTER_MS


class Tick(Message):
    """A node's heartbeat, which carries its clock between readings."""

    boot: Boot
    seq: Count
    node: Word | None = None
    oldest: Seq = 1
    t_ms: Count
    rev: Count | None = None
    disk_ok: bool = True
    readers: Annotated[dict[Word, Word], Field(max_length=8)] | None = None
    software: Word | None = None
    firmware: Word | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.oldest > self.seq + 1:
            raise ValueError("oldest cannot be past seq + 1")
        return self


class Ack(Message):
    """Every reading of ``boot`` up to ``seq`` is on the hub's disk."""

    boot: Boot
    seq: Count
    name_taken: bool = False


class TrayLight(Message):
    """A node renders color, motion and pixels. The rest is for screens and tests."""

    cue: str
    color: Rgb
    motion: str = "solid"
    pixels: list[Rgb] = []
    loot: Count | None = None
    progress: Count | None = None
    box: Count | None = None


class Lights(Message):
    rev: Count
    game: Word | None = None
    patch: Count = 0
    trays: dict[str, TrayLight]

    def encode(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self, exclude_none=True)
