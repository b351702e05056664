from hub.games.rulecraft.table.lights import CUES
from tests.support.bench import new_uid


def scores(hub):
    return [(it["score"]["a"], it["score"]["b"]) for it in hub.duels[-1]["rounds"]]


def test_a_tap_takes_a_seat_in_the_class_colour(table, ana):
    assert table.cues == ("idle", "idle")
    table.tap("b", ana)
    assert table.cues == ("idle", "seated")
    assert table.light("b")["color"] == "#ff2020"


def test_a_lone_seat_can_be_taken_over_and_its_bid_goes(hub, table, ana, bo, thief):
    table.tap("a", thief)
    table.drop("a", red=4)
    table.play(ana, bo, {"red": 1}, {"blue": 1})
    assert (hub.duels[0]["a"], scores(hub)) == (ana.id, [(3, 2)])


def test_one_badge_cannot_hold_both_seats(table, ana):
    table.seat(ana, ana)
    assert table.cues == ("seated", "refused")
    table.wait(1.5)
    assert table.cues == ("seated", "idle")


def test_seats_clear_quietly_after_30_s_with_no_chip(hub, table, ana, bo):
    table.seat(ana, bo)
    table.wait(29.9)
    assert table.cues == ("bidding", "bidding")
    table.wait(0.1)
    assert (table.cues, hub.alerts) == (("idle", "idle"), [])


def test_a_duel_with_chips_is_dropped_after_120_s_with_an_alert(hub, table, ana, bo):
    table.seat(ana, bo)
    table.drop("a", red=1)
    table.wait(119.9)
    assert table.cues == ("bidding", "bidding")
    table.wait(0.1)
    assert (table.cues, hub.duels) == (("idle", "idle"), [])
    assert "Ana and Bo" in hub.alerts[0]
    assert hub.post("alerts/1/dismiss") == []


def test_chips_count_from_their_own_trays_tap(hub, table, ana, bo):
    table.drop("a", red=3)
    table.tap("a", ana)
    table.drop("a", red=1)
    table.drop("b", blue=3)
    table.tap("b", bo)
    table.tap("a", ana)
    table.drop("b", blue=1)
    table.wait(2)
    assert scores(hub) == [(3, 2)]


def test_the_reveal_waits_for_two_still_seconds(table, ana, bo):
    table.seat(ana, bo)
    table.drop("a", red=2)
    table.wait(10)
    table.drop("b", blue=1)
    table.wait(1.9)
    table.drop("b", blue=2)
    table.wait(1.999)
    assert table.cues == ("bidding", "bidding")
    table.wait(0.001)
    assert table.cues == ("win", "lose")


def test_a_chip_that_passes_twice_counts_once(hub, ana, bo):
    table = hub.table()
    table.seat(ana, bo)
    (red,) = table.drop("a", red=1)
    table.drop("b", blue=1)
    table.wait(1)
    table.put("a", red, red)
    table.put("b", red)
    table.wait(1)
    assert scores(hub) == [(3, 2)]


def test_a_flat_bid_is_what_lies_there_now(hub, ana, bo):
    table = hub.table(flat=True)
    leftover, reused = table.drop("a", red=2)
    table.seat(ana, bo)
    lifted, moved = table.drop("a", white=2)
    table.lift("a", reused, lifted)
    table.put("a", reused)
    table.put("b", moved)
    table.lift("a", moved)
    table.wait(2)
    assert leftover in table.present["a"]
    assert scores(hub) == [(3, 2)]


def test_a_badge_left_on_a_flat_tray_taps_once(hub, ana, bo):
    table = hub.table(flat=True)
    table.put("a", ana.badge)
    table.put("b", bo.badge)
    table.drop("a", red=1)
    table.drop("b", blue=2)
    table.wait(2)
    table.drop("b", blue=1)
    table.wait(10)
    assert (table.cues, hub.duels) == (("tie", "tie"), [])


def test_nothing_that_leaves_the_hub_gives_a_bid_away(hub, table, ana, bo):
    table.seat(ana, bo)
    table.tick()  # The first one tells its versions.
    before = table.lights, table.health
    table.drop("a", red=3, white=1)
    table.drop("b", blue=1)
    table.wait(1.9)
    assert (table.lights, table.health) == before


def test_a_bid_over_the_limit_is_refused_at_the_reveal_and_both_are_cleared(hub, table, ana, bo):
    hub.patch("max-bid", 2)
    table.seat(ana, bo)
    reds, blues = table.drop("a", red=3), table.drop("b", blue=1)
    table.wait(1.9)
    assert table.cues == ("bidding", "bidding")
    table.wait(0.1)
    assert table.cues == ("refused", "refused")
    if table.flat:
        table.lift("a", *reds)
        table.lift("b", *blues)
    table.put("a", *reds[:2])
    table.wait(5)
    assert table.cues == ("bidding", "bidding")
    table.put("b", *blues)
    table.wait(2)
    assert scores(hub) == [(5, 2)]


def test_an_unknown_tag_faults_delays_the_reveal_and_never_scores(hub, table, ana, bo):
    stranger = new_uid()
    table.seat(ana, bo)
    table.drop("a", red=1)
    table.drop("b", blue=1)
    table.put("b", stranger)
    assert table.cues == ("bidding", "fault")
    table.wait(6.9)
    assert hub.duels == []
    table.wait(0.1)
    assert scores(hub) == [(3, 2)]
    assert table.health["unknown_tags"] == [stranger]
    hub.post("tags", {"tags": [{"uid": stranger, "kind": "chip", "color": "red"}]})
    assert table.health["unknown_tags"] == []


def test_every_time_is_a_setting(hub, table, ana, bo):
    hub.post("game/timings", {"timings": {"reveal": 4}})
    table.play(ana, bo, {"red": 2}, {"blue": 1})
    assert table.cues == ("bidding", "bidding")
    table.wait(2)
    assert table.cues == ("win", "lose")


def test_no_two_cues_look_alike():
    assert len(set(CUES.values())) == len(CUES)
