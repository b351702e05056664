"""Judges a hub against what was fed to its tables, with none of the hub's code."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import zip_longest

from tests.faults.script import PLAYERS, POTIONS, as_seen

BOX = 5


def wrong_duels(scripts, reported):
    """The first difference at each table between the duels played and those that the hub has."""
    for table, script in scripts.items():
        seen = [as_seen(it) for it in reported if it["table"] == table]
        for number, (played, got) in enumerate(zip_longest([it.seen for it in script], seen), 1):
            if played != got:
                yield f"Duel {number} at {table} was played as {played}, but the hub has {got}."
                break


def wrong_cursors(log_file, stored):
    """``stored`` maps a table and boot to the number of readings that reached its node's disk."""
    rows = query(log_file, "SELECT station, boot, seq FROM cursors")
    applied = {(table, boot): seq for table, boot, seq in rows}
    for key in stored.keys() | applied.keys():
        if stored.get(key) != applied.get(key):
            yield f"{key} stored {stored.get(key)} readings, and the hub took {applied.get(key)}."


def wrong_counters(players, reported, drunk):
    """Each win gives one XP and one die of luck, and each potion played is spent, exactly once."""
    wins, luck = Counter(it["winner"] for it in reported), Counter()
    for duel in reported:
        luck[duel["winner"]] += sum(it["value"] for it in duel["rolls"])
    for it in players:
        who = it["id"]
        due = {"potion": POTIONS - drunk.count(who), "XP": wins[who], "luck": luck[who]}
        if it["counters"] != due:
            yield f"Player {who} should have {due}, but has {it['counters']}."


def sheets(players):
    return {it["id"]: (it["level"], it["wins"], it["progress"]) for it in players}


def recount(log_file):
    """Levels, wins and boxes, as ``sheets`` gives them, from who beat whom in the log."""
    beaten = {player: [] for player in PLAYERS}
    for (data,) in query(log_file, "SELECT data FROM events WHERE type = 'DuelPlayed' ORDER BY id"):
        outcome = json.loads(data)["outcome"]
        seats = {side: party[0]["id"] for side, party in outcome["sides"].items()}
        winner = seats.pop(outcome["winner"])
        beaten[winner] += seats.values()
    return {player: _sheet(names) for player, names in beaten.items()}


def _sheet(names):
    level, box = 1, set()
    for name in names:
        box.add(name)
        if len(box) == BOX:
            level, box = level + 1, set()
    return level, len(names), len(box)


def query(file, sql):
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(sql).fetchall()
