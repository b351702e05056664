"""A card table's lights. They are given only what the whole room may know."""

from dataclasses import dataclass
from typing import Literal

from hub.core.tables.sides import Side
from hub.games.wiki.rules.cards import Winner
from hub.games.wiki.rules.sight import Sight
from table_node.messages import TrayLight

# In seat order. None is red, which is kept for bad news.
SEAT_COLORS = {
    "blue": "#2060ff",
    "yellow": "#ffe000",
    "pink": "#ff40b0",
    "green": "#00d030",
    "white": "#ffffff",
    "orange": "#ff7000",
    "cyan": "#00e0ff",
}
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


def seat_color(seat: int) -> tuple[str, str]:
    """Its name, and its value."""
    return [*SEAT_COLORS.items()][seat]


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
    _, color = seat_color(seat)
    return TrayLight(cue=cue, color=color, motion=motion, pixels=[color] * (seat + 1))
