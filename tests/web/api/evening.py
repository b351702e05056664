"""One evening that calls every operation of the API, and leaves few lists empty."""

import io

from tests.support.bench import new_uid
from tests.support.programs import wait_for
from tests.support.tagged_cards import CardPlayers

WIN = {"a": {"red": 5}, "b": {"red": 1}}


def play(hub):
    hub.client.get("/healthz")
    hub.get("openapi.json")
    ana, bo, cy = check_in(hub)
    hub.post("game/timings", {"timings": {"game": 60}})
    hub.post("game/settings", {"chips": "real"})
    hub.client.get("/api/v1/join-code")
    hub.client.post("/api/v1/join-code/change")
    hub.post("game/start")
    hub.post("announcements", {"text": "Begin"})
    hub.post("announcements/take-down")
    duel(hub, ana, bo, cy)
    complain(hub)
    draft(hub)
    serve_at_the_desk(hub, ana, bo)
    play_cards(hub)
    finish(hub, ana, bo)


def upload(hub, route, content, **fields):
    form = {"file": (io.BytesIO(content), "upload"), **fields}
    reply = hub.client.post(f"/api/v1/{route}", data=form)
    assert reply.status_code in (200, 201), reply.json


def check_in(hub):
    upload(
        hub, "roster", b"name\nDee\nEli\nTotal: 2\n", encoding="cp1252", sheet="1", ignore="badge"
    )
    columns = {f"{it}_column": "0" for it in ("first_name", "last_name", "class", "badge")}
    rows = {"heading_row": "1", "put_back": "2", "leave_out": "3", "id_column": "0"}
    upload(hub, "roster", b"name\nDee\nMs Roe\n", name_column="1", **columns, **rows)
    hub.post("players/1/admit", {"class": "wizard"})
    hub.post("players/1/rename", {"name": "Di"})
    hub.post("players/1/recast", {"class": "thief", "moderator": True})
    badge = {"uid": new_uid()}
    hub.post("players/1/badges", badge)
    hub.post("players/1/badges/remove", badge)
    hub.post("players/1/timers", {"factor": 2})
    hub.post("players/1/leave")
    hub.post("players/1/return")
    players = [hub.player(klass) for klass in ("fighter", "thief", "wizard")]
    hub.post("players/1/merge", {"into": players[0].id})
    hub.post("players/1/unmerge")
    hub.get("players")
    return players


def duel(hub, ana, bo, cy):
    table = hub.table()
    hub.post("tables/t1/blink")
    table.seat(ana, bo)
    (live,) = hub.get("duels/live")
    seen = {it: live[it] for it in ("table", "number", "round")}
    hub.post("rulings", {**seen, "a": 1, "note": "Sang"})
    hub.post("rulings/withdraw", seen)
    table.drop("a", red=2)
    table.put("b", new_uid())  # An unknown tag flags the duel.
    table.drop("b", blue=1)
    hub.get("tables")
    table.wait(2)
    table.wait(5)
    hub.post("duels/1/review")
    hub.beat(ana, cy, key="once")
    hub.beat(ana, cy, key="once")
    hub.post("duels/2/amend", {"a": cy.id, "b": ana.id, "rounds": [WIN]})
    hub.post("duels/2/revert", {"version": 1})
    hub.post("duels/2/void", {"version": 3, "chips_moved": False})
    hub.post("duels/2/restore")
    hub.wait(7)
    for route in ("readiness", "duels", "standings", "game"):
        hub.get(route)
    hub.post("tables/t1/forget")


def complain(hub):
    for _ in range(2):
        hub.post("feedback", {"text": "Rage is too strong"})
    hub.post("complaints/1/reject")
    hub.post("complaints/1/reopen")
    hub.post("complaints/1/approve")
    hub.post("complaints", {"text": "No chips"})
    hub.post("feedback/2/upvote")
    hub.get("feedback")
    hub.post("complaints/reject", {"ids": [2]})


def draft(hub):
    hub.post("drafts", {"title": "Everything"})
    hub.post("complaints/1/answer", {"draft": 1})
    hub.post("complaints/2/link", {"draft": 1})
    hub.get("complaints")
    hub.get("patch-templates")
    hub.get("patch-templates?q=broke")
    hub.post("patches/preview?draft=1", {"template": "underdog", "value": 3})
    for template in ("refill", "teams", "class-change", "trading", "house-rule", "bounty"):
        hub.post("drafts/1/changes", {"template": template})
    hub.post("drafts/1/changes", {"repeal": "rage"})
    hub.post("drafts/1/drop", {"keys": ["bounty"]})
    hub.post("drafts/1/title", {"title": "Mercy"})
    hub.post("drafts/1/discard")
    hub.post("drafts/1/restore")
    hub.get("drafts")
    hub.post("drafts/1/forecast")
    wait_for(lambda: hub.get("drafts/1/forecast")["report"], "a forecast")
    hub.post("drafts/1/forecast/cancel")
    hub.post("drafts/1/publish", {"emergency": False})
    hub.get("drafts/1")
    hub.post("game/resume")
    hub.patch("max-bid", 9)
    hub.get("rulesets/2")
    saved = hub.get("rulesets/2/file")
    hub.post("rulesets/0/restore")
    hub.post(f"rulesets?patch={hub.get('rules')['patch']}", saved)
    upload(hub, "rulesets", hub.client.get("/api/v1/rulesets/1/file").data)
    hub.post("game/resume")
    hub.get("patches")
    hub.get("rules")


def serve_at_the_desk(hub, ana, bo):
    hub.post(f"players/{bo.id}/refill")
    hub.post(f"players/{bo.id}/class", {"class": "wizard"})
    hub.post("trades", {"a": ana.id, "b": bo.id, "a_gives": 1})
    for _ in range(2):
        hub.post(f"players/{bo.id}/awards", {"chips": -50, "key": "once"})
    hub.post(f"players/{ana.id}/awards", {"levels": 1})
    owed = hub.get("owed")[0]
    hub.post(f"players/{owed.pop('player')}/hand-over", owed)
    hub.post("teams", {"members": [ana.id, bo.id]})
    hub.get("teams")
    hub.patch("teams", 3)
    third = {"player": hub.player("thief").id}
    for move in ("join", "leave"):
        hub.post(f"teams/1/{move}", third)
    hub.post("teams/1/disband")
    hub.post("balance/hide")
    hub.post("balance/show")
    hub.get("balance")


def play_cards(hub):
    hub.post("wiki/settings", {"answer_s": 30, "deck": {"block": 28}})
    hub.get("wiki/settings")
    people = CardPlayers(hub, "t2")
    people.seat()
    hub.post("wiki/tables/t2/undo")
    hub.get("wiki/games")
    people.tap("admin", 0)
    hub.post("wiki/games")
    assert [game["phase"] for game in hub.get("wiki/games")] == ["playing", "lobby"]
    for route in ("wiki/tables", "tags", "kit"):
        hub.get(route)
    hub.post("wiki/games/1/call-off")
    hub.post("wiki/games/1/delete")
    hub.post("wiki/tables/t2/take-back")


def finish(hub, ana, bo):
    table = hub.table("t3")
    table.tick()
    shop = {"block": "trigger", "name": "Shop", "on": "use", "do": [{"add": 1, "to": "chips"}]}
    key = hub.post("patches", {"title": "Shop", "changes": [{"rule": shop}]})["changes"][-1]["key"]
    hub.post("game/resume")
    hub.post("players/1/use", {"rule": key})
    hub.post("game/pause")
    hub.post("game/extend", {"seconds": 60})
    hub.post("game/end")
    hub.post("game/reopen", {"seconds": 60})
    hub.post("game/end")
    table.age_ms = 60_000  # A duel that arrives after the end is held.
    table.play(ana, bo, {"red": 3}, {"blue": 1})
    table.wait(30)
    table.tick()
    (held,) = hub.get("duels/held")
    hub.post(f"duels/{held['id']}/release")
    table.tick(seq=table.seq + 9, oldest=table.seq + 5)  # Readings that are lost raise an alert.
    hub.post(f"alerts/{hub.get('alerts')[0]['id']}/dismiss")
    hub.get("verdict")
    for file in ("export.json", "players.csv", "duels.csv"):
        assert hub.client.get(f"/api/v1/games/1/{file}?names=hidden").status_code == 200
    assert hub.client.get("/api/v1/games/1/participation.csv?unlisted=added").status_code == 200
    hub.post("games", {"archive_as": "Monday"})
    hub.get("games")
    hub.post("games/1/delete")
