"""Answering the poll. The names of this class and its fields are stored."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PollAnswered:
    """``device`` is a ballot, which names nobody (ballots.py). Its latest answer counts."""

    device: str
    mood: int


PollEvent = PollAnswered
