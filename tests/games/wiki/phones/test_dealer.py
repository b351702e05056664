"""Bots' pace, the time to answer, and card games through a restart."""

import pytest

from hub.core.people.identity import Identity
from hub.games.wiki import commands
from hub.games.wiki.matches import Matches
from hub.games.wiki.phones.dealer import PACE_S
from hub.games.wiki.rules.cards import CARDS, CAST
from hub.games.wiki.rules.state import Move
from tests.support.card_phones import dealt, match, play_out, step
from tests.support.screens import streamed, words

ONLY_BLOCKS = dict.fromkeys(CARDS, 0) | {"block": 60}


def attack(hub, **settings):
    """The phone that the founder has just attacked."""
    hub.post("wiki/settings", {"deck": ONLY_BLOCKS, **settings})
    phones = dealt(hub, "Ana", "Bo", "Cy", "Di")
    step(hub, phones)
    return phones[match(hub).state.waiting_on]


def moves_in(hub, seconds, number=1):
    before = len(match(hub, number).steps)
    hub.wait(seconds)
    return len(match(hub, number).steps) - before


def hand_over(hub, seat, bot=True):
    reply = hub.client.post(f"/wiki/1/moderate/{seat}/hand-over", json={"bot": bot})
    assert reply.status_code == 200


def test_silence_is_a_pass_but_a_turn_has_no_limit(hub):
    victim = attack(hub)
    assert "You are attacked!" in victim.reads
    version = hub.room.version
    assert moves_in(hub, 19) == 0
    assert hub.room.version > version
    assert words(victim.open_stream()()["countdown"]) == "1 s"
    assert moves_in(hub, 1) == 1
    assert "loses a point" in victim.reads
    assert moves_in(hub, 3600) == 0


def test_a_turn_limit_counts_the_whole_turn_but_not_the_answers(hub):
    hub.post("wiki/settings", {"deck": ONLY_BLOCKS, "turn_s": 30})
    phones = dealt(hub, "Ana", "Bo", "Cy", "Di")
    founder = match(hub).state.turn
    assert moves_in(hub, 20) == 0
    step(hub, phones)
    assert moves_in(hub, 15) == 0
    step(hub, phones)
    assert words(phones[founder].open_stream()()["countdown"]) == "10 s"
    assert [moves_in(hub, 9), moves_in(hub, 1)] == [0, 1]
    state = match(hub).state
    assert (state.turn, len(state.seats[founder].hand)) == ((founder + 1) % 4, 5)
    assert "turn is cut short" in phones[founder].reads
    assert [moves_in(hub, 29), moves_in(hub, 1)] == [0, 1]


def test_a_turn_limit_rests_while_nobody_plays(hub):
    hub.post("wiki/settings", {"turn_s": 30})
    phones = dealt(hub, "Ana", "Bo", "Cy", "Di")
    assert [moves_in(hub, 30) for _ in range(6)] == [1, 1, 1, 1, 0, 0]
    step(hub, phones, lambda moves: moves[0])
    hub.wait(0)
    assert "s" in words(phones[0].open_stream()()["countdown"])


def test_with_no_time_to_answer_the_game_waits(hub):
    victim = attack(hub, answer_s=0)
    assert moves_in(hub, 3600) == 0
    assert victim.open_stream()()["countdown"] == ""


def test_a_wait_begins_again_after_a_restart(hub):
    attack(hub)
    hub.wait(19)
    hub.restart()
    assert [moves_in(hub, 19), moves_in(hub, 1)] == [0, 1]


@pytest.mark.parametrize("by_moderator", [True, False])
def test_a_seat_goes_to_a_bot_and_back_with_the_whole_time(hub, by_moderator):
    victim = attack(hub)
    seat, answer = match(hub).state.waiting_on, victim.moves[0]
    hub.wait(19)
    hand_over(hub, seat)
    assert victim.moves == []
    assert "A bot is playing" in victim.refusal("move", **answer | {"step": match(hub).changes})
    if by_moderator:
        hand_over(hub, seat, bot=False)
    else:
        victim.do("resume")
    assert moves_in(hub, 19) == 0
    hand_over(hub, seat)
    assert moves_in(hub, PACE_S + 0.01) == 1


def test_every_move_of_a_bot_takes_the_same_time(hub):
    phones = dealt(hub, "Ana", bots=6)
    paced = 0
    while not (match(hub).is_over or 0 in match(hub).state.eliminated):
        if match(hub).state.waiting_on == 0:
            step(hub, phones)
        else:
            assert [moves_in(hub, PACE_S - 0.01), moves_in(hub, 0.02)] == [0, 1]
            paced += 1
    assert paced


def test_a_game_with_real_cards_is_only_shown(hub):
    room = hub.room
    with room.changing("test"):
        room.record(commands.open_match(room[Matches], "t1", room.kit.game_id))
        for name in ("Ana", "Bo", "Cy", "Di"):
            room.record(commands.sit(match(hub), name, Identity(name)))
        room.record(commands.referee(match(hub), CAST[:4]))
        room.record(commands.move(match(hub), 0, Move("play", "good_article")))
    stage = streamed(hub, "wiki-screen/1")["stage"]
    assert words(stage, "lines").endswith("Ana\u2069 draws 2 cards.")
    assert "in hand" not in stage
    with room.changing("test"):
        room.record(commands.move(match(hub), 0, Move("play", "block", 1)))
    assert moves_in(hub, 3600) == 0
    assert hub.client.get("/wiki/1").location == "/wiki/1/screen"
    assert hub.client.post("/wiki/1/moderate/1/hand-over", json={"bot": True}).status_code == 409


def test_six_games_beside_rulecraft_survive_a_restart_mid_turn(hub, ana, bo):
    hub.post("wiki/settings", {"answer_s": 0})
    table, games = hub.table(), [dealt(hub, "Ana", "Bo", bots=2) for _ in range(6)]
    for phones in games:
        while not (match(hub, phones[0].number).state.plays and any(it.moves for it in phones)):
            step(hub, phones)
    table.seat(ana, bo)
    table.drop("a", red=3)

    def everything():
        return [(match(hub, it[0].number).state, it[0].reads, it[1].reads) for it in games]

    before = everything()
    hub.restart()
    assert everything() == before
    table.drop("b", red=1)
    table.wait(2)
    assert table.cues == ("win", "lose")
    for phones in games:
        play_out(hub, phones)
    assert [it["phase"] for it in hub.get("wiki/games")] == ["ended"] * 6
    assert len(hub.duels) == 1
