from hub.games.wiki.rules.cards import CAST
from tests.support.tagged_cards import FOUNDER, ROGUE, VANDAL


def test_silence_is_a_pass_on_the_nodes_clock_only(hub, cards):
    cards.tap("block", VANDAL)
    hub.wait(60)
    cards.node.wait(19.5)
    assert cards.points[VANDAL] == 4
    assert " 1 s " in cards.screen
    cards.node.wait(0.5)
    assert (cards.points[VANDAL], cards.node.cues) == (3, ("hit", "hit"))
    cards.node.wait(600)
    assert cards.game["turn"] == FOUNDER


def test_a_turn_limit_runs_on_the_nodes_clock_and_stands_for_answers(hub, lobby):
    hub.post("wiki/settings", {"turn_s": 30})
    lobby.seat()
    lobby.node.wait(100)
    lobby.tap(FOUNDER)
    hub.wait(600)
    lobby.node.wait(20)
    lobby.tap("block", VANDAL)
    lobby.node.wait(15)
    lobby.tap("unblock")
    hub.restart()
    lobby.node.wait(9.5)
    assert (lobby.game["turn"], " 1 s " in lobby.screen) == (FOUNDER, True)
    lobby.node.wait(0.5)
    assert lobby.game["turn"] == ROGUE
    assert "Badge 1's turn is cut short." in lobby.orders
    lobby.undo()
    lobby.node.wait(29)
    assert lobby.game["turn"] == FOUNDER


def test_a_tap_just_after_the_time_ran_out_does_not_answer_the_next_question(hub, lobby):
    hub.post("wiki/settings", {"rescue": True})
    lobby.start().tap(*["wheel_war", VANDAL, VANDAL] * 3, "block", VANDAL)
    lobby.node.wait(20.6)
    assert "time ran out" in lobby.refused(VANDAL)
    lobby.tap("rfa", "auto_block")
    lobby.node.wait(20.6)
    assert "time ran out" in lobby.refused("unblock")
    lobby.node.wait(0.2)
    lobby.tap("unblock")
    assert lobby.points == [5, 3, 1, 4, 4]


def test_settings_changed_after_an_undone_start_are_applied(hub, cards):
    hub.post("wiki/settings", {"answer_s": 5})
    cards.undo()
    cards.tap(FOUNDER, "block", VANDAL)
    cards.node.wait(5)
    assert cards.points[VANDAL] == 3


def test_with_no_limit_an_answer_waits(hub, lobby):
    hub.post("wiki/settings", {"answer_s": 0})
    lobby.start().tap("block", VANDAL)
    lobby.node.wait(600)
    assert lobby.game["waiting_on"] == VANDAL


def test_a_reboot_restarts_the_wait(cards):
    cards.node.wait(100)
    cards.tap("block", VANDAL)
    cards.node.wait(15)
    cards.node.reboot()
    cards.node.wait(19)
    assert cards.points[VANDAL] == 4
    cards.node.wait(1)
    assert cards.points[VANDAL] == 3


def test_a_backlog_replays_as_it_was_played(cards):
    cards.node.age_ms = 90_000
    cards.tap("auto_block")
    cards.node.wait(45)  # Two players let it pass, and the third answers with 15 s left.
    cards.tap("unblock")
    cards.node.wait(19)
    cards.tap("unblock")
    assert (cards.points, cards.game["question"]) == ([5, 3, 3, 4, 4], "turn")


def test_an_undone_silence_waits_again_in_full_even_after_a_restart(hub, cards):
    cards.tap("block", VANDAL)
    cards.node.wait(20)
    cards.node.wait(100)
    hub.restart()
    hub.post("wiki/tables/t1/undo")
    cards.node.wait(1)
    assert "Undone: a pass by silence." in cards.screen
    cards.node.wait(19)
    assert cards.points[VANDAL] == 4


def test_every_tap_of_a_game_survives_a_restart_and_is_undone_in_turn(hub, lobby):
    puppet = lobby.card("sock_puppet")
    taps = [tap for seat, role in enumerate(CAST[:4]) for tap in (seat, role)]
    taps += [FOUNDER, puppet, "cabal_member", FOUNDER, "hack_account", FOUNDER, puppet, puppet]
    taps += ["vandalize", FOUNDER, "block", FOUNDER, "block", FOUNDER]
    taps += ["wheel_war", FOUNDER, FOUNDER] * 4 + [ROGUE]

    story = []
    for number, tap in enumerate(taps):
        lobby.tap(tap)
        assert lobby.status["refusal"] is None
        story.append((lobby.game, lobby.part("next")))
        if 8 <= number < 22:
            hub.restart()
    assert story.pop()[0]["winner"] == "vandals"

    for number, (game, next_tap) in enumerate(reversed(story)):
        lobby.undo() if number % 2 else hub.post("wiki/tables/t1/undo")
        assert lobby.node.cues == ("undone", "undone")
        assert lobby.game == game
        assert lobby.part("next") == next_tap
    lobby.undo()
    assert lobby.game["seats"] == []
    assert "nothing to undo" in lobby.refused(lobby.referee)
    assert hub.refusal("wiki/tables/t1/undo")[0] == 409
