"""Open offers, and what each phone has yet to be told."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hub.games.rulecraft.desk.events import Refilled, TeamDisbanded, TeamLeft
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.self_service.events import Ending, OfferEvent, OfferMade

NEWS_KEPT = 3


@dataclass(frozen=True)
class Ended:
    offer: OfferMade
    why: Ending


News = Ended | Refilled | TeamLeft | TeamDisbanded


@dataclass
class SelfService:
    """``unwanted`` is, by sender and recipient, the offers in a row that came to nothing.

    By player, ``news`` is newest first, with the game clock. ``refills`` has the game clock at
    their last one, and how many duels they had won or lost by then.
    """

    made: int = 0
    open: dict[int, OfferMade] = field(default_factory=dict)
    unwanted: dict[tuple[int, int], list[Ended]] = field(default_factory=dict)
    news: dict[int, list[tuple[int, News]]] = field(default_factory=dict)
    refills: dict[int, tuple[int, int]] = field(default_factory=dict)

    def sent_by(self, player: int) -> OfferMade | None:
        return next((it for it in self.open.values() if it.sender == player), None)

    def waiting_for(self, player: int) -> list[OfferMade]:
        return [it for it in self.open.values() if it.recipient == player]

    def apply(self, event: OfferEvent, clock_ms: int) -> None:
        if isinstance(event, OfferMade):
            self.made, self.open[event.id] = event.id, event
            # Whoever makes an offer back is haggling, and wants an answer.
            self.unwanted.pop((event.recipient, event.sender), None)
        else:
            self._end(event.id, event.why, clock_ms)

    def call_off(self, merged: set[int], clock_ms: int) -> None:
        """For a merge or its undoing, after which these are not who they were."""
        for offer in [*self.open.values()]:
            if merged.intersection(offer.players):
                self._end(offer.id, "merged", clock_ms)

    def refilled(self, event: Refilled, sheet: Sheet, clock_ms: int) -> None:
        self.refills[sheet.id] = clock_ms, sheet.wins + sheet.losses
        if event.by_phone:
            self.tell([sheet.id], event, clock_ms)

    def tell(self, players: Iterable[int], news: News, clock_ms: int) -> None:
        for player in players:
            self.news[player] = [(clock_ms, news), *self.news.get(player, ())][:NEWS_KEPT]

    def _end(self, offer_id: int, why: Ending, clock_ms: int) -> None:
        offer = self.open.pop(offer_id)
        ended = Ended(offer, why)
        if why == "accepted":
            self.unwanted.pop(offer.players, None)
        elif why not in ("bell", "patch", "merged"):  # A sender can bring about any other.
            self.unwanted.setdefault(offer.players, []).append(ended)
        # An offer that nobody took up leaves nothing on the phone that did not ask for it.
        self.tell(offer.players if why == "accepted" else [offer.sender], ended, clock_ms)
