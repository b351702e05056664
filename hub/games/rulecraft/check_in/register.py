"""The part of a game's state that says who is in it, under what name and with which badge."""

from dataclasses import dataclass, field
from typing import assert_never

from hub.errors import HubError, Invalid
from hub.games.rulecraft.check_in import events
from hub.games.rulecraft.events import BadgeGiven, PlayerJoined
from hub.games.rulecraft.standings.sheet import Sheet
from hub.games.rulecraft.standings.timeline import ClassTaken, LedgerEntry, Presence


@dataclass
class Past:
    """Every name and badge that someone has had, and the player that a roster entry became."""

    names: list[str] = field(default_factory=list)
    badges: set[str] = field(default_factory=set)
    merged_into: int | None = None


class Register:
    """``expected`` names those on the roster who have no class yet. A badge may be one of theirs.

    An id never goes to someone else, so one that was merged or struck off leaves a gap.
    """

    def __init__(self) -> None:
        self.players: dict[int, Sheet] = {}
        self.expected: dict[int, str] = {}
        self.badges: dict[str, int] = {}
        self.pasts: dict[int, Past] = {}
        self.next_player_id = 1

    def player(self, player_id: int, missing: type[HubError] = Invalid) -> Sheet:
        if player_id in self.expected:
            name = self.expected[player_id]
            raise missing(f"{name} has not checked in; give them a class first.")
        if player_id not in self.players:
            raise missing(f"There is no player {player_id}; check the list of players.")
        return self.players[player_id]

    def label(self, player_id: int, missing: type[HubError] = Invalid) -> str:
        """Of a player, or of someone expected."""
        return self.expected.get(player_id) or self.player(player_id, missing).label

    def blank_sheet(self, listed: int) -> Sheet:
        """What is printed for someone on the roster, before they have a class."""
        name = self.expected.get(listed, "")
        return Sheet(listed, name, "", 0, first_called=self.pasts[listed].names[0])

    def badges_of(self, player_id: int) -> list[str]:
        return [uid for uid, holder in self.badges.items() if holder == player_id]

    def _register(
        self, event: PlayerJoined | BadgeGiven | events.PeopleEvent, clock_ms: int
    ) -> LedgerEntry | None:
        """Fold an event in, and return what it adds to the ledger."""
        match event:
            case PlayerJoined(player_id, name, klass, chips, moderator, boss, unnamed):
                self._know(player_id, name)
                self.expected.pop(player_id, None)
                self.players[player_id] = Sheet(player_id, name, klass, chips, moderator, boss)
                self.players[player_id].first_called = self.pasts[player_id].names[0]
                self._name(self.players[player_id], name, unnamed)
                return ClassTaken(clock_ms, player_id, klass)
            case events.Renamed(player_id, name, merged, unnamed) if player_id in self.players:
                if merged is None:
                    self._know(player_id, name)
                else:  # The entry keeps the name, so that only one row answers to it.
                    self._remove(merged)
                    self.pasts[merged].merged_into = player_id
                self._name(self.players[player_id], name, unnamed)
            case events.PlayerExpected(player_id, name) | events.Renamed(player_id, name):
                self._know(player_id, name)
                self.expected[player_id] = name
                self.pasts[player_id].merged_into = None
            case events.StruckOff(player_id):
                self._remove(player_id)
                del self.pasts[player_id]
            case BadgeGiven(player_id, uid):
                self.badges[uid] = player_id
                self.pasts[player_id].badges.add(uid)
            case events.Recast(player_id, klass, chips, moderator):
                sheet = self.players[player_id]
                sheet.starting_chips, sheet.plays_as_moderator = chips, moderator
                return ClassTaken(clock_ms, player_id, klass)
            case events.PlayerLeft(player_id) | events.PlayerReturned(player_id):
                return Presence(clock_ms, player_id, isinstance(event, events.PlayerLeft))
            case events.BadgeTaken(uid):
                del self.badges[uid]
            case events.PhoneLinked(player_id):
                self.players[player_id].has_phone = True
            case events.PhonesUnlinked(player_id):
                self.players[player_id].has_phone = False
                self.players[player_id].phone_resets += 1
            case _:
                assert_never(event)
        return None

    def _know(self, player_id: int, name: str) -> None:
        self.next_player_id = max(self.next_player_id, player_id + 1)
        self.pasts.setdefault(player_id, Past()).names.append(name.casefold())

    def _remove(self, player_id: int) -> None:
        del (self.players if player_id in self.players else self.expected)[player_id]
        for uid in self.badges_of(player_id):
            del self.badges[uid]

    def _name(self, sheet: Sheet, name: str, unnamed: bool) -> None:
        taken = {it.label.casefold() for it in self.players.values() if it is not sheet}
        sheet.name, sheet.twin, sheet.unnamed = name, 1, unnamed
        while sheet.label.casefold() in taken:
            sheet.twin += 1
