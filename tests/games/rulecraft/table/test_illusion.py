from hub.games.rulecraft.table.lights import AHEAD, BEHIND, EVEN

RED, WHITE = "#ff0000", "#ffffff"


def hand(hub, side):
    return {color: n for color, n in hub.duels[-1]["rounds"][-1]["hand"][side].items() if n}


def leads(table):
    return table.light("a")["color"], table.light("b")["color"]


def test_the_window_shows_the_chips_and_who_leads_then_closes_after_5_s(table, wizard, ana):
    table.play(wizard, ana, {"white": 1}, {"red": 1})
    assert (table.cues, leads(table)) == (("illusion", "shown"), (BEHIND, AHEAD))
    assert [table.light(tray)["pixels"] for tray in "ab"] == [[WHITE], [RED]]
    table.wait(4.9)
    assert table.cues == ("illusion", "shown")
    table.wait(0.1)
    assert table.cues == ("lose", "win")


def test_an_added_white_restarts_the_window_and_can_make_a_tie(table, wizard, ana):
    table.play(wizard, ana, {"white": 1}, {"red": 1})
    table.wait(4)
    table.drop("a", white=1)
    table.wait(4.9)
    assert leads(table) == (EVEN, EVEN)
    table.wait(0.1)
    assert table.cues == ("tie", "tie")


def test_the_window_lasts_20_s_at_most(table, wizard, ana):
    table.play(wizard, ana, {"white": 1}, {"red": 3})
    for _ in range(3):
        table.wait(3)
        (white,) = table.drop("a", white=1)
        table.wait(3)
        table.take_back("a", white)
    table.wait(1.9)
    assert table.cues[0] == "illusion"
    table.wait(0.1)
    assert table.cues == ("lose", "win")


def test_a_change_beyond_the_allowance_is_refused_and_not_counted(hub, table, wizard, ana):
    table.play(wizard, ana, {"white": 1}, {"red": 3})
    table.drop("a", white=1)
    table.wait(3)
    table.drop("a", white=1)
    assert table.cues[0] == "refused"
    table.wait(2)
    assert hand(hub, "a") == {"white": 2}


def test_a_wizard_must_keep_one_chip(hub, table, wizard, ana):
    whites, _ = table.play(wizard, ana, {"white": 1}, {"red": 3})
    table.take_back("a", *whites)
    assert table.cues[0] == "refused"
    table.wait(5)
    assert hand(hub, "a") == {"white": 1}


def test_the_allowance_is_net(hub, table, wizard, ana):
    whites, _ = table.play(wizard, ana, {"white": 2}, {"red": 3})
    table.take_back("a", whites[0])
    table.drop("a", white=2)
    table.wait(5)
    assert hand(hub, "a") == {"white": 3}


def test_a_swap_seen_in_one_reading_is_legal(hub, wizard, ana):
    table = hub.table(flat=True)
    table.play(wizard, ana, {"white": 1}, {"red": 3})
    table.read("a", present=hub.chips(white=1))
    assert table.cues[0] == "illusion"


def test_two_wizards_share_one_window(hub, table, wizard):
    table.play(wizard, hub.player("wizard"), {"white": 1}, {"white": 2})
    assert table.cues == ("illusion", "illusion")
    table.wait(4)
    table.drop("a", white=1)
    table.wait(4)
    table.drop("b", white=1)
    table.wait(5)
    assert table.cues == ("lose", "win")


def test_any_other_new_chip_is_a_fumble(hub, table, wizard, ana):
    table.play(wizard, ana, {"white": 1}, {"red": 1})
    table.wait(4)
    table.drop("a", red=1)
    table.drop("b", white=1)
    table.wait(4.9)
    assert hub.duels == []
    table.wait(0.1)
    assert (hand(hub, "a"), hand(hub, "b")) == ({"red": 1, "white": 1}, {"red": 1, "white": 1})
    assert hub.duels[0]["flags"] == ["A chip arrived after the reveal."]


def test_a_fumble_cannot_break_the_bid_limit(hub, table, wizard, ana):
    hub.patch("max-bid", 1)
    table.play(wizard, ana, {"white": 1}, {"red": 1})
    table.drop("b", red=1)
    assert table.cues[1] == "refused"
    table.wait(5)
    assert hand(hub, "b") == {"red": 1}


def test_only_a_wizards_whites_can_be_taken_back(hub, table, wizard, ana):
    mine, theirs = table.play(wizard, ana, {"red": 2}, {"white": 3})
    table.take_back("a", mine[0])
    table.take_back("b", theirs[0])
    table.wait(5)
    assert (hand(hub, "a"), hand(hub, "b"), hub.duels[0]["flags"]) == ({"red": 2}, {"white": 3}, [])


def test_a_flat_tray_scores_the_legal_hand_that_ends_up_on_it(hub, wizard, ana):
    table = hub.table(flat=True)
    (first, second, _), _ = table.play(wizard, ana, {"white": 2, "blue": 1}, {"red": 3})
    table.lift("a", first)
    table.lift("a", second)
    table.put("a", first)
    table.wait(5)
    assert hand(hub, "a") == {"white": 1, "blue": 1}
