"""Who is in the room for one game: under what name, and with which badges and phones."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import assert_never

from hub.core.people import events
from hub.errors import HubError, Invalid
from hub.words import _


@dataclass
class Person:
    """``twin`` is 2 for the second person of that name, and so on. An ``unnamed`` one checked in at
    a tray, and their name only stands in for theirs.
    """

    id: int
    name: str
    first_called: str = ""
    twin: int = 1
    unnamed: bool = False
    has_phone: bool = False
    phone_resets: int = 0

    @property
    def label(self) -> str:
        """The name as pages show it, which is nobody else's."""
        return self.name if self.twin == 1 else f"{self.name} ({self.twin})"


@dataclass
class Past:
    """Every name and badge that someone has had, and the person that a roster entry became."""

    names: list[str] = field(default_factory=list)
    badges: set[str] = field(default_factory=set)
    merged_into: int | None = None


class People:
    """``here`` have checked in, and ``expected`` names those who are only on the roster so far.

    ``badges`` maps a UID to either. An id never goes to someone else, so one that was merged or
    struck off leaves a gap; a game that keeps more about a person hears of that ``on_removal``.
    """

    def __init__(self) -> None:
        self.here: dict[int, Person] = {}
        self.expected: dict[int, str] = {}
        self.badges: dict[str, int] = {}
        self.pasts: dict[int, Past] = {}
        self.next_id = 1
        self.on_removal: list[Callable[[int], None]] = []

    def person(self, person_id: int, missing: type[HubError] = Invalid) -> Person:
        """Someone who is here."""
        if person_id in self.expected:
            name = self.expected[person_id]
            raise missing(
                "not_checked_in",
                _("%(name)s has not checked in; give them a class first.", name=name),
            )
        if person_id not in self.here:
            raise missing(
                "no_such_player",
                _("There is no player %(id)s; check the list of players.", id=person_id),
            )
        return self.here[person_id]

    def label(self, person_id: int, missing: type[HubError] = Invalid) -> str:
        """Of someone here or expected."""
        return self.expected.get(person_id) or self.person(person_id, missing).label

    def as_listed(self, listed: int) -> Person:
        """Someone on the roster, as their sheet is printed before they check in."""
        return Person(listed, self.expected.get(listed, ""), self.pasts[listed].names[0])

    def badges_of(self, person_id: int) -> list[str]:
        return [uid for uid, holder in self.badges.items() if holder == person_id]

    def check_in(self, person_id: int, name: str, unnamed: bool) -> Person:
        """For the host game, as it folds its own event of joining."""
        self._know(person_id, name)
        self.expected.pop(person_id, None)
        person = self.here[person_id] = Person(person_id, name, self.pasts[person_id].names[0])
        self._name(person, name, unnamed)
        return person

    def apply(self, event: events.PeopleEvent, clock_ms: int) -> None:
        match event:
            case events.Renamed(who, name, merged, unnamed) if who in self.here:
                if merged is None:
                    self._know(who, name)
                else:  # The entry keeps the name, so that only one row answers to it.
                    self._remove(merged)
                    self.pasts[merged].merged_into = who
                self._name(self.here[who], name, unnamed)
            case events.PlayerExpected(who, name) | events.Renamed(who, name):
                self._know(who, name)
                self.expected[who] = name
                self.pasts[who].merged_into = None
            case events.StruckOff(who):
                self._remove(who)
                del self.pasts[who]
            case events.BadgeGiven(who, uid):
                self.badges[uid] = who
                self.pasts[who].badges.add(uid)
            case events.BadgeTaken(uid):
                del self.badges[uid]
            case events.PhoneLinked(who):
                self.here[who].has_phone = True
            case events.PhonesUnlinked(who):
                self.here[who].has_phone = False
                self.here[who].phone_resets += 1
            case _:
                assert_never(event)

    def _know(self, person_id: int, name: str) -> None:
        self.next_id = max(self.next_id, person_id + 1)
        self.pasts.setdefault(person_id, Past()).names.append(name.casefold())

    def _remove(self, person_id: int) -> None:
        del (self.here if person_id in self.here else self.expected)[person_id]
        for uid in self.badges_of(person_id):
            del self.badges[uid]
        for tell in self.on_removal:
            tell(person_id)

    def _name(self, person: Person, name: str, unnamed: bool) -> None:
        taken = {it.label.casefold() for it in self.here.values() if it is not person}
        person.name, person.twin, person.unnamed = name, 1, unnamed
        while person.label.casefold() in taken:
            person.twin += 1
