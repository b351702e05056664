"""Changes to who is here. Each returns its event, or refuses in one sentence."""

from dataclasses import replace

from hub.core.people.events import BadgeGiven, BadgeTaken, PhonesUnlinked, PlayerExpected, StruckOff
from hub.core.people.state import People
from hub.errors import NotFound, NotNow
from hub.words import one_line

MAX_NAME = 60


def give_badge(people: People, player_id: int, uid: str, number: int | None = None) -> BadgeGiven:
    """A refusal calls the badge by its ``number``, if that is how it was asked for."""
    if uid in people.badges:
        owner = people.label(people.badges[uid])
        raise NotNow(f"Badge {number or uid} already belongs to {owner}; use another badge.")
    return BadgeGiven(player_id, uid)


def expect(people: People, name: str) -> PlayerExpected:
    return PlayerExpected(people.next_id, one_line(name, "name", MAX_NAME))


def strike_off(people: People, player_id: int) -> StruckOff:
    awaited(people, player_id, "if they have gone, say so on their card")
    return StruckOff(player_id)


def expect_again(people: People, player_id: int, name: str) -> PlayerExpected:
    """Puts back an entry that was struck off or merged."""
    if player_id in people.here or player_id in people.expected:
        raise NotNow(f"{people.label(player_id)} is on the list already; nothing needs doing.")
    if not 1 <= player_id < people.next_id:
        raise NotFound(f"There was no player {player_id}; load the roster again.")
    return replace(expect(people, name), id=player_id)


def take_badge(people: People, player_id: int, uid: str) -> BadgeTaken:
    label = people.label(player_id, NotFound)
    if people.badges.get(uid) != player_id:
        raise NotNow(f"{label} does not hold that badge; it may have been taken away already.")
    return BadgeTaken(uid)


def unlink_phones(people: People, player_id: int) -> PhonesUnlinked:
    return PhonesUnlinked(people.person(player_id, NotFound).id)


def awaited(people: People, player_id: int, remedy: str) -> str:
    if player_id in people.here:
        raise NotNow(f"{people.label(player_id)} has checked in already; {remedy}.")
    if player_id not in people.expected:
        raise NotFound(f"Player {player_id} is not waiting to check in; check the list of players.")
    return people.expected[player_id]
