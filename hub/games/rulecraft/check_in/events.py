"""Who is in a game: the events of check-in and of the desk's corrections to it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recast:
    """Mends a check-in. Unlike a change of class, it needs no patch and is not counted."""

    player: int
    klass: str
    starting_chips: int
    plays_as_moderator: bool


@dataclass(frozen=True)
class PlayerLeft:
    player: int


@dataclass(frozen=True)
class PlayerReturned:
    player: int


@dataclass(frozen=True)
class PlayerJoined:
    """An ``unnamed`` player checked in at a tray, and ``name`` only stands in for theirs.

    A ``listed`` one is a row of a roster.
    """

    id: int
    name: str
    klass: str
    starting_chips: int
    plays_as_moderator: bool = False
    is_boss: bool = False
    unnamed: bool = False
    listed: bool = False


@dataclass(frozen=True)
class BagShown:
    """Someone from a roster has rolled in their starter bag, so their next chips are a bid."""

    player: int


@dataclass(frozen=True)
class PlayersMerged:
    """``player`` is the same person as ``into``, who gets all that was theirs.

    ``into`` keeps their own class, if they have one, unless this ``takes_class``. A merge
    ``by_name`` comes with the renaming that it was inferred from, and leaves the badges spare.
    """

    player: int
    into: int
    takes_class: bool = False
    by_name: bool = False


@dataclass(frozen=True)
class MergeUndone:
    """``player`` gets back what was theirs. What has happened since stays with the other."""

    player: int


MergeEvent = PlayersMerged | MergeUndone
CheckInEvent = PlayerJoined | Recast | PlayerLeft | PlayerReturned | BagShown | MergeEvent
