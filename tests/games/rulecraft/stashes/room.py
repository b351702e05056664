"""A game with virtual chips, on the bench."""

from tests.support.bench import Bench
from tests.support.phones import Phone

FIGHTER, WIZARD, THIEF = (3, 1, 1), (1, 3, 1), (1, 1, 3)


def started(path=":memory:"):
    hub = Bench(path)
    hub.post("game/settings", {"chips": "virtual"})
    hub.post("game/start")
    return hub


def players(hub, *classes):
    """Named A, B, C and so on."""
    known = len(hub.get("players"))
    return [hub.player(it, name=chr(65 + known + n)) for n, it in enumerate(classes)]


def phones(hub, *classes):
    return [Phone(hub, it) for it in players(hub, *classes)]


def stashes(hub):
    """Red, white and blue, by player."""
    return {it["id"]: (*it["stash"].values(),) for it in hub.get("players") if it["stash"]}


def stash(hub, *whose):
    found = [stashes(hub)[it.id] for it in whose]
    return found if len(found) > 1 else found[0]


def award(hub, player, chips, **more):
    return hub.post(f"players/{player.id}/awards", {"chips": chips, **more})
