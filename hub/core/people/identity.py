"""Who showed a badge or used a phone, for a game that takes guests or outlasts the room's own."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hub.core.people.state import People


@dataclass(frozen=True)
class Identity:
    """A game may keep and compare one, but never shows it.

    ``person`` is who they are on the list of the room's game, whichever badge or phone they use.
    ``key`` is all that is known of a guest, and still finds anyone once a new game has begun.
    ``merged`` are the others on that list who turned out to be this person.
    """

    key: str
    person: str | None = None
    merged: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, key: str, people: People, game_id: str, person_id: int | None) -> "Identity":
        if person_id is None:
            return cls(key)
        merged = (f"{game_id}/{it.person.id}" for it in people.merged_into(person_id))
        return cls(key, f"{game_id}/{person_id}", (*merged,))

    def on_list(self, people: People, game_id: str) -> int | None:
        """Who they are in the room's present game, which they may have joined since."""
        during, _slash, number = (self.person or "").partition("/")
        if during == game_id:
            known: int | None = int(number)
        else:
            owners = people.phone_owners.get(self.key)
            known = owners[-1] if owners else people.badges.get(self.key)
        who = known and people.who(known)
        return who if who in people.here or who in people.expected else None

    def place_among(self, others: Sequence["Identity"]) -> int | None:
        """One who took two places before a merge has each by the badge or phone that took it."""
        own = (self.person, *self.merged)
        as_person = [n for n, it in enumerate(others) if self.person and it.person in own]
        as_guest = [n for n, it in enumerate(others) if it.key == self.key]
        as_both = [n for n in as_person if n in as_guest]
        return next(iter(as_both + as_person + as_guest), None)


def wearer(people: People, game_id: str, badge: str) -> Identity:
    return Identity.of(badge, people, game_id, people.badges.get(badge))
