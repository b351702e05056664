"""Taking games out of a database, whether the hub's own or a backup.

A deletion leaves a note in the counters until every file is clean, so a crash only delays it.
"""

import sqlite3
from dataclasses import dataclass

from hub.core.log.schema import MATCH_MARK, clock_counter, format_of

NOTE = "erasing:"

# The kit and some settings outlast a game, but their events name its moderators.
FORGET_KIT_ACTORS = f"""
UPDATE events SET actor = 'erased' WHERE stream NOT GLOB '*{MATCH_MARK}*' AND id BETWEEN
    (SELECT min(id) FROM events WHERE stream = :stream) AND
    (SELECT min(id) FROM events WHERE type = 'GameOpened'
        AND id > (SELECT min(id) FROM events WHERE stream = :stream))
"""
# What a table last said in a match may name a player.
FORGET_TABLE_WORDS = f"""
UPDATE stations SET data = json_remove(data, '$.job.refusal', '$.job.undone')
WHERE json_extract(data, '$.job.job') || '{MATCH_MARK}'
    || json_extract(data, '$.job.number') = :stream
"""
PRESENT_GAME = """
SELECT json_extract(data, '$.game') FROM events WHERE type = 'GameOpened' ORDER BY id DESC LIMIT 1
"""

# A stream and the id of its first event, since a restore lets a match's number be given out again.
Played = tuple[str, int]


@dataclass(frozen=True)
class Erasure:
    """``spared`` are the matches that the hub still has."""

    gone: frozenset[Played]
    spared: frozenset[Played]

    @property
    def games(self) -> set[str]:
        return {stream for stream, _ in self.gone if MATCH_MARK not in stream}


def begin(db: sqlite3.Connection, streams: tuple[str, ...]) -> None:
    for stream in streams:
        (first,) = db.execute("SELECT min(id) FROM events WHERE stream = ?", (stream,)).fetchone()
        db.execute("REPLACE INTO counters VALUES (?, ?)", (f"{NOTE}{first}:{stream}", first))
        _delete(db, stream)


def unfinished(db: sqlite3.Connection) -> Erasure | None:
    notes = db.execute("SELECT name, value FROM counters WHERE name GLOB ?", (f"{NOTE}*",))
    gone = frozenset((name.split(":", 2)[2], first) for name, first in notes)
    return Erasure(gone, frozenset(_matches(db))) if gone else None


def finish(db: sqlite3.Connection, erasure: Erasure) -> None:
    names = [(f"{NOTE}{first}:{stream}",) for stream, first in erasure.gone]
    db.executemany("DELETE FROM counters WHERE name = ?", names)


def repeat_in(copy: sqlite3.Connection, erasure: Erasure) -> bool:
    """False if the copy was made during a deleted game, and so cannot stand without it."""
    if erasure.games & {game for (game,) in copy.execute(PRESENT_GAME)}:
        return False
    # A copy from before a restore may have matches that the hub has never heard of.
    matches = [
        played[0]
        for played, during in _matches(copy).items()
        if played in erasure.gone or (during in erasure.games and played not in erasure.spared)
    ]
    with copy:
        for stream in (*erasure.games, *matches):
            _delete(copy, stream)
    copy.execute("VACUUM")
    return True


def _matches(db: sqlite3.Connection) -> dict[Played, str]:
    """Each with the game during which it was played, as its first event says."""
    rows = db.execute(
        "SELECT stream, min(id), json_extract(data, '$.during') FROM events "
        f"WHERE stream GLOB '*{MATCH_MARK}*' GROUP BY stream"
    )
    return {(stream, first): during for stream, first, during in rows}


def _delete(db: sqlite3.Connection, stream: str) -> None:
    is_match = MATCH_MARK in stream
    db.execute(FORGET_TABLE_WORDS if is_match else FORGET_KIT_ACTORS, {"stream": stream})
    db.execute("DELETE FROM events WHERE stream = ?", (stream,))
    db.execute("DELETE FROM archive WHERE stream = ?", (stream,))
    db.execute("DELETE FROM counters WHERE name = ?", (clock_counter(stream),))
    if format_of(db) > 1:  # An older backup has neither table.
        db.execute("UPDATE receipts SET reply = ''")  # A reply may name anyone.
        db.execute("DELETE FROM packs WHERE stream = ?", (stream,))
