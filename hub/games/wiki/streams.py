"""How card games lie in the log: a stream for each, which outlasts the room's game."""

from collections.abc import Collection

from hub.core.log.schema import match_stream
from hub.core.plugins import OwnStreams
from hub.core.room import Room
from hub.games.wiki.matches import (
    NAME,
    Matches,
    MatchEvent,
    WikiEvent,
    WikiNumbersUsed,
    WikiPutAway,
)
from hub.games.wiki.table.job import CardTable

# So many of the latest finished games stay as they are, since their pages may well be open.
KEPT_AT_HAND = 3


def _stream_of(event: WikiEvent) -> str:
    return match_stream(NAME, event.match) if isinstance(event, MatchEvent) else NAME


def _finished_during(room: Room, game_id: str) -> list[str]:
    played = (it for it in room[Matches].all.values() if it.during == game_id and it.is_over)
    return [match_stream(NAME, it.id) for it in played]


def _keepsakes(room: Room) -> list[WikiEvent]:
    return [WikiNumbersUsed(room[Matches].last_number)] if room[Matches].all else []


def _forget(room: Room, streams: Collection[str]) -> None:
    kept = room[Matches].all
    for number in [it for it in kept if match_stream(NAME, it) in streams]:
        del kept[number]


def _next_summary(room: Room) -> WikiPutAway | None:
    """A game that is still on its table can be undone, even once it is won."""
    on_tables = {it.job.number for it in room.stations.values() if isinstance(it.job, CardTable)}
    over = [it for it in room[Matches].all.values() if it.is_over][:-KEPT_AT_HAND]
    due = (it for it in over if it.story is None and it.id not in on_tables)
    return next((it.put_away() for it in due), None)


STREAMS = OwnStreams(_stream_of, _finished_during, _keepsakes, _forget, WikiPutAway, _next_summary)
