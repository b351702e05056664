import pytest

from tests.support.tagged_cards import FOUNDER, ROGUE, VANDAL, CardPlayers, words


def test_a_table_goes_to_the_card_game_and_back(hub, lobby, ana, bo):
    assert lobby.node.cues == ("seating", "seating")
    assert hub.client.get("/table/t1").location == "/wiki/table/t1"
    assert "lent" not in [it["check"] for it in hub.get("readiness")["problems"]]
    lobby.tap(0)
    assert hub.post("wiki/tables/t1/assign")["number"] == 1
    assert "Badge 1: tap your role card" in words(hub.client.get("/wiki").text)
    assert "Badge 1: tap your role card" in words(hub.client.get("/wiki/1/screen").text)

    assert hub.post("wiki/tables/t1/take-back")["game"] == "rulecraft"
    assert hub.get("wiki/games")[0]["phase"] == "called_off"
    assert hub.client.get("/wiki/table/t1").location == "/table/t1"
    lobby.node.play(ana, bo, {"red": 2}, {"blue": 1})
    assert lobby.node.cues == ("win", "lose")


def test_neither_game_is_broken_into(hub, cards, ana, bo):
    hub.table("t2").seat(ana, bo)
    assert "in a duel" in hub.refusal("wiki/tables/t2/assign")[1]
    assert "not playing cards" in hub.refusal("wiki/tables/t2/undo")[1]
    assert "call that off first" in hub.refusal("wiki/tables/t1/take-back")[1]
    assert hub.client.post("/kit/tables/t1/start", json={"job": "red"}).status_code == 409
    for route in ("assign", "take-back", "undo"):
        assert hub.refusal(f"wiki/tables/t9/{route}")[0] == 404
        assert hub.app.test_client().post(f"/api/v1/wiki/tables/t1/{route}").status_code == 401


@pytest.mark.parametrize("routes", [["call-off"], ["call-off", "delete"]])
def test_a_table_whose_game_is_called_off_or_deleted_seats_the_next(hub, cards, routes):
    cards.tap("block", VANDAL)
    for route in routes:
        hub.post(f"wiki/games/1/{route}")
    hub.post("wiki/games")
    assert "tap the first badge" in cards.screen
    cards.node.wait(30)
    assert cards.node.cues == ("seating", "seating")
    assert cards.start().points == [5, 4, 4, 4, 4]


def test_forgetting_a_table_calls_its_game_off(hub, cards):
    hub.wait(7)
    assert "This table is offline" in cards.screen
    hub.post("tables/t1/forget")
    assert hub.get("wiki/games")[0]["phase"] == "called_off"


def test_a_card_game_plays_on_through_a_new_rulecraft_game(hub, cards, ana):
    cards.tap("block")
    old = cards.node.lights["game"]
    hub.post("game/end")
    hub.post("games")
    cards.node.read("a", passed=[cards.badges[ROGUE]], game="last week's")
    cards.node.read("a", passed=[cards.badges[VANDAL]], game=old)
    assert cards.node.lights["game"] != old
    assert (cards.game["question"], cards.game["waiting_on"]) == ("block", VANDAL)


def test_cards_do_nothing_at_a_rulecraft_table(hub, table, ana, bo):
    other = CardPlayers(hub, "t2")
    table.put("a", other.card("founder"))
    assert table.cues == ("idle", "idle")
    table.seat(ana, bo)
    table.drop("a", red=2)
    table.drop("b", blue=1)
    table.put("b", other.card("block"))
    assert table.cues == ("bidding", "bidding")
    table.wait(2)
    assert (table.cues, table.health["unknown_tags"]) == (("win", "lose"), [])


def test_six_card_tables_run_beside_a_duel_and_through_a_restart(hub, ana, bo):
    tables = [CardPlayers(hub, f"c{n}", flat=bool(n % 2)).start() for n in range(6)]
    duel = hub.table("duel")
    duel.seat(ana, bo)
    duel.drop("a", red=2)
    # Each is stopped at another tap of the same turn.
    turn = ["sock_puppet", "block", VANDAL, VANDAL, "block", ROGUE, "unblock", FOUNDER]
    for done, cards in enumerate(tables, 1):
        cards.tap(*turn[:done])

    hub.restart()
    duel.drop("b", blue=1)
    for done, cards in enumerate(tables, 1):
        cards.tap(*turn[done:])
    duel.wait(2)
    assert [(it.points, it.game["turn"]) for it in tables] == [([5, 4, 3, 4, 4], ROGUE)] * 6
    assert [it["winner"] for it in hub.duels] == [ana.id]


def test_the_virtual_card_table_is_offered_beside_real_ones(hub, table):
    assert 'href="/virtual-table/cards"' in hub.client.get("/wiki").text
