"""Enrolling and counting at a table that is lent to the kit."""

import re

import pytest

from hub.core.kit.events import BatchOpened, TagsEnrolled
from hub.core.kit.tags import VIRTUAL_PREFIX, VIRTUAL_TABLE, Tag
from hub.games.rulecraft.virtual_table import pieces
from tests.support.bench import new_uid


def uids(number):
    return [new_uid() for _ in range(number)]


def press(hub, route, **body):
    reply = hub.client.post(f"/kit/{route}", json=body)
    assert reply.status_code == 200, reply.json


def refused(hub, route, **body):
    before = hub.everything(), hub.get("tables")
    reply = hub.client.post(f"/kit/{route}", json=body)
    assert reply.status_code in (404, 409, 422)
    assert (hub.everything(), hub.get("tables")) == before
    return reply.json["error"]


def roll(table, job, tags):
    press(table.hub, f"tables/{table.name}/start", job=job)
    for uid in tags:
        table.show("a", uid)
    return tags


def box(hub, which="enrolled"):
    return {pile: n for pile, n in hub.get("kit")[which].items() if n}


def numbers(hub):
    return {tag["uid"]: tag["number"] for tag in hub.get("tags") if tag["number"]}


def page(hub):
    return hub.client.get("/kit").text


def test_six_hundred_chips_roll_in_and_repeats_are_ignored(hub):
    table = hub.table()
    for color in ("red", "white", "blue"):
        chips = roll(table, color, uids(200))
    table.put("b", *chips[:7])
    assert box(hub) == {"red": 200, "white": 200, "blue": 200}
    assert table.acked == table.seq
    assert "7 repeats ignored" in page(hub)


def test_the_lights_answer_each_tag(hub, table):
    (white,) = hub.chips(white=1)
    (red,) = roll(table, "red", uids(1))
    assert table.cues == ("accepted", "enrolling")
    table.show("b", red)
    assert table.cues == ("accepted", "repeat")
    table.wait(1)
    assert table.cues == ("enrolling", "enrolling")
    table.show("a", white)
    table.show("a", new_uid())
    assert table.cues == ("clash", "enrolling")
    assert table.health["lights"]["a"]["cue"] == "clash"
    table.wait(2)
    assert table.cues == ("enrolling", "enrolling")


def test_a_clash_changes_nothing_until_it_is_overruled(hub, table):
    roll(table, "red", hub.chips(white=3))
    assert box(hub) == {"white": 3}
    assert "these as 3 white chips" in page(hub)
    press(hub, "tables/t1/overrule", batch=1, seen=2)
    assert box(hub) == {"red": 2, "white": 1}
    press(hub, "tables/t1/dismiss", batch=1, seen=1)
    assert "Wrong pile" not in page(hub)
    press(hub, "batches/1/undo")
    assert box(hub) == {"white": 3}


def test_a_stale_page_cannot_overrule_the_next_batch(hub, table):
    whites = roll(table, "red", hub.chips(white=1))
    roll(table, "blue", whites)
    assert "finished that batch" in refused(hub, "tables/t1/overrule", batch=1, seen=1)


def test_undo_takes_back_one_batch_and_rolling_goes_on(hub, table):
    roll(table, "red", uids(2))
    whites = roll(table, "white", uids(3))
    press(hub, "batches/2/undo")
    assert box(hub) == {"red": 2}
    assert "nothing to undo" in refused(hub, "batches/2/undo")
    assert "no batch 9" in refused(hub, "batches/9/undo")
    table.show("b", whites[0])
    assert box(hub) == {"red": 2, "white": 1}


def test_each_batch_says_where_it_came_from_even_in_the_prose_of_format_1(hub, table):
    with hub.room.changing("test"):
        hub.room.record(BatchOpened(1, "at old"))
        hub.room.record(TagsEnrolled((Tag.of(new_uid(), "badge"),), 1))
    hub.client.post("/kit/import", data="uid,kind\n04:A1:B2:C3,referee")
    roll(table, "red", uids(3))
    roll(table, "count", [*hub.room.kit.tags][:-1])
    press(hub, "write-off")
    roll(table, "blue", uids(1))
    hub.restart()
    for tags, source in [
        ("1 badge", "at old"),
        ("1 referee tag", "from a file"),
        ("2 red chips", "at t1"),
        ("1 red chip", "written off"),
    ]:
        assert f'{tags} <span class="muted">{source}</span>' in page(hub)
        assert f"Undo {tags} {source}?" in page(hub)


def test_a_worn_badge_outlasts_undo_overruling_and_a_write_off(hub, table):
    worn, _ = roll(table, "badge", uids(2))
    hub.post("players", {"name": "Ana", "class": "thief", "badge": worn})
    press(hub, "batches/1/undo")
    roll(table, "red", [worn])
    assert "wears it" in refused(hub, "tables/t1/overrule", batch=2, seen=1)
    roll(table, "count", [])
    assert "wears it" in refused(hub, "write-off")
    assert numbers(hub) == {worn: 1}


def test_a_write_off_takes_what_it_offered_and_leaves_an_undo_in_its_place(hub, table, ana):
    reds = hub.chips(red=3)
    roll(table, "count", reds[:1])
    press(hub, "tables/t1/finish")
    assert "Write off 2 tags" in page(hub)  # Not the badge that Ana wears.
    assert "count has changed" in refused(hub, "write-off", seen=1)
    press(hub, "write-off", seen=2)
    undo = re.search(r'Written off: 2 red chips.*data-post="/kit/(.*?)">Undo', page(hub))[1]
    press(hub, undo)
    assert box(hub) == {"red": 3, "badge": 1}
    assert "Write off 2 tags" in page(hub)


def test_badges_keep_their_numbers(hub, table):
    hub.post("tags", {"tags": [{"uid": f"{VIRTUAL_PREFIX}50:00:00:01", "kind": "badge"}]})
    roll(table, "badge", uids(5))
    press(hub, "batches/1/undo")  # They were chips, and use up no numbers.
    first, second, third = roll(table, "badge", uids(3))
    table.show("b", second)
    assert '"badge-number">2<' in page(hub)
    roll(table, "count", [first, third])
    press(hub, "write-off")
    (fourth,) = roll(table, "badge", uids(1))
    table.show("a", second)
    hub.restart()
    assert [numbers(hub)[it] for it in (first, second, third, fourth)] == [1, 2, 3, 4]


def test_a_job_survives_a_restart_of_either_end(hub, table):
    roll(table, "red", [*uids(2), *hub.chips(blue=1)])
    hub.restart()
    table.reboot()
    table.show("b", new_uid())
    assert table.health["job"] == "Enrolling red chips"
    assert box(hub) == {"red": 3, "blue": 1}
    assert "this as 1 blue chip" in page(hub)


def test_only_fresh_readings_of_this_game_are_enrolled(hub):
    table = hub.table()
    roll(table, "red", [f"{VIRTUAL_PREFIX}52:00:00:01"])
    table.read("a", passed=uids(2), age_ms=7000)
    table.read("a", passed=uids(1), age_ms=None)
    table.read("a", passed=uids(1), game="last-week")
    assert hub.get("tags") == []
    assert table.acked == table.seq
    assert "3 tags reached the hub too late" in page(hub)


def test_a_flat_tray_takes_a_waiting_pile_but_not_the_last_one(hub):
    table = hub.table(flat=True)
    table.put("a", *uids(4))
    roll(table, "red", [])
    roll(table, "white", uids(1))
    assert box(hub) == {"red": 4, "white": 1}
    assert "Wrong pile" not in page(hub)


def test_a_lent_table_plays_no_duel_until_it_is_given_back(hub, table, ana, bo):
    roll(table, "red", [])
    table.play(ana, bo, {"red": 2}, {"blue": 1})
    assert hub.duels == []
    press(hub, "tables/t1/finish")
    assert (table.cues, table.health["job"]) == (("idle", "idle"), None)
    table.play(ana, bo, {"red": 1}, {"blue": 1})
    assert hub.duels[0]["rounds"][0]["bid"]["a"]["red"] == 1


def test_a_table_is_not_lent_mid_duel_offline_or_behind(hub, table, ana, bo):
    table.seat(ana, bo)
    assert "let it finish" in refused(hub, "tables/t1/start", job="red")
    hub.wait(7)
    assert "offline" in refused(hub, "tables/t1/start", job="red")
    table.tick(seq=table.seq + 3)
    assert "catching up" in refused(hub, "tables/t1/start", job="red")
    assert "no table 't9'" in refused(hub, "tables/t9/start", job="red")
    assert "job" in refused(hub, "tables/t1/start", job="green")


def test_two_tables_share_a_count_of_what_is_missing(hub, table):
    reds, blues, (badge, _) = hub.chips(red=4), hub.chips(blue=2), [hub.tag("badge") for _ in "ab"]
    assert hub.get("kit")["missing"] is None
    roll(table, "count", [*reds[:2], reds[0], badge])
    other = hub.table("t2")
    roll(other, "count", [*blues, new_uid()])
    assert other.cues == ("fault", "counting")
    for name in ("t1", "t2"):
        press(hub, f"tables/{name}/finish")
    hub.restart()
    table.tick()
    assert box(hub, "missing") == {"red": 2, "badge": 1}
    assert hub.get("kit")["missing_badges"] == [2]

    roll(table, "count-on", reds[2:3])
    press(hub, "write-off")
    assert box(hub) == {"red": 3, "blue": 2, "badge": 1}
    press(hub, "batches/1/undo")
    assert box(hub, "missing") == {"red": 1, "badge": 1}
    press(hub, "tables/t1/finish")
    roll(table, "count", [])
    assert box(hub, "missing") == box(hub)


def test_the_virtual_table_and_its_chips_are_no_part_of_the_kit(hub):
    chip = {"uid": pieces.CHIPS["red"][0], "kind": "chip", "color": "red"}
    hub.post("tags", {"tags": [chip]})
    hub.table(VIRTUAL_TABLE)
    assert box(hub) == {}
    assert "Switch on a table" in page(hub)
    assert "FE:56" not in hub.client.get("/kit.csv").text


@pytest.mark.parametrize("path", ["/kit", "/kit.csv", "/ready", "/api/v1/readiness"])
def test_only_moderators_see_the_kit(hub, path):
    assert hub.app.test_client().get(path).status_code in (302, 401)


def test_a_table_is_not_lent_during_a_check_in(hub, table):
    table.put("a", hub.tag("badge"))
    assert "checking a player in" in refused(hub, "tables/t1/start", job="red")


def test_a_new_game_relights_the_tables_and_keeps_their_jobs(hub, table, ana, bo):
    hub.patch("max-bid")
    table.tick(rev=table.lights["rev"])
    lent = hub.table("t2")
    roll(lent, "red", [])
    hub.post("game/end")
    old = table.lights
    hub.post("games")
    assert table.lights["game"] == hub.get("game")["id"] != old["game"]
    assert (table.cues, lent.cues) == (("idle", "idle"), ("enrolling", "enrolling"))
    table.tick(rev=old["rev"])
    assert table.health["patch_shown"] is None
    table.tick(rev=table.lights["rev"])
    assert table.health["patch_shown"] == 0


def test_a_backlog_in_a_new_game_knows_nothing_of_the_old(hub, table, ana, bo):
    hub.patch("max-bid")
    table.tick()
    hub.post("game/end")
    hub.post("games")
    wizard, thief = hub.player("wizard"), hub.player("thief")
    hub.post("game/start")
    table.age_ms = 7000
    table.seat(wizard, thief)
    duel = hub.room.stations["t1"].home.state.duel
    assert (duel.patch, duel.sides["a"][0].klass) == (0, "wizard")


@pytest.mark.parametrize("tag", [{}, {"uid": "04:00:00:01", "kind": "badge"}])
def test_a_flood_of_tags_is_refused_in_a_sentence(hub, tag):
    status, sentence = hub.refusal("tags", {"tags": [tag] * (10_001 if tag else 400_000)})
    assert (status, len(sentence) < 300) == (422, True)
