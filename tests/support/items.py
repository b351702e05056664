"""A potion that scores +3, and tags for it."""

from tests.support.bench import new_uid
from tests.support.triggers import add, counter, publish, trigger

DRINK = trigger("Drink", "score", add({"my": "played:potion", "times": 3}, "score"))


def brew(hub, *more):
    publish(hub, counter("potion", item=True), DRINK, *more)


def give(hub, player, count=1):
    hub.post(f"players/{player.id}/awards", {"counters": {"potion": count}})


def potions(hub, player):
    return hub.sheet(player)["counters"]["potion"]


def item_tag(hub, item="potion"):
    uid = new_uid()
    hub.post("tags", {"tags": [{"uid": uid, "kind": "item", "item": item}]})
    return uid
