"""The game's join code. It is derived from the game and the hub's key."""

import hmac

from hub.core.room import Room
from hub.web import seals

# Seven of these are 33 bits.
LETTERS = "0123456789ACDEFHJKMNPRTVWXY"
LENGTH = 7
# What someone may type for what they saw on a projector, on a Latin, Cyrillic or Greek keyboard.
LOOK_ALIKES = str.maketrans(
    "OQILZSGBU" + "АВСЕНКМОРТХУЗІ" + "ΑΒΕΗΙΚΜΝΟΡΤΧΥΖ",  # noqa: RUF001
    "00112568V" + "A8CEHKM0PTXY31" + "A8EH1KMN0PTXY2",
)


def edition(room: Room) -> str:
    """No secret, but it changes with the code. It needs no lock, so that a stream may ask."""
    return f"{room.kit.game_id}-{room.people.join_salt}"


def current(room: Room) -> str:
    number = int.from_bytes(seals.sign(f"join {edition(room)}"))
    letters = "".join(LETTERS[number // len(LETTERS) ** it % len(LETTERS)] for it in range(LENGTH))
    return f"{letters[:3]}-{letters[3:]}"


def is_right(room: Room, given: str) -> bool:
    letters = seals.letters_of(given).translate(LOOK_ALIKES)
    return hmac.compare_digest(letters.encode(), seals.letters_of(current(room)).encode())


def proof(room: Room) -> str:
    """What a browser that has given the code keeps in a cookie. It lapses with the code."""
    return seals.sign(f"admitted {edition(room)}").hex()
