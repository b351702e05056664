"""The short secrets by which a phone becomes a player. They are derived, so none is stored."""

from hub.core.people.state import People, Person
from hub.core.room import Room
from hub.web import limits, seals
from hub.web.addresses import JOIN_PATH, room_address
from hub.web.context import hub
from hub.words import N_

# No two look alike in print. Eight of them are 39 bits.
LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
LENGTH = 8
WRONG_CODES = limits.Limit(
    "wrong_codes", N_("wrong codes"), per_device=5, per_address=60, seconds=60
)


def player_code(game_id: str, person: Person) -> str:
    """On a character sheet and at the desk. It changes when the player's phones are unlinked."""
    return _code(f"player {_whose(game_id, person)}")


def badge_code(uid: str) -> str:
    """Printed on a badge, so it is the same at every event."""
    return _code(f"badge {uid}")


def claim_url(code: str) -> str:
    return room_address(claim_path(code))


def claim_path(code: str) -> str:
    code = _tidied(code)
    return f"{JOIN_PATH}?code={seals.sealed(code) if hub().front.url else code}"


def allow_guess(given: str) -> None:
    """Past the limit even a right code is refused, or guessing could simply go on."""
    if not seals.is_sealed(given):
        limits.check(WRONG_CODES)


def count_guess(given: str) -> None:
    if not seals.is_sealed(given):
        limits.spend(WRONG_CODES)


def phone_key(game_id: str, person: Person) -> str:
    """What a phone keeps in its cookie. It lapses with the player's code."""
    return f"{person.id}.{seals.sign(f'phone {_whose(game_id, person)}').hex()}"


def holder(room: Room, typed: str) -> int | None:
    """Whose code this is, in any letter case or spacing. They may still be only expected."""
    people, game_id = room.people, room.kit.game_id
    known = (*people.here.values(), *(it.person for it in people.merges.values()))
    codes = {player_code(game_id, person): people.who(person.id) for person in known}
    codes |= {
        player_code(game_id, people.as_listed(listed)): who
        for listed, who in _roster_sheets(people).items()
    }
    codes |= {badge_code(uid): player for uid, player in people.badges.items()}
    return codes.get(_tidied(typed))


def badge_number(room: Room, typed: str) -> int | None:
    numbers = {badge_code(uid): number for uid, number in room.kit.numbers.items()}
    return numbers.get(_tidied(typed))


def _roster_sheets(people: People) -> dict[int, int]:
    """Whom each sheet that was printed before check-in stands for.

    Format 1's merges cannot be undone, so a sheet follows one only while the player has its name.
    """
    owners = {who: who for who in people.expected}
    for listed in people.pasts.keys() - people.merges.keys():
        past = people.pasts[listed]
        person = people.here.get(past.merged_into or 0)
        if person and not person.phone_resets and person.name.casefold() == past.names[-1]:
            owners[listed] = person.id
    return owners


def _whose(game_id: str, person: Person) -> str:
    """With their first name, since a restored backup gives the later ids out again."""
    return f"{game_id} {person.id} {person.phone_resets} {person.first_called}"


def _tidied(typed: str) -> str:
    return _grouped(seals.letters_of(typed))


def _code(subject: str) -> str:
    return _grouped("".join(LETTERS[byte % len(LETTERS)] for byte in seals.sign(subject)[:LENGTH]))


def _grouped(letters: str) -> str:
    return f"{letters[:4]}-{letters[4:]}"
