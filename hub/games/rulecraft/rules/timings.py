"""How long the game and each step of a duel last."""

from dataclasses import dataclass, replace

# Those that wait for a player to act. The others time the game, or what a table shows.
PERSONAL = (
    "after_bell",
    "empty_seats",
    "reveal",
    "illusion",
    "illusion_limit",
    "concede",
    "tie_bid",
    "abandoned",
    "phone_answer",
    "phone_bid",
    "phone_pick",
    "next_tap",
)


@dataclass(frozen=True, slots=True)
class Timings:
    """All in seconds. docs/running/playing.md says what each one times."""

    game: float = 3600
    after_bell: float = 60
    empty_seats: float = 30
    reveal: float = 2
    unknown_tag: float = 5
    illusion: float = 5
    illusion_limit: float = 20
    concede: float = 3
    tie_bid: float = 20
    result: float = 5
    result_hold: float = 2
    referee: float = 60
    abandoned: float = 120
    flash: float = 1.5
    phone_answer: float = 45
    phone_bid: float = 60
    next_tap: float = 2
    phone_pick: float = 10

    def stretched(self, factor: float) -> "Timings":
        if factor == 1:
            return self
        return replace(self, **{name: getattr(self, name) * factor for name in PERSONAL})


def ms(seconds: float) -> int:
    return round(seconds * 1000)
