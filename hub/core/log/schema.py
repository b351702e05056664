"""The database's tables, and the steps that upgrade an older one (docs/developing/formats.md)."""

import sqlite3

KIT_STREAM = "kit"
# A stream is the kit's, a game's by its id, or a plug-in's own: its name, or this after it and the
# number of one match.
MATCH_MARK = ":"

# Step n turns format n - 1 into format n, and an empty file is format 0. Never edit a released one.
STEPS = [
    """
    CREATE TABLE events (
        id INTEGER PRIMARY KEY,
        stream TEXT NOT NULL,  -- 'kit', a game's id, 'wiki', or 'wiki:' and a card game's number
        type TEXT NOT NULL,
        data TEXT NOT NULL,
        clock_ms INTEGER NOT NULL,
        actor TEXT NOT NULL
    );
    CREATE INDEX events_by_stream ON events (stream, id);
    CREATE TABLE stations (name TEXT PRIMARY KEY, data TEXT NOT NULL);
    CREATE TABLE cursors (
        station TEXT NOT NULL,
        boot TEXT NOT NULL,
        seq INTEGER NOT NULL,
        PRIMARY KEY (station, boot)
    ) WITHOUT ROWID;
    CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL);
    CREATE TABLE archive (
        number INTEGER PRIMARY KEY,
        stream TEXT NOT NULL,
        title TEXT,
        players INTEGER NOT NULL,
        duels INTEGER NOT NULL
    );
    """,
    # Events hold messages where they held prose. A station keeps its own clock and what lies on its
    # trays, apart from the state of the game that it plays when it is not lent. Receipts are for
    # the latest actions that carried a key, and packs hold finished games (packing.py).
    """
    UPDATE stations SET data = json_object(
        'boot', json_extract(data, '$.boot'),
        'now', json_extract(data, '$.state.now'),
        'lying', json_object(
            'a', json_extract(data, '$.state.trays.a.present'),
            'b', json_extract(data, '$.state.trays.b.present')
        ),
        'home', json_remove(data, '$.boot', '$.job'),
        'job', json_extract(data, '$.job')
    );
    CREATE TABLE receipts (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, reply TEXT NOT NULL);
    CREATE TABLE packs (
        stream TEXT NOT NULL,
        events INTEGER NOT NULL,
        crc INTEGER NOT NULL,
        data BLOB NOT NULL
    )
    """,
]


def current_format() -> int:
    return len(STEPS)


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def upgrade(db: sqlite3.Connection) -> None:
    """Each step commits together with its number, or not at all."""
    for done in range(format_of(db), current_format()):
        with db:
            db.executescript(f"BEGIN; {STEPS[done]}; PRAGMA user_version = {done + 1};")


def clock_counter(stream: str) -> str:
    return f"clock:{stream}"


def match_stream(game: str, match: int) -> str:
    return f"{game}{MATCH_MARK}{match}"
