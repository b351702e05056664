"""Many tables and many pages at once. The load shares the two cores with the hub and its broker."""

import bisect
from contextlib import closing

import psutil
from flask import Flask

from hub.core.log.folder import DataFolder
from hub.core.people import codes
from hub.core.people.phones import COOKIE
from table_node.connection import BrokerAddress
from tests.benchmarks.room.figures import Figure, p99, spread
from tests.benchmarks.room.games import saved_game
from tests.benchmarks.room.long_game import DUELS, PLAYERS
from tests.benchmarks.room.pages import Pages
from tests.benchmarks.room.tables import Tables
from tests.support.brokers import ShippedMosquitto
from tests.support.processes import HubProcess

TABLES, PAGES = 25, 500
PLAY_S, IDLE_S, STEP_S = 60, 60, 25
TAP_MS, RESULT_MS, MEMORY_MB, DRIFT_MB = 50, 250, 200, 1
# In sizing a room, a table has a duel every 15 s or so, which is still brisk for people.
PAUSE_S = 12
# A room is held if its lights still feel instant.
HELD_MS, SIZES = 100, (25, 50, 75, 100, 125, 150, 200)


def busy_room(folder):
    saved = saved_game(folder, PLAYERS, DUELS)
    (folder / "empty").mkdir()
    with HubProcess(folder / "empty") as hub:
        empty_mb = _megabytes(hub)
    with (
        ShippedMosquitto(folder) as broker,
        HubProcess(folder, "--broker", broker.hub_url) as hub,
        closing(Tables(TABLES, broker.for_nodes, saved)) as tables,
    ):
        quiet_taps, quiet_results, _ = _watched(hub, tables, [("hub", "")], STEP_S)
        peak_mb = 0
        for kind, wanted in {
            "standings pages": [("hub", "")] * PAGES,
            "players' own pages": _phones(hub, saved),
        }.items():
            taps, results, traffic = _watched(hub, tables, wanted, PLAY_S)
            peak_mb = max(peak_mb, _megabytes(hub))
            what = f"{TABLES} busy tables and {PAGES} {kind}"
            yield _under(f"Tap to lights, {what}", taps, quiet_taps, TAP_MS)
            yield _under(
                f"Result to the last page, {what}; {traffic}", results, quiet_results, RESULT_MS
            )

        pages = Pages(hub.port, [("hub", "")] * (PAGES // 2) + _phones(hub, saved)[: PAGES // 2])
        tables.run(10)
        before_mb = _megabytes(hub)
        tables.run(IDLE_S)
        after_mb = _megabytes(hub)
        pages.close()
    peak_mb, drift_mb = max(peak_mb, before_mb, after_mb), after_mb - before_mb
    yield Figure(
        "Hub memory in that room",
        f"{peak_mb:.0f} MB at most; {drift_mb:+.1f} MB over {IDLE_S} s idle",
        f"empty hub, {empty_mb:.0f} MB",
        f"under {MEMORY_MB} MB, and within {DRIFT_MB} MB while idle",
        peak_mb < MEMORY_MB and drift_mb <= DRIFT_MB,
    )


def largest_embedded_room(folder):
    first = None
    for size in SIZES:
        saved = saved_game(folder / str(size), PLAYERS)
        with HubProcess(saved.folder) as hub:
            words, whole, quick = _sized(hub, size, BrokerAddress.parse(hub.broker_url), saved)
        first = first or words
        yield Figure(f"{size} tables on the hub's own broker", words, f"{SIZES[0]} tables, {first}")
        if not (whole and quick):
            return


def big_mosquitto_room(folder):
    first = None
    for size in (TABLES, 150):
        saved = saved_game(folder / str(size), PLAYERS)
        with (
            ShippedMosquitto(saved.folder) as broker,
            HubProcess(saved.folder, "--broker", broker.hub_url) as hub,
        ):
            words, whole, _ = _sized(hub, size, broker.for_nodes, saved)
        first = first or words
        baseline = f"{TABLES} tables, {first}"
        yield Figure(f"{size} tables on Mosquitto", words, baseline, "nothing lost", whole)


def _sized(hub, size, broker, saved):
    """How a room of this size did; whether every duel was logged; and whether it was quick."""
    with closing(Tables(size, broker, saved, PAUSE_S)) as tables:
        pages = Pages(hub.port, [("projector", ""), ("hub", "")])
        tables.run(5)
        taps, finished = tables.play(STEP_S), tables.rest()
        pages.close()
        duels = len(tables.results)
        whole = finished and hub.get("standings")["duels"] == duels
    words = f"tap to lights {spread(taps)}; {duels} duels, {'all' if whole else 'NOT all'} logged"
    return words, whole, 1000 * p99(taps) < HELD_MS


def _watched(hub, tables, wanted, seconds):
    """Seconds from each tap to its lights, and from each result to the last page that shows it."""
    logged, earlier = hub.get("standings")["duels"], len(tables.results)
    wins = [player["wins"] for player in hub.get("players")]
    pages = Pages(hub.port, wanted)
    tables.run(3)
    taps = tables.play(seconds)
    assert tables.rest(), "a table never finished its duel"
    logs, total = pages.close()
    waits = []
    for duel, (decided, _, winner) in enumerate(tables.results[earlier:], logged + 1):
        wins[winner] += 1
        # A player's own page shows no duel but their own, as a count of wins.
        showing, mark = (logs, duel) if wanted[0][0] == "hub" else ([logs[winner]], wins[winner])
        shown = (log[bisect.bisect_left(log, mark, key=lambda it: it[1])][0] for log in showing)
        waits.append(max(shown) - decided)
    return taps, waits, f"{total / len(wanted) / seconds / 1000:.1f} kB/s a page"


def _under(what, seconds, baseline, most_ms):
    holds = 1000 * p99(seconds) < most_ms
    return Figure(
        what, spread(seconds), f"one page, {spread(baseline)}", f"p99 under {most_ms} ms", holds
    )


def _phones(hub, saved):
    """Each player's stream, with the cookie that their phone would hold."""
    app, game_id = Flask(__name__), hub.get("game")["id"]
    app.config["CODE_KEY"] = DataFolder(saved.log_file.parent).passwords.cookie_key
    with app.app_context():
        keys = [codes.phone_key(game_id, sheet.person) for sheet in saved.sheets]
    return [(f"play/{n}", f"{COOKIE}={key}") for n, key in enumerate(keys, 1)]


def _megabytes(hub):
    return psutil.Process(hub.process.pid).memory_info().rss / 1e6
