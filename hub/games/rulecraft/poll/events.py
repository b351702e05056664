"""Answering the poll. The names of this class and its fields are stored."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PollAnswered:
    """``person`` is whose phone the ``device`` was, if anyone's. Neither is ever shown."""

    device: str
    mood: int
    person: int | None = None


PollEvent = PollAnswered
