"""Past games: listing them, reading one back, and deleting it."""

from dataclasses import dataclass

from hub.core.facts import Facts
from hub.core.log.log import Archived
from hub.core.log.schema import clock_counter
from hub.core.log.upkeep import erase
from hub.core.room import Room
from hub.errors import NotFound, NotNow
from hub.words import _


@dataclass(frozen=True)
class Recalled:
    """A private copy of a game, past or present, which can be read without the lock."""

    number: int
    title: str | None
    clock_ms: int
    facts: Facts


def listed(room: Room) -> list[Archived]:
    """Every game that is kept, oldest first. The last is the room's own."""
    return [*room.log.archive().values(), present(room)]


def recall(room: Room, number: int | None = None) -> Recalled:
    """By default the room's own game. Call it without the lock."""
    it, _clock_ms = _listed(room, number)
    events = room.log.events_in_turns(it.stream, room.looking)
    it, clock_ms = _listed(room, it.number)  # It may have been deleted meanwhile.
    facts = Facts(room.games)
    for event, at_ms in events:
        facts.apply(event, at_ms)
    return Recalled(it.number, it.title, clock_ms, facts)


def delete(room: Room, number: int) -> None:
    def streams() -> list[str]:
        if number == room.game_number:
            raise NotNow(
                "game_not_archived", _("That game is still the room's own; start a new game first.")
            )
        stream = _archived(room, number).stream
        lasting = room.games.lasting
        return [stream, *(match for it in lasting for match in it.finished_during(room, stream))]

    erase(room, streams)


def present(room: Room) -> Archived:
    people, played = room.games.host.players(room), room.games.host.played(room)
    return Archived(room.game_number, room.kit.game_id, None, people, played)


def _listed(room: Room, number: int | None) -> tuple[Archived, int]:
    """With its game clock."""
    with room.looking():
        if number in (None, room.game_number):
            return present(room), room.clock.ms
        it = _archived(room, number)
        return it, room.log.counters()[clock_counter(it.stream)]


def _archived(room: Room, number: int | None) -> Archived:
    if number is None or not (found := room.log.archive().get(number)):
        raise NotFound(
            "no_such_game",
            _("There is no game %(number)s; check the list of games.", number=number),
        )
    return found
