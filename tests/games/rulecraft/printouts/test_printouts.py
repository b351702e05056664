"""What goes on paper follows the game. A browser test checks that it fits."""

import re

import pytest

from hub.core.people import codes
from hub.core.people.commands import expect
from hub.games.rulecraft.check_in import commands as check_in
from hub.games.rulecraft.game import Game
from hub.games.rulecraft.table.lights import CUES


def printed(hub, path):
    reply = hub.client.get(f"/print/{path}")
    assert reply.status_code == 200
    return reply.text


def owners(hub, html):
    """Who a phone would become by each code on the page."""
    with hub.app.app_context():
        return [codes.holder(hub.room, it) for it in re.findall(r'class="code">(.*?)<', html)]


def test_a_named_sheet_has_its_players_code_and_box(hub, bo, ana):
    hub.beat(ana, bo)
    assert owners(hub, printed(hub, "sheets")) == [ana.id, bo.id]
    own = printed(hub, f"sheets?player={ana.id}")
    assert owners(hub, own) == [ana.id]
    assert "<small>1</small><bdi>Bo</bdi>" in own


def test_a_sheet_printed_before_check_in_works_after_it(hub):
    with hub.room.changing("test"):
        hub.room.record(expect(hub.room.people, "<Kim>"))
    sheet = printed(hub, "sheets")
    with hub.room.changing("test"):
        hub.room.record(check_in.admit(hub.room[Game], 1, "thief"))
    assert owners(hub, sheet) == [1]
    assert "<bdi>&lt;Kim&gt;</bdi>" in sheet


def test_sheets_follow_the_rules_in_force(hub):
    for template in ("wins-per-level", "max-bid", "new-class"):
        hub.patch(template)
    sheet = printed(hub, "blank-sheets")
    assert "<small>3</small>" in sheet
    assert "<small>4</small>" not in sheet
    assert "A bid holds at most 5 chips" in sheet
    assert "Paladin" in sheet
    assert "Stone Librande" in sheet


def test_badges_carry_their_numbers_and_codes(hub, ana, bo):
    spare = hub.tag("badge")
    page = printed(hub, "badges?from=2")
    assert re.findall(r"<h2>(\d+)</h2>", page) == ["2", "3"]
    assert owners(hub, page) == [bo.id, None]
    assert spare in page


def test_the_table_card_shows_every_cue_and_this_games_timings(hub):
    hub.patch("teams")
    hub.post("game/timings", {"timings": {"reveal": 3.5}})
    card = printed(hub, "table-card")
    lamps = set(re.findall(r'class="lamp (\w+)" style="--led: (#\w+)"', card))
    assert [cue for cue, (color, motion) in CUES.items() if (motion, color) not in lamps] == []
    assert "still for 3.5&nbsp;s" in card


def test_equals_share_a_place_in_the_standings(hub, ana, bo, wizard):
    hub.beat(bo, ana)
    hub.post("game/end")
    page = printed(hub, "standings")
    places = re.findall(r"<td>(\d+)</td>\s*<td><bdi>(\w+)", page)
    assert places == [("1", "Bo"), ("2", "Ana"), ("2", "Wen")]
    assert "The moderators win" in page


@pytest.mark.parametrize("path", ["sheets", "badges", "standings"])
def test_an_empty_game_says_what_to_do(new_hub, path):
    assert re.search(r'class="page nothing">.*<a href', printed(new_hub, path))


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("blank-sheets?copies=201", 422),
        ("table-card?copies=0", 422),
        ("badges?to=ten", 422),
        ("sheets?player=9", 404),
    ],
)
def test_a_wrong_number_is_refused(new_hub, path, status):
    assert new_hub.client.get(f"/print/{path}").status_code == status


@pytest.mark.parametrize("path", ["sheets", "badges"])
def test_codes_are_for_moderators_only(new_hub, path):
    assert new_hub.app.test_client().get(f"/print/{path}").location.startswith("/sign-in")
