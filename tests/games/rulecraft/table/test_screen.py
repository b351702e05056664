import pytest

from tests.support.bench import Bench
from tests.support.screens import streamed, words

BIDS = [{}, {"red": 1}, {"blue": 1}, {"red": 2, "white": 3, "blue": 4}]


def shown(hub, within=None):
    return words(streamed(hub, "table/t1")["scene"], within)


def everything_sent(flat, moment, bid):
    """A whole hub of its own, in which a wizard has just made this bid."""
    hub = Bench()
    hub.post("game/start")
    hub.patch("max-bid", 3)
    table, wen, bo = hub.table(flat=flat), hub.player("wizard"), hub.player("thief")
    if moment == "waiting for an opponent":
        table.tap("a", wen)
    elif moment == "after a tie":
        table.play(wen, bo, {"red": 1}, {"blue": 1})
        table.wait(5)
        assert table.cues == ("tie", "tie")
    else:
        table.seat(wen, bo)
    table.drop("a", **bid)
    table.drop("b", white=2)
    table.wait(1.9)
    stranger = hub.app.test_client()
    pages = [stranger.get(path).data for path in ("/table/t1", "/table", "/projector")]
    sent = pages, [streamed(hub, name) for name in ("table/t1", "table-list", "projector")]
    hub.log.close()
    return sent


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("moment", ["waiting for an opponent", "bidding", "after a tie"])
def test_different_bids_give_the_same_bytes(flat, moment):
    first, *others = (everything_sent(flat, moment, bid) for bid in BIDS)
    assert b"A wizard" in first[0][0]
    assert others == [first] * len(others)


def test_the_screen_leads_two_players_through_a_duel(hub, table, ana, bo, thief):
    assert shown(hub, "prompt") == "This table is free Tap your badge on a tray to sit down."
    table.tap("a", ana)
    assert "Tap your badge on the free tray" in shown(hub, "prompt")
    assert shown(hub, "members") == "Ana Level 1 fighter"
    table.tap("b", bo)
    table.tap("a", thief)
    assert shown(hub, "prompt").startswith("Place your bids")
    assert shown(hub, "remarks") == "Tam is picking pockets."
    table.drop("a", red=2)
    table.drop("b", blue=3)
    table.wait(2)
    assert shown(hub, "prompt").startswith("Ana wins Share the loot")
    assert shown(hub, "play") == (
        "R R 2 chips + 2 Rage + 1 level wins with5 B B B 3 chips + 1 level 4"
    )
    assert "Tam pickpockets 2 Loot: winner 3, loser 1" in shown(hub, "notes")


def test_a_result_outlasts_its_lights_until_somebody_sits_down(hub, table, ana, bo):
    table.play(ana, bo, {"red": 2}, {"blue": 1})
    table.wait(10)
    assert table.cues == ("idle", "idle")
    assert "Ana wins" in shown(hub)
    hub.post("duels/1/void")
    assert shown(hub, "prompt").startswith("That duel is void Take back your chips.")
    table.tap("b", bo)
    assert "Ana" not in shown(hub)


def test_an_illusion_changes_the_sum_as_it_happens(hub, table, wizard, bo):
    table.play(wizard, bo, {"red": 1}, {"blue": 1})
    assert "Wen may add or take back 1 white" in shown(hub, "prompt")
    table.drop("a", white=1)
    assert shown(hub, "play") == "R W 2 chips + 1 level 3 B 1 chip + 1 level 2"


def test_a_tie_shows_the_tied_round_and_who_concedes(hub, table, ana, bo):
    table.play(ana, bo, {"red": 1}, {"blue": 2})
    assert "3 chips stay in the pool" in shown(hub, "prompt")
    assert shown(hub, "score") == "3 3"
    table.tap("b", bo)
    assert "Bo is conceding" in shown(hub, "prompt")


def test_a_bid_over_the_limit_is_explained(hub, table, ana, bo):
    hub.patch("max-bid", 2)
    table.play(ana, bo, {"red": 3}, {"blue": 1})
    assert "Drop 1 to 2 chips" in shown(hub, "prompt")
    assert shown(hub, "remarks").startswith("A bid broke a rule.")


def test_a_practice_duel_is_scored_and_labelled(new_hub):
    ana, bo = new_hub.player("fighter", name="Ana"), new_hub.player("thief")
    new_hub.table().play(ana, bo, {"red": 2}, {"blue": 1})
    assert shown(new_hub, "prompt").startswith("Ana wins")
    assert shown(new_hub, "remarks") == "Practice: not recorded"


def test_a_newcomer_is_talked_through_checking_in(hub, table):
    table.show("a", hub.tag("badge"))
    table.drop("a", red=1, white=3, blue=1)
    assert shown(hub, "prompt").startswith("Checking in")
    assert "5 chips read" in shown(hub, "play")
    table.wait(2)
    assert "you are a wizard" in shown(hub, "play")


def test_the_screen_says_why_nobody_can_sit_down(hub, table):
    hub.patch("max-bid", resume=False)
    assert "Play is frozen" in shown(hub, "prompt")
    hub.post("game/end")
    assert "The game is over" in shown(hub, "prompt")
    hub.wait(7)
    assert "This table is offline" in shown(hub, "prompt")


def test_an_unknown_table_waits_and_comes_alive(hub):
    assert "No tables yet" in hub.client.get("/table").text
    hub.table("window")
    assert hub.app.test_client().get("/table/t1").status_code == 200
    assert shown(hub).startswith("Waiting for table t1")
    assert shown(hub, "table-links") == "window Free"
    hub.table("t1")
    assert shown(hub).startswith("This table is free")


def test_a_mistyped_name_is_mended_or_explained(hub):
    assert hub.client.get("/table/T1").location == "/table/t1"
    reply = hub.client.get("/table/table one")
    assert (reply.status_code, "choose one at /table" in reply.json["error"]) == (404, True)
    assert streamed(hub, "table/table one") is None


def test_a_lent_table_says_so_on_its_screen_and_the_console_until_it_is_back(hub, table):
    hub.client.post("/kit/tables/t1/start", json={"job": "red"})
    assert "Enrolling red chips A moderator is using this table. Duel at another." in shown(hub)
    assert "Enrolling red chips" in words(hub.client.get("/console").text, "station")
    hub.client.post("/kit/tables/t1/finish", json={})
    assert "This table is free" in shown(hub)
    assert "Enrolling" not in hub.client.get("/console").text
