"""Plays the body of ``POST /duels`` at a table, or by phone."""

from hub.games.rulecraft.game import Game
from tests.support.bench import new_uid
from tests.support.phones import Phone, begin


def _item_tag(hub, name):
    uid = new_uid()
    hub.post("tags", {"tags": [{"uid": uid, "kind": "item", "item": name}]})
    return uid


def _conceding(body):
    return {"both": "ab", None: ""}.get(body.get("conceded"), body.get("conceded"))


def at_a_table(hub, players, body, name="t1"):
    table = hub.table(name)
    for side in "ab":
        for player in body["sides"][side]:
            table.tap(side, players[player])
    if "thief" in body:
        teams = {it["id"]: it["team"] for it in hub.get("players")}
        # On a team-mate's tray, a tap would join that side.
        is_mate = teams[body["thief"]] == teams[body["a"]] is not None
        table.tap("b" if is_mate else "a", players[body["thief"]])
    for played in body["rounds"]:
        whites = {}
        for side in "ab":
            whites[side] = hub.chips(white=played[side]["white"])
            items = [_item_tag(hub, it) for it in played["items"].get(side, {})]
            table.put(side, *whites[side], *hub.chips(**played[side] | {"white": 0}), *items)
        table.wait(2)
        for side, change in played["illusion"].items():
            table.put(side, *(hub.chips(white=change) if change > 0 else whites[side][:-change]))
        table.wait(5)
    for side in _conceding(body):
        table.tap(side, players[body[side]])
    table.wait(10)


def by_phone(hub, players, body):
    phones = {side: Phone(hub, players[body[side]]) for side in "ab"}
    begin(*phones.values())
    for player in body["sides"]["a"][1:] + body["sides"]["b"][1:]:
        Phone(hub, players[player]).do("join")
    if "thief" in body:
        Phone(hub, players[body["thief"]]).do("pickpocket")
    challenges = hub.room[Game].challenges
    for played in body["rounds"]:
        for side, phone in phones.items():
            phone.do("bid", **played[side], items=played["items"].get(side, {}))
        for side, change in played["illusion"].items():
            phones[side].do("illusion", white=change)
        for phone in phones.values():
            if any(it.stage == "illusion" for it in challenges.open.values()):
                phone._move("keep")  # Refused to a side that has no illusion.
    for side in _conceding(body):
        phones[side].do("concede")
    if challenges.open:
        hub.wait(3)  # For the other side to concede too.
