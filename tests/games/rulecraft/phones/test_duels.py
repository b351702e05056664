import shutil

import pytest

from tests.support.bench import Bench
from tests.support.phones import Phone, begin, words


@pytest.fixture
def a(hub, ana):
    return Phone(hub, ana)


@pytest.fixture
def b(hub, bo):
    return Phone(hub, bo)


def tie(a, b):
    begin(a, b)
    a.do("bid", red=1)
    b.do("bid", blue=2)


def promote(hub, player):
    hub.post(f"players/{player.id}/awards", {"levels": 1})


def test_a_duel_by_phone_is_an_ordinary_duel(hub, a, b):
    begin(a, b)
    a.do("bid", red=2)
    b.do("bid", blue=3)
    assert "You won!Up 1 chip" in a.sees("result")
    assert "You lostDown 1 chip" in b.sees("result")
    assert "Pool 5: Ana RR, Bo BBB Ana chooses 3. Bo gets the other 2." in b.sees("result")
    assert "Challenge someone" in a.sees("arena")
    rounds = [{"a": {"red": 2}, "b": {"blue": 3}}]
    entered = hub.post("duels", {"a": a.id, "b": b.id, "rounds": rounds})
    assert hub.duels[0] == entered | {"id": 1}
    assert entered["table"] is None


@pytest.mark.parametrize("after_tie", [False, True])
def test_nobody_else_gets_a_byte_of_a_bid(hub, a, b, thief, wizard, tmp_path, after_tie):
    sly, bystander = Phone(hub, thief), Phone(hub, wizard)
    (tie if after_tie else begin)(a, b)
    sly.do("pickpocket")
    hub.log.close()
    seen = []
    for number, bid in enumerate([{"red": 1}, {"white": 2, "blue": 2}]):
        copy = Bench(shutil.copy(hub.path, tmp_path / f"{number}.db"))
        for phone in (a, b, sly, bystander):
            phone.hub = copy
        a.do("bid", **bid)
        shown = {}
        for phone in (a, b, sly, bystander):
            pages = [phone.get(path).text for path in ("/play", "/play/opponents", "/")]
            pages.append(copy.client.get("/log").text)  # A moderator may be playing.
            # A CSRF token is signed with the time.
            lines = [line for line in "".join(pages).split("\n") if "csrf" not in line]
            shown[phone] = lines, phone.open_stream()()
        seen.append(shown)
        copy.log.close()
    assert [seen[0][it] == seen[1][it] for it in (a, b, sly, bystander)] == [False, *[True] * 3]


def test_equals_and_lower_levels_may_refuse(hub, ana, a, b):
    for _ in range(2):
        a.challenge(b)
        b.do("refuse")
        assert "was refused" in a.sees("arena")
        promote(hub, ana)


def test_a_higher_level_may_not_refuse_and_cannot_quietly_dodge(hub, ana, a, b):
    promote(hub, ana)
    b.challenge(a)
    assert "Refuse" not in a.sees("arena")
    assert "may not refuse" in a.refusal("refuse")
    assert "another player's" in a.refusal("withdraw")
    hub.wait(45)
    begin(b, a)
    b.do("bid", blue=1)
    hub.wait(60)
    assert hub.alerts == [
        "Ana did not answer Bo's challenge by phone, and may not refuse it.",
        "Ana made no bid against Bo by phone, and may not refuse the duel.",
    ]


def test_waits_run_out_and_free_both_players(hub, a, b):
    a.challenge(b)
    hub.wait(44)
    assert b.sees("countdown") == "1 s"
    hub.wait(1)
    assert "got no answer" in a.sees("arena")
    begin(a, b)
    hub.wait(60)
    assert "did not come in time" in b.sees("arena")
    assert (hub.duels, hub.alerts) == ([], [])


def test_a_player_moves_only_for_themselves(hub, a, b, thief):
    other = Phone(hub, thief)
    a.challenge(b)
    assert "another player's" in a.refusal("accept")
    for move in ("accept", "refuse", "withdraw"):
        assert "another player's" in other.refusal(move)
    assert "in another duel" in other.refusal("challenge", opponent=a.id)
    b.do("accept")
    assert "another player's" in other.refusal("bid", red=1, player=a.id)
    assert "not in the game" in Phone(hub).refusal("bid", red=1)
    assert "has begun" in a.refusal("withdraw")


@pytest.mark.parametrize(
    ("bid", "cause"),
    [
        ({}, "at least one chip"),
        ({"red": 6}, "Your stash has only 5 chips"),
        ({"red": -1, "blue": 3}, "red"),
        ({"red": "2"}, "integer"),
        ({"red": 1, "round": 2}, "not at that step"),
    ],
)
def test_a_bad_bid_is_refused(a, b, bid, cause):
    begin(a, b)
    assert cause in a.refusal("bid", **bid)


def test_a_bid_is_sealed_and_a_repeat_does_not_fall_into_the_next_round(a, b):
    begin(a, b)
    assert "only follow a tie" in a.refusal("concede")
    a.do("bid", red=1)
    assert "in already" in a.refusal("bid", red=2)
    b.do("bid", blue=2)
    assert "not at that step" in b.refusal("bid", blue=2, round=1)


def test_patches_apply(hub, a, b):
    for template, value in (("max-bid", 2), ("thief-blues", 3), ("rematch-cooldown", 30)):
        hub.patch(template, value)
    begin(a, b)
    assert "The rules allow only 2 chips" in a.refusal("bid", red=3)
    a.do("bid", red=2)
    b.do("bid", blue=2)
    assert hub.duels[0]["winner"] == b.id
    assert "30 seconds" in a.refusal("challenge", opponent=b.id)


def test_a_tie_leaves_its_chips_in_the_pool(hub, a, b):
    tie(a, b)
    assert "A tie, 3 all" in a.sees("arena")
    assert "only 3 chips" in b.refusal("bid", blue=4)
    a.do("bid", white=1)
    b.do("bid", blue=2)
    assert (hub.duels[0]["winner"], hub.duels[0]["loot"]["winner"]) == (b.id, 4)


@pytest.mark.parametrize(
    ("moves", "seconds", "conceded"),
    [
        ([("a", "concede")], 3, "a"),
        ([("b", "bid"), ("a", "concede")], 3, "a"),
        ([("a", "bid")], 20, "b"),
        ([("a", "concede"), ("a", "bid")], 20, "b"),
        ([], 60, "both"),
    ],
)
def test_conceding_after_a_tie(hub, a, b, moves, seconds, conceded):
    tie(a, b)
    for side, move in moves:
        {"a": a, "b": b}[side].do(move, red=1)
    hub.wait(seconds - 0.5)
    assert hub.duels == []
    hub.wait(0.5)
    assert (hub.duels[0]["conceded"], len(hub.duels[0]["rounds"])) == (conceded, 1)


def test_when_both_concede_all_chips_go_back(hub, a, b):
    tie(a, b)
    a.do("concede")
    b.do("concede")
    assert hub.duels[0]["winner"] is None
    assert "Everyone keeps the chips" in a.sees("result")


def test_a_side_with_no_chips_left_loses_a_tie(hub, a, b):
    begin(a, b)
    a.do("bid", red=2, white=1)
    b.do("bid", blue=5)
    hub.wait(3)
    assert (hub.duels[0]["conceded"], hub.duels[0]["winner"]) == ("b", a.id)


def test_an_illusion_turns_a_duel(hub, wizard, b):
    w = Phone(hub, wizard)
    begin(w, b)
    w.do("bid", white=2)
    assert "not at that step" in w.refusal("illusion", white=1)
    b.do("bid", blue=2)
    assert "BB" in w.sees("arena")
    assert "at most 1 chip" in w.refusal("illusion", white=2)
    assert "whites only" in w.refusal("illusion", red=1)
    assert "no power" in b.refusal("illusion", white=1)
    assert "no illusion" in b.refusal("keep")
    w.do("illusion", white=-1)
    w.do("illusion", white=1)
    assert "leads with 4" in b.sees("arena")
    w.do("keep")
    assert (hub.duels[0]["winner"], hub.duels[0]["rounds"][0]["hand"]["a"]["white"]) == (w.id, 3)


def test_two_wizards_share_one_window_which_closes_by_itself(hub, wizard):
    w, v = Phone(hub, wizard), Phone(hub, hub.player("wizard"))
    begin(w, v)
    w.do("bid", white=5)
    v.do("bid", white=3)
    assert "no more chips" in w.refusal("illusion", white=1)
    w.do("keep")
    hub.wait(15)
    v.do("illusion", white=1)
    v.do("keep")
    assert "Keep this hand" in w.sees("arena")
    hub.wait(5)
    assert hub.duels[0]["rounds"][0]["score"] == {"a": 6, "b": 5}


def test_one_thief_who_is_no_duellist_may_pickpocket(hub, a, b, thief, wizard):
    sly, second, w = Phone(hub, thief), Phone(hub, hub.player("thief")), Phone(hub, wizard)
    a.challenge(b)
    assert "not begun" in sly.refusal("pickpocket")
    b.do("accept")
    assert "Ana against BoPickpocket" in sly.sees("arena")
    assert "Pickpocket" in words(sly.get("/play/opponents?search=ANA").text)
    assert "Pickpocket" not in w.sees("arena")
    assert "cannot pickpocket" in w.refusal("pickpocket")
    assert "their own duel" in b.refusal("pickpocket")
    sly.do("pickpocket")
    assert "Only one thief" in second.refusal("pickpocket")
    assert "Pickpocket! Tam" in a.sees("arena")
    a.do("bid", red=3)
    b.do("bid", blue=2)
    assert hub.duels[0]["loot"] == {"winner": 3, "loser": 1, "thief": 2}
    assert "Tam takes 2, none blue." in sly.sees("result")


def test_a_team_mate_shares_a_side_and_may_protect_it(hub, ana, b, wizard, thief):
    hub.patch("teams")
    hub.patch("pickpocket-immunity")
    mate = Phone(hub, ana)
    other, sly = Phone(hub, hub.player("thief")), Phone(hub, thief)
    hub.post("teams", {"members": [b.id, mate.id]})
    begin(other, b)
    sly.do("pickpocket")
    assert "Neither side" in Phone(hub, wizard).refusal("join")
    mate.do("join")
    assert "Challenge someone" in sly.sees("arena")
    b.do("bid", red=2)
    other.do("bid", blue=3)
    assert (hub.duels[0]["sides"]["b"], hub.duels[0]["thief"]) == ([b.id, mate.id], None)
    assert hub.sheet(ana)["wins"] == 1


def test_anyone_may_join_a_raid_until_it_is_full(hub, a, b, thief, wizard):
    hub.patch("raid-boss")
    boss = Phone(hub, hub.player("fighter", boss=True))
    begin(a, boss)
    assert "Join" in b.sees("arena")
    b.do("join")
    Phone(hub, thief).do("join")
    assert "Neither side" in Phone(hub, wizard).refusal("join")
    assert "another player's move" in b.refusal("bid", blue=1)
    a.do("bid", red=5)
    boss.do("bid", blue=2)
    assert hub.duels[0]["sides"]["a"] == [a.id, b.id, thief.id]


def test_a_freeze_lets_a_duel_finish_on_its_own_rules_and_starts_none(hub, a, b, thief, wizard):
    sly, w = Phone(hub, thief), Phone(hub, wizard)
    begin(a, b)
    sly.challenge(w)
    hub.patch("thief-blues", resume=False)
    assert "frozen" in w.refusal("accept")
    hub.wait(0.2)
    assert "frozen first" in w.sees("arena")
    assert "frozen" in sly.refusal("challenge", opponent=w.id)
    assert "Patch 1: Fix" in w.sees("notice")
    a.do("bid", duel=1, red=2)
    b.do("bid", duel=1, blue=3)
    assert (hub.duels[0]["patch"], hub.duels[0]["winner"]) == (0, a.id)


def test_an_emergency_patch_stops_a_duel(hub, a, b):
    begin(a, b)
    hub.post("patches", {"title": "Stop", "changes": [{"template": "max-bid"}], "emergency": True})
    assert "emergency patch stopped it" in a.sees("arena")


@pytest.mark.parametrize(("seconds", "duels"), [(59, 1), (60, 0)])
def test_a_duel_under_way_gets_a_minute_after_the_bell(hub, a, b, seconds, duels):
    hub.post("game/timings", {"timings": {"phone_bid": 500}})
    begin(a, b)
    a.do("bid", red=2)
    hub.wait(30)
    hub.post("game/end")
    hub.wait(seconds)
    b.post("duels/1/bid", round=1, blue=1)
    assert (len(hub.duels), len(hub.alerts)) == (duels, 1 - duels)
    assert "ended" in a.refusal("challenge", opponent=b.id)
    assert 'href="/poll"' in a.get("/play").text


def test_a_restart_keeps_the_duel_and_its_sealed_bid(hub, a, b):
    tie(a, b)
    a.do("bid", red=2)
    hub.wait(19)
    hub.restart()
    hub.wait(19)
    b.do("bid", blue=1)
    assert hub.duels[0]["rounds"][1]["score"] == {"a": 5, "b": 2}
    hub.restart()
    assert "You won!" in a.sees("result")


def test_practice_is_scored_and_not_recorded(new_hub):
    a, b = (Phone(new_hub, new_hub.player(it)) for it in ("fighter", "thief"))
    begin(a, b)
    a.do("bid", red=2)
    new_hub.post("game/start")
    b.do("bid", blue=1)
    new_hub.restart()
    assert "You won!" in a.sees("result")
    assert "Practice" in a.sees("result")
    assert new_hub.duels == []


def test_a_player_at_a_table_is_not_free_unless_it_has_gone_offline(hub, ana, a, b):
    table = hub.table()
    assert "t1" in b.sees("tables")
    table.tap("a", ana)
    assert "Every table is taken" in b.sees("tables")
    assert "Ana is at table t1" in b.refusal("challenge", opponent=a.id)
    assert "Ana is at table t1" in a.refusal("challenge", opponent=b.id)
    hub.wait(30)
    b.challenge(a)


def test_who_cannot_be_challenged(hub, a, b, thief):
    assert "no phone" in a.refusal("challenge", opponent=thief.id)
    assert "themselves" in a.refusal("challenge", opponent=a.id)
    assert "no player 99" in a.refusal("challenge", opponent=99)
    hub.post(f"players/{b.id}/awards", {"chips": -5})
    assert "out of chips" in a.refusal("challenge", opponent=b.id)


def test_leaving_ends_a_duel(hub, a, b):
    begin(a, b)
    hub.post(f"players/{b.id}/leave")
    hub.wait(0.2)
    assert "a player left" in a.sees("arena")
    assert "has left" in a.refusal("challenge", opponent=b.id)
