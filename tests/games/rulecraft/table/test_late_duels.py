import pytest


def play_cut_off(table, a, b, age_ms=60_000):
    """The backlog of a duel that a level 1 thief wins only once blues count double."""
    table.age_ms = age_ms
    table.play(a, b, {"red": 2}, {"blue": 3})
    table.tick()


@pytest.mark.parametrize("age_ms", [6001, None])
def test_a_late_duel_uses_the_rules_and_levels_that_its_table_last_heard(
    hub, table, ana, bo, thief, age_ms
):
    table.tick()
    hub.patch("wins-per-level", 1)
    hub.beat(bo, thief)
    hub.patch("thief-blues", resume=False)
    table.tick(seq=table.seq + 4)  # Back on the network, with its backlog still to come.
    play_cut_off(table, ana, bo, age_ms)
    duel = hub.duels[-1]
    assert (duel["late"], duel["patch"], duel["rounds"][0]["score"]) == (True, 0, {"a": 5, "b": 4})
    assert hub.sheet(ana)["wins"] == 1


def test_six_seconds_is_not_late(hub, table, ana, bo):
    play_cut_off(table, ana, bo, 6000)
    assert hub.duels[0]["late"] is False


def test_what_a_table_last_heard_survives_restarts(hub, table, ana, bo):
    table.tick()
    hub.wait(7)
    hub.restart()
    hub.patch("thief-blues")
    hub.restart()
    play_cut_off(table, ana, bo)
    assert hub.duels[0]["patch"] == 0


def test_a_table_that_has_caught_up_goes_by_the_new_rules(hub, table, ana, bo):
    hub.wait(7)
    hub.patch("thief-blues")
    table.tick()
    hub.restart()
    play_cut_off(table, ana, bo)
    assert hub.duels[0]["patch"] == 1


def test_after_the_end_it_is_held_until_a_moderator_counts_it(hub, table, ana, bo):
    hub.post("game/end")
    play_cut_off(table, ana, bo)
    (held,) = hub.get("duels/held")
    assert ("ended" in held["held"], hub.duels, hub.sheet(ana)["wins"]) == (True, [], 0)
    hub.post(f"duels/{held['id']}/release")
    assert (hub.get("duels/held"), len(hub.duels), hub.sheet(ana)["wins"]) == ([], 1, 1)


def test_it_is_held_if_the_pair_was_entered_by_hand_during_the_outage(hub, table, ana, bo):
    hub.beat(bo, ana)
    table.tick()
    hub.beat(ana, bo)
    play_cut_off(table, bo, ana)
    (held,) = hub.get("duels/held")
    assert "as duel 2" in held["held"]
    hub.post(f"duels/{held['id']}/void")
    assert hub.get("duels/held") == []


def test_a_hand_entry_from_before_the_outage_does_not_hold_it(hub, table, ana, bo):
    hub.beat(ana, bo)
    table.tick()
    play_cut_off(table, ana, bo)
    assert len(hub.duels) == 2


def test_it_is_held_if_it_may_have_been_practice(new_hub):
    players = new_hub.player("fighter"), new_hub.player("thief")
    table = new_hub.table()
    new_hub.post("game/start")
    play_cut_off(table, *players)
    assert "practice" in new_hub.get("duels/held")[0]["held"]


def test_a_duel_cut_off_just_before_its_result_is_not_counted_twice(hub, table, ana, bo):
    table.seat(ana, bo)
    table.drop("a", red=2)
    table.drop("b", blue=1)
    hub.wait(7)
    hub.beat(ana, bo)
    table.wait(7)
    assert (len(hub.get("duels/held")), hub.sheet(ana)["wins"]) == (1, 1)
