"""A game's tagged cards, and how many decks of them the kit can make up."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hub.core.kit import piles

if TYPE_CHECKING:
    from hub.core.room import Room


@dataclass(frozen=True, eq=False, kw_only=True)
class Deck:
    """``faces`` has each face's title by its key, which is stored in tags and so never changes.

    Titles and ``name`` are marked with ``N_``. ``noun`` is what so many of these cards are called,
    without the number. ``wanted`` is how many of each face make one deck, as the game is now set.
    ``template`` has two macros: ``face(key)``, which ``stylesheet`` styles, and ``printout()``,
    the deck's panel on the page of printouts.
    """

    name: str
    noun: Callable[[int], str]
    faces: Mapping[str, str]
    wanted: "Callable[[Room], Counter[str]]"
    template: str
    stylesheet: str

    def __post_init__(self) -> None:
        piles.name_faces(self.faces)

    def whole(self, room: "Room") -> int:
        have, wanted = room.kit.piles, self.wanted(room)
        return min((have[face] // copies for face, copies in wanted.items() if copies), default=0)

    def next_short(self, room: "Room", decks: int, after: str | None = None) -> str | None:
        """The next face, going round, of which there are too few for so many decks."""
        have, wanted, faces = room.kit.piles, self.wanted(room), [*self.faces]
        if after:
            faces = faces[faces.index(after) + 1 :] + faces[: faces.index(after)]
        return next((face for face in faces if have[face] < wanted[face] * decks), None)


def offered(room: "Room") -> dict[str, Deck]:
    """By the name of the job that enrols each: ``deck``, then ``deck-2``."""
    return {f"deck-{n}" if n > 1 else "deck": it for n, it in enumerate(room.games.decks, 1)}
