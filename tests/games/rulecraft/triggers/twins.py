"""A hub and the reference, given the same random play and compared after every step."""

import zlib
from copy import deepcopy

from tests.games.rulecraft.triggers import grammar
from tests.games.rulecraft.triggers.reference import RefusedError, Room


def loaded(key, place, sides):
    return 1 + zlib.crc32(f"{key}/{place}".encode()) % sides


def load_the_dice(monkeypatch):
    """Each die of each rule always shows the same, so the reference can know what was rolled."""

    def fresh(mention, sides):
        key, *_, place = mention.split("/")
        return loaded(key, place, sides)

    monkeypatch.setattr("hub.games.rulecraft.triggers.dice.fresh", fresh)
    monkeypatch.setattr("hub.games.rulecraft.triggers.dice.seeded", lambda seed: fresh)


def told(duel):
    """What the API says of a duel, in the reference's terms."""
    effects = [(it["rule"], it["player"], it["to"], it["amount"]) for it in duel["effects"]]
    loot = [*duel["loot"].values()]
    return [it["score"] for it in duel["rounds"]], duel["winner"], loot, effects


class Twins:
    def __init__(self, hub, rng):
        self.hub, self.rng, self.duels, self.players = hub, rng, {}, {}
        base = {it["key"]: it["rule"] for it in hub.get("rules")["blocks"]}
        self.room = Room(base, 3600, loaded)
        for klass in grammar.CLASSES * 2:
            self.join(klass)
        hub.post("game/start")
        self.publish([{"rule": it} for it in grammar.ruleset(rng)])
        for team in ([1, 2], [3, 4]):
            hub.post("teams", {"members": team})
            self.room.teams.append(team)

    def step(self):
        steps = [
            *[self.duel] * 9,
            *[self.use, self.wait, self.amend] * 2,
            *(self.void, self.award, self.patch, self.come_or_go),
        ]
        self.rng.choice(steps)()
        self.compare()

    def compare(self):
        room, state = self.room, self.room.standings()
        fields = ("level", "wins", "progress", "stash_estimate", "stash_debt", "counters")
        assert {it["id"]: [it[name] for name in fields] for it in self.hub.get("players")} == {
            player: [
                *(room.measure(state, player, it) for it in ("level", "wins", "progress", "chips")),
                max(0, -state[player]["chips"]),
                {it: room.count(state, player, it) for it in grammar.OWN},
            ]
            for player in room.players
        }
        assert self.hub.get("game")["counters"] == {"pot": room.count(state, None, "pot")}

    def both(self, route, body, in_the_reference):
        """They must refuse alike, too. Gives both answers, or None."""
        reply = self.hub.client.post(f"/api/v1/{route}", json=body)
        try:
            expected = in_the_reference()
        except RefusedError as refusal:
            expected = refusal
        if isinstance(expected, RefusedError):
            assert reply.status_code == expected.status, (body, reply.json)
            return None
        assert reply.status_code in (200, 201), (body, reply.json)
        return reply.json, expected

    def join(self, klass):
        player = self.hub.player(klass, name=f"Player {len(self.players) + 1}")
        self.players[player.id] = player
        self.room.join(player.id, klass)

    def come_or_go(self):
        """Those in the teams stay."""
        player = self.rng.choice([5, 6, None])
        if player is None:
            self.join(self.rng.choice(grammar.CLASSES))
            return
        it = self.room.players[player]
        self.hub.post(f"players/{player}/{'return' if it['left'] else 'leave'}")
        it["left"] = not it["left"]

    def publish(self, changes):
        before = {it["key"] for it in self.hub.get("rules")["blocks"]}
        reply = self.hub.post("patches", {"title": "Random", "changes": changes})
        self.hub.post("game/resume")
        given = {}
        new = [it["key"] for it in reply["changes"] if it["key"] not in before]
        assert new == [it["key"] for it in reply["changes"]][len(reply["changes"]) - len(new) :]
        for change in changes:
            rule = change.get("rule")
            key = change.get("key") or change.get("repeal")
            if rule and rule["block"] in ("counter", "setting"):
                key = f"{rule['block']}:{rule['name']}"
            given[key if key in before else new.pop(0)] = rule
        self.room.publish(given)

    def patch(self):
        rng, room = self.rng, self.room
        changes = [{"rule": grammar.trigger(rng)}, {"rule": rng.choice(grammar.counters(rng))}]
        if lasting := [key for key, it in room.blocks("trigger").items() if "minutes" not in it]:
            key = rng.choice(lasting)
            rule = grammar.trigger(rng, room.rules[key]["on"])
            rule.pop("minutes", None)
            changes += [{"key": key, "rule": rule}, {"repeal": key}]
        self.publish([rng.choice(changes)])

    def wait(self):
        seconds = self.rng.choice([5, 20, 45])
        self.hub.wait(seconds)
        self.room.wait(seconds)

    def award(self):
        rng = self.rng
        player, chips, levels = (
            rng.choice(self.room.present()),
            rng.randint(1, 6),
            rng.randint(0, 1),
        )
        counters = {rng.choice([*grammar.OWN, "pot"]): rng.choice([-1, 2, 3])}
        body = {"chips": chips, "levels": levels, "counters": counters}
        self.hub.post(f"players/{player}/awards", body)
        self.room.award(player, **body)

    def use(self):
        if keys := self.room.triggers("use"):
            key, (me, them) = self.rng.choice(keys), self.rng.sample(self.room.present(), 2)
            body = {"rule": key, "on": them}
            self.both(f"players/{me}/use", body, lambda: self.room.use(key, me, them))

    def body(self, room):
        """A duel that is legal more often than not."""
        rng, present = self.rng, room.present()
        a, b = rng.sample(present, 2)
        sides = {"a": [a], "b": [b]}
        for party in sides.values():
            mates = [it for it in room.team_of(party[0]) if it not in (a, b)]
            party += mates if rng.random() < 0.4 else []
        thieves = [it for it in present if room.players[it]["class"] == "thief"]
        thieves = [it for it in thieves if it not in sides["a"] + sides["b"]]
        body = {"a": a, "b": b, "sides": sides, "rounds": []}
        if thieves and rng.random() < 0.3:
            body["thief"] = rng.choice(thieves)
        for _ in range(3):
            body["rounds"].append(self.round(room, sides))
            if not self.is_tied(room, body):
                break
            if rng.random() < 0.3:
                return body | {"conceded": rng.choice(["a", "b", "both"])}
        return body | grammar.some_of(rng, 0.05, declared=rng.choice("ab"))

    def round(self, room, sides):
        rng, played = self.rng, {"illusion": {}, "items": {}}
        for side, party in sides.items():
            chips = rng.choices(grammar.COLORS, k=rng.choice([1, 1, 2, 2, 3, 4]))
            played[side] = {it: chips.count(it) for it in grammar.COLORS}
            if room.players[party[0]]["class"] == "wizard" and rng.random() < 0.4:
                played["illusion"][side] = rng.choice([-1, 1, 1, 2])
            if rng.random() < (0.3 if room.count(room.standings(), party[0], "potion") else 0.01):
                played["items"][side] = {"potion": 1}
        return played | grammar.some_of(rng, 0.1, ruling={"a": rng.randint(-2, 2), "b": 1})

    def is_tied(self, room, body):
        try:
            room.duel(body | {"conceded": "both"})
        except RefusedError:
            return False
        room.past.pop()
        return True

    def duel(self):
        body = self.body(self.room)
        if self.rng.random() < 0.3:
            rolls = [self.rng.randint(1, 3) for _ in range(self.rng.randint(1, 2))]
            body["rounds"][-1]["rolls"] = {self.rng.choice("ab"): rolls}
        if answers := self.both("duels", body, lambda: self.room.duel(body)):
            self.check(body, *answers)

    def check(self, body, duel, entry):
        self.duels[duel["id"]] = entry
        entry["real_dice"] = any("rolls" in it for it in body["rounds"])
        entry["body"] = body
        assert told(duel) == (entry["scores"], entry["winner"], entry["loot"], entry["effects"])
        bids = sum(sum(hand.values()) for it in duel["rounds"] for hand in it["hand"].values())
        paid = bids + bool(duel["thief"]) if duel["winner"] else 0
        assert sum(it["chips"] for it in duel["shares"]) == paid

    def standing(self):
        return [number for number, it in self.duels.items() if not it["void"]]

    def void(self):
        if numbers := self.standing():
            number = self.rng.choice(numbers)
            self.hub.post(f"duels/{number}/void", {"chips_moved": False})
            self.duels[number]["void"] = True

    def amend(self):
        if numbers := [it for it in self.standing() if not self.duels[it]["real_dice"]]:
            number = self.rng.choice(numbers)
            entry = self.duels[number]
            then = deepcopy(entry["then"])
            then.past = self.room.past[: [id(it) for it in self.room.past].index(id(entry))]
            body = deepcopy(entry["body"])
            body["rounds"] = [self.round(then, body["sides"])]
            body["rounds"][0]["ruling"] = {"note": f"Amended {self.rng.random()}"}
            body.pop("conceded", None)
            answers = self.both(
                f"duels/{number}/amend",
                body | {"chips_moved": False},
                lambda: self.room.amend(entry, body),
            )
            if answers:
                self.check(body, *answers)
