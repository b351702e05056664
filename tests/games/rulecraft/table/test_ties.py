import pytest


@pytest.fixture
def pool(table, ana, bo):
    chips = table.play(ana, bo, {"red": 1}, {"blue": 2})
    assert table.cues == ("tie", "tie")
    return chips


def ending(hub):
    (duel,) = hub.duels
    loot = tuple(duel["loot"][who] for who in ("winner", "loser", "thief"))
    return duel["conceded"], duel["winner"], loot


def test_chips_in_the_pool_no_longer_count(hub, table, pool):
    table.put("b", *pool[0])
    table.put("a", *pool[1])
    table.wait(5)
    assert table.cues == ("tie", "tie")
    table.drop("a", red=1)
    table.drop("b", blue=1)
    table.wait(2)
    assert hub.duels[0]["rounds"][1]["score"] == {"a": 3, "b": 2}


def test_a_duellists_own_tap_concedes_3_s_later(hub, table, pool, ana, bo):
    table.tap("a", ana)
    table.wait(2.9)
    assert (table.cues, table.light("a")["motion"]) == (("tie", "tie"), "blink")
    table.wait(0.1)
    assert table.cues == ("lose", "win")
    assert ending(hub) == ("a", bo.id, (2, 1, 0))


def test_a_new_chip_cancels_a_concession(hub, table, pool, ana):
    table.tap("a", ana)
    table.wait(2)
    table.drop("a", red=1)
    table.wait(10)
    assert hub.duels == []


def test_the_other_sides_chip_does_not_cancel_it_and_stays_out_of_the_pool(
    hub, table, pool, ana, bo
):
    table.tap("a", ana)
    table.drop("b", blue=4)
    table.wait(3)
    assert ending(hub) == ("a", bo.id, (2, 1, 0))


def test_when_both_concede_nobody_wins(hub, table, pool, ana, bo):
    table.tap("a", ana)
    table.wait(2)
    table.tap("b", bo)
    table.wait(1)
    assert ending(hub) == ("both", None, (0, 0, 0))
    assert table.cues == ("lose", "lose")


def test_no_chip_20_s_after_the_others_bid_is_a_concession(hub, table, pool, ana):
    table.wait(15)
    table.drop("a", white=1)
    table.wait(19.9)
    assert hub.duels == []
    table.wait(0.1)
    assert ending(hub) == ("b", ana.id, (2, 1, 0))


def test_a_tie_that_both_walk_away_from_is_dropped(hub, table, pool):
    table.wait(120)
    assert (hub.duels, len(hub.alerts)) == ([], 1)
