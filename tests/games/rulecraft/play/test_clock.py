"""Pausing, more or less time, and taking back the end."""

import pytest

from tests.support.phones import Phone, begin, words

SCREENS = ("/", "/projector", "/table/t1", "/console")


def left(hub):
    return hub.get("game")["ms_left"] / 1000


def shown_everywhere(hub, phone, text):
    pages = [hub.client.get(it).text for it in SCREENS] + [phone.get("/play").text]
    return [text in words(page) for page in pages] == [True] * 5


def test_a_pause_stops_the_clock_until_play_resumes_even_through_a_restart(hub):
    length = left(hub)
    hub.wait(100)
    paused = hub.post("game/pause")
    assert (paused["phase"], paused["paused"]) == ("frozen", True)
    hub.wait(length)
    hub.restart()
    hub.wait(length)
    assert (hub.get("game")["paused"], left(hub)) == (True, length - 100)
    assert hub.refusal("game/pause")[0] == 409
    assert hub.post("game/resume")["paused"] is False
    hub.wait(10)
    assert left(hub) == length - 110


def test_a_pause_shows_as_one_and_not_as_the_last_patch(hub, ana, bo):
    hub.patch("rainbow")
    table, phone = hub.table(), Phone(hub, ana)
    hub.post("game/pause")
    assert table.cues == ("paused", "paused")
    assert shown_everywhere(hub, phone, "Paused")
    for page in (*SCREENS, "/patches"):
        assert "Patch 1 ·" not in words(hub.client.get(page).text)
        assert "Patch 1 is out" not in words(hub.client.get(page).text)
    assert "paused" in phone.refusal("challenge", opponent=Phone(hub, bo).id)
    table.seat(ana, bo)
    assert not table.health["seats"]["a"]


def test_a_patch_in_a_pause_shows_its_notes_and_the_clock_still_stands(hub, ana):
    hub.post("game/pause")
    hub.patch("rainbow", resume=False)
    before = left(hub)
    hub.wait(60)
    assert left(hub) == before
    assert "What changes" in hub.client.get("/projector").text
    assert hub.refusal("game/resume", {"patch": 0})[0] == 409
    assert hub.post("game/resume", {"patch": 1})["phase"] == "running"


def test_a_duel_at_a_table_waits_out_a_fire_drill(hub, table, ana, bo):
    table.seat(ana, bo)
    table.drop("a", red=3)
    hub.post("game/pause")
    table.wait(1)
    table.wait(1200)
    hub.post("game/resume")
    table.wait(1)
    assert table.cues == ("bidding", "bidding")
    table.drop("b", red=1)
    table.wait(2)
    assert (hub.duels[0]["winner"], hub.alerts) == (ana.id, [])


def test_a_duel_by_phone_waits_out_a_fire_drill(hub, ana, bo):
    one, other = Phone(hub, ana), Phone(hub, bo)
    begin(one, other)
    one.do("bid", red=3)
    hub.post("game/pause")
    hub.wait(1200)
    hub.post("game/resume")
    hub.wait(1)
    other.do("bid", red=1)
    assert hub.duels[0]["winner"] == ana.id


@pytest.mark.parametrize(("seconds", "news"), [(300, "+5:00"), (-60, "\N{MINUS SIGN}1:00")])
def test_time_is_added_or_taken_off_and_every_screen_says_so(hub, ana, seconds, news):
    hub.table()
    length, phone = left(hub), Phone(hub, ana)
    hub.wait(100)
    assert (
        hub.post("game/extend", {"seconds": seconds})["ms_left"] == (length - 100 + seconds) * 1000
    )
    assert shown_everywhere(hub, phone, news)
    hub.wait(length - 101 + seconds)
    assert (hub.get("game")["phase"], hub.get("game")["added_ms"]) == ("running", 0)
    hub.wait(1)
    assert hub.get("game")["phase"] == "ended"


@pytest.mark.parametrize(("seconds", "status"), [(0, 422), (1e9, 422), (-1e9, 422), (-80_000, 409)])
def test_an_impossible_change_of_time_is_refused(hub, seconds, status):
    before = left(hub)
    assert hub.refusal("game/extend", {"seconds": seconds})[0] == status
    assert left(hub) == before


def test_an_end_pressed_by_mistake_is_taken_back(hub, ana, bo):
    table, phone = hub.table(), Phone(hub, ana)
    hub.wait(100)
    before = left(hub)
    assert hub.refusal("game/reopen")[0] == 409
    table.seat(ana, bo)
    table.drop("a", red=3)
    hub.post("game/end")
    table.wait(1)
    hub.wait(500)
    assert hub.refusal("game/extend", {"seconds": 60})[0] == 409
    assert (hub.post("game/reopen")["phase"], left(hub)) == ("running", before)
    assert shown_everywhere(hub, phone, "Reopened")
    table.wait(hub.get("game")["timings"]["after_bell"] + 1)
    table.drop("b", red=1)
    table.wait(2)
    assert hub.duels[0]["winner"] == ana.id


def test_after_the_bell_reopening_needs_a_time(hub):
    hub.wait(left(hub) + 0.15)
    assert "say how long" in hub.refusal("game/reopen")[1]
    assert hub.post("game/reopen", {"seconds": 120})["ms_left"] == 120_000
    hub.restart()
    hub.wait(119)
    assert hub.get("game")["phase"] == "running"
    hub.wait(1)
    assert hub.get("game")["phase"] == "ended"


def test_a_refused_start_leaves_the_length_alone(new_hub):
    hub = new_hub
    assert hub.refusal("game/start", {"timings": {"game": 0}})[0] == 422
    assert hub.post("game/start", {"timings": {"game": 600}})["ms_left"] == 600_000
    assert hub.refusal("game/start", {"timings": {"game": 60}})[0] == 409
    assert left(hub) == 600
