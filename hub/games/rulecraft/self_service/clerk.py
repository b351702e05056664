"""Keeps the offers' time: ends those that lapse or are overtaken, and holds back a pest."""

import math

from hub.core.room import Room
from hub.errors import NotNow
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.self_service import offers
from hub.games.rulecraft.self_service.events import OfferClosed, OfferEvent, OfferMade
from hub.words import ngettext

FIRST_REST_S = 30
LONGEST_REST_S = 600


class Clerk:
    """It counts real seconds, since the game clock stands still in practice and in a pause.

    The times are not stored: after a restart an offer's wait begins again, and any rest is over.
    """

    def __init__(self, room: Room) -> None:
        self._room = room
        self._stamps: dict[tuple[str, int], float] = {}  # When each was made, or else closed.
        self._second_shown = 0

    def record(self, event: OfferEvent) -> None:
        """Call inside ``changing()``."""
        self._room.record(event)
        self._stamps[self._room.kit.game_id, event.id] = self._room.monotonic()

    def seconds_left(self, offer: OfferMade) -> int:
        room, now = self._room, self._room.monotonic()
        made = self._stamps.setdefault((room.kit.game_id, offer.id), now)
        allowed = room[Game].timings_for(offer.recipient).phone_answer
        return max(0, math.ceil(allowed - (now - made)))

    def require_rested(self, sender: int, recipient: int) -> None:
        """The rest doubles with each offer that comes to nothing. One slip may be taken back."""
        room = self._room
        unwanted = room[Game].self_service.unwanted.get((sender, recipient))
        if not unwanted or [it.why for it in unwanted] == ["withdrawn"]:
            return
        closed = self._stamps.get((room.kit.game_id, unwanted[-1].offer.id), -math.inf)
        left = closed + min(FIRST_REST_S << len(unwanted) - 1, LONGEST_REST_S) - room.monotonic()
        if left > 0:
            sentence = ngettext(
                "Your last offer to %(name)s came to nothing; try again in %(num)s second.",
                "Your last offer to %(name)s came to nothing; try again in %(num)s seconds.",
                math.ceil(left),
                name=room[Game].player(recipient).label,
            )
            raise NotNow("offer_too_soon", sentence)

    def keep_time(self) -> None:
        """Call a few times a second."""
        room = self._room
        with room.changing("clock"):
            game, second = room[Game], int(room.monotonic())
            for offer in [*game.self_service.open.values()]:
                if why := offers.obstacle(game, offer):
                    self.record(OfferClosed(offer.id, why))
                elif not self.seconds_left(offer):
                    self.record(OfferClosed(offer.id, "unanswered"))
            # A game clock that runs already has the pages drawn every second.
            if game.self_service.open and not game.clock_runs and second != self._second_shown:
                self._second_shown = second
                room.version += 1
