"""Same person as…: two entries become one, and can be separated again."""

import pytest

from hub.core.people.identity import wearer
from hub.games.rulecraft.game import Game
from tests.games.rulecraft.check_in.test_people import card, expect, people, unnamed
from tests.support.bench import Bench, Player
from tests.support.card_phones import CardPhone
from tests.support.phones import Phone, begin, code_of

ROUTES = ("players", "duels", "standings", "owed", "teams", "rules", "drafts", "verdict", "balance")
PAGES = ("/", "/log", "/console", "/people", "/desk", "/duels", "/rules", "/projector", "/balance")


@pytest.fixture
def double(hub, ana, bo):
    """Ana's second entry."""
    return hub.player("fighter", name="Ana")


def merge(hub, player, into):
    return hub.post(f"players/{player.id}/merge", {"into": into.id})


def unmerge(hub, player):
    return hub.post(f"players/{player.id}/unmerge")


def state(hub):
    return {it: hub.get(it) for it in ROUTES}


def assert_pages_draw(hub):
    for page in (*PAGES, "/table/t1", "/api/v1/games/1/export.json"):
        assert hub.client.get(page, follow_redirects=True).status_code in (200, 404), page


def luck(player):
    effect = {"effect": "bonus", "points": 7}
    return {
        "rule": {
            "block": "sentence",
            "name": "Luck",
            "who": {"player": player.id},
            "effect": effect,
        }
    }


def test_everything_moves_and_undo_puts_it_back_through_restarts(
    hub, ana, bo, double, wizard, thief
):
    hub.patch("teams")
    hub.patch("wins-per-level", 3)
    for winner, loser in ((ana, bo), (double, wizard), (double, thief), (bo, double)):
        hub.beat(winner, loser)
    hub.beat(bo, wizard, thief=thief.id)
    hub.post(f"players/{double.id}/awards", {"chips": 2, "levels": 1})
    hub.post(f"players/{double.id}/hand-over", {"chips": 0, "stickers": 1})
    hub.post("teams", {"members": [double.id, wizard.id]})
    hub.post("patches", {"title": "Luck", "changes": [luck(double)]})
    hub.post("drafts", {"title": "More luck"})
    hub.post(f"drafts/{hub.get('drafts')[-1]['id']}/changes", luck(double))
    hub.post("game/resume")
    Phone(hub, double)
    before = state(hub)
    stashes = sum(hub.sheet(it)["stash_estimate"] for it in (ana, double))

    one = merge(hub, double, ana)
    assert (one["id"], one["wins"], one["level"], one["team"], one["phone"]) == (1, 3, 3, 1, True)
    assert [it["uid"] for it in one["badges"]] == [ana.badge, double.badge]
    assert one["stash_estimate"] == stashes - 5 + 1  # One starter bag, and the new level's chip.
    assert [(it["a"], it["b"]) for it in hub.duels[:4]] == [(1, 2), (1, 4), (1, 5), (2, 1)]
    assert [(it["player"], it["chips"], it["stickers"]) for it in hub.get("owed")] == [(1, 1, 1)]
    merged = state(hub)
    hub.restart()
    assert state(hub) == merged
    assert_pages_draw(hub)

    unmerge(hub, double)
    assert state(hub) == before
    hub.restart()
    assert state(hub) == before


def test_a_rule_follows_them_and_comes_back_from_a_later_patch(hub, ana, bo, double):
    def score(player):
        return hub.beat(player, bo)["rounds"][0]["score"]["a"]

    hub.post("patches", {"title": "Luck", "changes": [luck(double)]})
    hub.post("game/resume")
    merge(hub, double, ana)
    hub.patch("refill")
    assert score(ana) == 18
    hub.restart()
    unmerge(hub, double)
    assert (score(ana), score(double)) == (11, 18)


def test_a_rule_that_returns_after_a_timed_change_follows_them_too(hub, ana, bo, double):
    hub.post("patches", {"title": "Luck", "changes": [luck(double)]})
    *_, key = hub.room[Game].ruleset.rules
    briefly = {"key": key, "rule": luck(bo)["rule"] | {"minutes": 1}}
    hub.post("patches", {"title": "Bo's turn", "changes": [briefly]})
    hub.post("game/resume")
    merge(hub, double, ana)
    hub.wait(61)
    assert hub.beat(ana, bo)["rounds"][0]["score"] == {"a": 18, "b": 2}


def test_what_happened_since_stays_and_merges_are_undone_in_any_order(hub, ana, bo, double):
    other_bo = hub.player("thief", name="Bo")
    hub.beat(double, other_bo)
    merge(hub, double, ana)
    merge(hub, other_bo, bo)
    hub.beat(ana, bo)
    assert hub.sheet(ana)["progress"] == 1  # Bo is one name in her box.
    unmerge(hub, double)
    assert [(it["a"], it["b"]) for it in hub.duels] == [(double.id, bo.id), (ana.id, bo.id)]
    unmerge(hub, other_bo)
    assert [(it["a"], it["b"]) for it in hub.duels] == [(double.id, other_bo.id), (ana.id, bo.id)]


def test_a_chain_is_undone_from_its_end(hub, ana, bo, double):
    third, phone = hub.player("fighter", name="Ana"), Phone(hub, double)
    before = state(hub)
    merge(hub, double, ana)
    assert merge(hub, ana, third)["label"] == "Ana"
    assert f"play/{third.id}" in phone.get("/play").text
    assert "undo that first" in hub.refusal(f"players/{double.id}/unmerge")[1]
    unmerge(hub, ana)
    unmerge(hub, double)
    assert state(hub) == before


def test_phones_and_codes_follow_until_they_are_unlinked(hub, ana, bo, double):
    phone, code = Phone(hub, double), code_of(hub, double)
    merge(hub, double, ana)
    stream, scanner = phone.open_stream(ana.id), Phone(hub)
    assert "hero" in stream()
    assert scanner.submit("code", code=code).status_code == 303
    unmerge(hub, double)
    assert stream() == {"unlinked": "yes"}  # It would go on showing the other's bids.
    assert phone.open_stream(double.id)
    merge(hub, double, ana)
    hub.client.post(f"/people/{ana.id}/unlink")
    assert not phone.open_stream(ana.id)
    assert Phone(hub).submit("code", code=code).status_code == 404


def test_a_duel_by_phone_goes_on(hub, ana, bo, double):
    phone, other = Phone(hub, double), Phone(hub, bo)
    begin(phone, other)
    phone.do("bid", red=2)
    merge(hub, double, ana)
    unmerge(hub, double)
    assert "Bo" in phone.sees("arena")
    merge(hub, double, ana)
    hub.restart()
    other.do("bid", red=1)
    assert [(it["a"], it["winner"]) for it in hub.duels] == [(ana.id, ana.id)]


def test_a_card_game_seat_answers_to_either_phone(hub, ana, bo, double):
    hub.post("wiki/games")
    CardPhone(hub, name="Ana", player=double)
    own = CardPhone(hub, player=ana)
    assert "error" in own.send("/wiki/1/add-bot").json
    merge(hub, double, ana)
    own.do("add-bot")


def test_a_card_game_seat_answers_to_either_badge(hub, ana, bo, double):
    def who(player):
        return wearer(hub.room.people, hub.room.kit.game_id, player.badge)

    seats = [who(bo), who(double)]
    both = [who(ana), who(double)]
    merge(hub, double, ana)
    assert [who(it).place_among(seats) for it in (ana, double)] == [1, 1]
    assert [who(it).place_among(both) for it in (ana, double)] == [0, 1]
    unmerge(hub, double)
    assert [who(it).place_among(seats) for it in (ana, double)] == [None, 1]


def test_two_who_duelled_each_other_need_that_duel_voided(hub, ana, bo, double):
    hub.beat(ana, double)
    status, sentence = hub.refusal(f"players/{double.id}/merge", {"into": ana.id})
    assert (status, "Ana (2) and Ana were both in duel 1" in sentence) == (409, True)
    hub.post("duels/1/void")
    merge(hub, double, ana)
    assert_pages_draw(hub)
    assert hub.client.get("/duels/1").status_code == 200
    assert "separate them first" in hub.refusal("duels/1/restore")[1]
    unmerge(hub, double)
    hub.post("duels/1/restore")
    assert (hub.duels[0]["a"], hub.duels[0]["b"]) == (ana.id, double.id)


@pytest.mark.parametrize(
    ("duellists", "klass"), [("", "fighter"), ("w", "wizard"), ("wa", "fighter")]
)
def test_the_kept_class_stands_unless_only_the_other_was_played(
    hub, ana, bo, wizard, duellists, klass
):
    for who in duellists:
        hub.beat({"w": wizard, "a": ana}[who], bo)
    before = state(hub)
    assert merge(hub, wizard, ana)["class"] == klass
    unmerge(hub, wizard)
    assert state(hub) == before


def test_an_unnamed_player_brings_the_bags_class_and_takes_the_name(hub, ana):
    at_tray = Player(unnamed(hub), None)
    before = state(hub)
    for gone, kept in ((at_tray, ana), (ana, at_tray)):
        one = merge(hub, gone, kept)
        assert (one["label"], one["class"], one["unnamed"]) == ("Ana", "thief", False)
        unmerge(hub, gone)
        assert state(hub) == before


def test_someone_expected_is_merged_either_way(hub, ana, bo):
    hub.beat(ana, bo)
    listed = Player(expect(hub, "Anastasia", hub.tag("badge")), None)
    before = state(hub)
    for gone, kept, name in ((listed, ana, "Ana"), (ana, listed, "Anastasia")):
        one = merge(hub, gone, kept)
        assert (one["label"], one["class"], one["wins"], len(one["badges"])) == (
            name,
            "fighter",
            1,
            2,
        )
        hub.restart()
        unmerge(hub, gone)
        assert state(hub) == before
    merge(hub, ana, listed)
    hub.beat(listed, bo)
    unmerge(hub, ana)
    assert [(it["class"], it["wins"]) for it in hub.get("players")][::2] == [("fighter", 1)] * 2
    assert_pages_draw(hub)


def test_two_who_are_expected_are_merged_and_struck_off_as_one(hub):
    one, other = (Player(expect(hub, "Cy", hub.tag("badge")), None) for _ in "12")
    merge(hub, one, other)
    assert people(hub) == [(other.id, "Cy", None, [2, 1])]
    hub.client.post("/people/strike", json={"players": [other.id]})
    assert (people(hub), hub.refusal(f"players/{one.id}/unmerge")[0]) == ([], 404)


def test_a_double_who_was_marked_as_gone_does_not_take_them_out(hub, ana, bo, double):
    hub.post(f"players/{double.id}/leave")
    assert not merge(hub, double, ana)["left"]
    assert unmerge(hub, double)["left"]


def test_a_duel_at_a_table_must_finish_but_a_seat_or_a_result_gives_way(
    hub, table, ana, bo, double
):
    table.tap("a", double)
    merge(hub, double, ana)
    assert table.health["seats"]["a"] is None
    unmerge(hub, double)
    table.seat(double, bo)
    assert "in a duel at table t1" in hub.refusal(f"players/{double.id}/merge", {"into": ana.id})[1]
    table.drop("a", red=2)
    table.drop("b", red=1)
    table.wait(2)
    merge(hub, double, ana)
    hub.restart()
    table.wait(0.2)
    assert (table.cues, hub.duels[0]["winner"]) == (("idle", "idle"), ana.id)
    assert_pages_draw(hub)


def test_a_refusal_names_its_cause(hub, ana, bo, double, wizard):
    def cause(player, into):
        return hub.refusal(f"players/{player}/merge", {"into": into})

    assert [cause(*it)[0] for it in ((1, 1), (9, 1), (1, 9), (1, "2"))] == [422, 404, 422, 422]
    assert hub.refusal("players/1/unmerge")[0] == 409
    phone = Phone(hub, ana)
    Phone(hub, double)
    phone.challenge(double)
    assert "both duelling by phone" in cause(3, 1)[1]
    phone.do("withdraw")
    hub.patch("teams")
    hub.post("teams", {"members": [bo.id, wizard.id]})
    assert "both in teams" in cause(bo.id, wizard.id)[1]
    hub.patch("raid-boss")
    assert "raid boss" in cause(hub.player("thief", boss=True).id, 1)[1]
    merge(hub, double, ana)
    assert cause(3, 1) == (404, "Ana (2) has been merged into Ana; choose them instead.")


def test_the_card_offers_it_and_follows_the_merge(hub, ana, bo, double):
    assert "Same person as…" in card(hub, double.id)
    merge(hub, double, ana)
    assert card(hub, double.id) == card(hub, ana.id)
    assert "Also listed as <bdi>Ana (2)</bdi>" in card(hub, ana.id)


def test_a_version_gone_back_to_during_a_merge_is_separated_again_after_a_restart(tmp_path):
    hub = Bench(tmp_path / "rulecraft.db")
    hub.post("game/start")
    twice, rival, kept = (hub.player(it) for it in ("fighter", "thief", "fighter"))
    hub.beat(twice, rival)
    rounds = [{"a": {"red": 4}, "b": {"red": 1}}]
    hub.post("duels/1/amend", {"a": twice.id, "b": rival.id, "rounds": rounds})
    hub.post(f"players/{twice.id}/merge", {"into": kept.id})
    hub.post("duels/1/revert", {"version": 1})
    hub.post(f"players/{twice.id}/unmerge")
    hub.restart()
    assert hub.duels[0]["winner"] == twice.id
