"""Card games in the hub's log: the lobby, a restart, an undo and deleting."""

from copy import deepcopy
from random import Random

import pytest

from hub.core.log import archive
from hub.core.people.identity import Identity
from hub.errors import NotFound, NotNow
from hub.games.wiki import commands
from hub.games.wiki.changes import delete_card_game
from hub.games.wiki.matches import Matches
from hub.games.wiki.rules.decks import standard_deck
from hub.games.wiki.rules.legal import END, legal_moves
from hub.games.wiki.rules.settings import Settings
from hub.games.wiki.rules.state import Move
from tests.games.wiki.tables import HOUSE_RULES, SEATING

NAMES = ["Zebedee", "Quillon", "سميرة", "小林さくら"]


def match(hub, number=1):
    with hub.room.looking():
        return hub.room[Matches].numbered(number)


def record(hub, event):
    with hub.room.changing("moderator"):
        hub.room.record(event)


def lobby(hub, names=NAMES, table=None):
    opened = commands.open_match(hub.room[Matches], table, hub.room.kit.game_id)
    record(hub, opened)
    for name in names:
        record(hub, commands.sit(match(hub, opened.match), name, Identity(f"key of {name}")))
    return match(hub, opened.match)


def names_on_disk(folder):
    stored = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    return [name for name in NAMES if name.encode() in stored]


@pytest.mark.parametrize("table", [None, "t1"])
def test_every_step_of_a_game_is_the_same_after_a_restart(hub, table):
    record(hub, commands.set_settings(HOUSE_RULES))
    it, rng, asked = lobby(hub, table=table), Random(0), set()
    record(hub, commands.referee(it, SEATING[:4]) if table else commands.deal(it, "seed"))
    with hub.room.changing("players"):
        while not it.is_over:
            seat = it.state.waiting_on
            asked.add(it.state.question)
            hub.room.record(commands.move(it, seat, rng.choice(legal_moves(it.state, seat))))
    hub.restart()
    assert match(hub) is not it
    assert match(hub) == it  # Every step of it, with its whole state.
    assert {"turn", "block", "wheel_war", "rescue"} <= asked


def test_a_move_is_only_an_event_until_it_is_recorded(hub):
    it = lobby(hub)
    record(hub, commands.deal(it, "seed"))
    before = deepcopy(it)
    commands.move(it, it.state.turn, END)
    with pytest.raises(NotNow, match=r"only an answer|hold no"):
        commands.move(it, it.state.turn, Move("play", "unblock"))
    assert it == before


def test_settings_reach_a_lobby_but_not_a_game_in_play(hub):
    begun, waiting = lobby(hub), lobby(hub)
    record(hub, commands.deal(begun, "seed"))
    changed = Settings(standard_deck() | {"block": 45}, answer_s=5, rescue=True)
    record(hub, commands.set_settings(changed))
    record(hub, commands.deal(waiting, "seed"))
    hub.restart()
    first, second = match(hub, 1), match(hub, 2)
    assert (first.settings, second.settings) == (Settings(), changed)
    assert (len(second.state.deck) - len(first.state.deck), second.state.rescue) == (20, True)


def test_seats_change_only_in_the_lobby(hub):
    it = lobby(hub, "ABCDEFG")
    with pytest.raises(NotNow, match="has its 7 players"):
        commands.sit(it, "H", Identity("key"))
    with pytest.raises(NotNow, match="not dealt yet"):
        commands.move(it, 0, END)
    with pytest.raises(NotFound, match="no seat -1"):
        commands.unseat(it, -1)
    record(hub, commands.unseat(it, 1))
    record(hub, commands.deal(it, "seed"))
    assert "".join(sitter.name for sitter in it.sitters) == "ACDEFG"
    for late in (
        lambda: commands.sit(it, "H", Identity("key")),
        lambda: commands.deal(it, "again"),
    ):
        with pytest.raises(NotNow, match="has begun"):
            late()


def test_a_tap_can_be_undone_but_not_a_move_by_phone(hub):
    by_tap, by_phone = lobby(hub, table="t1"), lobby(hub)
    record(hub, commands.referee(by_tap, SEATING[:4]))
    before = deepcopy(by_tap.state)
    record(hub, commands.move(by_tap, 0, Move("play", "developers")))
    record(hub, commands.undo(by_tap))
    record(hub, commands.deal(by_phone, "seed"))
    hub.restart()
    assert match(hub).state == before
    with pytest.raises(NotNow, match="so it stands"):
        commands.undo(by_phone)


def test_deleting_a_card_game_leaves_none_of_its_names(hub, tmp_path):
    doomed, kept = lobby(hub), lobby(hub, "ABCD")
    record(hub, commands.deal(doomed, "seed"))
    with pytest.raises(NotNow, match="still open"):
        delete_card_game(hub.room, 1)
    record(hub, commands.call_off(doomed))
    assert names_on_disk(tmp_path) == NAMES
    delete_card_game(hub.room, 1)
    assert names_on_disk(tmp_path) == []
    with pytest.raises(NotFound):
        match(hub, 1)
    hub.restart()
    assert hub.room[Matches].all == {2: kept}


def test_deleting_an_event_deletes_the_card_games_played_at_it(hub, ana, tmp_path):
    record(hub, commands.set_settings(HOUSE_RULES))
    record(hub, commands.call_off(lobby(hub)))
    hub.post("game/end")
    hub.post("games")
    later = lobby(hub, "ABCD")
    record(hub, commands.call_off(later))
    assert names_on_disk(tmp_path) == NAMES
    archive.delete(hub.room, 1)
    assert names_on_disk(tmp_path) == []
    hub.restart()
    assert (hub.room[Matches].all, hub.room[Matches].settings) == ({2: later}, HOUSE_RULES)


@pytest.mark.parametrize("with_its_event", [False, True])
def test_a_deleted_games_number_is_never_used_again(hub, ana, with_its_event):
    record(hub, commands.call_off(lobby(hub)))
    if with_its_event:
        hub.post("game/end")
        hub.post("games")
        archive.delete(hub.room, 1)
    else:
        delete_card_game(hub.room, 1)
    hub.restart()
    assert hub.post("wiki/games")["number"] == 2
    assert "Card game 1 was deleted" in hub.client.get("/wiki/1").json["error"]
    assert "no card game 3" in hub.client.get("/wiki/3").json["error"]
