"""What the feed tells, and when."""

import json
import threading
from contextlib import contextmanager

import pytest

from hub.core.feed.relay import feeding
from hub.games.rulecraft.play.events import GamePaused
from hub.games.rulecraft.projector.feed import Reporter
from tests.support.triggers import publish, trigger


@contextmanager
def listening(hub):
    """The list is whole once the block has ended."""
    heard = []

    def hear(topic, payload):
        heard.append((topic.removeprefix("rulecraft/feed/"), json.loads(payload)))

    with feeding(hub.room, hear):
        yield heard


def of_kind(kind, heard):
    return [payload for it, payload in heard if it == kind]


def test_a_duel_is_told_once_it_is_over_and_never_a_bid(hub, table, ana, bo):
    with listening(hub) as heard:
        table.seat(ana, bo)
        table.drop("a", red=1)
        table.drop("b", red=5)
    assert heard == []
    with listening(hub) as heard:
        for _ in range(4):
            table.wait(2)
    assert heard == [("duel", {"id": 1, "table": "t1", "winner": "Bo", "a": "Ana", "b": "Bo"})]


def test_a_duel_that_nobody_won_on_paper(hub, ana, bo):
    tie = [{"a": {"red": 1}, "b": {"blue": 2}}]
    with listening(hub) as heard:
        hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": tie, "conceded": "both"})
    assert heard == [("duel", {"id": 1, "table": None, "winner": None, "a": "Ana", "b": "Bo"})]


def test_a_held_duel_is_told_when_it_is_accepted_even_after_a_restart(hub, table, ana, bo):
    hub.post("game/end")
    with listening(hub) as heard:
        table.age_ms = 60_000
        table.play(ana, bo, {"red": 5}, {"red": 1})
        table.wait(10)
        table.age_ms = 0
        table.tick()
    (held,) = hub.get("duels/held")
    assert heard == []
    hub.restart()
    with listening(hub) as heard:
        hub.post(f"duels/{held['id']}/release")
        hub.post(f"duels/{held['id']}/void")
    assert [(kind, it["winner"]) for kind, it in heard] == [("duel", "Ana")]


def test_levels_are_told_as_they_rise_and_not_as_they_fall(hub):
    with listening(hub) as heard:
        ana = hub.player("fighter", level=2, name="Ana")
        hub.post(f"players/{ana.id}/awards", {"levels": 2})
        hub.post(f"players/{ana.id}/awards", {"levels": -1})
    assert [kind for kind, _ in heard[-3:]] == ["duel", "level-up", "level-up"]
    assert of_kind("level-up", heard) == [
        {"name": "Ana", "class": "fighter", "level": level} for level in (2, 4)
    ]


def test_patches_and_each_change_of_phase(new_hub):
    hub = new_hub
    hub.post("game/timings", {"timings": {"game": 600}})
    with listening(hub) as heard:
        hub.post("game/start")
        hub.wait(100)
        hub.patch("max-bid", 4, resume=False)
        hub.patch("max-bid", 3)
        hub.post("game/pause")
        hub.post("game/end")
    assert heard[:5] == [
        ("phase", {"phase": "running", "ms_left": 600_000}),
        ("patch", {"patch": 1, "title": "Fix"}),
        ("phase", {"phase": "frozen", "ms_left": 500_000}),
        ("patch", {"patch": 2, "title": "Fix"}),
        ("phase", {"phase": "running", "ms_left": 500_000}),
    ]
    assert [it["phase"] for _, it in heard[5:]] == ["frozen", "ended"]


def test_triggers_announce_in_duels_and_outside_them(hub, ana, bo):
    with listening(hub) as heard:
        publish(
            hub,
            trigger("Cheer", "win", {"announce": "Hurrah"}),
            trigger("Bell", "clock", {"announce": "Dong"}, every=60),
        )
        hub.beat(ana, bo)
        hub.wait(61)
    cheer, bell = of_kind("announcement", heard)
    assert (cheer, bell["text"]) == ({"text": "Hurrah", "names": ["Ana"], "others": 0}, "Dong")


def test_a_restart_repeats_nothing(hub):
    ana = hub.player("fighter", level=2)
    hub.patch("max-bid", 5)
    hub.restart()
    with listening(hub) as heard:
        hub.beat(ana, hub.player("thief"))
    assert [kind for kind, _ in heard] == ["duel"]


def test_a_new_game_is_told_from_its_first_duel(hub, ana, bo):
    hub.beat(ana, bo)
    with listening(hub) as heard:
        with hub.room.changing("test"):
            hub.room.open_game()
        hub.post("game/start")
        hub.beat(hub.player("fighter"), hub.player("thief"))
    assert [it.get("phase") or it["id"] for _, it in heard] == ["setup", "running", 1]


def test_a_change_that_is_not_committed_is_never_told(hub, monkeypatch):
    def fail(batch):
        raise OSError("The disk is full.")

    with listening(hub) as heard:
        with monkeypatch.context() as patched:
            patched.setattr(hub.log, "commit", fail)
            with pytest.raises(OSError, match="full"), hub.room.changing("test"):
                hub.room.record(GamePaused())
        hub.post("game/end")
    assert [it["phase"] for _, it in heard] == ["ended"]


def test_play_goes_on_while_publishing_hangs(hub, ana, bo):
    freed, topics = threading.Event(), []

    def hang(topic, payload):
        freed.wait()
        topics.append(topic)

    with feeding(hub.room, hang, "7b"):
        try:
            hub.beat(ana, bo)
            hub.post("game/pause")
            assert topics == []
        finally:
            freed.set()
    assert topics == ["rulecraft-7b/feed/duel", "rulecraft-7b/feed/phase"]


def test_a_fault_in_the_feed_fails_no_action(hub, ana, bo, monkeypatch, caplog):
    monkeypatch.setattr(Reporter, "catch_up", lambda self: 1 / 0)
    with listening(hub):
        assert hub.beat(ana, bo)["winner"] == ana.id
    assert "The feed missed some news" in caplog.text
