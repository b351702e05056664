"""A card table's lights. They are given only what the whole room may know."""

from dataclasses import dataclass
from typing import Literal

from hub.core.tables.sides import Side
from hub.games.wiki.rules.cards import Winner
from hub.games.wiki.rules.sight import Sight
from hub.words import N_
from table_node.messages import TrayLight


@dataclass(frozen=True)
class SeatColor:
    """``light`` is what a screen reader says."""

    value: str
    name: str
    light: str


# In seat order. None is red, which is kept for bad news.
SEAT_COLORS = (
    SeatColor("#2060ff", N_("Blue"), N_("blue light")),
    SeatColor("#ffe000", N_("Yellow"), N_("yellow light")),
    SeatColor("#ff40b0", N_("Pink"), N_("pink light")),
    SeatColor("#00d030", N_("Green"), N_("green light")),
    SeatColor("#ffffff", N_("White"), N_("white light")),
    SeatColor("#ff7000", N_("Orange"), N_("orange light")),
    SeatColor("#00e0ff", N_("Cyan"), N_("cyan light")),
)
SIDE_COLORS: dict[Winner, str] = {"founder": "#ffb000", "vandals": "#ff0000", "rogue": "#9020ff"}
RED = "#ff0000"
SEATING = TrayLight(cue="seating", color="#6020c0", motion="pulse")
SEAT_MOTIONS = {"role": "pulse", "turn": "solid", "aiming": "chase", "asked": "pulse"}

FlashCue = Literal["accepted", "refused", "undone", "hit", "out"]
# Colour, motion, and milliseconds shown.
FLASHES: dict[FlashCue, tuple[str, str, int]] = {
    "accepted": ("#00ff40", "solid", 300),
    "refused": (RED, "blink", 1500),
    "undone": ("#ffffff", "blink", 1000),
    "hit": (RED, "solid", 1500),
    "out": (RED, "pulse", 4000),
}


@dataclass(frozen=True)
class Flash:
    """``seat`` is who was hit. With a ``side``, only that tray flashes."""

    cue: FlashCue
    at: int
    seat: int | None = None
    side: Side | None = None

    def light(self, now: int, side: Side) -> TrayLight | None:
        color, motion, lasts = FLASHES[self.cue]
        if not 0 <= now - self.at < lasts or self.side not in (None, side):
            return None
        if self.seat is not None and side == "b":  # One tray says what, and the other who.
            return _of_seat(self.cue, self.seat, "blink")
        return TrayLight(cue=self.cue, color=color, motion=motion)


def waiting_for(cue: str, seat: int) -> TrayLight:
    return _of_seat(cue, seat, SEAT_MOTIONS[cue])


def during_play(seen: Sight, aiming: bool) -> TrayLight:
    if seen.winner:
        return TrayLight(cue="won", color=SIDE_COLORS[seen.winner], motion="chase")
    assert seen.waiting_on is not None
    cue = "aiming" if aiming else "turn" if seen.question == "turn" else "asked"
    return waiting_for(cue, seen.waiting_on)


def _of_seat(cue: str, seat: int, motion: str) -> TrayLight:
    """A ring counts out the seat's number, for those who cannot tell the colours apart."""
    color = SEAT_COLORS[seat].value
    return TrayLight(cue=cue, color=color, motion=motion, pixels=[color] * (seat + 1))
