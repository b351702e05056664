"""The longest that the largest legal rules keep a table waiting: python -m tests.benchmarks.bounds

It gives the CPU time of the longest change to a room of 500, and fails if one is over the target.
"""

import itertools
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from hub import tuning
from hub.games.rulecraft.rules.checks import MAX_RULES
from hub.games.rulecraft.rules.trigger_checks import (
    MAX_ACTIONS_ON,
    MAX_COMPARISONS_ON,
    MAX_IN_ALL,
    MAX_PARTS,
    MAX_WIDE_ACTIONS,
)
from tests.benchmarks.room.games import saved_game
from tests.support.bench import Bench
from tests.support.triggers import add, counter, publish, trigger

TARGET_MS = 250
# Each side looks through the whole room, as it was before.
CONDITION = [{"top": "idle-minutes", "before": True}, ">=", {"bottom": "team-wins", "before": True}]


def rules(on, actions, each=1, **more):
    """A firing is recorded too, so the dearest rules have one action each."""
    groups = [actions[n : n + each] for n in range(0, len(actions), each)]
    most = MAX_COMPARISONS_ON.get(on, MAX_PARTS * len(groups))
    whens = [([CONDITION] * most)[n :: len(groups)][:MAX_PARTS] for n in range(len(groups))]
    return [trigger(f"{on} {n}", on, *it, when=whens[n], **more) for n, it in enumerate(groups)]


def raising_all(count, whom=None):
    """The first sets off every player's level-up."""
    return [add(1, "level", whom), *[add(1, "gold", whom)] * (count - 1)]


def all_different(count):
    """As many conditions and actions as a ruleset may have, so that nothing is compiled twice."""
    numbers = itertools.count(1)

    def amount():
        scale = {"times": (it := next(numbers)) % 900 + 2, "over": it // 900 + 2, "plus": 1}
        return {"top": "gold", "before": True, **scale}

    def action():
        return add(amount(), "gold") | {"if": [[amount(), "!=", amount()]]}

    each = [len(range(n, MAX_IN_ALL - MAX_COMPARISONS_ON["level-up"], count)) for n in range(count)]
    return [
        trigger(f"Rule {n}", "score", *(action() for _ in range(it))) for n, it in enumerate(each)
    ]


def duel(hub):
    bids = {"a": {"red": 5}, "b": {"red": 1}}
    hub.post("duels", {"a": 1, "b": 2, "rounds": [bids]})


def use(hub, keys):
    hub.post("players/1/use", {"rule": keys[0]})


def longest_change(hub, work):
    changing, spans = hub.room.changing, []

    @contextmanager
    def timed(*args, **more):
        began = time.thread_time()
        with changing(*args, **more) as it:
            yield it
        spans.append(time.thread_time() - began)

    hub.room.changing = timed
    work()
    return max(spans) * 1000


def measure(moment, folder):
    path = saved_game(folder, 500, 500).log_file
    with tuning.starting_up():
        hub = Bench(path)
    publish(hub, counter("gold"), *rules("level-up", [add(1, "gold")] * MAX_ACTIONS_ON["level-up"]))
    if moment == "publish":
        largest = rules("publish", raising_all(MAX_ACTIONS_ON["publish"]))
        return longest_change(hub, lambda: publish(hub, *largest))
    if moment == "clock":
        publish(hub, *rules("clock", raising_all(MAX_ACTIONS_ON["clock"]), MAX_PARTS, every=10))
        return longest_change(hub, lambda: hub.wait(11))
    if moment == "most rules":
        largest = all_different(MAX_RULES - len(hub.get("rules")["blocks"]))
        return longest_change(hub, lambda: (publish(hub, *largest), duel(hub)))
    if moment == "use":
        keys = publish(hub, *rules("use", raising_all(MAX_PARTS, "everyone"), MAX_PARTS))
        return longest_change(hub, lambda: use(hub, keys))
    publish(hub, *rules("win", raising_all(MAX_WIDE_ACTIONS, "everyone")))
    return longest_change(hub, lambda: duel(hub))


if __name__ == "__main__":
    slowest = 0
    for moment in "win", "use", "clock", "publish", "most rules":
        with tempfile.TemporaryDirectory() as scratch:
            took = measure(moment, Path(scratch))
        slowest = max(slowest, took)
        print(f"{moment}: {took:.0f} ms")
    sys.exit(slowest > TARGET_MS)
