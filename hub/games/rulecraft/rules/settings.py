"""The numbers and switches of the game, each with its limits and its sentence."""

from collections.abc import Callable
from dataclasses import dataclass

from hub.words import count


@dataclass(frozen=True, slots=True)
class Settings:
    """The values where no ``Setting`` in force says otherwise. None is no limit."""

    box_size: int = 5
    repeat_names: int = 0
    max_bid: int | None = None
    rage_cap: int | None = None
    level_cap: int | None = None
    illusion_cap: int | None = None
    illusion_any_color: int = 0
    pickpocket_take: int = 2
    pickpocket_wins: int = 0
    rematch_seconds: int = 0
    ties_to_lower: int = 0
    odd_chip_to_loser: int = 0
    team_loot: int = 0


@dataclass(frozen=True)
class Dial:
    """``minimum`` is None for a switch, which is turned off by repealing it."""

    label: str
    minimum: int | None
    sentence: Callable[[int], str]


def _switch(label: str, sentence: str) -> Dial:
    return Dial(label, None, lambda _: sentence)


DIALS = {
    "box_size": Dial(
        "Names in a box", 1, lambda n: f"A box holds {count(n, 'name')}; a full box gives a level."
    ),
    "repeat_names": _switch("Repeated names count", "Repeated names fill the box too."),
    "max_bid": Dial(
        "Largest bid", 1, lambda n: f"A bid holds at most {count(n, 'chip')}, before illusions."
    ),
    "rage_cap": Dial("Most from Rage", 0, lambda n: f"Rage adds at most {n} to a round's score."),
    "level_cap": Dial("Most from level", 0, lambda n: f"Level adds at most {n} to a score."),
    "illusion_cap": Dial(
        "Largest illusion",
        0,
        lambda n: f"An illusion moves at most {count(n, 'chip')}, and never more than the level.",
    ),
    "illusion_any_color": _switch("Illusions in any colour", "An illusion may use any colour."),
    "pickpocket_take": Dial(
        "A pickpocket's take", 0, lambda n: f"A pickpocket takes up to {count(n, 'chip')}."
    ),
    "pickpocket_wins": _switch(
        "Pickpockets earn wins",
        "A pickpocket who takes a chip is credited with a win over the duel's winner.",
    ),
    "rematch_seconds": Dial(
        "Seconds before a rematch",
        0,
        lambda n: f"The same two players must wait {count(n, 'second')} to duel again.",
    ),
    "ties_to_lower": _switch("Ties go to the lower level", "The lower level wins a tie."),
    "odd_chip_to_loser": _switch(
        "The loser gets the larger pile",
        "The winner takes one chip, and the loser the larger half of the rest.",
    ),
    "team_loot": _switch(
        "Teams split their loot",
        "A team's loot is split evenly, with odd chips to its lowest level.",
    ),
}
