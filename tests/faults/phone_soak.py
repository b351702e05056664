"""Plays duels by phone for virtual chips while the hub is killed, frozen and given false times.

python -m tests.faults.phone_soak --duels 1000 --faults 100 --seed 1
"""

import json
import random
import re
import tempfile
import time
import urllib.error
import urllib.request
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from threading import Semaphore
from urllib.parse import urlencode

import click

from tests.faults import script, witness
from tests.faults.mishaps import at_hub
from tests.faults.script import COLORS, DAY, POTION_POINTS
from tests.faults.venue import Venue
from tests.support.processes import PASSWORD
from tests.support.programs import wait_for

STARTING_CHIPS, GIFT = 5, 3
LONGEST_WAIT_S = 300
TIMINGS = dict.fromkeys(("game", "phone_answer", "phone_bid", "phone_pick"), DAY)


class Device:
    """Sends a request again, with its key, until the hub answers it."""

    def __init__(self, hub, headers=None):
        self._url, self._headers = hub.url, headers or {}
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self._open = urllib.request.build_opener(*handlers).open

    def join(self, name, klass):
        token = self.sees(r'csrf_token" value="([^"]+)')
        form = urlencode({"csrf_token": token, "name": name, "class": klass})
        self._open(f"{self._url}/play/join", form.encode()).close()
        self._headers = {"X-CSRFToken": token, "Origin": self._url}
        return self

    def sees(self, pattern):
        def found():
            with suppress(OSError, HTTPException), self._open(f"{self._url}/play") as page:
                return re.search(pattern, page.read().decode())
            return None

        return wait_for(found, pattern, LONGEST_WAIT_S)[1]

    def ask(self, path, body=None):
        headers = self._headers | {"Content-Type": "application/json"}
        headers |= {"Idempotency-Key": uuid.uuid4().hex}
        data = None if body is None else json.dumps(body).encode()

        def answered():
            with suppress(OSError, HTTPException):
                try:
                    reply = self._open(urllib.request.Request(self._url + path, data, headers))
                except urllib.error.HTTPError as refusal:
                    reply = refusal
                with reply:
                    if reply.status not in (429, 503):
                        return reply.status, json.load(reply)
            time.sleep(0.2)
            return None

        status, reply = wait_for(answered, path, LONGEST_WAIT_S)
        # A hub that died between the change and its reply says so.
        assert status < 300 or reply["code"] == "already_done", (path, body, reply)
        return reply


class Pair:
    """A fighter and a thief, who keep their own count of what they should have."""

    def __init__(self, hub, number, seed):
        self.dice, self.ids = random.Random(f"{seed} {number}"), (2 * number + 1, 2 * number + 2)
        self.desk = Device(hub, {"Authorization": f"Bearer {PASSWORD}"})
        self.phones = {
            who: Device(hub).join(f"Player {who}", klass)
            for who, klass in zip(self.ids, ("fighter", "thief"), strict=True)
        }
        self.chips, self.scores, self.drunk = dict.fromkeys(self.ids, STARTING_CHIPS), [], []

    def duel(self):
        for who in self.ids:
            if not self.chips[who]:
                self.desk.ask(f"/api/v1/players/{who}/awards", {"chips": GIFT})
                self.chips[who] += GIFT
        a, b = self.dice.sample(self.ids, 2)
        bids, scores = self._unequal_bids()
        self.phones[a].ask("/play/duels", {"opponent": b})
        path = self.phones[b].sees(r"(/play/duels/\d+)/accept")
        self.phones[b].ask(f"{path}/accept", {})
        for who, (bid, potions) in bids.items():
            items = {"potion": 1} if potions else {}
            self.phones[who].ask(f"{path}/bid", {"round": 1, **Counter(bid), "items": items})
            self.chips[who] -= len(bid)
            self.drunk += [who] * potions
        loser, winner = sorted(self.ids, key=scores.get)
        pool = [chip for bid, _ in bids.values() for chip in bid]
        loot = 1 + len(pool) // 2
        if len(set(pool)) > 1 and loot < len(pool):
            self.phones[winner].ask(f"{path}/pick", Counter(self.dice.sample(pool, loot)))
        self.chips[winner] += loot + 1  # And one from the bank, by the rule Spoils.
        self.chips[loser] += len(pool) - loot
        self.scores.append(scores)

    def _unequal_bids(self):
        sheets = self.desk.ask("/api/v1/players")
        while True:
            bids, scores = {}, {}
            for who in self.ids:
                stash = [*Counter(sheets[who - 1]["stash"]).elements()]
                assert len(stash) == self.chips[who], (who, stash, self.chips)
                bid = self.dice.sample(stash, self.dice.randint(1, min(4, len(stash))))
                bids[who] = bid, (potions := int(self.dice.random() < 0.2))
                rage = bid.count("red") * (who == self.ids[0])
                scores[who] = len(bid) + rage + POTION_POINTS * potions + 1
            if len(set(scores.values())) > 1:
                return bids, scores


def phone_soak(folder, duels, faults, seed, pairs=20, longest_s=3.0):
    """What was wrong, and the faults that struck."""
    dice, struck, allowed = random.Random(seed), Counter(), Semaphore(0)
    with Venue(folder) as venue, ThreadPoolExecutor(pairs) as pool:
        venue.hub.post("game/settings", {"chips": "virtual"})
        venue.hub.set_timings(**TIMINGS)
        venue.hub.post("patches", script.PATCH)
        venue.hub.post("game/start")
        room = [Pair(venue.hub, number, seed) for number in range(pairs)]

        def play(pair, times):
            for _ in range(times):
                allowed.acquire()
                pair.duel()

        jobs = [pool.submit(play, it, len(range(at, duels, pairs))) for at, it in enumerate(room)]
        try:
            for _ in range(faults):
                allowed.release(
                    max(1, duels // faults)
                )  # So that each fault finds duels under way.
                time.sleep(dice.uniform(0.02, 0.3))
                mishap = dice.choice([it for it in at_hub(dice, venue) if "hub" in it.kind])
                mishap.strike(longest_s * dice.random() ** 2)
                struck[mishap.kind] += 1
        finally:
            allowed.release(duels)
        for job in jobs:
            job.result()
        wrong = [*_judge(venue.hub, room)]
        venue.hub.kill()
        venue.restart_hub()
        wrong += [f"After a restart: {it}" for it in _judge(venue.hub, room)]
        return wrong + [venue.output] * ("Traceback" in venue.output), struck


def _judge(hub, room):
    players, duels = hub.get("players"), hub.get("duels")
    for pair in room:
        theirs = [it for it in duels if it["a"] in pair.ids]
        scores = [{it[side]: it["rounds"][0]["score"][side] for side in "ab"} for it in theirs]
        if scores != pair.scores:
            yield f"{pair.ids} scored {pair.scores}, but the hub has {scores}."
        for who in pair.ids:
            stash = [players[who - 1]["stash"][color] for color in COLORS]
            if min(stash) < 0 or sum(stash) != pair.chips[who]:
                yield f"Player {who} should have {pair.chips[who]} chips, but has {stash}."
    yield from witness.wrong_counters(players, duels, [who for it in room for who in it.drunk])


@click.command(help=__doc__.splitlines()[0])
@click.option("--duels", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--faults", type=click.IntRange(0), default=100, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(duels, faults, seed):
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        wrong, struck = phone_soak(Path(folder), duels, faults, seed)
    print(f"{dict(struck)} in {time.monotonic() - began:.0f} s")
    if wrong:
        raise click.ClickException("\n".join(wrong))
    print(f"All {duels} duels, and every stash and counter, are as played.")


if __name__ == "__main__":
    main()
