"""Finished games, each compressed into one row, so that a year of them costs a start little.

A stream's first event stays a row, since erasing finds a stream by it. A game's other events are
read back from its pack on demand. A match's pack is only kept: its last event sums it up.
"""

import json
import sqlite3
import zlib
from collections.abc import Collection, Iterator
from typing import NamedTuple

from hub.core.log.schema import MATCH_MARK

# Below this, packing would gain nothing worth rewriting the database for.
WORTHWHILE_BYTES = 1_000_000

# In one step, since SQLite gives up the interpreter at each, and a busy hub is slow to hand it
# back.
_LINES = """
SELECT group_concat(json_array(id, type, clock_ms, actor) || char(9) || data, char(10))
FROM (SELECT * FROM events WHERE {} ORDER BY id)
"""
_BETWEEN = "stream = ? AND id > ? AND id < ?"


class Span(NamedTuple):
    """The events of a stream between two ids."""

    stream: str
    after: int
    before: int


def lines_where(condition: str) -> str:
    """The query for events in the form in which they are packed."""
    return _LINES.format(condition)


def rows_of(lines: str | None) -> Iterator[tuple[int, str, str, int]]:
    """Each event's id, type, data and game clock."""
    for line in _one_by_one(lines or ""):
        head, _, data = line.partition("\t")
        number, kind, clock_ms, _actor = json.loads(head)
        yield number, kind, data, clock_ms


def _one_by_one(lines: str) -> Iterator[str]:
    """``split`` would copy a whole game at once, and the process would never give that back."""
    start = 0
    while (end := lines.find("\n", start)) >= 0:
        yield lines[start:end]
        start = end + 1
    if lines:
        yield lines[start:]


def unpacked(pack: bytes) -> str:
    return zlib.decompress(pack).decode()


def due(db: sqlite3.Connection, summaries: Collection[str]) -> list[Span]:
    """Of past games, and of matches whose last event is of one of the types in ``summaries``."""
    ends = "SELECT min(id), max(id) FROM events WHERE stream = ?"
    spans = []
    for (stream,) in db.execute("SELECT stream FROM archive").fetchall():
        first, last = db.execute(ends, (stream,)).fetchone()
        spans.append(Span(stream, first or 0, (last or 0) + 1))
    matches = f"""
        SELECT stream, first, id, type FROM events JOIN (
            SELECT min(id) AS first, max(id) AS last FROM events WHERE stream GLOB '*{MATCH_MARK}*'
            GROUP BY stream HAVING count(*) > 2
        ) ON id = last
    """
    spans += [Span(*row) for *row, kind in db.execute(matches) if kind in summaries]
    size = f"SELECT total(length(data)) FROM events WHERE {_BETWEEN}"
    sizes = {it: db.execute(size, it).fetchone()[0] for it in spans if it.after + 1 < it.before}
    return [*sizes] if sum(sizes.values()) >= WORTHWHILE_BYTES else []


def pack(db: sqlite3.Connection, spans: Collection[Span]) -> None:
    with db:
        for span in spans:
            if lines := db.execute(lines_where(_BETWEEN), span).fetchone()[0]:
                data = zlib.compress(lines.encode())
                events = db.execute(f"DELETE FROM events WHERE {_BETWEEN}", span).rowcount
                row = span.stream, events, zlib.crc32(data), data
                db.execute("INSERT INTO packs VALUES (?, ?, ?, ?)", row)
