"""Who is here. The names of these classes and their fields are stored."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PlayerExpected:
    """On the roster with no class yet. They keep this id when they join.

    An id that was struck off comes back this way too, so its printed sheet still works.
    """

    id: int
    name: str


@dataclass(frozen=True)
class StruckOff:
    """Someone expected is not coming. Any badge that they were given is spare again."""

    player: int


@dataclass(frozen=True)
class Renamed:
    """A player, or someone expected. An ``unnamed`` one's name only stands in for theirs.

    Only format 1 has ``merged``: a roster's entry that turned out to be this player. It goes for
    good, and any badge that the roster gave it is spare again.
    """

    player: int
    name: str
    merged: int | None = None
    unnamed: bool = False


@dataclass(frozen=True)
class BadgeTaken:
    """Lost or handed in: it is nobody's now."""

    uid: str


@dataclass(frozen=True)
class PhoneLinked:
    """What the phone with this ``guest_key`` has done as a guest is now this player's."""

    player: int
    guest_key: str | None = None


@dataclass(frozen=True)
class PhonesUnlinked:
    """Every phone that acts as this player stops doing so, and their code changes."""

    player: int


@dataclass(frozen=True)
class BadgeGiven:
    player: int
    uid: str


@dataclass(frozen=True)
class ListedAs:
    """Someone's name and ids as a class list gave them, by heading and in its order.

    ``names`` are the headings over the name.
    """

    cells: dict[str, str]
    names: tuple[str, ...]

    @property
    def ids(self) -> dict[str, str]:
        return {it: cell for it, cell in self.cells.items() if cell and it not in self.names}

    @property
    def keys(self) -> set[tuple[str, str]]:
        """The ids as they are compared, since a spreadsheet may have dropped their zeros."""
        return {(it.casefold(), cell.casefold().lstrip("0")) for it, cell in self.ids.items()}


@dataclass(frozen=True)
class ListKept:
    """What a class list newly says of these people. Only the participation export shows it."""

    rows: dict[int, ListedAs]


@dataclass(frozen=True)
class TimersStretched:
    """Timers that wait for this player run ``factor`` times as long. 1 takes that back."""

    player: int
    factor: float


@dataclass(frozen=True)
class JoinCodeChanged:
    """The code is derived from the ``salt`` and the hub's key, so this does not hold it."""

    salt: str


PeopleEvent = (
    PlayerExpected
    | StruckOff
    | Renamed
    | BadgeGiven
    | BadgeTaken
    | PhoneLinked
    | PhonesUnlinked
    | TimersStretched
    | ListKept
    | JoinCodeChanged
)
