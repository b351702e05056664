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
    """An ``unnamed`` player checked in at a tray, and ``name`` only stands in for theirs."""

    id: int
    name: str
    klass: str
    starting_chips: int
    plays_as_moderator: bool = False
    is_boss: bool = False
    unnamed: bool = False


CheckInEvent = PlayerJoined | Recast | PlayerLeft | PlayerReturned
