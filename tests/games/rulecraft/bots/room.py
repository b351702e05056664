"""Bots and a hub in this process, so that their pockets can be searched. MQTT is real."""

from collections import Counter
from contextlib import contextmanager

from hub.games.rulecraft.bots.client import HubClient
from hub.games.rulecraft.bots.demo import Demo, Plan
from hub.server import Options, running_hub
from tests.support.programs import wait_for


@contextmanager
def playing(folder, *, players=6, tables=1, broker=None):
    """The game's clock runs in real time, so only the test rings the bell."""
    with running_hub(Options(folder, "127.0.0.1", 0, 0, broker and broker.for_hub)) as running:
        hub = HubClient(running.url, running.folder.passwords.moderator)
        address = broker.for_nodes if broker else running.broker
        demo = Demo(hub, address, folder / "tables", Plan(players, tables, speed=1000))
        try:
            demo.start()
            yield hub, demo
        finally:
            demo.stop()
            # That waits only a moment, and a second run needs the outboxes.
            wait_for(lambda: all(it._node.ended.is_set() for it in demo.nodes), "the nodes to end")


def play_on(hub, duels):
    """However long that takes, as long as duels keep coming."""

    def played_beyond(count):
        return wait_for(lambda: (now := hub.get("standings")["duels"]) > count and now, "duels")

    played = hub.get("standings")["duels"]
    target = played + duels
    while played < target:
        played = played_beyond(min(played + 5, target) - 1)  # Each new wait asks often at first.


def finish_and_count_chips(hub, demo, *, rules_take_chips=False):
    """Loot that went astray would show as chips that the desk had to take back."""
    hub.post("game/end")
    demo.wait_for_the_end()
    chips = [chip for bot in demo.desk.bots for chip in bot.stash.items()]
    assert len(dict(chips)) == len(chips)
    assert Counter(color for _, color in chips) + demo.desk.returned == demo.desk.issued
    assert bool(demo.desk.returned) == rules_take_chips
    estimates = {player["id"]: player["stash_estimate"] for player in hub.get("players")}
    assert [len(bot.stash) for bot in demo.desk.bots] == [
        estimates[bot.character.id] for bot in demo.desk.bots
    ]
    assert hub.get("alerts") == []
    assert not any(duel["flags"] for duel in hub.get("duels"))
    assert not any(table["bad_messages"] for table in hub.get("tables"))
