"""Who spoke or voted, for counting each person once. A voice is never shown."""

from typing import NamedTuple

from hub.core.people.state import People


class Guest(NamedTuple):
    """A phone that is nobody's. ``joins`` is how often it had been linked to someone before."""

    key: str
    joins: int


# A person's id, or a guest.
Voice = int | Guest


def voice(people: People, guest_key: str, person_id: int | None) -> Voice:
    """Of a phone as it now is. Keep this, and ask ``behind`` whose it has become."""
    return person_id or Guest(guest_key, len(people.phone_owners.get(guest_key, ())))


def behind(people: People, it: Voice) -> Voice:
    """A guest is the next person to join on that phone. A merged person is whom they went into."""
    if isinstance(it, Guest):
        later = people.phone_owners.get(it.key, [])[it.joins :]
        return people.who(later[0]) if later else it
    return people.who(it)
