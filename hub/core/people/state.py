"""Who is in the room for one game: under what name, and with which badges and phones."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import assert_never

from hub.core.people import events
from hub.core.people.register import Register
from hub.errors import HubError, Invalid
from hub.words import _


@dataclass
class Person:
    """``twin`` is 2 for the second person of that name, and so on. An ``unnamed`` one checked in at
    a tray, and their name only stands in for theirs.

    ``has_phone`` also counts the phones of those merged into them, and ``phones_linked`` does not.
    """

    id: int
    name: str
    first_called: str = ""
    twin: int = 1
    unnamed: bool = False
    has_phone: bool = False
    phones_linked: int = 0
    phone_resets: int = 0
    timer_factor: float = 1  # Ask ``People.timer_factor``, which knows of merges.
    folded: str = ""  # The label in lower case, with which every newcomer's is compared.

    @property
    def label(self) -> str:
        """The name as pages show it, which is nobody else's."""
        return self.name if self.twin == 1 else f"{self.name} ({self.twin})"


@dataclass
class Past:
    """Every name and badge that someone has had, and whom they turned out to be.

    A ``listed`` one was a row of a roster.
    """

    names: list[str] = field(default_factory=list)
    badges: set[str] = field(default_factory=set)
    merged_into: int | None = None
    listed: bool = False


@dataclass(frozen=True)
class Merge:
    """What is needed to undo one. ``person`` went into ``kept``, who is shown as they were before.

    One ``by_name`` was only inferred, from a player being given the name of a roster's entry.
    """

    person: Person
    kept: Person
    name_after: str
    badges: list[str]
    was_here: bool
    by_name: bool


class People:
    """``here`` have checked in, and ``expected`` names those who are only on the roster so far.

    ``badges`` maps a UID to either. An id never goes to someone else, so one that was merged or
    struck off leaves a gap. ``merges`` are by the id that went. ``phone_owners`` has everyone whom
    a phone has been linked to, by its guest key. A game hears ``on_removal`` of who goes for good.
    """

    def __init__(self) -> None:
        self.here: dict[int, Person] = {}
        self.expected: dict[int, str] = {}
        self.badges: dict[str, int] = {}
        self.pasts: dict[int, Past] = {}
        self.merges: dict[int, Merge] = {}
        self.phone_owners: dict[str, list[int]] = {}
        self.register = Register()
        self.next_id = 1
        self.join_salt = ""
        self.on_removal: list[Callable[[int], None]] = []
        self._everyone: dict[int, Person] = {}
        self._any_stretched = False

    def person(self, person_id: int, missing: type[HubError] = Invalid) -> Person:
        """Someone who is here."""
        person = self.anyone(person_id, missing)
        if person_id in self.expected:
            raise missing(
                "not_checked_in",
                _("%(name)s has not checked in; give them a class first.", name=person.label),
            )
        return person

    def anyone(self, person_id: int, missing: type[HubError] = Invalid) -> Person:
        """Someone here or expected."""
        if person_id in self._everyone:
            return self._everyone[person_id]
        if person_id in self.merges:
            sentence = _(
                "%(name)s has been merged into %(other)s; choose them instead.",
                name=self.merges[person_id].person.label,
                other=self.label(self.who(person_id)),
            )
        else:
            sentence = _("There is no player %(id)s; check the list of players.", id=person_id)
        raise missing("no_such_player", sentence)

    def label(self, person_id: int, missing: type[HubError] = Invalid) -> str:
        return self.anyone(person_id, missing).label

    @property
    def labels(self) -> dict[int, str]:
        """Of everyone here or expected."""
        return {who: it.label for who, it in self._everyone.items()}

    def who(self, person_id: int) -> int:
        """The id that this one now goes by: itself, unless it was merged."""
        while (past := self.pasts.get(person_id)) and past.merged_into:
            person_id = past.merged_into
        return person_id

    def merged_into(self, person_id: int) -> list[Merge]:
        """Directly, or by way of someone else."""
        direct = [it for it in self.merges.values() if it.kept.id == person_id]
        return [it for merge in direct for it in (merge, *self.merged_into(merge.person.id))]

    def timer_factor(self, *person_ids: int) -> float:
        """How many times as long a timer runs that waits for these: as the slowest needs."""
        if not self._any_stretched:  # Every tap and tick asks.
            return 1
        entries = (it for who in person_ids for it in self._entries(self.who(who)))
        return max((it.timer_factor for it in entries), default=1)

    def as_listed(self, listed: int) -> Person:
        """Someone on the roster, as their sheet is printed before they check in."""
        person = self._everyone.get(listed)
        return replace(person) if person else Person(listed, "", self.pasts[listed].names[0])

    def badges_of(self, person_id: int) -> list[str]:
        return [uid for uid, holder in self.badges.items() if holder == person_id]

    def check_in(self, person_id: int, name: str, unnamed: bool, listed: bool = False) -> Person:
        """For the host game, as it folds its own event of joining."""
        person = self._know(person_id, name, unnamed)
        self.pasts[person_id].listed |= listed
        self._place(person, here=True)
        return person

    def merge(self, person_id: int, into: int, by_name: bool) -> None:
        """For the host game, as it folds its own event. ``by_name`` leaves the badges spare."""
        gone, kept = self._everyone[person_id], self._everyone[into]
        before, badges, was_here = replace(kept), self.badges_of(person_id), person_id in self.here
        self._take_off(person_id)
        self.pasts[person_id].merged_into = into
        if was_here:
            self._place(kept, here=True)
        if not by_name:
            self.badges |= dict.fromkeys(badges, into)
            if kept.unnamed and not gone.unnamed:
                self._name(kept, gone.name, False, gone.twin)
            elif kept.name.casefold() == gone.name.casefold():
                self._name(kept, kept.name, kept.unnamed, min(kept.twin, gone.twin))
        self.merges[person_id] = Merge(gone, before, kept.name, badges, was_here, by_name)
        self._count_phones(kept)

    def unmerge(self, person_id: int) -> None:
        """Likewise. A name or a badge that has been changed since stays as it is."""
        merge = self.merges.pop(person_id)
        gone, before, kept = merge.person, merge.kept, self._everyone[merge.kept.id]
        self.pasts[person_id].merged_into = None
        if not merge.by_name and kept.name == merge.name_after:
            self._name(kept, before.name, before.unnamed, before.twin)
        self._name(gone, gone.name, gone.unnamed, gone.twin)
        self._place(gone, merge.was_here)
        holder = None if merge.by_name else kept.id
        self.badges |= {uid: person_id for uid in merge.badges if self.badges.get(uid) == holder}
        self._count_phones(kept)

    def expect_again(self, person_id: int) -> None:
        """Likewise, for someone who was here only by a merge that is now undone."""
        self._place(self.here[person_id], here=False)

    def apply(self, event: events.PeopleEvent, clock_ms: int) -> None:
        match event:
            case events.Renamed(who, name, merged, unnamed) if merged is not None:
                self._remove(merged)
                self.pasts[merged].merged_into = who
                self._name(self.here[who], name, unnamed)
            case events.Renamed(who, name, _, unnamed):
                self._place(self._know(who, name, unnamed), who in self.here)
            case events.PlayerExpected(who, name):
                self._place(self._know(who, name), here=False)
                self.pasts[who].merged_into, self.pasts[who].listed = None, True
            case events.StruckOff(who):
                for merge in self.merged_into(who):
                    del self.merges[merge.person.id], self.pasts[merge.person.id]
                self._remove(who)
                del self.pasts[who]
            case events.BadgeGiven(who, uid):
                self.badges[uid] = who
                self.pasts[who].badges.add(uid)
            case events.JoinCodeChanged(salt):
                self.join_salt = salt
            case events.BadgeTaken(uid):
                del self.badges[uid]
            case events.PhoneLinked(who, guest_key):
                self.here[who].phones_linked += 1
                self.here[who].has_phone = True
                if guest_key:
                    self.phone_owners.setdefault(guest_key, []).append(who)
            case events.PhonesUnlinked(who):
                for person in (self.here[who], *(it.person for it in self.merged_into(who))):
                    person.has_phone, person.phones_linked = False, 0
                    person.phone_resets += 1
            case events.ListKept():
                self.register.keep(event, self.pasts)
            case events.TimersStretched(who, factor):
                self._any_stretched = True
                for person in self._entries(who):
                    person.timer_factor = factor
            case _:
                assert_never(event)

    def _entries(self, person_id: int) -> list[Person]:
        """Their own and those merged into it. Someone who was struck off has none."""
        own = self._everyone.get(person_id)
        return [own, *(it.person for it in self.merged_into(person_id))] if own else []

    def _know(self, person_id: int, name: str, unnamed: bool = False) -> Person:
        self.next_id = max(self.next_id, person_id + 1)
        past, folded = self.pasts.setdefault(person_id, Past()), name.casefold()
        # A merged entry keeps its name, so that only one row of a roster answers to it.
        if all(it.person.name.casefold() != folded for it in self.merged_into(person_id)):
            past.names.append(folded)
        person = self._everyone.get(person_id) or Person(person_id, name, past.names[0])
        # Checking in keeps the number that is printed on their sheet.
        self._name(person, name, unnamed, person.twin if person.name == name else 1)
        return person

    def _place(self, person: Person, here: bool) -> None:
        self._everyone[person.id] = person
        if here:
            self.expected.pop(person.id, None)
            self.here[person.id] = person
        else:
            self.here.pop(person.id, None)
            self.expected[person.id] = person.name

    def _take_off(self, person_id: int) -> None:
        del (self.here if person_id in self.here else self.expected)[person_id]
        del self._everyone[person_id]
        for uid in self.badges_of(person_id):
            del self.badges[uid]

    def _remove(self, person_id: int) -> None:
        self._take_off(person_id)
        for tell in self.on_removal:
            tell(person_id)

    def _count_phones(self, person: Person) -> None:
        others = (it.person for it in self.merged_into(person.id))
        person.has_phone = any(it.phones_linked for it in (person, *others))

    def _name(self, person: Person, name: str, unnamed: bool, least_twin: int = 1) -> None:
        taken = {it.folded for it in self._everyone.values() if it is not person}
        person.name, person.twin, person.unnamed = name, least_twin, unnamed
        while (folded := person.label.casefold()) in taken:
            person.twin += 1
        person.folded = folded
