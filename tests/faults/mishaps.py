"""The faults of the soak. Each is a function that strikes, lasts some seconds, and mends."""

import signal
import time
from dataclasses import dataclass
from functools import partial
from typing import Any

LINK_FAULTS = ("cut", "stalled", "half-open", "repeating", "dropping", "reordering")
YEAR = 365 * 86_400


@dataclass(frozen=True)
class Mishap:
    """Those with the same ``victim`` take turns. Others overlap."""

    kind: str
    victim: Any
    strike: Any


def deck(dice, venue, crowd):
    """One of every kind in a random order, again and again, each with a random victim."""
    while True:
        mishaps = [*at_hub(dice, venue), *(_at_link(dice, venue, crowd, it) for it in LINK_FAULTS)]
        players, table = dice.choice(crowd), dice.choice(crowd).table
        mishaps += [
            Mishap("node killed", players, players.power_cut),
            Mishap("node's clock jumps", table, _jump(dice, table.clock)),
        ]
        dice.shuffle(mishaps)
        yield from mishaps


def at_hub(dice, venue):
    def kill(seconds):
        venue.hub.kill()
        time.sleep(seconds)
        venue.restart_hub()

    def freeze(seconds):
        venue.hub.process.send_signal(signal.SIGSTOP)
        time.sleep(seconds)
        venue.hub.process.send_signal(signal.SIGCONT)

    def kill_mosquitto(seconds):
        venue.mosquitto.stop()
        time.sleep(seconds)
        venue.mosquitto.start()

    yield Mishap("hub killed", venue, kill)
    yield Mishap("hub frozen", venue, freeze)
    yield Mishap("hub's clock jumps", venue.clock, _jump(dice, venue.clock))
    if venue.mosquitto:
        yield Mishap("broker killed", venue.mosquitto, kill_mosquitto)
    else:
        yield Mishap("broker killed", venue, lambda _: venue.kill_embedded_broker())


def _at_link(dice, venue, crowd, fault):
    is_the_hubs = venue.link and dice.random() < 0.4
    link = venue.link if is_the_hubs else dice.choice(crowd).table.link
    return Mishap(f"link {fault}", link, partial(_spoil, link, fault))


def _spoil(link, fault, seconds):
    link.fault(fault)
    time.sleep(seconds)
    link.mend()


def _jump(dice, clock):
    wall, monotonic = dice.randint(-YEAR, YEAR), dice.randint(1, 60)
    return lambda _: clock.jump(wall, monotonic)
