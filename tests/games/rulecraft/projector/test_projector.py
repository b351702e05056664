import pytest

from tests.support.phones import Phone, begin
from tests.support.screens import streamed, words

DASH = "\N{EN DASH}"


def projected(hub, selector=None):
    return words(streamed(hub, "projector")["scene"], selector)


def test_anyone_may_watch_and_a_moderator_gets_no_menu(hub):
    assert hub.app.test_client().get("/projector").status_code == 200
    assert 'class="menu"' in hub.client.get("/").text
    assert 'class="menu"' not in hub.client.get("/projector").text


def test_the_lobby_invites_players_and_greets_the_newest_first(new_hub):
    assert "Be the first" in projected(new_hub)
    for klass in ("fighter", "thief"):
        new_hub.player(klass, name="Sam")
    assert projected(new_hub, "joined") == "2 players joined Sam (2) Sam"
    assert projected(new_hub, "tally") == "fighter 1 wizard 0 thief 1"
    assert '/play"><svg' in new_hub.client.get("/projector").text


def test_leaders_are_ranked_without_the_moderators(hub, ana, bo):
    hub.player("fighter", name="Teacher", moderator=True)
    hub.beat(hub.player("fighter", name="Cy"), bo)
    assert projected(hub, "top") == "Level 1 Cy Level 1 Ana Level 1 Bo"


def test_the_winner_of_a_duel_comes_first_and_a_void_duel_goes(hub, ana, bo):
    hub.beat(ana, bo)
    hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": [{"a": {"red": 1}, "b": {"red": 4}}]})
    assert projected(hub, "latest") == f"Latest duels 2 Bo 5{DASH}3 Ana Ana 11{DASH}2 Bo"
    hub.post("duels/2/void")
    assert projected(hub, "latest") == f"Latest duels 1 Ana 11{DASH}2 Bo"


def test_a_level_up_is_announced_until_it_is_undone(hub):
    hub.player("fighter", level=3, name="Ana")
    assert projected(hub, "level-ups") == "Ana reaches level 3 Ana level 2"
    hub.post("duels/10/void")
    assert projected(hub, "level-ups") == "Ana reaches level 2"


@pytest.mark.parametrize(
    ("awards", "announced"),
    [
        ([2], "Ana reaches level 4 Ana level 2"),
        ([1, 1], "Ana reaches level 4 Ana level 3 Ana level 2"),
        ([2, -2], "Ana reaches level 2"),
        ([-1, 1], "Ana reaches level 2"),
        ([-1], "Fill your box of 5 names to level up"),
    ],
)
def test_levels_awarded_at_the_desk_are_announced_while_they_are_held(hub, awards, announced):
    ana = hub.player("fighter", level=2, name="Ana")
    hub.post(f"players/{ana.id}/awards", {"chips": 3})
    for levels in awards:
        hub.post(f"players/{ana.id}/awards", {"levels": levels})
    assert projected(hub, "level-ups") == announced


def test_a_leaver_is_no_longer_cheered(hub):
    ana = hub.player("fighter", level=2, name="Ana")
    hub.post(f"players/{ana.id}/leave")
    assert "Ana" not in projected(hub, "level-ups")


def test_a_new_class_and_teams_get_their_own_columns(hub, ana, bo):
    hub.patch("new-class")
    hub.patch("teams")
    hub.player("paladin", name="Pia")
    hub.post("teams", {"members": [ana.id, bo.id]})
    assert projected(hub, "classes").endswith("paladin Level 1 Pia Teams Level 1 Ana Bo")


def test_patch_notes_take_over_until_play_resumes(hub, ana):
    hub.patch("max-bid", 4, resume=False)
    assert projected(hub).startswith("Patch 1 Fix What changes New A bid holds at most 4 chips")
    assert "Ana" not in projected(hub)
    hub.post("game/resume")
    assert projected(hub, "in-force").startswith("Rules · patch 1 New A bid holds at most 4")


def test_the_moderators_win_an_even_game(hub, ana, bo, wizard):
    hub.wait(3600)
    assert projected(hub, "champion") == "fighter Ana Level 1 wizard Wen Level 1 thief Bo Level 1"
    assert projected(hub, "verdict") == (
        "The moderators win Met: The top levels are equal. "
        "Met: Each class needed 1 to 2 players: fighter 1, wizard 1, thief 1."
    )


def test_the_verdict_says_what_the_moderators_missed(hub):
    hub.player("fighter", level=2, name="Ana")
    hub.post("game/end")
    assert "fighter Ana Level 2 wizard Nobody" in projected(hub, "champion")
    assert projected(hub, "verdict") == (
        "The moderators lose Missed: The top levels had to be equal, and are 2 apart. "
        "Missed: Each class needed 1 to 3 players: fighter 1, wizard 0, thief 5."
    )


def test_the_bell_owns_up_to_a_duel_under_way(hub, table, ana, bo):
    table.seat(ana, bo)
    hub.post("game/end")
    assert "1 duel still to settle" in projected(hub)
    table.drop("a", red=2)
    table.drop("b", blue=1)
    table.wait(2)
    assert "still to settle" not in projected(hub)


def test_the_bell_and_the_debrief_own_up_to_a_duel_by_phone(hub, ana, bo):
    a, b = Phone(hub, ana), Phone(hub, bo)
    begin(a, b)
    hub.post("game/end")
    assert "1 duel still to settle" in projected(hub)
    assert "1 duel still to settle" in hub.client.get("/debrief").text
    a.do("bid", red=2)
    b.do("bid", blue=1)
    assert "still to settle" not in projected(hub) + hub.client.get("/debrief").text


@pytest.mark.parametrize("steps", [[], ["start"], ["start", "end"]])
def test_a_name_stays_text(new_hub, steps):
    new_hub.player("thief", name='<img src="x">')
    for step in steps:
        new_hub.post(f"game/{step}")
    assert '<img src="x">' in projected(new_hub)
