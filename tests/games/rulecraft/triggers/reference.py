"""docs/reference/triggers.md, as slow and obvious code over the rules' JSON. It imports no hub.

A ``Room`` keeps a list of what happened, and works every standing out from the start whenever it
is asked. A moment reads one copy of the standings, and writes to another.
"""

import operator
from copy import deepcopy
from fractions import Fraction
from math import ceil, floor

COLORS = ("red", "white", "blue")
OF_A_ROUND = ("hand", *COLORS, "colors", "illusion-size", "level-bonus", "base-score", "score")
OTHER = {"a": "b", "b": "a"}
COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class RefusedError(Exception):
    def __init__(self, status):
        self.status = status


class Room:
    def __init__(self, rules, game_seconds, roll):
        """``roll(rule's key, which of its dice, sides)`` stands for the hub's dice."""
        self.rules, self.published = dict(rules), dict.fromkeys(rules, 0)
        self.game_seconds, self.roll, self.now = game_seconds, roll, 0
        self.ticking = False  # A rule that ends on a tick is in force for that tick.
        self.players, self.teams, self.past, self.beat = {}, [], [], {}

    # The rules in force

    def blocks(self, kind):
        return {
            key: rule
            for key, rule in self.rules.items()
            if rule["block"] == kind and self.now - self.ticking < self.end_of(key)
        }

    def end_of(self, key):
        return self.published[key] + 60 * (self.rules[key].get("minutes") or 10**6)

    def setting(self, name, default=None):
        return self.rules.get(f"setting:{name}", {"value": default})["value"]

    def counter(self, name):
        return self.rules.get(f"counter:{name}")

    # Standings

    def join(self, player, klass):
        chips = sum(self.rules[f"class:{klass}"]["starting_chips"].values())
        self.players[player] = {"class": klass, "chips": chips, "joined": self.now, "left": False}

    def present(self):
        return [player for player, it in self.players.items() if not it["left"]]

    def team_of(self, player):
        return next((team for team in self.teams if player in team), [])

    def standings(self):
        state = {None: {"counters": {}}}
        for player, it in self.players.items():
            state[player] = {
                "level": 1,
                "chips": it["chips"],
                "box": [],
                "beaten": [],
                "results": "",
                "opponents": [],
                "last_duel": it["joined"],
                "counters": {},
            }
        for entry in self.past:
            for step in [] if entry["void"] else entry["steps"]:
                apply(state, step)
        return state

    def count(self, state, player, name):
        rule = self.counter(name)
        return within(state[player]["counters"].get(name, rule.get("start", 0)), rule)

    def measure(self, state, player, name, other=None):
        if self.counter(name):
            return self.count(state, player, name)
        it, results = state[player], state[player]["results"]
        klass, beaten = self.players[player]["class"], [p for side in it["beaten"] for p in side]
        mates = [it for it in self.team_of(player) if it in self.present()]
        mates = mates if self.team_of(player) else [player]
        met = "".join("Y" if other in side else "N" for side, _ in it["opponents"])
        between = "".join(result for side, result in it["opponents"] if other in side)
        return {
            "level": it["level"],
            "chips": max(0, it["chips"]),
            "wins": len(it["beaten"]),
            "losses": results.count("L"),
            "win-streak": len(results) - len(results.rstrip("W")),
            "loss-streak": len(results) - len(results.rstrip("L")),
            "progress": len(it["box"]),
            "classes-beaten": len({self.players[p]["class"] for p in beaten}),
            "wins-over-them": beaten.count(other),
            "streak-over-them": len(between) - len(between.rstrip("W")),
            "streak-with-them": len(met) - len(met.rstrip("Y")),
            "same-team": int(other in (self.team_of(player) or ())),
            "class-size": sum(self.players[p]["class"] == klass for p in self.present()),
            "team-size": len(mates),
            "team-wins": sum(len(state[p]["beaten"]) for p in mates),
            "idle-minutes": (self.now - it["last_duel"]) // 60,
        }[name]

    def fits(self, cast, who, player):
        level = cast[player]["level"]
        tests = {
            "klass": lambda it: self.players[player]["class"] == it,
            "min_level": lambda it: level >= it,
            "max_level": lambda it: level <= it,
            "leader": lambda it: not it or cast[player]["leader"],
            "in_team": lambda it: bool(self.team_of(player)) == it,
            "player": lambda it: player == it,
        }
        return all(tests[name](it) for name, it in (who or {}).items() if it is not None)

    # Outside duels

    def use(self, key, me, them=None):
        play = Play(self)
        if not play.moment([(key, me, them)]):
            raise RefusedError(409)
        play.finish()

    def publish(self, changes):
        """``changes`` are rules by key, with None for a repeal."""
        for key, rule in changes.items():
            old = self.rules.get(key)
            if not old or (rule and rule.get("every") != old.get("every")):
                self.beat[key] = self.now
            self.rules[key], self.published[key] = rule, self.now
            if rule is None:
                del self.rules[key]
        self.for_everyone([key for key in self.triggers("publish") if key in changes])

    def wait(self, seconds):
        for _ in range(seconds):
            clocks = self.triggers("clock")
            self.now, self.ticking = self.now + 1, True
            self.for_everyone(
                [it for it in clocks if (self.now - self.beat[it]) % self.rules[it]["every"] == 0]
            )
            self.ticking = False

    def triggers(self, *moments):
        return [key for key, rule in self.blocks("trigger").items() if rule["on"] in moments]

    def for_everyone(self, keys):
        if keys:
            play = Play(self)
            play.moment(
                [
                    (key, me, None)
                    for key in keys
                    for me in ([None] if self.rules[key].get("once") else self.present())
                ]
            )
            play.finish()

    def award(self, player, chips=0, levels=0, counters=None):
        play = Play(self)
        for target, amount in {"chips": chips, "level": levels, **(counters or {})}.items():
            play.add(None, None if play.is_shared(target) else player, target, amount)
        self.past.append(play.entry)

    # Duels

    def duel(self, body, recorded=None):
        """Takes the body of ``POST /duels``."""
        play = Duel(self, body, recorded or {})
        play.run()
        self.past.append(play.entry)
        return play.entry

    def amend(self, entry, body):
        """Played again on the rules, the time and the standings of its own place in the game."""
        then = deepcopy(entry["then"])
        index = next(n for n, it in enumerate(self.past) if it is entry)
        then.past = self.past[:index]
        self.past[index] = then.duel(body, entry["began"])
        return self.past[index]


def apply(state, step):
    kind, player, *more = step
    it = state[player]
    if kind == "chips":
        it["chips"] += more[0]
    elif kind == "level":
        it["level"] = max(1, it["level"] + more[0])
    elif kind == "counter":
        rule, amount = more
        had = within(it["counters"].get(rule["name"], rule.get("start", 0)), rule)
        it["counters"][rule["name"]] = within(had + amount, rule)
    elif kind == "gift":
        it["chips"] = max(0, it["chips"]) + more[0]
    elif kind == "played":
        it["last_duel"], it["results"] = more[0], it["results"] + more[1]
        it["opponents"].append((more[2], more[1]))
    elif kind == "beat":
        side, places, box_size, repeat_names = more
        it["beaten"].append(side)
        if places and (repeat_names or side[0] not in it["box"]):
            fill(it, [side[0]] * places, box_size)
    elif more[0] > 0:
        fill(it, [None] * more[0], more[1])
    else:
        it["box"] = it["box"][: max(0, len(it["box"]) + more[0])]


def within(value, counter):
    return max(0, min(value, counter.get("max", value)))


def fill(it, names, box_size):
    it["box"] += names
    if len(it["box"]) >= box_size:
        it["box"], it["level"], it["chips"] = [], it["level"] + 1, it["chips"] + 1


class Play:
    """One thing that happens, with all that it causes."""

    def __init__(self, room):
        self.room, self.began, self.state = room, room.standings(), room.standings()
        self.entry = {"void": False, "at": room.now, "steps": [], "fired": [], "effects": []}
        self.risen = set()
        top = max(self.began[it]["level"] for it in room.present())
        self.cast = {
            it: {"level": self.began[it]["level"], "leader": self.began[it]["level"] == top}
            for it in room.players
        }

    def step(self, *step):
        level = self.state[step[1]].get("level", 0)
        self.entry["steps"].append(step)
        apply(self.state, step)
        if self.state[step[1]].get("level", 0) > level:
            self.risen.add(step[1])

    def may_fire(self, key, me):
        rule = self.room.rules[key]
        times = [
            entry["at"]
            for entry in [*self.room.past, self.entry]
            for fired in entry["fired"]
            if fired == (key, me) and not entry["void"]
        ]
        spent = rule.get("uses") and len(times) >= rule["uses"]
        cooling = rule.get("cooldown") and times and self.room.now < max(times) + rule["cooldown"]
        return not (spent or cooling)

    def moment(self, candidates):
        """Reads everything, then acts. Gives who fired."""
        read, firing = deepcopy(self.state), []
        for key, me, them in candidates:
            rule = self.room.rules[key]
            if me and not self.room.fits(self.cast, rule.get("who"), me):
                continue
            if them and not self.room.fits(self.cast, rule.get("against"), them):
                continue
            named = {}

            def value(amount, key=key, me=me, them=them, named=named):
                return self.amount(amount, read, key, me, them, named)

            def holds(part, value=value):
                # No short cut: each die is rolled.
                each = [COMPARE[op](value(x), value(y)) for x, op, y in part.get("if", [])]
                return all(each)

            fires, actions = holds(rule), []
            for action in rule["do"]:
                own = holds(action)
                amount = value(action.get("add", action.get("set", action.get("take", 0))))
                actions += [(action, amount)] if own else []
            if fires and self.may_fire(key, me):
                firing.append((key, me, them, actions))
        self.once_a_side, self.read = set(), read
        for key, me, them, actions in firing:
            self.entry["fired"].append((key, me))
            for action, amount in actions:
                self.act(key, me, them, action, amount)
        return firing

    def amount(self, amount, read, key, me, them, named):
        if isinstance(amount, int):
            return amount
        state = self.began if amount.get("before") else read
        if "dice" in amount:
            name = amount.get("as") or object()
            if name not in named:
                named[name] = self.die(key, me, len(named), amount["dice"])
            measure = named[name]
        elif "my" in amount:
            measure = self.of_player(state, me, amount["my"], them)
        elif "their" in amount:
            measure = self.of_player(state, them, amount["their"], me)
        elif "room" in amount:
            measure = self.of_room(state, amount["room"])
        else:
            pick, name = (max, amount["top"]) if "top" in amount else (min, amount["bottom"])
            measure = pick(self.room.measure(state, it, name) for it in self.room.present())
        exact = Fraction(measure * amount.get("times", 1), amount.get("over", 1))
        value = (ceil if amount.get("up") else floor)(exact) + amount.get("plus", 0)
        return capped(value, amount.get("cap", 1_000_000))

    def die(self, key, me, place, sides):
        return self.room.roll(key, place, sides)

    def of_player(self, state, player, name, other):
        return self.room.measure(state, player, name, other)

    def of_room(self, state, name):
        room = self.room
        if room.counter(name):
            return room.count(state, None, name)
        return {
            "classes": len(room.blocks("class")),
            "minute": room.now // 60,
            "minutes-left": (room.game_seconds - room.now) // 60,
        }[name]

    def side_of(self, player):
        return player

    def is_shared(self, target):
        return (self.room.counter(target) or {}).get("shared")

    def targets(self, action, me, them):
        room, present = self.room, self.room.present()
        whom = action.get("for", "me")
        if self.is_shared(action["to"]):
            return [None]
        if whom in ("me", "them"):
            return [me if whom == "me" else them]
        if whom in ("richest", "poorest"):
            stashes = {it: room.measure(self.read, it, "chips") for it in present}
            extreme = (max if whom == "richest" else min)(stashes.values())
            return [it for it in present if stashes[it] == extreme]
        if whom == "team":
            return [it for it in present if it == me or it in room.team_of(me)]
        if whom == "class":
            return [it for it in present if room.players[it]["class"] == room.players[me]["class"]]
        return present

    def act(self, key, me, them, action, amount):
        if "take" in action or self.is_shared(action.get("to")):
            is_own = self.room.rules[key]["on"] == "level-up"
            once = (key, id(action), me if is_own else self.side_of(me))
            if once in self.once_a_side:
                return
            self.once_a_side.add(once)
        if "take" in action:
            target = action["of"]
            taken = -self.add(key, them, target, -max(0, amount))
            self.add(key, me, target, taken)
        elif "to" in action:
            target = action["to"]
            for player in self.targets(action, me, them):
                had = self.value(player, target) if "set" in action else 0
                self.add(key, player, target, amount - had)

    def value(self, player, target):
        if target == "level":
            return self.state[player]["level"]
        return self.room.count(self.state, player, target)

    def add(self, key, player, target, amount):
        """Gives what really changed."""
        room, it = self.room, self.state[player]
        if target == "chips":
            amount = max(amount, -max(0, it["chips"]))
            step = ("gift" if amount > 0 else "chips", player, amount)
        elif target == "level":
            amount = max(amount, 1 - it["level"])
            step = ("level", player, amount)
        elif target == "places":
            box_size = room.setting("box_size", 5)
            amount = max(-len(it["box"]), min(amount, max(1, box_size - len(it["box"]))))
            step = ("places", player, amount, box_size)
        else:
            had = room.count(self.state, player, target)
            amount = within(had + amount, room.counter(target)) - had
            step = ("counter", player, room.counter(target), amount)
        if amount:
            self.step(*step)
            self.entry["effects"].append((key, player, target, amount))
        return amount

    def in_order(self):
        return list(self.room.players)

    def level_up(self):
        risen = [it for it in self.in_order() if it in self.risen]
        self.moment([(key, me, None) for key in self.room.triggers("level-up") for me in risen])

    def finish(self):
        self.level_up()
        self.room.past.append(self.entry)


def capped(value, cap):
    return value if cap is None else max(-cap, min(cap, value))


class Duel(Play):
    def __init__(self, room, body, recorded):
        """An amended duel's players keep the levels that it ``recorded``."""
        super().__init__(room)
        self.body, self.thief = body, body.get("thief")
        self.sides = {it: body.get("sides", {}).get(it, [body[it]]) for it in "ab"}
        self.captain = {it: body[it] for it in "ab"}
        parts = [it for it in (*self.sides["a"], *self.sides["b"], self.thief) if it]
        self.entry["began"] = recorded or {it: self.cast[it] for it in parts}
        self.cast |= recorded
        self.level = {it: max(self.cast[p]["level"] for p in self.sides[it]) for it in "ab"}
        self.max_bid = dict.fromkeys("ab", room.setting("max_bid"))
        self.illusions = dict.fromkeys("ab", 0)
        self.facts, self.given = {"a": {}, "b": {}}, {"a": [], "b": []}
        self.pool, self.round = dict.fromkeys(COLORS, 0), 1
        past, room.past = room.past, []
        self.entry |= {"scores": [], "winner": None, "loot": [0, 0, 0], "then": deepcopy(room)}
        room.past = past

    def side_of(self, player):
        return next((it for it in "ab" if player in self.sides[it]), player)

    def in_order(self):
        return list(
            dict.fromkeys([*self.sides["a"], *self.sides["b"], self.thief, *self.room.players])
        )

    def die(self, key, me, place, sides):
        given = self.given.get(self.side_of(me))
        roll = given.pop(0) if given else super().die(key, me, place, sides)
        if not 1 <= roll <= sides:
            raise RefusedError(422)
        return roll

    def of_player(self, state, player, name, other):
        facts = self.facts.get(self.side_of(player), {})
        if name == "loot":
            return self.shares.get(player, 0)
        if player == self.thief and name in OF_A_ROUND:
            return 0
        if name.startswith("played:"):
            return facts.get(name, 0)
        return facts[name] if name in facts else super().of_player(state, player, name, other)

    def of_room(self, state, name):
        facts = {"round": self.round, "pool": sum(self.pool.values())}
        return facts[name] if name in facts else super().of_room(state, name)

    def act(self, key, me, them, action, amount):
        if action.get("outcome") == "refuse":
            raise RefusedError(409)
        if action.get("outcome") == "win":
            self.claims.add(self.side_of(me))
        elif action.get("to") in ("score", "illusions", "max-bid"):
            whom = self.targets(action, me, them)
            for side in [it for it in "ab" if self.captain[it] in whom]:
                if action["to"] == "max-bid":
                    self.max_bid[side] = max(1, amount)
                else:
                    (self.score if action["to"] == "score" else self.illusions)[side] += amount
        else:
            super().act(key, me, them, action, amount)

    def for_captains(self, moment):
        pairs = [(self.captain[it], self.captain[OTHER[it]]) for it in "ab"]
        self.moment([(key, *pair) for key in self.room.triggers(moment) for pair in pairs])

    def sentences(self, effect, side, players=None):
        """The sentences with this effect that hold for the side, and what each comes to."""
        room, other = self.room, OTHER[side]
        for key, rule in room.blocks("sentence").items():
            when = rule.get("when") or {}
            fit = [
                it for it in players or self.sides[side] if room.fits(self.cast, rule["who"], it)
            ]
            fit = [it for it in fit if self.may_fire(key, it)]
            gap = self.level[side] - self.level[other]
            colors = self.facts[side].get("colors")
            if (
                rule["effect"]["effect"] == effect
                and fit
                and any(room.fits(self.cast, when.get("against"), it) for it in self.sides[other])
                and when.get("standing")
                in (None, "lower" if gap < 0 else "higher" if gap else "equal")
                and when.get("hand") in (None, {1: "one-color", 3: "rainbow"}.get(colors))
                and (self.round > 1 or not when.get("after_tie"))
            ):
                it = rule["effect"]
                per = {"once": 1, "level": self.level[side], "level-gap": abs(gap)} | self.facts[
                    side
                ]
                if effect == "chip-value":
                    amount = (it["points"] - 1) * per[it["color"]]
                else:
                    amount = (
                        it.get("points", it.get("chips", it.get("places")))
                        * per[it.get("per", "once")]
                    )
                yield (key, fit[0]), it, capped(amount, rule.get("cap"))

    def run(self):
        self.for_captains("start")
        spent, won = {"a": 0, "b": 0}, None
        for number, played in enumerate(self.body["rounds"], 1):
            self.round = number
            if won:
                raise RefusedError(422)
            won = self.play(played)
            for side in "ab":
                spent[side] += self.facts[side]["hand"]
        conceded = self.body.get("conceded")
        if self.body.get("declared"):
            won = self.body["declared"]
        elif bool(won) == bool(conceded):
            raise RefusedError(422)
        won = won or OTHER.get(conceded)
        if won:
            self.settle(won, spent)
        else:
            for player in self.sides["a"] + self.sides["b"]:
                self.step(
                    "played", player, self.room.now, "", self.sides[OTHER[self.side_of(player)]]
                )
        self.level_up()

    def play(self, played):
        """One round. Gives the side that won it."""
        for side in "ab":
            self.reveal(side, played)
        self.score, self.claims = {}, set()
        for side in "ab":
            facts = self.facts[side]
            latest = {it[1]["color"]: it for it in self.sentences("chip-value", side)}
            counting = [it for it in [*latest.values(), *self.sentences("bonus", side)] if it[2]]
            self.entry["fired"] += [firing for firing, _, _ in counting]
            facts["level-bonus"] = min(self.level[side], self.room.setting("level_cap", 10**6))
            facts["base-score"] = (
                facts["hand"] + sum(it[2] for it in counting) + facts["level-bonus"]
            )
            self.score[side] = facts["base-score"] + played.get("ruling", {}).get(side, 0)
        self.given = {side: list(played.get("rolls", {}).get(side, [])) for side in "ab"}
        self.for_captains("score")
        if self.given["a"] or self.given["b"]:
            raise RefusedError(422)
        self.entry["scores"].append(self.score)
        if len(self.claims) == 1:
            return self.claims.pop()
        if self.score["a"] != self.score["b"]:
            return max("ab", key=self.score.get)
        self.for_captains("tie")
        return None

    def reveal(self, side, played):
        room, hand = self.room, {color: played[side].get(color, 0) for color in COLORS}
        if sum(hand.values()) > (self.max_bid[side] or 10**6):
            raise RefusedError(422)
        change = played.get("illusion", {}).get(side, 0)
        wizard = any(room.players[it]["class"] == "wizard" for it in self.sides[side])
        allowed = max(0, self.level[side] + self.illusions[side]) if wizard else 0
        hand["white"] += change
        if abs(change) > allowed or hand["white"] < 0 or not sum(hand.values()):
            raise RefusedError(422)
        self.facts[side] = hand | {
            "hand": sum(hand.values()),
            "colors": sum(map(bool, hand.values())),
            "illusion-size": abs(change),
        }
        for color in COLORS:
            self.pool[color] += hand[color]
        for item, number in played.get("items", {}).get(side, {}).items():
            if room.count(self.state, self.captain[side], item) < number:
                raise RefusedError(422)
            self.add(f"counter:{item}", self.captain[side], item, -number)
            self.facts[side][f"played:{item}"] = number

    def settle(self, won, spent):
        room, lost, thief = self.room, OTHER[won], self.thief
        stolen = min(2, self.pool["red"] + self.pool["white"]) if thief else 0
        left = sum(self.pool.values()) + bool(thief) - stolen
        loot = {won: left // 2 + 1, lost: left - (left // 2 + 1)}
        self.entry |= {"winner": self.captain[won], "loot": [loot[won], loot[lost], stolen]}
        self.shares = {thief: stolen}
        if thief:
            self.step("chips", thief, stolen - 1)
        for side in "ab":
            self.facts[side]["score"], self.shares[self.captain[side]] = (
                self.score[side],
                loot[side],
            )
            self.step("chips", self.captain[side], loot[side] - spent[side])
            for player in self.sides[side]:
                result = "W" if side == won else "L"
                self.step("played", player, room.now, result, self.sides[OTHER[side]])
        box = room.setting("box_size", 5), room.setting("repeat_names")
        for player in self.sides[won]:
            rewards = [it for it in self.sentences("reward", won, [player]) if it[2]]
            filling = list(self.sentences("places", won, [player]))
            self.entry["fired"] += [firing for firing, _, _ in rewards + filling]
            self.step("chips", player, sum(it[2] for it in rewards))
            places = [1] + [it[2] for it in filling]
            self.step("beat", player, self.sides[lost], places[-1], *box)
        if stolen and room.setting("pickpocket_wins"):
            self.step("beat", thief, [self.captain[won]], 1, *box)
        fires_for = {
            "win": [(it, self.captain[lost]) for it in self.sides[won]],
            "lose": [(it, self.captain[won]) for it in self.sides[lost]],
            "pickpocket": [(thief, self.captain[won])] if stolen else [],
        }
        self.moment(
            [
                (key, *pair)
                for key in room.triggers(*fires_for)
                for pair in fires_for[room.rules[key]["on"]]
            ]
        )
