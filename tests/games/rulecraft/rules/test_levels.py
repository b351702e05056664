import pytest

from hub.core.people.state import Person
from hub.games.rulecraft.rules.sheet import Sheet
from hub.games.rulecraft.rules.verdict import judge


def standing(hub, player):
    sheet = hub.sheet(player)
    return sheet["level"], sheet["wins"], sheet["progress"]


def beat_newcomers(hub, player, how_many):
    return [hub.beat(player, hub.player("thief")) for _ in range(how_many)]


def test_five_different_names_give_a_level_and_an_empty_box(hub, ana):
    beat_newcomers(hub, ana, 4)
    assert standing(hub, ana) == (1, 4, 4)
    (fifth,) = beat_newcomers(hub, ana, 1)
    assert standing(hub, ana) == (2, 5, 0)
    assert fifth["level_ups"] == [{"player": ana.id, "level": 2}]


def test_a_repeated_name_is_a_win_with_loot_but_no_progress(hub, ana, bo):
    hub.beat(ana, bo)
    assert hub.beat(ana, bo)["loot"]["winner"] == 4
    assert standing(hub, ana) == (1, 2, 1)


def test_a_name_counts_again_in_the_next_box(hub, ana, bo):
    hub.beat(ana, bo)
    beat_newcomers(hub, ana, 4)
    hub.beat(ana, bo)
    assert standing(hub, ana) == (2, 6, 1)


def test_a_pickpocket_earns_no_win(hub, ana, bo, thief):
    hub.beat(ana, bo, thief=thief.id)
    assert standing(hub, thief) == (1, 0, 0)
    assert [hub.sheet(it)["stash_estimate"] for it in (ana, bo, thief)] == [3, 6, 6]


def test_a_smaller_box_takes_effect_at_the_next_counted_win(hub, ana, bo):
    hub.beat(ana, bo)
    beat_newcomers(hub, ana, 3)
    hub.patch("wins-per-level", 3)
    hub.beat(ana, bo)
    assert standing(hub, ana) == (1, 5, 4)
    beat_newcomers(hub, ana, 1)
    assert standing(hub, ana) == (2, 6, 0)


def test_voiding_recounts_levels_but_later_duels_keep_their_scores(hub, ana, bo):
    first, *_ = beat_newcomers(hub, ana, 5)
    rounds = [{"a": {"blue": 1}, "b": {"blue": 1}}]
    by_level = hub.post("duels", {"a": ana.id, "b": bo.id, "rounds": rounds})
    hub.post(f"duels/{first['id']}/void")
    assert standing(hub, ana) == (2, 5, 0)
    assert hub.duels[-1]["rounds"] == by_level["rounds"]
    hub.post(f"duels/{by_level['id']}/void")
    assert standing(hub, ana) == (1, 4, 4)
    assert hub.get("standings")["duels"] == 4


def room_of(sizes, top_levels=(3, 3, 3)):
    names = ("fighter", "wizard", "thief")
    sheets = []
    for klass, size, top in zip(names, sizes, top_levels, strict=True):
        for place in range(size):
            sheets.append(Sheet(Person(len(sheets) + 1, "x"), klass, 5, level=1 if place else top))
    return judge(sheets, names)


@pytest.mark.parametrize(
    ("sizes", "wins"),
    [
        ((12, 13, 15), True),
        ((11, 14, 15), False),
        ((12, 12, 16), False),
        ((2, 3, 4), True),
        ((2, 4, 4), False),
        ((0, 1, 1), False),
        ((0, 0, 0), False),
    ],
)
def test_moderators_need_about_a_third_in_each_class(sizes, wins):
    assert room_of(sizes).moderators_win is wins


def test_moderators_need_equal_top_levels():
    verdict = room_of((4, 4, 4), top_levels=(3, 5, 3))
    assert (verdict.moderators_win, verdict.level_gap) == (False, 2)


def test_equals_share_a_title_and_playing_moderators_have_none(hub, ana, bo, wizard, thief):
    hub.patch("wins-per-level", 1)
    hub.beat(hub.player("fighter", moderator=True), bo)
    verdict = hub.get("verdict")
    assert verdict["champions"] == {
        "fighter": [ana.id],
        "wizard": [wizard.id],
        "thief": [bo.id, thief.id],
    }
    assert verdict["moderators_win"] is True
