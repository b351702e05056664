"""Random evenings: chips are conserved, no stash is overdrawn, and a replay equals live play."""

import random
from collections import Counter

import pytest

from hub.games.rulecraft.game import Game
from hub.games.rulecraft.stashes.events import ChipsMoved
from tests.games.rulecraft.stashes.room import phones, started
from tests.support.triggers import add, publish, trigger

COLORS = ("red", "white", "blue")
TEMPLATES = """teams team-loot bounty entry-fee consolation winner-takes-all illusion-any-color
    odd-chip-to-loser pickpocket-wins repeat-names raid-boss class-change"""


class Evening:
    """Most of what it tries is legal. The rest must be refused cleanly."""

    def __init__(self, seed, path):
        self.dice, self.hub = random.Random(seed), started(path)
        self.phones = phones(self.hub, *["fighter", "wizard", "thief", "thief"] * 2)
        for template in ("refill", "trading", *self.dice.sample(TEMPLATES.split(), 6)):
            self.hub.patch(template)
        self.hub.patch("wins-per-level", 2)
        moments = self.dice.sample(["start", "score", "tie", "win", "lose", "pickpocket"], 2)
        self.use, *_ = publish(
            self.hub,
            trigger("Use", "use", self.action(), self.action()),
            trigger("Clock", "clock", self.action(take=False), every=30),
            *(trigger(f"On {it}", it, self.action()) for it in moments),
        )

    @property
    def game(self):
        return self.hub.room[Game]

    def action(self, take=True):
        kinds = [add(self.dice.choice([-2, -1, 1, 2]), "chips", self.dice.choice([None, "class"]))]
        kinds += [{"take": self.dice.randint(1, 3), "of": "chips"}] * take
        color = self.dice.choice([None, None, *COLORS])
        return self.dice.choice(kinds) | ({"color": color} if color else {})

    def some(self, number):
        return self.dice.sample(self.phones, number)

    def chips_of(self, player):
        """Now and then, one more than they have."""
        has = [*self.game.stashes[player].colors(), *["red"] * (self.dice.random() < 0.1)]
        return Counter(self.dice.sample(has, min(len(has), self.dice.randint(1, 3))))

    def post(self, route, body=None):
        reply = self.hub.client.post(f"/api/v1/{route}", json=body or {})
        assert reply.status_code < 500
        return reply.json if reply.status_code < 300 else None

    def a_duel(self):
        a, b, thief = (it.id for it in self.some(3))
        rounds = [{"a": self.chips_of(a), "b": self.chips_of(b)}]
        return {"a": a, "b": b, "rounds": rounds, "thief": self.dice.choice([None, None, thief])}

    def enter(self):
        self.post("duels", self.a_duel())

    def challenge(self):
        a, b = self.some(2)
        if a.post("duels", opponent=b.id).status_code == 201:
            b.post(f"duels/{self.game.challenges.made}/accept")

    def move(self):
        for duel in [*self.game.challenges.open.values()]:
            (other,) = self.some(1)
            me = self.dice.choice([it for it in self.phones if it.id in duel.everyone] or [other])
            change = {self.dice.choice(COLORS): self.dice.choice([1, 1, -1])}
            own = {
                "asked": [(me, "accept", {})],
                "bidding": [(me, "bid", self.chips_of(me.id))] * 5 + [(me, "concede", {})],
                "illusion": [(me, "illusion", change), (me, "keep", {})] * 2,
                "picking": [(me, "pick", change)] * 4,
            }[duel.stage]
            who, step, body = self.dice.choice(
                [*own, (other, "pickpocket", {}), (other, "join", {})]
            )
            assert who.post(f"duels/{duel.id}/{step}", round=duel.round, **body).status_code < 500
            if self.dice.random() < 0.2:
                assert who.get("/play").status_code == 200

    def wait(self):
        self.hub.wait(self.dice.choice([1, 4, 11]))

    def desk(self):
        a, b = (it.id for it in self.some(2))
        klass = self.dice.choice(["fighter", "wizard", "thief"])
        self.post(
            *self.dice.choice(
                [
                    (f"players/{a}/refill", None),
                    (f"players/{a}/awards", {"chips": self.dice.randint(-4, 6)}),
                    (f"players/{a}/use", {"rule": self.use, "on": b}),
                    (f"players/{a}/{self.dice.choice(['recast', 'class'])}", {"class": klass}),
                    ("trades", {"a": a, "b": b, "a_gives": self.chips_of(a), "b_gives": 1}),
                    ("teams", {"members": [a, b]}),
                ]
            )
        )

    def correct(self):
        step, body = self.dice.choice(
            [
                ("void", None),
                ("restore", None),
                ("amend", self.a_duel()),
                ("revert", {"version": 1}),
            ]
        )
        self.post(f"duels/{self.dice.randint(1, len(self.game.duels) + 1)}/{step}", body)

    def merge(self):
        if merged := [*self.game.people.merges]:
            self.post(f"players/{self.dice.choice(merged)}/unmerge")
        else:
            a, b = self.some(2)
            self.post(f"players/{a.id}/merge", {"into": b.id})

    def step(self):
        weights = {self.move: 12, self.challenge: 3, self.enter: 3, self.desk: 4, self.wait: 2}
        weights |= {self.correct: 3, self.merge: 1}
        self.dice.choices([*weights], [*weights.values()])[0]()

    def totals(self):
        return {it.id: it.stash_balance for it in self.game.players.values()}


def audit(hub):
    """Go through the log with no help from the product, and give the stashes that it comes to."""
    held = Counter()
    for entry in reversed(hub.room.history(100_000).values()):
        if isinstance(entry.event, ChipsMoved):
            for move in entry.event.moves:
                for color in COLORS:
                    number = getattr(move.chips, color)
                    assert number >= 0
                    held[move.giver, color] -= number
                    held[move.taker, color] += number
            assert all(number >= 0 for (who, _), number in held.items() if who != "bank")
            assert not any(held["pool", it] for it in COLORS)
    return held


def stated_changes(duel):
    """By player, what a duel's own record says that it did to their number of chips."""
    outcome, changes = duel.outcome, Counter()
    for stated in (outcome.gains, outcome.rewards):
        changes.update(stated)
    for it in outcome.caused.impacts:
        changes[it.player] += it.amount
    return changes


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(it, marks=pytest.mark.long) for it in (*range(1, 8), 14, 16))]
)
def test_chips_add_up_through_a_random_evening(seed, tmp_path):
    evening = Evening(seed, tmp_path / "rulecraft.db")
    hub, game = evening.hub, evening.game
    for _ in range(250):
        before, events = evening.totals(), len(game.stashes.history)
        evening.step()
        game = evening.game
        assert evening.totals() == {it: game.stashes[it].size for it in game.players}
        if [it.why for it in game.stashes.history[events:]] == ["duel"]:
            stated, (moved,) = stated_changes(game.duels[-1]), game.stashes.history[events:]
            stated.update({it.taker: it.chips.size for it in moved.moves if it.for_level})
            assert evening.totals() == {it: had + stated[it] for it, had in before.items()}

    held, listed = audit(hub), hub.get("players")
    for it in listed:
        assert it["stash"] == {color: held[it["id"], color] for color in COLORS}
    for color in COLORS:
        assert sum(it["stash"][color] for it in listed) == -held["bank", color]
    assert hub.get("owed") == []
    assert {duel.by_phone for duel in game.duels} == {True, False}
    assert hub.client.get("/log").status_code == 200

    live = hub.everything(), vars(game.stashes), game.challenges.open
    hub.restart()
    assert (hub.everything(), vars(evening.game.stashes), evening.game.challenges.open) == live
