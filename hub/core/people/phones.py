"""Whose phone this is: a person's, by one cookie, or a guest's, by another."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain

from flask import after_this_request, g, request
from werkzeug.wrappers import Response

from hub.core.people.codes import phone_key
from hub.core.people.events import PhoneLinked
from hub.core.people.identity import Identity
from hub.core.people.voices import Voice, voice
from hub.core.room import Room
from hub.web import limits
from hub.web.context import changing, looking
from hub.web.cookies import keep_cookie
from hub.web.limits import GUEST_COOKIE
from hub.web.refusals import Refusal
from hub.words import _

COOKIE = "rulecraft-player"
# So that a browser which keeps no cookies cannot fill the log.
MAX_LINKS = 20


@dataclass(frozen=True)
class Phone:
    """What a phone has shown. A stream keeps it, and asks again at each drawing who that is.

    The log keeps only ``guest_key``, the digest of the phone's secret.
    """

    guest_key: str
    claim: str = field(repr=False)

    def player(self, room: Room) -> int | None:
        return _claimed(room, self.claim)

    def identity(self, room: Room) -> Identity:
        return Identity.of(self.guest_key, room.people, room.kit.game_id, self.player(room))

    def voice(self, room: Room) -> Voice:
        return voice(room.people, self.guest_key, self.player(room))


def this_phone() -> Phone:
    """One that has no secret gets one with the reply."""
    if "phone" not in g:
        secret = limits.device_secret()
        after_this_request(lambda response: keep_cookie(response, GUEST_COOKIE, secret))
        g.phone = Phone(limits.device(), request.cookies.get(COOKIE, ""))
    phone: Phone = g.phone
    return phone


def is_known() -> bool:
    """Whether it has been given its secret, which a stream cannot do."""
    return bool(request.cookies.get(GUEST_COOKIE))


def link(response: Response, room: Room, player: int) -> None:
    """This phone becomes that player's. Call it inside ``changing()``."""
    phone, person = this_phone(), room.people.person(player)
    key = phone_key(room.kit.game_id, person)
    if not person.phones_linked or (phone.claim != key and person.phones_linked < MAX_LINKS):
        room.record(PhoneLinked(player, phone.guest_key))
    keep_cookie(response, COOKIE, key)


def own_player(room: Room) -> int | None:
    """The id of the person whose phone sent this request, if they have checked in."""
    return _claimed(room, request.cookies.get(COOKIE, ""))


@contextmanager
def acting() -> Iterator[tuple[Room, int]]:
    """A change made by this phone's own player. No request can name another."""
    with looking() as room:
        player = own_player(room)
        if player is None:
            sentence = _("This phone is not in the game; reload the page to join.")
            raise Refusal(401, "phone_not_in_game", sentence)
        with changing(f"player {player}"):
            yield room, player


def _claimed(room: Room, claim: str) -> int | None:
    people, number = room.people, claim.partition(".")[0]
    known = chain(people.here.values(), (it.person for it in people.merges.values()))
    person = next((it for it in known if str(it.id) == number), None)
    if person and hmac.compare_digest(claim.encode(), phone_key(room.kit.game_id, person).encode()):
        return who if (who := people.who(person.id)) in people.here else None
    return None
