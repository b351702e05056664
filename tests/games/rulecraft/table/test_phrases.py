"""A table stores codes, not English. Prose that format 1 stored still shows."""

import json
import sqlite3
from contextlib import closing

import pytest

from hub.games.rulecraft.table import phrases

FUMBLE = {"code": "chip_after_reveal", "values": {}}
DROPPED = "Table t1 dropped the duel of Ana and Bo: {}. Their chips go back."


def run(hub, statement, *values):
    with closing(sqlite3.connect(hub.path)) as db, db:
        return db.execute(statement, values).fetchall()


def stored(hub, kind):
    """The last such event, as it lies on disk."""
    return json.loads(run(hub, "SELECT data FROM events WHERE type = ? ORDER BY id", kind)[-1][0])


def as_in_format_1(hub, table, message, prose):
    """Put prose where a message is stored, and start again."""
    text = json.dumps(message, separators=(",", ":"))
    hub.log.close()
    run(hub, f"UPDATE {table} SET data = replace(data, ?, ?)", text, json.dumps(prose))
    hub.restart()


def fumble(table, wizard, ana):
    table.play(wizard, ana, {"white": 1}, {"red": 3})
    table.drop("a", red=1)


def test_flags_are_stored_as_codes(hub, table, wizard, ana):
    fumble(table, wizard, ana)
    table.put("b", "04:00:00:FF")
    hub.restart()  # The station has kept the first flag, and must know it again.
    table.drop("b", red=1)
    table.wait(5)
    table.drop("a", blue=1)
    hub.restart()
    table.drop("a", blue=1)
    assert stored(hub, "DuelPlayed")["flags"] == [
        FUMBLE,
        {"code": "unknown_tag_read", "values": {}},
    ]
    assert stored(hub, "DuelFlagged")["flag"]["code"] == "chip_after_result"
    assert hub.duels[0]["flags"] == [
        "A chip arrived after the reveal.",
        "An unknown tag was read.",
        "A chip arrived just after the result.",
    ]


def test_a_duel_under_way_keeps_a_flag_in_prose(hub, table, wizard, ana):
    fumble(table, wizard, ana)
    as_in_format_1(hub, "stations", FUMBLE, "Prose, 100% of it.")
    table.wait(5)
    hub.restart()
    assert hub.duels[0]["flags"] == ["Prose, 100% of it."]
    assert "Prose, 100% of it." in hub.client.get("/").text


def test_why_a_duel_is_held_is_stored_as_a_code(hub, table, ana, bo):
    table.tick()
    hub.beat(ana, bo)
    table.age_ms = 60_000
    table.play(ana, bo, {"red": 2}, {"blue": 1})
    table.tick()
    why = {"code": "held_entered_by_hand", "values": {"duel": 1}}
    assert stored(hub, "DuelPlayed")["held"] == why
    as_in_format_1(hub, "events", why, "Held in prose.")
    assert hub.get("duels/held")[0]["held"] == "Held in prose."
    assert "Held in prose." in hub.client.get("/console").text


def test_a_dropped_duels_alert_is_stored_as_a_code(hub, table, ana, bo):
    table.seat(ana, bo)
    table.drop("a", red=1)
    table.wait(120)
    alert = stored(hub, "AlertRaised")["text"]
    values = {"table": "t1", "names": ["Ana", "Bo"], "seconds": 120}
    assert alert == {"code": "table_duel_abandoned", "values": values}
    hub.restart()
    assert hub.alerts == [DROPPED.format("nothing was read for 120 seconds")]
    as_in_format_1(hub, "events", alert, "Dropped in prose.")
    assert hub.alerts == ["Dropped in prose."]


@pytest.mark.parametrize(
    ("phrase", "values", "why"),
    [
        (
            phrases.DROPPED_AFTER_BELL,
            {"seconds": 30.0},
            "it was unfinished 30 seconds after the bell",
        ),
        (phrases.DROPPED_READINGS_LOST, {"num": 1}, "the hub lost 1 reading"),
        (phrases.DROPPED_READINGS_LOST, {"num": 3}, "the hub lost 3 readings"),
        (phrases.DROPPED_NAME_TAKEN, {}, "another node took its name"),
        (phrases.DROPPED_BY_PATCH, {}, "an emergency patch stopped it"),
    ],
)
def test_each_cause_of_a_drop_has_its_sentence(phrase, values, why):
    assert str(phrase(table="t1", names=["Ana", "Bo"], **values)) == DROPPED.format(why)
