"""Offers between players. What comes of one that is accepted is an event of the desk's."""

from dataclasses import dataclass
from typing import Literal

from hub.games.rulecraft.rules.chips import Hand

# The first four are the players' own doing. The rest are what got in the way.
Ending = Literal[
    "accepted",
    "declined",
    "withdrawn",
    "unanswered",
    "bell",
    "patch",
    "left",
    "merged",
    "duel",
    "chips",
    "team",
]


@dataclass(frozen=True)
class Trade:
    """As its sender sees it."""

    gives: Hand
    gets: Hand


@dataclass(frozen=True)
class TeamUp:
    """``members`` is everyone who would be in it. The last joins ``team``, if that exists."""

    members: tuple[int, ...]
    team: int | None = None
    name: str | None = None


@dataclass(frozen=True)
class OfferMade:
    """Nothing ever edits an offer, so its id stands for exactly these terms, under this patch."""

    id: int
    sender: int
    recipient: int
    terms: Trade | TeamUp
    patch: int

    @property
    def players(self) -> tuple[int, int]:
        return self.sender, self.recipient


@dataclass(frozen=True)
class OfferClosed:
    id: int
    why: Ending


OfferEvent = OfferMade | OfferClosed
