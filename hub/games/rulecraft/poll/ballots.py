"""Which answer is a phone's to change, with nothing on disk that ties an answer to a person.

A ballot is made from the phone's secret, which the hub never stores. So it cannot be worked out
from the log's ``guest_key``, from a person's id, or from any key of the hub's own.
"""

import hmac

from hub.core.people.phones import Phone
from hub.core.people.voices import Guest, behind
from hub.core.room import Room
from hub.games.rulecraft.game import Game


def ballot_of(room: Room, phone: Phone, secret: str) -> str:
    """The one that its holder has cast on this phone, or else on another, or else a new one."""
    people, poll = room.people, room[Game].poll
    holder = behind(people, phone.voice(room))
    owners = people.phone_owners.get(phone.guest_key, [])
    guests = (Guest(phone.guest_key, joins) for joins in range(len(owners)))
    here = [
        hmac.digest(secret.encode(), f"poll {room.kit.game_id} {it}".encode(), "sha256").hex()
        for it in (holder, *owners, *guests)
        if behind(people, it) == holder
    ]
    elsewhere = [ballot for who, ballot in poll.cast_by.items() if behind(people, who) == holder]
    return next((it for it in (*here, *elsewhere) if it in poll.moods), here[0])
