def test_before_the_start_a_duel_is_lit_but_not_recorded(new_hub):
    table = new_hub.table()
    table.seat(new_hub.player("fighter"), new_hub.player("thief"))
    new_hub.post("game/start")
    table.drop("a", red=2)
    table.drop("b", blue=1)
    table.wait(2)
    assert (table.cues, new_hub.duels) == (("win", "lose"), [])


def test_a_patch_lights_every_table_and_taps_seat_nobody(hub, table, ana):
    other = hub.table("t2")
    hub.patch("thief-blues", resume=False)
    assert table.cues == other.cues == ("patch", "patch")
    assert table.lights["patch"] == 1
    table.tap("a", ana)
    hub.post("game/resume")
    assert table.cues == other.cues == ("idle", "idle")


def test_a_duel_with_both_seats_taken_finishes_on_its_own_rules(hub, table, ana, bo):
    table.seat(ana, bo)
    hub.patch("thief-blues", resume=False)
    assert table.cues == ("bidding", "bidding")
    table.drop("a", red=2)
    table.drop("b", blue=3)
    table.wait(2)
    assert (table.cues, hub.duels[0]["patch"]) == (("win", "lose"), 0)
    table.wait(5)
    assert table.cues == ("patch", "patch")


def test_a_lone_seat_waits_for_the_resume_and_plays_the_new_rules(hub, table, ana, bo):
    table.tap("a", ana)
    hub.patch("thief-blues", resume=False)
    table.tap("b", bo)
    assert table.cues == ("patch", "patch")
    hub.post("game/resume")
    table.play(ana, bo, {"red": 2}, {"blue": 3})
    assert (table.cues, hub.duels[0]["patch"]) == (("lose", "win"), 1)


def test_the_clock_runs_through_a_freeze_to_the_bell(hub, table, ana):
    hub.patch("max-bid", resume=False)
    hub.wait(3599)
    assert hub.get("game")["ms_left"] == 1000
    hub.wait(1)
    table.tap("a", ana)
    assert (hub.get("game")["phase"], table.cues) == ("ended", ("ended", "ended"))


def test_a_duel_under_way_gets_60_s_after_the_bell(hub, table, ana, bo):
    slow = hub.table("t2")
    for each in (table, slow):
        each.seat(ana, bo)
        each.drop("a", red=2)
    hub.post("game/end")
    for each, delay in ((table, 57.9), (slow, 58.1)):
        each.wait(delay)
        each.drop("b", blue=1)
        each.wait(2)
    assert [duel["table"] for duel in hub.duels] == ["t1"]
    assert slow.cues == ("ended", "ended")
    assert "after the bell" in hub.alerts[0]
