"""Who showed a badge or used a phone, for a game that takes guests or outlasts the room's own."""

from collections.abc import Sequence
from dataclasses import dataclass

from hub.core.people.state import People


@dataclass(frozen=True)
class Identity:
    """A game may keep and compare one, but never shows it.

    ``person`` is who they are on the list of the room's game, whichever badge or phone they use.
    ``key`` is all that is known of a guest, and still finds anyone once a new game has begun.
    """

    key: str
    person: str | None = None

    @classmethod
    def of(cls, key: str, game_id: str, person_id: int | None) -> "Identity":
        return cls(key, None if person_id is None else f"{game_id}/{person_id}")

    def place_among(self, others: Sequence["Identity"]) -> int | None:
        as_person = (n for n, it in enumerate(others) if self.person and it.person == self.person)
        as_guest = (n for n, it in enumerate(others) if it.key == self.key)
        return next(as_person, next(as_guest, None))


def wearer(people: People, game_id: str, badge: str) -> Identity:
    return Identity.of(badge, game_id, people.badges.get(badge))
