"""Plays a short evening, and saves it in today's formats (docs/developing/formats.md).

python -m tests.saved.make NEW_FOLDER
"""

import io
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from hub.core.log import packing, upkeep
from hub.core.log.backups import COPIED_AT, START
from hub.core.people.events import JoinCodeChanged
from hub.games.wiki.matches import Matches
from tests.node.bench import Bench as NodeBench
from tests.support.bench import Bench, new_uid
from tests.support.card_phones import CardPhone, dealt, step
from tests.support.phones import Phone, begin
from tests.support.programs import wait_for
from tests.support.students import appoint
from tests.support.tagged_cards import VANDAL, CardPlayers
from tests.support.triggers import add, counter, duel, publish, trigger

ROUTES = """
    game games standings verdict players teams duels duels/held owed alerts tags kit rules patches
    drafts drafts/1/forecast complaints wiki/games wiki/settings
    games/1/export.json games/2/export.json
"""


def press(hub, path, **body):
    """A button on a moderator's page."""
    reply = hub.client.post(path, json=body)
    assert reply.status_code in (200, 201), (path, reply.json)


def last_week(hub):
    hub.post("game/settings", {"chips": "virtual"})
    hub.post("game/start")
    one, other = hub.player("fighter", name="Orsolya Venn"), hub.player("thief", name="Idris Quay")
    hub.wait(90)
    duel(hub, one, other, {"red": 3}, {"red": 1})
    pick_virtual_chips(hub)
    hub.post("game/end")
    hub.post("game/reopen")
    hub.post("game/end")
    press(hub, "/poll", mood=4)
    hub.post("games", {"archive_as": "Last week"})
    hub.post("game/settings", {"chips": "real"})


def pick_virtual_chips(hub):
    names = {"Tove Arden": "fighter", "Emeka Rowe": "thief", "Lio Brandt": "thief"}
    tove, emeka, lio = (Phone(hub, hub.player(it, name=name)) for name, it in names.items())
    begin(tove, emeka)
    lio.do("pickpocket")
    tove.do("bid", red=3, blue=1)
    hub.post(f"players/{tove.id}/awards", {"chips": -1})  # Her blue, so she bids again.
    tove.do("bid", red=3)
    emeka.do("bid", white=1, blue=1)
    lio.do("pick", white=1)
    hub.wait(10)
    hub.wait(10)
    hub.post(f"players/{lio.id}/awards", {"chips": -10})
    rounds = [{"a": {"red": 1}, "b": {"blue": 3}}]
    hub.post("duels/2/amend", {"a": tove.id, "b": emeka.id, "rounds": rounds})


def sort_the_kit(hub):
    press(hub, "/room", way="tables")
    hub.post("game/settings", {"language": "en"})
    node, reds = hub.table("enrolling"), [new_uid() for _ in range(3)]
    press(hub, "/kit/tables/enrolling/start", job="red")
    node.put("a", *reds)
    press(hub, "/kit/tables/enrolling/start", job="count")
    node.put("a", *reds[:2])
    press(hub, "/kit/tables/enrolling/finish")
    press(hub, "/kit/write-off")
    press(hub, f"/kit/batches/{len(hub.room.kit.batches)}/undo")


def load_roster(hub):
    roster = io.BytesIO(b"name,id\nMarit Oake,007\nNever Came,008\nStill Expected,009\n")
    assert hub.client.post("/api/v1/roster", data={"file": (roster, "class.csv")}).status_code < 300
    came, never_came, _ = hub.room.people.expected
    hub.post(f"players/{came}/admit", {"class": "thief"})
    badge, node = new_uid(), hub.table("door")
    hub.post(f"players/{came}/badges", {"uid": badge})
    node.show("a", badge)
    node.drop("a", red=1, white=1, blue=3)  # The starter bag.
    node.wait(10)
    twice = hub.player("thief", name="Marit O.")
    for route in ("merge", "unmerge", "merge"):
        hub.post(f"players/{twice.id}/{route}", {"into": came})
    press(hub, "/people/strike", players=[never_came])


def check_in(hub):
    muddled = hub.player("thief", name="Tpyo")
    hub.post(f"players/{muddled.id}/rename", {"name": "林小雨"})
    hub.post(f"players/{muddled.id}/recast", {"class": "wizard"})
    hub.post(f"players/{muddled.id}/badges/remove", {"uid": muddled.badge})
    Phone(hub, muddled)
    press(hub, f"/people/{muddled.id}/unlink")
    hub.post(f"players/{muddled.id}/timers", {"factor": 1.5})
    with hub.room.changing("moderator"):  # Only a hub with a public address offers this.
        hub.room.record(JoinCodeChanged("5a175a17"))
    hub.post(f"players/{muddled.id}/leave")
    hub.post(f"players/{muddled.id}/return")


def duel_and_dispute(hub, ana, bo):
    table = hub.table("duel")
    table.play(ana, bo, {"red": 3}, {"blue": 1})
    table.drop("b", blue=1)  # After the result, which flags it.
    for ruling in ("review", "void", "restore"):
        hub.post(f"duels/1/{ruling}")
    rounds = [{"a": {"red": 3}, "b": {"blue": 2}}]
    hub.post("duels/1/amend", {"a": ana.id, "b": bo.id, "rounds": rounds})
    table.wait(30)
    table.seat(ana, bo)
    table.seq += 3  # Readings are lost, which raises an alert.
    table.read("a", passed=[], oldest=table.seq + 1)
    table.wait(30)
    table.seq += 3
    table.read("a", passed=[], oldest=table.seq + 1)
    hub.post(f"alerts/{hub.get('alerts')[0]['id']}/dismiss")
    return table


def complain_and_patch(hub):
    hub.post("complaints", {"text": "Thieves run out of chips"})
    voter = hub.app.test_client()
    headers = {"Authorization": hub.client.environ_base["HTTP_AUTHORIZATION"]}
    assert voter.post("/api/v1/feedback/1/upvote", headers=headers).status_code == 200
    hub.post("complaints/1/reject")
    hub.post("complaints/1/approve")
    hub.post("drafts", {"title": "A kinder desk"})
    for template in ("refill", "trading", "class-change", "teams"):
        hub.post("drafts/1/changes", {"template": template})
    hub.post("complaints/1/link", {"draft": 1})
    hub.post("drafts/1/discard")
    hub.post("drafts/1/restore")
    hub.post("drafts/1/forecast")
    wait_for(lambda: hub.get("drafts/1/forecast")["state"] == "done", "the forecast", 300)
    hub.app.extensions["forecaster"].close()
    hub.post("drafts/1/publish")
    hub.post("game/resume")
    hub.post("drafts", {"title": "Still open"})
    hub.post("drafts/2/changes", {"template": "max-bid", "value": 4})
    student = appoint(hub, "Tamsin Okoro")
    assert student.post("/drafts/2/hand-in", revision=1).status_code == 200
    press(hub, "/students/1/publishing", allowed=True)
    press(hub, "/students/1/dismiss")
    hub.post("game/pause")
    hub.post("game/extend", {"seconds": 60})
    hub.post("game/resume")
    hub.post("announcements", {"text": "Ten minutes left"})
    hub.post("announcements/take-down")
    hub.post("balance/hide")
    hub.post("balance/show")


def duel_while_cut_off(hub, ana, bo):
    """The pair is also entered by hand meanwhile, so the table's duels are held."""
    table = hub.table("far-corner", flat=True)
    hub.wait(10)
    hub.patch("thief-blues")
    table.age_ms = None
    for _ in range(2):
        hub.beat(ana, bo)
        for tray, uids in zip("ab", table.play(ana, bo, {"red": 4}, {"red": 1}), strict=True):
            table.wait(30)
            table.lift(tray, *uids)
    hub.post(f"duels/{hub.get('duels/held')[0]['id']}/release")


def work_the_desk(hub, ana, bo):
    hub.post(f"players/{bo.id}/refill")
    hub.post("trades", {"a": ana.id, "b": bo.id, "a_gives": 2, "b_gives": 1})
    hub.post(f"players/{bo.id}/awards", {"chips": 2, "levels": 1, "note": "Best costume"})
    owed = hub.get("owed")[0]
    hub.post(f"players/{owed['player']}/hand-over", owed)
    hub.post("players/1/class", {"class": "fighter"})
    hub.post("teams", {"members": [ana.id, bo.id]})
    hub.post("teams/1/disband")


def play_by_triggers(hub, ana, bo):
    """They are repealed afterwards, so that the duels left under way need no dice."""
    keys = publish(
        hub,
        counter("potion", item=True, max=3),
        counter("pot", shared=True),
        trigger("Gift", "publish", add(1, "potion"), {"announce": "Drink up"}),
        trigger("Shop", "use", add(1, "potion"), add(1, "places"), cooldown=60),
        trigger("Ante", "start", add(1, "pot")),
        trigger("Luck", "score", add({"dice": 2}, "score"), add({"my": "played:potion"}, "score")),
        trigger(
            "Toll",
            "win",
            {"take": 1, "of": "chips"},
            when=[[{"my": "level", "before": True}, ">", 0]],
        ),
        trigger("Drip", "clock", add(1, "pot"), every=10, once=True),
    )
    hub.post("tags", {"tags": [{"uid": new_uid(), "kind": "item", "item": "potion"}]})
    hub.post(f"players/{ana.id}/use", {"rule": keys[3]})
    hub.post(f"players/{bo.id}/awards", {"counters": {"potion": 1}})
    duel(
        hub,
        ana,
        bo,
        {"red": 5},
        {"red": 1},
        items={"a": {"potion": 1}},
        ruling={"b": 1, "note": "Sang"},
    )
    hub.wait(10)
    hub.post("patches", {"title": "Plain", "changes": [{"repeal": it} for it in keys[:1:-1]]})
    hub.post("game/resume")


def duel_by_phone(hub):
    names = {"Wren Talley": "wizard", "Pia Marsh": "thief", "نور": "thief", "Sly Dunmore": "thief"}
    wren, pia, nur, sly = (Phone(hub, hub.player(it, name=name)) for name, it in names.items())
    wren.challenge(pia)
    pia.do("refuse")
    begin(pia, wren)
    sly.do("pickpocket")
    wren.do("bid", white=1)
    pia.do("bid", red=2)
    seen = {"number": hub.get("duels/live")[-1]["number"], "round": 1}
    hub.post("rulings", {**seen, "a": 1, "note": "Rhymed"})
    hub.post("rulings/withdraw", seen)
    wren.do("illusion", white=1)
    wren.do("keep")
    wren.do("concede")
    hub.wait(4)
    hub.post("teams", {"members": [pia.id, nur.id], "name": "Owls"})
    begin(sly, pia)
    nur.do("join")
    sly.do("bid", blue=4)
    return {"player": pia.id, "winner": sly.id}


def serve_themselves(hub):
    """One offer is left open."""
    hub.patch("teams", 3)
    hub.patch("new-class")
    names = ("Edda Frost", "Kofi Reed", "Mina Vale")
    edda, kofi, mina = (Phone(hub, hub.player("thief", name=it)) for it in names)
    edda.asks("class", **{"class": "paladin", "free": True})
    kofi.accepts(edda.asks("offers/team", to=kofi.id, members=[edda.id, kofi.id], name="Larks"))
    mina.accepts(edda.asks("offers/team", to=mina.id, members=[edda.id, kofi.id, mina.id]))
    kofi.asks(f"teams/{hub.get('teams')[-1]['id']}/leave")
    kofi.accepts(mina.asks("offers/trade", to=kofi.id, gives={"red": 1, "white": 1, "blue": 3}))
    mina.asks("refill", chips=3)
    edda.asks("offers/trade", to=kofi.id, gives={"blue": 1}, gets={"red": 1})


def deal_cards(hub):
    hub.post("wiki/settings", {"answer_s": 30})
    number = hub.post("wiki/games")["number"]
    CardPhone(hub, number, "Left Early").do("leave")
    hub.post(f"wiki/games/{number}/call-off")
    phones = dealt(hub, "Hollis Fenn", bots=3)
    for _ in range(4):
        step(hub, phones)
    cards = CardPlayers(hub, "cards").start()
    cards.tap("developers")
    cards.undo()
    cards.tap("block", VANDAL)
    number = hub.post("wiki/games")["number"]
    hub.post(f"wiki/games/{number}/call-off")
    hub.post(f"wiki/games/{number}/delete")
    return cards


def place(node):
    return {"boot": node.boot, "seq": node.seq, "t_ms": node.t_ms}


def play(hub):
    """Returns what a test needs to play on."""
    last_week(hub)
    sort_the_kit(hub)
    check_in(hub)
    hub.post("game/timings", {"timings": {"game": 2400}})
    hub.post("game/start")
    ana, bo = hub.player("fighter", name="Ansa Birch"), hub.player("thief", name="Bodhi Lark")
    table = duel_and_dispute(hub, ana, bo)
    complain_and_patch(hub)
    duel_while_cut_off(hub, ana, bo)
    work_the_desk(hub, ana, bo)
    play_by_triggers(hub, ana, bo)
    cards = deal_cards(hub)
    by_phone = duel_by_phone(hub)
    serve_themselves(hub)
    load_roster(hub)
    put_card_games_away(hub)

    enrolling, counting = hub.table("enrolling"), hub.table("counting")
    press(hub, "/kit/tables/enrolling/start", job="blue")
    enrolling.put("a", new_uid())
    uncounted = hub.tag("chip", "white")
    press(hub, "/kit/tables/counting/start", job="count")
    counting.put("a", ana.badge)
    table.tick()
    table.seat(ana, bo)
    table.drop("a", red=2)
    nodes = (table, enrolling, counting, cards.node)
    return {
        "nodes": {node.name: place(node) for node in nodes},
        "duellists": [ana.id, bo.id],
        "by_phone": by_phone,
        "uncounted": uncounted,
        "card_badges": cards.badges,
    }


def fill_outbox(folder, game):
    """Two boots, of which the first is partly acknowledged."""
    node = NodeBench(folder)
    node.hear("lights", {"rev": 1, "game": game, "trays": {}})
    node.ack(1)
    node.drop("a", "04:00:00:00:00:AA:01")
    node.wait(1.5)
    node.drop("b", "04:00:00:00:00:AA:02", "04:00:00:00:00:AA:03")
    node.power_cut()
    node.sink.present("a", ["E0:04:00:00:00:00:AA:04"])
    node.step()
    held = [it.reading.model_dump() for it in node.outbox.held]
    mark = node.outbox.mark.model_dump()
    node.outbox.close()
    return node.outbox.path, {"game": game, "readings": held, "mark": mark}


def put_card_games_away(hub):
    """As a hub does once it has more of them, and of past games, than this evening leaves."""
    with patch.object(packing, "WORTHWHILE_BYTES", 1):
        with hub.room.changing("hub"):
            over = next(it for it in hub.room[Matches].all.values() if it.is_over)
            hub.room.record(over.put_away())
        upkeep.tidy(hub.room)


def main(target):
    if target.exists():
        sys.exit(f"{target} exists, and a saved game is never made again; name a new folder.")
    with tempfile.TemporaryDirectory() as scratch:
        hub = Bench(Path(scratch) / "rulecraft.db")
        expected = {"play": play(hub), "api": {it: hub.get(it) for it in ROUTES.split()}}
        outbox, expected["outbox"] = fill_outbox(Path(scratch) / "node", hub.get("game")["id"])
        target.mkdir()
        shutil.copyfile(hub.log.backups.make(START).path, target / "rulecraft.db")
        with closing(sqlite3.connect(target / "rulecraft.db")) as db, db:  # As the hub's own file.
            db.execute("DELETE FROM counters WHERE name = ?", [COPIED_AT])
        shutil.copyfile(outbox, target / outbox.name)
        hub.log.close()
    # One line for each reply, since nobody should edit them.
    api = ",\n".join(f"{json.dumps(k)}: {json.dumps(it)}" for k, it in expected.pop("api").items())
    (target / "api.json").write_text(f"{{\n{api}\n}}\n", encoding="utf-8")
    (target / "expected.json").write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
